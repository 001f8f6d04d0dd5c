"""Working out from the evidence how a file counts its links."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from wordweft.errors import AmbiguousLinksError, SwappedLinksError
from wordweft.formats.choices import Choices
from wordweft.formats.text import InputFile
from wordweft.link_arrays import Integers, LinkColumns, in_blocks
from wordweft.links import Alignment, Link, Side, Token, ends

_STRAY_SHARE = 0.02  # of the pairs may have a link out of range, as published gold standards do
_ENOUGH_PAIRS = 10  # with links but no index 0, to show without any text that they count from 1
_NAMED_STRAYS = 100


@dataclass(frozen=True, slots=True)
class GivenLinks:
    """Some pairs' links as they are written."""

    lines: Sequence[int]
    blocks: Iterable[LinkColumns]
    shapes: NDArray[np.float64]
    """A row for each pair with its two numbers of tokens, which are infinite without a text."""


@dataclass(frozen=True, slots=True)
class _Boxes:
    """Around the links of each pair that has any, so that they all fit when two corners do."""

    given: GivenLinks
    alignments: list[Alignment]
    places: Integers
    """Of these pairs, among the given ones."""
    low: Integers
    """The least index on either side."""
    high: Integers
    """The greatest index on each side."""

    @classmethod
    def around(cls, given: GivenLinks) -> "_Boxes":
        alignments, corners = list[Alignment](), [np.empty((0, 4), np.int64)]
        for links in given.blocks:
            starts = links.bounds[places := np.flatnonzero(links.per_pair())]
            low = np.minimum.reduceat(np.minimum(links.source, links.target), starts)
            high = (np.maximum.reduceat(links.places(side), starts) for side in Side)
            corners.append(np.stack([places + len(alignments), low, *high], axis=1))
            alignments += links.alignments()
        found = np.concatenate(corners)
        return cls(given, alignments, found[:, 0], found[:, 1], found[:, 2:])

    @property
    def with_zero(self) -> list[int]:
        return [int(n) for n in self.places[self.low == 0]]


@dataclass(frozen=True, slots=True)
class _Counting:
    first: int
    swap: bool
    nulls: bool
    """Whether a word may be linked to 0, which is no word."""

    def moved(self, link: Link) -> Link:
        i, j = link[::-1] if self.swap else link
        return i - self.first, j - self.first

    def strays(self, boxes: _Boxes, place: int) -> list[Link]:
        (rows, columns), least = boxes.given.shapes[place].tolist(), -1 if self.nulls else 0

        def fits(i: int, j: int) -> bool:
            return least <= i < rows and least <= j < columns and (i >= 0 or j >= 0)

        return sorted(x for x in boxes.alignments[place].links if not fits(*self.moved(x)))

    def misfits(self, boxes: _Boxes) -> list[int]:
        """The places of the pairs that have a link out of range."""
        high = boxes.high[:, ::-1] if self.swap else boxes.high
        beyond = (high - self.first >= boxes.given.shapes[boxes.places]).any(axis=1)
        doubtful: list[int] = boxes.places[beyond | (boxes.low < self.first)].tolist()
        return [n for n in doubtful if self.strays(boxes, n)] if self.nulls else doubtful

    def apply(self, alignments: Sequence[Alignment]) -> list[Alignment]:
        links = LinkColumns.of(alignments)
        source, target = (links.places(side) - self.first for side in Side)
        source, target = (target, source) if self.swap else (source, target)
        real = (source >= 0) & (target >= 0)
        columns = (column[real] for column in (links.pair, source, target, links.sure))
        found = LinkColumns.ordered(links.given, *columns).alignments()  # type: ignore[arg-type]
        for n in np.unique(links.pair[~real]).tolist():
            every = [self.moved(link) for link in alignments[n].links]
            found[n] = replace(found[n], unaligned=_ends(every) - _ends(found[n].links))
        return found


def diagnose(
    file: InputFile,
    given: GivenLinks,
    choices: Choices,
    *,
    nulls: bool = False,
) -> tuple[list[Alignment], list[str]]:
    """The links counted from zero, source first, and notes on what was concluded.

    With `nulls`, links that count from 1 may end in 0. These only mark their word as unaligned.
    """
    boxes = _Boxes.around(given)
    if not len(boxes.places):
        return boxes.alignments, []
    reading, misfits = _choose(file, boxes, choices, nulls)
    notes = []
    if reading.first or nulls:
        base = "one" if reading.first else "zero"
        notes.append(file.note(f"the links are {base}-based, and were read as such"))
    if reading.swap:
        notes.append(file.note("the links were read target first"))
    for n in misfits[:_NAMED_STRAYS]:
        notes += file.note_on([given.lines[n]], f"{_stray(reading, boxes, n)}, and was left out")
    if (more := len(misfits) - _NAMED_STRAYS) > 0:
        notes.append(file.note(f"so were links in {more:,} more pairs"))
    alignments = list(boxes.alignments)
    for n in misfits:
        alignments[n] = alignments[n].unlinked(reading.strays(boxes, n))
    if reading.first or reading.swap:
        alignments = [each for block in in_blocks(alignments) for each in reading.apply(block)]
    if reading.nulls and boxes.with_zero:
        notes.append(file.note("null links only mark their words as unaligned"))
    return alignments, notes


def _choose(
    file: InputFile, boxes: _Boxes, choices: Choices, nulls: bool
) -> tuple[_Counting, list[int]]:
    def readings(swap: bool) -> list[tuple[_Counting, list[int]]]:
        both = _Counting(0, swap, False), _Counting(1, swap, nulls)
        return [(reading, reading.misfits(boxes)) for reading in both]

    def at(place: int) -> str:
        return f"{file.path}, {file.UNIT} {boxes.given.lines[place]}"

    tolerated = _STRAY_SHARE * len(boxes.places)
    zero, one = readings(choices.swap_links)
    best, misfits = min(zero, one, key=lambda tried: len(tried[1]))
    if len(misfits) > tolerated:
        if all(len(others) > tolerated for _, others in readings(not choices.swap_links)):
            raise file.error(boxes.given.lines[misfits[0]], _stray(best, boxes, misfits[0]))
        if choices.swap_links:
            return _choose(file, boxes, replace(choices, swap_links=False), nulls)
        raise SwappedLinksError(f"{at(misfits[0])}: the links fit only with the sides swapped.")
    if len(zero[1]) > tolerated or len(one[1]) > tolerated:
        return best, misfits
    if choices.links_from is not None:
        return one if choices.links_from else zero
    if nulls:  # the format's own rule holds, unless words are both linked and null-linked
        if sum(_contradicts(boxes.alignments[n]) for n in boxes.with_zero) <= tolerated:
            return one
    elif len(boxes.places) >= _ENOUGH_PAIRS and np.isinf(boxes.given.shapes).all():
        return one
    raise AmbiguousLinksError(f"{at(boxes.places[0])}: the links could count from 0 or from 1.")


def _ends(links: Sequence[Link] | frozenset[Link]) -> frozenset[Token]:
    return frozenset(token for link in links for token in ends(link) if token.place >= 0)


def _contradicts(alignment: Alignment) -> bool:
    nulls = {link for link in alignment.links if 0 in link}
    real = alignment.links - nulls
    return any({x[side] for x in nulls} & {x[side] for x in real} for side in Side)


def _stray(reading: _Counting, boxes: _Boxes, place: int) -> str:
    (i, j), (rows, columns) = reading.strays(boxes, place)[0], boxes.given.shapes[place]
    if np.isinf(rows):
        return f"the link {i}-{j} has a 0, where the others count from 1"
    return f"the link {i}-{j} is outside the pair's {rows:.0f} and {columns:.0f} tokens"
