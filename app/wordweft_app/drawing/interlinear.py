"""Where a pair's words lie in interlinear text: wrapped like prose, with their partners below."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainterPath

from wordweft.corpus import is_punctuation
from wordweft.links import Link, Side, Token, ends
from wordweft_app.drawing.partners import Partner, agree, partners, spellings, subscripts
from wordweft_app.drawing.small_rows import LINE, USUAL, SmallRows, small_points, small_rows
from wordweft_app.widgets.text import Label, directed, is_right_to_left, shaped
from wordweft_app.workspace.shown import Mark, Shown

MARGIN = 14
PARTNERED = {"target": (Side.TARGET,), "source": (Side.SOURCE,), "both": tuple(Side)}
"""The choices of which words have their partners under them."""
_POINTS = (18, 16, 15, 14, 13, 12, 11, 10, 9)
_SCROLLING_POINTS = 11
"""Of text that fits in no size."""
_DITTO, _NONE = "″", "–"
_NAME_POINTS, _WIDEST_NAME = 8.5, 110
_SLACK = 0.95
"""Of a line, this much is filled at first. The rest is for commas, and for what edits add."""
_LOUDEST_FIRST = (Mark.WRONG, Mark.ONLY_A, Mark.MISSED, Mark.ONLY_B)


@dataclass(frozen=True, slots=True)
class InterlinearStyle:
    partnered: str = "target"
    rows: SmallRows = USUAL
    zoom: float = 1
    names: tuple[str, ...] = ()
    """Of the layers, if several are stacked. Each row of partners begins with its name."""


class PlacedLabel(NamedTuple):
    label: Label
    left: float
    middle: float


class PlacedPartner(NamedTuple):
    partner: Partner
    word: Token
    """Where it stands in its own sentence."""
    links: list[Link]
    """To each of the words above it."""
    box: QRectF
    text: PlacedLabel


class Underline(NamedTuple):
    """One line runs under the neighbours that have the same partners. No link, no line."""

    left: float
    right: float
    y: float
    mark: Mark


class _Column(NamedTuple):
    """Neighbours that share their partners, and so stay on one line."""

    places: range
    width: float
    depths: tuple[int, ...]
    """How many rows each layer's partners take."""


@dataclass(frozen=True, slots=True)
class _Sizes:
    points: float

    @property
    def small(self) -> float:
        return small_points(self.points)

    @property
    def partner(self) -> float:
        return max(self.points * 0.8, min(self.points, 9))

    @property
    def pad(self) -> float:
        return self.points * 0.25

    @property
    def space(self) -> float:
        return self.points * 0.35

    @property
    def word_height(self) -> float:
        return self.points * 2.05

    @property
    def partner_height(self) -> float:
        return self.partner * 1.9


@dataclass(frozen=True, slots=True)
class _Wrapping:
    """A sentence in lines."""

    lines: list[list[_Column]]
    widths: list[float]
    """The room that each word was given."""
    height: float
    """With no space between the lines."""


@dataclass(frozen=True, eq=False)
class Interlinear:
    size: QSizeF
    points: float
    """Of the words, before the zoom."""
    wrappings: list[_Wrapping]
    boxes: dict[Token, QRectF] = field(default_factory=dict)
    words: dict[Token, PlacedLabel] = field(default_factory=dict)
    notes: list[PlacedLabel] = field(default_factory=list)
    """What is written in grey: small rows, subscripts and the layers' names."""
    underlines: list[Underline] = field(default_factory=list)
    partners: list[PlacedPartner] = field(default_factory=list)
    differences: list[QRectF] = field(default_factory=list)
    """Where a layer's partners are not those of the first layer."""
    divider: list[QPointF] = field(default_factory=list)
    """The ends of the line between the sentences."""

    @property
    def bounds(self) -> QRectF:
        """Without the margins."""
        words = (*self.boxes.values(), *(each.box for each in self.partners), *self.differences)
        bottom = max([box.bottom() + 3 for box in words] + [note.middle + 6 for note in self.notes])
        return QRectF(MARGIN, MARGIN, self.size.width() - 2 * MARGIN, bottom - MARGIN)

    def anchor(self, token: Token) -> QPointF:
        box = self.boxes[token]
        return QPointF(box.center().x(), box.bottom() if token.side is Side.SOURCE else box.top())

    def curve(self, link: Link) -> QPainterPath:
        start, end = map(self.anchor, ends(link))
        bend = QPointF(0, 0.45 * (end.y() - start.y()))
        path = QPainterPath(start)
        path.cubicTo(start + bend, end - bend, end)
        return path

    def token_at(self, point: QPointF) -> Token | None:
        return next((token for token, box in self.boxes.items() if box.contains(point)), None)

    def links_at(self, point: QPointF) -> list[Link]:
        return next((each.links for each in self.partners if each.box.contains(point)), [])


def lay_out_interlinear(
    layers: Sequence[Shown],
    room: QSizeF,
    style: InterlinearStyle,
    earlier: Interlinear | None = None,
    fixed: float | None = None,
) -> Interlinear:
    """Takes the largest text that fits the room, then zooms it. The result may be larger.

    After an edit, `earlier` keeps the words where they were, for as long as they fit there.
    A figure has `fixed` points, and is no wider than its longest line.
    """
    names = [shaped(name, _NAME_POINTS * style.zoom, _WIDEST_NAME) for name in style.names]
    indent = max((name.width + 12 for name in names), default=0)
    width = max(room.width() - 2 * MARGIN - indent, 40)
    sentences = [_Sentence(layers, side, style) for side in Side]

    def wrapped(points: float, before: Sequence[_Wrapping | None]) -> list[_Wrapping]:
        return [x.wrap(_Sizes(points), width, y) for x, y in zip(sentences, before, strict=True)]

    def spare(wrappings: list[_Wrapping], points: float) -> float:
        lines = sum(len(each.lines) for each in wrappings)
        taken = sum(each.height for each in wrappings) + (lines + 3) * points * 0.3
        return room.height() - 2 * MARGIN - taken

    def fitted() -> tuple[float, list[_Wrapping]]:
        if fixed:
            return fixed, wrapped(fixed, (None, None))
        if earlier:
            kept = wrapped(earlier.points * style.zoom, earlier.wrappings)
            if spare(kept, earlier.points) >= 0 or earlier.size.height() > room.height():
                return earlier.points, kept
        for points in _POINTS:
            wrappings = wrapped(points, (None, None))
            roomy = 3 * points if points > 11 else 0  # so that an edit may add a line
            if spare(wrappings, points) >= roomy:
                break
        else:
            return _SCROLLING_POINTS, wrapped(_SCROLLING_POINTS * style.zoom, (None, None))
        return points, wrappings if style.zoom == 1 else wrapped(points * style.zoom, (None, None))

    points, wrappings = fitted()
    zoomed = _Sizes(points * style.zoom)
    lines = sum(len(each.lines) for each in wrappings)
    extra = min(max(spare(wrappings, zoomed.points), 0) / (lines + 3), zoomed.points * 0.6)
    leading = zoomed.points * 0.3 + extra
    every_line = (line for each in wrappings for line in each.lines)
    lengths = (sum(c.width + zoomed.space for c in line) - zoomed.space for line in every_line)
    width = max([0 if fixed else width, *lengths])
    height = 2 * MARGIN + sum(each.height for each in wrappings) + (lines + 2) * leading
    text = Interlinear(QSizeF(width + indent + 2 * MARGIN, height), points, wrappings)
    top = float(MARGIN)
    for sentence, wrapping in zip(sentences, wrappings, strict=True):
        setter = _Setter(text, sentence, zoomed, names, indent)
        for line in wrapping.lines:
            top = setter.set_line(line, wrapping.widths, top) + leading
        if sentence.side is Side.SOURCE:
            y = top + leading
            text.divider.extend([QPointF(MARGIN, y), QPointF(text.size.width() - MARGIN, y)])
            top += 3 * leading
    return text


class _Sentence:
    """One side's words and partners, measured at one point. They grow with the size."""

    def __init__(self, layers: Sequence[Shown], side: Side, style: InterlinearStyle) -> None:
        pair, self.side = layers[0].pair, side
        sentence = pair.side(side)
        self.backwards = is_right_to_left(sentence.text)
        self.words = [directed(word, sentence.text) for word in spellings(layers[0], side)]
        self.partnered = side in PARTNERED[style.partnered]
        numbered = side.other in PARTNERED[style.partnered]
        self.numbers = subscripts(sentence) if numbered else [""] * len(sentence)
        self.small = small_rows(sentence, style.rows)
        roman = "roman" in style.rows
        self.partners = partners(layers, side, roman=roman)
        self.partners_backwards = is_right_to_left(pair.side(side.other).text) and not roman

    @cached_property
    def _measured(self) -> list[tuple[float, float]]:
        """Each word's width, and that of its widest small row."""
        return [
            (
                shaped(word, 1).width + shaped(number, 1).width,
                max([shaped(row[n], 1).width for row in self.small], default=0),
            )
            for n, (word, number) in enumerate(zip(self.words, self.numbers, strict=True))
        ]

    def box_widths(self, sizes: _Sizes) -> list[float]:
        points, small, pad = sizes.points, sizes.small, sizes.pad
        return [max(word * points, row * small) + 2 * pad for word, row in self._measured]

    def box_height(self, sizes: _Sizes) -> float:
        return sizes.word_height + len(self.small) * sizes.small * LINE

    def shares_partners(self, place: int) -> bool:
        """With the word before it."""
        return place > 0 and any(own := self.partners[place]) and own == self.partners[place - 1]

    def wrap(self, sizes: _Sizes, width: float, earlier: _Wrapping | None) -> _Wrapping:
        widths, space = self.box_widths(sizes), sizes.space
        if earlier:
            widths = list(map(max, widths, earlier.widths))
        starts = {line[0].places[0] for line in earlier.lines} if earlier else set()
        lines, filled = list[list[_Column]](), 0.0
        for column in self._columns(sizes, widths, width, starts):
            hangs = earlier or is_punctuation(self.words[column.places[0]])
            overflows = filled + column.width > (width if hangs else width * _SLACK)
            if not lines or overflows or column.places[0] in starts:
                if overflows and column.places[0] not in starts:
                    starts.clear()  # the rest of the sentence must move
                lines.append([])
                filled = 0
            lines[-1].append(column)
            filled += column.width + space
        rows = sum(sum(_depths(line)) for line in lines)
        height = len(lines) * (self.box_height(sizes) + 3) + rows * sizes.partner_height
        return _Wrapping(lines, widths, height)

    def _columns(
        self, sizes: _Sizes, widths: list[float], width: float, starts: set[int]
    ) -> Iterator[_Column]:
        """Also widens the last word of each column, if the partners need that."""
        first, space = 0, sizes.space
        while first < len(widths):
            last, own = first, widths[first]
            while self.partnered and last + 1 < len(widths) and self.shares_partners(last + 1):
                if last + 1 in starts or own + widths[last + 1] > width / 2:
                    break
                last += 1
                own += space + widths[last]
            depths, needed = [], own
            for row in self.partners[first] if self.partnered else ():
                flowed = _flow(row, sizes, max(own, min(17 * sizes.points, width)))
                needed = max([needed, *(right for _, _, right in flowed)])
                depths.append(flowed[-1][0] + 1 if flowed else 1)
            widths[last] += needed - own
            yield _Column(range(first, last + 1), needed, tuple(depths))
            first = last + 1


def _flow(row: Sequence[Partner], sizes: _Sizes, width: float) -> list[tuple[int, float, float]]:
    """The line of each partner in a column of this width, and its left and right edges."""
    placed, line, x = [], 0, 0.0
    points, pad = sizes.partner, sizes.pad
    for partner in row:
        own = shaped(partner.text, points).width + 2 * pad
        if x and x + own > width + 0.01:
            line, x = line + 1, 0
        placed.append((line, x, x + own))
        x += own - pad / 2
    return placed


def _depths(line: Sequence[_Column]) -> list[int]:
    return [max(depths) for depths in zip(*(column.depths for column in line), strict=True)]


class _Setter:
    """Puts the lines of one sentence in their places. Its x runs the way the sentence is read."""

    def __init__(
        self, text: Interlinear, sentence: _Sentence, sizes: _Sizes, names: list[Label], x: float
    ) -> None:
        self._text, self._sentence, self._sizes, self._names = text, sentence, sizes, names
        self._box_widths, self._start = sentence.box_widths(sizes), MARGIN + x
        self._whole = text.size.width()

    def _left(self, x: float, width: float) -> float:
        return self._whole - x - width if self._sentence.backwards else x

    def _label(self, label: Label, x: float, middle: float) -> PlacedLabel:
        return PlacedLabel(label, self._left(x, label.width), middle)

    def set_line(self, line: list[_Column], widths: list[float], top: float) -> float:
        """Gives the y at which it ends."""
        sentence, sizes, x = self._sentence, self._sizes, self._start
        rule = top + sentence.box_height(sizes) + 1
        tops = [rule + 2]
        for depth in _depths(line):
            tops.append(tops[-1] + depth * sizes.partner_height)
        for name, y in zip(self._names, tops[:-1], strict=False):
            self._text.notes.append(self._label(name, MARGIN, y + sizes.partner_height / 2))
        for column in line:
            self._set_partners(column, x, tops)
            for place in column.places:
                self._set_word(place, x, top)
                joined = place > line[0].places[0] and sentence.shares_partners(place)
                self._underline(place, x, widths[place], rule, joined=joined)
                x += widths[place] + sizes.space
        return tops[-1]

    def _set_word(self, place: int, x: float, top: float) -> None:
        text, sentence, sizes = self._text, self._sentence, self._sizes
        token, width = Token(sentence.side, place), self._box_widths[place]
        text.boxes[token] = QRectF(self._left(x, width), top, width, sentence.box_height(sizes))
        word, middle = shaped(sentence.words[place], sizes.points), top + sizes.word_height / 2
        x += sizes.pad
        text.words[token] = self._label(word, x, middle)
        if number := sentence.numbers[place]:
            after = x + word.width + sizes.pad / 3
            text.notes.append(self._label(shaped(number, sizes.points), after, middle))
        for n, row in enumerate(sentence.small):
            if row[place]:
                y = top + sizes.word_height + (n + 0.42) * sizes.small * LINE
                text.notes.append(self._label(shaped(row[place], sizes.small), x, y))

    def _underline(self, place: int, x: float, room: float, y: float, *, joined: bool) -> None:
        if not any(rows := self._sentence.partners[place]):
            return
        mark = Mark.SURE if self._sentence.partnered or len(rows) > 1 else _loudest(rows[0])
        pad, lines = self._sizes.pad, self._text.underlines
        width = room - 2 * pad
        left = self._left(x + pad, width)
        before = lines.pop() if joined else Underline(left, left, y, mark)
        lines.append(Underline(min(left, before.left), max(left + width, before.right), y, mark))

    def _set_partners(self, column: _Column, x: float, tops: list[float]) -> None:
        text, sentence, sizes = self._text, self._sentence, self._sizes
        if not sentence.partnered:
            return
        side, rows, height = (
            sentence.side,
            sentence.partners[column.places[0]],
            sizes.partner_height,
        )
        for n, (row, top) in enumerate(zip(rows, tops, strict=False)):
            flowed, differs = _flow(row, sizes, column.width), not agree(row, rows[0])
            if differs:
                width = max((right for _, _, right in flowed), default=1.5 * sizes.partner)
                depth = height * (flowed[-1][0] + 1 if flowed else 1)
                text.differences.append(QRectF(self._left(x, width), top, width, depth))
            if n and rows[0] and not (differs and row):
                sign = shaped(_NONE if differs else _DITTO, sizes.partner)
                text.notes.append(self._label(sign, x + sizes.pad, top + height / 2))
                continue
            ends_at = {line: right for line, _, right in flowed}
            for partner, (line, left, right) in zip(row, flowed, strict=True):
                width = right - left
                against = sentence.partners_backwards != sentence.backwards
                start = x + (ends_at[line] - right if against else left)
                box = QRectF(self._left(start, width), top + line * height, width, height)
                label = shaped(partner.text, sizes.partner)
                placed = self._label(label, start + sizes.pad, top + (line + 0.5) * height)
                links = [Token(side, n).link_to(partner.place) for n in column.places]
                word = Token(side.other, partner.place)
                text.partners.append(PlacedPartner(partner, word, links, box, placed))


def _loudest(row: Sequence[Partner]) -> Mark:
    """A word with no partners under it is underlined as its link that most needs a look."""
    marks = {partner.mark for partner in row}
    if marks == {Mark.POSSIBLE}:
        return Mark.POSSIBLE
    return next((mark for mark in _LOUDEST_FIRST if mark in marks), Mark.SURE)
