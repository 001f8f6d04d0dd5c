"""Working out from the evidence how a file counts its links."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from wordweft.errors import AmbiguousLinksError, SwappedLinksError
from wordweft.formats.choices import Choices
from wordweft.formats.text import InputFile
from wordweft.links import Alignment, Link, Side, Token, ends

Shape = tuple[float, float]
NO_TEXT: Shape = (math.inf, math.inf)

_STRAY_SHARE = 0.02  # of the pairs may have a link out of range, as published gold standards do
_ENOUGH_PAIRS = 10  # with links but no index 0, to show without any text that they count from 1
_NAMED_STRAYS = 100


class GivenLinks(NamedTuple):
    """One pair's links as written, and its token counts."""

    line: int
    alignment: Alignment
    shape: Shape


class _Box(NamedTuple):
    """Around a pair's links, so that they all fit when its two corners do."""

    given: GivenLinks
    low: Link
    high: Link


@dataclass(frozen=True, slots=True)
class _Counting:
    first: int
    swap: bool
    nulls: bool
    """Whether a word may be linked to 0, which is no word."""

    def fits(self, link: Link, shape: Shape) -> bool:
        (i, j), least = _moved(link, self.first, self.swap), -1 if self.nulls else 0
        return least <= i < shape[0] and least <= j < shape[1] and (i >= 0 or j >= 0)

    def strays(self, given: GivenLinks) -> list[Link]:
        return sorted(x for x in given.alignment.links if not self.fits(x, given.shape))

    def misfits(self, boxes: Sequence[_Box]) -> list[GivenLinks]:
        first, (i, j) = self.first, (1, 0) if self.swap else (0, 1)
        doubtful = (
            given
            for given, low, high in boxes
            if min(low) < first
            or high[i] - first >= given.shape[0]
            or high[j] - first >= given.shape[1]
        )
        return list(filter(self.strays, doubtful) if self.nulls else doubtful)

    def apply(self, alignment: Alignment) -> Alignment:
        sure, possible = (
            frozenset([_moved(link, self.first, self.swap) for link in links]) if links else links
            for links in (alignment.sure, alignment.possible)
        )
        if not (nulls := self.nulls and [link for link in sure | possible if -1 in link]):
            return Alignment(sure, possible)
        real = Alignment(sure, possible).unlinked(nulls)
        return replace(real, unaligned=_ends(nulls) - _ends(real.links))


def diagnose(
    file: InputFile,
    givens: Sequence[GivenLinks],
    choices: Choices,
    *,
    nulls: bool = False,
) -> tuple[list[Alignment], list[str]]:
    """The links counted from zero, source first, and notes on what was concluded.

    With `nulls`, links that count from 1 may end in 0. These only mark their word as unaligned.
    """
    boxes = [_box(given) for given in givens if given.alignment.sure or given.alignment.possible]
    if not boxes:
        return [given.alignment for given in givens], []
    reading, misfits = _choose(file, boxes, choices, nulls)
    notes = []
    if reading.first or nulls:
        base = "one" if reading.first else "zero"
        notes.append(file.note(f"the links are {base}-based, and were read as such"))
    if reading.swap:
        notes.append(file.note("the links were read target first"))
    for given in misfits[:_NAMED_STRAYS]:
        notes += file.note_on([given.line], f"{_stray(reading, given)}, and was left out")
    if (more := len(misfits) - _NAMED_STRAYS) > 0:
        notes.append(file.note(f"so were links in {more:,} more pairs"))
    mended = {given.line: given.alignment.unlinked(reading.strays(given)) for given in misfits}
    alignments = [mended.get(given.line, given.alignment) for given in givens]
    if reading.first or reading.swap:
        alignments = list(map(reading.apply, alignments))
    if reading.nulls and any(0 in box.low for box in boxes):
        notes.append(file.note("null links only mark their words as unaligned"))
    return alignments, notes


def _choose(
    file: InputFile, boxes: Sequence[_Box], choices: Choices, nulls: bool
) -> tuple[_Counting, list[GivenLinks]]:
    def readings(swap: bool) -> list[tuple[_Counting, list[GivenLinks]]]:
        both = _Counting(0, swap, False), _Counting(1, swap, nulls)
        return [(reading, reading.misfits(boxes)) for reading in both]

    def at(given: GivenLinks) -> str:
        return f"{file.path}, {file.UNIT} {given.line}"

    tolerated = _STRAY_SHARE * len(boxes)
    zero, one = readings(choices.swap_links)
    best, misfits = min(zero, one, key=lambda tried: len(tried[1]))
    if len(misfits) > tolerated:
        if all(len(others) > tolerated for _, others in readings(not choices.swap_links)):
            raise file.error(misfits[0].line, _stray(best, misfits[0]))
        if choices.swap_links:
            return _choose(file, boxes, replace(choices, swap_links=False), nulls)
        raise SwappedLinksError(f"{at(misfits[0])}: the links fit only with the sides swapped.")
    if len(zero[1]) > tolerated or len(one[1]) > tolerated:
        return best, misfits
    if choices.links_from is not None:
        return one if choices.links_from else zero
    if nulls:  # the format's own rule holds, unless words are both linked and null-linked
        if sum(_contradicts(box.given.alignment) for box in boxes if 0 in box.low) <= tolerated:
            return one
    elif len(boxes) >= _ENOUGH_PAIRS and boxes[0].given.shape == NO_TEXT:
        return one
    raise AmbiguousLinksError(f"{at(boxes[0].given)}: the links could count from 0 or from 1.")


def _box(given: GivenLinks) -> _Box:
    rows, columns = zip(*given.alignment.sure, *given.alignment.possible, strict=True)
    return _Box(given, (min(rows), min(columns)), (max(rows), max(columns)))


@lru_cache(maxsize=1 << 16)
def _moved(link: Link, first: int, swap: bool) -> Link:
    i, j = link[::-1] if swap else link
    return i - first, j - first


def _ends(links: Sequence[Link] | frozenset[Link]) -> frozenset[Token]:
    return frozenset(token for link in links for token in ends(link) if token.place >= 0)


def _contradicts(alignment: Alignment) -> bool:
    nulls = {link for link in alignment.links if 0 in link}
    real = alignment.links - nulls
    return any({x[side] for x in nulls} & {x[side] for x in real} for side in Side)


def _stray(reading: _Counting, given: GivenLinks) -> str:
    i, j = reading.strays(given)[0]
    if given.shape == NO_TEXT:
        return f"the link {i}-{j} has a 0, where the others count from 1"
    return f"the link {i}-{j} is outside the pair's {given.shape[0]} and {given.shape[1]} tokens"
