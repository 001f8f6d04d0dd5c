"""Breaking a sentence and its partners into lines, in the largest text that fits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from wordweft.corpus import is_punctuation
from wordweft.links import Side
from wordweft_app.drawing.partners import Partner, partners, spellings, subscripts
from wordweft_app.drawing.small_rows import LINE, SmallRows, small_points, small_rows
from wordweft_app.widgets.text import directed, is_right_to_left, unit_width
from wordweft_app.workspace.shown import Shown

_POINTS = (18, 16, 15, 14, 13, 12, 11, 10, 9)
_SCROLLING_POINTS = 11
"""Of text that fits in no size."""
_SLACK = 0.95
"""Of a line, this much is filled at first. The rest is for commas, and for what edits add."""
_WIDEST_PARTNERS = 17
"""In the words' points. A word's partners go on in a second row after that."""


class TextSizes(NamedTuple):
    """All that grows with the words' points."""

    points: float
    small: float
    partner: float
    pad: float
    space: float
    word_height: float
    partner_height: float
    leading: float
    """The least space between lines."""


@lru_cache(maxsize=64)
def text_sizes(points: float) -> TextSizes:
    partner = max(points * 0.8, min(points, 9))
    return TextSizes(
        points,
        small=small_points(points),
        partner=partner,
        pad=points * 0.25,
        space=points * 0.35,
        word_height=points * 2.05,
        partner_height=partner * 1.9,
        leading=points * 0.3,
    )


class WordGroup(NamedTuple):
    """Neighbours that share their partners, and so stay on one line."""

    places: range
    width: float
    depths: list[int]
    """How many rows each layer's partners take."""


class Wrapping(NamedTuple):
    """A sentence in lines."""

    lines: list[list[WordGroup]]
    widths: list[float]
    """The room that each word was given."""
    height: float
    """With no space between the lines."""


class Fit(NamedTuple):
    points: float
    """Of the words, before the zoom."""
    wrappings: list[Wrapping]
    spare: float
    """The height that is left over, which is less than zero if the text must scroll."""


class Prose:
    """One side's words and partners, measured at one point. They grow with the size."""

    def __init__(
        self, layers: Sequence[Shown], side: Side, partnered: Sequence[Side], rows: SmallRows
    ) -> None:
        pair, roman = layers[0].pair, "roman" in rows
        sentence = pair.side(side)
        self.side, self.partnered = side, side in partnered
        self.backwards = is_right_to_left(sentence.text)
        self.words = [directed(word, sentence.text) for word in spellings(layers[0], side)]
        self.numbers = subscripts(sentence) if side.other in partnered else [""] * len(sentence)
        self.small = small_rows(sentence, rows)
        self.partners = partners(layers, side, roman=roman)
        self.partners_backwards = is_right_to_left(pair.side(side.other).text) and not roman
        self.joined = [
            n > 0 and any(own) and own == self.partners[n - 1]
            for n, own in enumerate(self.partners)
        ]
        """Whether each word has the same partners as the word before it."""
        self._rows = len(layers) if self.partnered else 0
        numbered = zip(self.words, self.numbers, strict=True)
        self._word_widths = [unit_width(word) + unit_width(number) for word, number in numbered]
        columns = zip([""] * len(sentence), *self.small, strict=True)
        self._small_widths = [max(map(unit_width, texts)) for texts in columns]

    def box_widths(self, sizes: TextSizes) -> list[float]:
        points, small, pads = sizes.points, sizes.small, 2 * sizes.pad
        both = zip(self._word_widths, self._small_widths, strict=True)
        return [max(word * points, row * small) + pads for word, row in both]

    def box_height(self, sizes: TextSizes) -> float:
        return sizes.word_height + len(self.small) * sizes.small * LINE

    def least_height(self, sizes: TextSizes, width: float) -> float:
        """Quick to find, so that sizes that are far too large are never wrapped."""
        length = sum(self._word_widths) * sizes.points + len(self.words) * 2 * sizes.pad
        line = self.box_height(sizes) + self._rows * sizes.partner_height + sizes.leading
        return (length // width + 1) * line if self.words else 0

    def wrap(self, sizes: TextSizes, width: float, earlier: Wrapping | None) -> Wrapping:
        widths = self.box_widths(sizes)
        if earlier:
            widths = list(map(max, widths, earlier.widths))
        starts = {line[0].places[0] for line in earlier.lines} if earlier else set()
        lines, filled = list[list[WordGroup]](), 0.0
        for group in self._groups(sizes, widths, width, starts):
            first = group.places[0]
            hangs = earlier or is_punctuation(self.words[first])
            overflows = filled + group.width > (width if hangs else width * _SLACK)
            if overflows and first not in starts:
                starts.clear()  # the rest of the sentence must move
            if not lines or overflows or first in starts:
                lines.append([])
                filled = 0
            lines[-1].append(group)
            filled += group.width + sizes.space
        rows = sum(sum(depths(line)) for line in lines)
        height = len(lines) * (self.box_height(sizes) + 3) + rows * sizes.partner_height
        return Wrapping(lines, widths, height)

    def _groups(
        self, sizes: TextSizes, widths: list[float], width: float, starts: set[int]
    ) -> Iterator[WordGroup]:
        """Also widens the last word of each group, if the partners need that."""
        first, widest = 0, min(_WIDEST_PARTNERS * sizes.points, width)
        while first < len(widths):
            end, own = first + 1, widths[first]
            while self.partnered and end < len(widths) and self.joined[end]:
                if end in starts or own + widths[end] > width / 2:
                    break
                own += sizes.space + widths[end]
                end += 1
            row_counts, needed = [], own
            for row in self.partners[first] if self.partnered else ():
                flowed = flow(row, sizes, max(own, widest))
                for _, _, right in flowed:
                    needed = max(needed, right)
                row_counts.append(flowed[-1][0] + 1 if flowed else 1)
            widths[end - 1] += needed - own
            yield WordGroup(range(first, end), needed, row_counts)
            first = end


def flow(row: Sequence[Partner], sizes: TextSizes, width: float) -> list[tuple[int, float, float]]:
    """The line of each partner in a column of this width, and its left and right edges."""
    placed, line, x = [], 0, 0.0
    for partner in row:
        own = unit_width(partner.text) * sizes.partner + 2 * sizes.pad
        if x and x + own > width + 0.01:
            line, x = line + 1, 0
        placed.append((line, x, x + own))
        x += own - sizes.pad / 2
    return placed


def depths(line: Sequence[WordGroup]) -> list[int]:
    """How many rows each layer's partners take in a line."""
    return list(map(max, zip(*(group.depths for group in line), strict=True)))


@dataclass(frozen=True, slots=True)
class Fitter:
    sentences: Sequence[Prose]
    width: float
    height: float

    def at(self, points: float, zoom: float = 1, earlier: Fit | None = None) -> Fit:
        sizes = text_sizes(points * zoom)
        wrappings = [
            each.wrap(sizes, self.width, earlier.wrappings[each.side] if earlier else None)
            for each in self.sentences
        ]
        gaps = sum(len(each.lines) for each in wrappings) + 3
        taken = sum(each.height for each in wrappings) + gaps * sizes.leading
        return Fit(points, wrappings, self.height - taken)

    def largest(self, zoom: float, earlier: Fit | None) -> Fit:
        """After an edit, the words stay where they were `earlier`, for as long as they fit."""
        if earlier:
            kept = self.at(earlier.points, zoom, earlier)
            if kept.spare >= 0 or earlier.spare < 0:
                return kept
        for points in _POINTS:
            roomy = 3 * points if points > _SCROLLING_POINTS else 0  # for a line that an edit adds
            least = sum(x.least_height(text_sizes(points), self.width) for x in self.sentences)
            if least + roomy <= self.height and (fit := self.at(points)).spare >= roomy:
                return fit if zoom == 1 else self.at(points, zoom)
        return self.at(_SCROLLING_POINTS, zoom)
