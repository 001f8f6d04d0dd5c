"""Counted entries, kept as arrays and spelled out only when they are read."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from wordweft.analysis.spans import IntArray
from wordweft.cores import side_by_side
from wordweft.lexicon.bitext import Bitext, Text
from wordweft.lexicon.extraction import Occurrences
from wordweft.links import Side

_CHUNK = 10_000


class LexiconEntry(NamedTuple):
    source: str
    target: str
    times: int
    """How often it occurs."""
    forward: float
    """P(target | source)."""
    backward: float
    """P(source | target)."""


class EntryExample(NamedTuple):
    """Where an entry occurs: a pair's position, and the entry's tokens on each side of it."""

    position: int
    spans: tuple[range, range]


@dataclass(frozen=True, slots=True)
class EntryTable:
    """Entries are numbered in alphabetical order. Most arrays have a row for each side."""

    text: Bitext
    counts: IntArray
    ranks: IntArray
    """For each phrase, a number that rises with the alphabet among those of its side."""
    lengths: IntArray
    totals: IntArray
    """The count of all the entries that share the phrase."""
    starts: IntArray
    """Every occurrence, entry by entry."""
    firsts: IntArray
    """Where each entry's occurrences begin in `starts`."""

    def __len__(self) -> int:
        return len(self.counts)

    def __iter__(self) -> Iterator[LexiconEntry]:
        """Commonest first."""
        return self.entries(np.argsort(-self.counts, kind="stable"))

    def __getitem__(self, row: int) -> LexiconEntry:
        return next(self.entries(np.array([row])))

    def entries(self, rows: IntArray) -> Iterator[LexiconEntry]:
        for start in range(0, len(rows), _CHUNK):
            some = rows[start : start + _CHUNK]
            counts = self.counts[some]
            sides = (self._spelled(side, some) for side in Side)
            shares = (counts / self.totals[:, some]).tolist()
            yield from map(LexiconEntry, *sides, counts.tolist(), *shares)

    def _spelled(self, side: Side, rows: IntArray) -> list[str]:
        text, starts = self.text.sides[side], self.starts[side, self.firsts[rows]]
        spelled = list(map(text.spellings.__getitem__, text.tokens[starts].tolist()))
        for n in np.flatnonzero((lengths := self.lengths[side, rows]) > 1).tolist():
            spelled[n] = text.spelled(text.phrase(starts.item(n), lengths.item(n)))
        return spelled

    def phrase(self, side: Side, row: int) -> tuple[int, ...]:
        start = self.starts.item(side, self.firsts.item(row))
        return self.text.sides[side].phrase(start, self.lengths.item(side, row))

    def translations(self, source: tuple[int, ...]) -> IntArray:
        """The rows of a source phrase, commonest first."""
        rows, key = range(len(self)), partial(self.phrase, Side.SOURCE)
        start, end = bisect_left(rows, source, key=key), bisect_right(rows, source, key=key)
        return start + np.argsort(-self.counts[start:end], kind="stable")

    def positions(self, row: int) -> list[int]:
        """The pairs in which an entry occurs."""
        pairs = self._pairs(row)
        positions: list[int] = self.text.positions[pairs[np.diff(pairs, prepend=-1) > 0]].tolist()
        return positions

    def examples(self, row: int, most: int) -> list[EntryExample]:
        found = []
        for n, pair in enumerate(self._pairs(row, most).tolist(), self.firsts.item(row)):
            starts = [self.starts[side, n] - self.text.sides[side].bounds[pair] for side in Side]
            source, target = (range(starts[s], starts[s] + self.lengths.item(s, row)) for s in Side)
            found.append(EntryExample(self.text.positions.item(pair), (source, target)))
        return found

    def _pairs(self, row: int, most: int | None = None) -> IntArray:
        starts = self.starts[Side.SOURCE, self.firsts[row] :][: self.counts[row]][:most]
        return self.text.sides[Side.SOURCE].bounds.searchsorted(starts, "right") - 1


def counted(text: Bitext, found: Occurrences) -> EntryTable:
    def ranked(side: Side) -> IntArray:
        return _ranks(text.sides[side], found.starts[side], found.lengths[side])

    ranks = list(side_by_side(ranked, Side))
    order = _order(ranks[Side.TARGET])  # an entry's occurrences stay in the corpus's order
    order = order[_order(ranks[Side.SOURCE][order])]
    ranks = list(side_by_side(lambda side: ranks[side][order], Side))
    is_first = (np.diff(ranks[0], prepend=-1) != 0) | (np.diff(ranks[1], prepend=-1) != 0)
    firsts = np.flatnonzero(is_first)

    def columns(side: Side) -> tuple[IntArray, ...]:
        own = ranks[side][firsts]
        totals = np.bincount(ranks[side]).astype(np.int32)[own]
        return own, found.lengths[side][order[firsts]], totals, found.starts[side][order]

    own, lengths, totals, starts = map(np.stack, zip(*side_by_side(columns, Side), strict=True))
    counts = np.diff(firsts, append=len(order)).astype(np.int32)
    return EntryTable(text, counts, own, lengths, totals, starts, firsts.astype(np.int32))


def _ranks(text: Text, starts: IntArray, lengths: IntArray) -> IntArray:
    """Numbers phrases alphabetically: by the first word, and then by the rank of the rest."""
    ranks = text.tokens[starts]
    if not len(longer := np.flatnonzero(lengths > 1)):
        return ranks
    rest = _ranks(text, starts[longer] + 1, lengths[longer] - 1)
    order = _order(rest)
    order = order[_order(ranks[longer][order])]
    longer, rest = longer[order], rest[order]
    first = ranks[longer]
    is_new = (np.diff(first, prepend=-1) != 0) | (np.diff(rest, prepend=-1) != 0)
    # A word comes after every earlier word, and after all the phrases that those begin.
    begun = np.bincount(first[is_new], minlength=len(text.keys))
    ranks += (begun.cumsum() - begun).astype(np.int32)[ranks]
    ranks[longer] = first + is_new.cumsum()
    return ranks


def _order(keys: IntArray) -> IntArray:
    """A stable `argsort` of keys below 2 ** 31, as a plain sort, which is many times quicker."""
    packed = keys.astype(np.int64) << 32
    packed |= np.arange(len(keys))
    packed.sort()
    packed &= 0xFFFFFFFF
    return packed
