"""Where a pair's words lie in interlinear text: wrapped like prose, with their partners below."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainterPath

from wordweft.links import Link, Side, Token, ends
from wordweft_app.drawing.partners import Partner, agree
from wordweft_app.drawing.small_rows import LINE, USUAL, SmallRows
from wordweft_app.drawing.wrapping import (
    Fit,
    Fitter,
    Prose,
    TextSizes,
    WordGroup,
    depths,
    flow,
    text_sizes,
)
from wordweft_app.widgets.text import Label, PlacedLabel, shaped
from wordweft_app.workspace.shown import Mark, Shown

MARGIN = 14
PARTNERED = {"target": (Side.TARGET,), "source": (Side.SOURCE,), "both": tuple(Side)}
"""The choices of which words have their partners under them."""
_DITTO, _NONE = "″", "–"
_NAME_POINTS, _WIDEST_NAME = 8.5, 110
_LOUDEST_FIRST = (Mark.WRONG, Mark.ONLY_A, Mark.MISSED, Mark.ONLY_B)


@dataclass(frozen=True, slots=True)
class InterlinearStyle:
    partnered: str = "target"
    rows: SmallRows = USUAL
    zoom: float = 1
    names: tuple[str, ...] = ()
    """Of the layers, if several are stacked. Each row of partners begins with its name."""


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


@dataclass(frozen=True, eq=False)
class Interlinear:
    size: QSizeF
    fit: Fit
    reach: float
    """How far a word's ink may be from the middle of its line."""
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
        below = [box.bottom() + 10 for box in self.boxes.values()]  # the sign of an unaligned word
        below += [each.box.bottom() for each in self.partners]
        bottom = max(below + [note.middle + note.label.points for note in self.notes])
        return QRectF(MARGIN, MARGIN, self.size.width() - 2 * MARGIN, bottom - MARGIN)

    @cached_property
    def ink(self) -> set[tuple[float, object]]:
        """All that is written, each with its y. Two layouts differ where these do."""
        ink: set[tuple[float, object]] = {
            (x.middle, x) for x in (*self.words.values(), *self.notes)
        }
        ink |= {(each.text.middle, (each.partner, each.text)) for each in self.partners}
        return ink | {(x.y, x) for x in self.underlines} | {(self.divider[0].y(), "divider")}

    def anchor(self, token: Token) -> QPointF:
        box = self.boxes[token]
        return QPointF(box.center().x(), box.bottom() if token.side is Side.SOURCE else box.top())

    def key_place(self, token: Token) -> QPointF:
        """Where a candidate's digit is shown."""
        return self.boxes[token].topLeft() + QPointF(3, -2)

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
    sentences = [Prose(layers, side, PARTNERED[style.partnered], style.rows) for side in Side]
    fitter = Fitter(sentences, width, room.height() - 2 * MARGIN)
    fit = (
        fitter.at(fixed) if fixed else fitter.largest(style.zoom, earlier.fit if earlier else None)
    )
    zoomed, wrappings = text_sizes(fit.points * style.zoom), fit.wrappings
    lines = sum(len(each.lines) for each in wrappings)
    leading = zoomed.leading + min(max(fit.spare, 0) / (lines + 3), 2 * zoomed.leading)
    every_line = (line for each in wrappings for line in each.lines)
    lengths = (sum(c.width + zoomed.space for c in line) - zoomed.space for line in every_line)
    width = max([0 if fixed else width, *lengths])
    height = 2 * MARGIN + sum(each.height for each in wrappings) + (lines + 2) * leading
    text = Interlinear(QSizeF(width + indent + 2 * MARGIN, height), fit, 1.5 * zoomed.points)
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


class _Setter:
    """Puts the lines of one sentence in their places. Its x runs the way the sentence is read."""

    def __init__(
        self, text: Interlinear, sentence: Prose, sizes: TextSizes, names: list[Label], x: float
    ) -> None:
        self._text, self._sentence, self._sizes, self._names = text, sentence, sizes, names
        self._box_widths, self._start = sentence.box_widths(sizes), MARGIN + x
        self._whole = text.size.width()

    def _left(self, x: float, width: float) -> float:
        return self._whole - x - width if self._sentence.backwards else x

    def _label(self, label: Label, x: float, middle: float) -> PlacedLabel:
        return PlacedLabel(label, self._left(x, label.width), middle)

    def set_line(self, line: list[WordGroup], widths: list[float], top: float) -> float:
        """Gives the y at which it ends."""
        sentence, sizes, x = self._sentence, self._sizes, self._start
        rule = top + sentence.box_height(sizes) + 1
        tops = [rule + 2]
        for depth in depths(line):
            tops.append(tops[-1] + depth * sizes.partner_height)
        for name, y in zip(self._names, tops[:-1], strict=False):
            self._text.notes.append(self._label(name, MARGIN, y + sizes.partner_height / 2))
        for group in line:
            self._set_partners(group, x, tops)
            for place in group.places:
                self._set_word(place, x, top)
                joined = place > line[0].places[0] and sentence.joined[place]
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

    def _set_partners(self, group: WordGroup, x: float, tops: list[float]) -> None:
        text, sentence, sizes = self._text, self._sentence, self._sizes
        if not sentence.partnered:
            return
        side, rows, height = (
            sentence.side,
            sentence.partners[group.places[0]],
            sizes.partner_height,
        )
        for n, (row, top) in enumerate(zip(rows, tops, strict=False)):
            flowed, differs = flow(row, sizes, group.width), not agree(row, rows[0])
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
                links = [Token(side, n).link_to(partner.place) for n in group.places]
                word = Token(side.other, partner.place)
                text.partners.append(PlacedPartner(partner, word, links, box, placed))


def _loudest(row: Sequence[Partner]) -> Mark:
    """A word with no partners under it is underlined as its link that most needs a look."""
    marks = {partner.mark for partner in row}
    if marks == {Mark.POSSIBLE}:
        return Mark.POSSIBLE
    return next((mark for mark in _LOUDEST_FIRST if mark in marks), Mark.SURE)
