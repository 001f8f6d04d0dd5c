"""Working out from the evidence how a file counts its links."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from wordweft.errors import AmbiguousLinksError, SwappedLinksError
from wordweft.formats.text import TextFile
from wordweft.links import Alignment, Link

Shape = tuple[float, float]
NO_TEXT: Shape = (math.inf, math.inf)

_STRAY_SHARE = 0.02  # of the pairs may have a link out of range, as published gold standards do
_ENOUGH_PAIRS = 10  # with links but no index 0, to show without any text that they count from 1


@dataclass(frozen=True, slots=True)
class Hints:
    """What the user can say about links when the file doesn't settle it."""

    counted_from: Literal[0, 1] | None = None
    swap: bool = False


@dataclass(frozen=True)
class Given:
    """One pair's links as written, and its token counts."""

    line: int
    alignment: Alignment
    shape: Shape

    @cached_property
    def corners(self) -> tuple[Link, Link]:
        """Of the box around the links, so that they all fit when these two do."""
        rows, columns = zip(*self.alignment.links, strict=True)
        return (min(rows), min(columns)), (max(rows), max(columns))


@dataclass(frozen=True, slots=True)
class _Reading:
    first: int
    swap: bool

    def convert(self, link: Link) -> Link:
        i, j = link[::-1] if self.swap else link
        return i - self.first, j - self.first

    def fits(self, link: Link, shape: Shape) -> bool:
        i, j = self.convert(link)
        return 0 <= i < shape[0] and 0 <= j < shape[1]

    def strays(self, given: Given) -> list[Link]:
        return sorted(x for x in given.alignment.links if not self.fits(x, given.shape))

    def apply(self, given: Given) -> Alignment:
        whole = not given.alignment.links or not _misfits(self, [given])
        sure, possible = (
            frozenset(self.convert(x) for x in links if whole or self.fits(x, given.shape))
            for links in (given.alignment.sure, given.alignment.possible)
        )
        return Alignment(sure, possible)


def diagnose(
    file: TextFile, givens: Sequence[Given], hints: Hints
) -> tuple[list[Alignment], list[str]]:
    """The links counted from zero, source first, and notes on what was concluded."""
    linked = [given for given in givens if given.alignment.links]
    if not linked:
        return [given.alignment for given in givens], []
    reading = _choose(file, linked, hints)
    name = file.path.name
    notes = [f"{name}: the links are one-based, and were read as such."] * reading.first
    notes += [f"{name}: the links were read target first."] * reading.swap
    misfits = _misfits(reading, linked)
    notes += [f"{name}, line {g.line}: {_stray(reading, g)}, and was left out." for g in misfits]
    if reading == _Reading(0, False) and not misfits:
        return [given.alignment for given in givens], notes
    return [reading.apply(given) for given in givens], notes


def _choose(file: TextFile, linked: Sequence[Given], hints: Hints) -> _Reading:
    tolerated = _STRAY_SHARE * len(linked)
    zero, one = _Reading(0, hints.swap), _Reading(1, hints.swap)
    from_zero, from_one = _misfits(zero, linked), _misfits(one, linked)
    best, misfits = (one, from_one) if len(from_one) < len(from_zero) else (zero, from_zero)
    if len(misfits) > tolerated:
        if all(len(_misfits(_Reading(n, not hints.swap), linked)) > tolerated for n in (0, 1)):
            raise file.error(misfits[0].line, _stray(best, misfits[0]))
        if hints.swap:
            return _choose(file, linked, Hints(hints.counted_from))
        raise SwappedLinksError(
            f"{file.path}, line {misfits[0].line}: the links fit only with the sides swapped."
        )
    if len(from_zero) > tolerated or len(from_one) > tolerated:
        return best
    if hints.counted_from is not None:
        return one if hints.counted_from else zero
    if len(linked) >= _ENOUGH_PAIRS and linked[0].shape == NO_TEXT:
        return one
    raise AmbiguousLinksError(
        f"{file.path}, line {linked[0].line}: the links could count from 0 or from 1."
    )


def _misfits(reading: _Reading, linked: Sequence[Given]) -> list[Given]:
    return [g for g in linked if not all(reading.fits(x, g.shape) for x in g.corners)]


def _stray(reading: _Reading, given: Given) -> str:
    i, j = reading.strays(given)[0]
    if given.shape == NO_TEXT:
        return f"the link {i}-{j} has a 0, where the others count from 1"
    return f"the link {i}-{j} is outside the pair's {given.shape[0]} and {given.shape[1]} tokens"
