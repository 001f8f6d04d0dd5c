"""Counted entries, kept as arrays and spelled out only when they are read."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from wordweft.analysis.spans import IntArray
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
    """Each phrase's alphabetical place among those of its side."""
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

    def _spelled(self, side: Side, rows: IntArray) -> Iterator[str]:
        text, starts = self.text.sides[side], self.starts[side, self.firsts[rows]]
        phrases = map(text.phrase, starts.tolist(), self.lengths[side, rows].tolist())
        return map(text.spelled, phrases)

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
    ranks = np.stack([_ranks(text.sides[s], found.starts[s], found.lengths[s]) for s in Side])
    keys = ranks[0].astype(np.int64) * ranks.shape[1] + ranks[1]
    order = np.argsort(keys, kind="stable")  # an entry's occurrences stay in the corpus's order
    firsts = np.flatnonzero(np.diff(keys[order], prepend=-1)).astype(np.int32)
    one_of_each = order[firsts]
    totals = [np.bincount(side).astype(np.int32)[side[one_of_each]] for side in ranks]
    return EntryTable(
        text,
        np.diff(firsts, append=np.int32(len(keys))),
        ranks[:, one_of_each],
        found.lengths[:, one_of_each],
        np.stack(totals),
        found.starts[:, order],
        firsts,
    )


def _ranks(text: Text, starts: IntArray, lengths: IntArray) -> IntArray:
    """Numbers phrases alphabetically, by reading their words as the digits of one number."""
    base, keys = len(text.keys) + 1, np.zeros(len(starts), np.int64)
    for step in range(lengths.max(initial=0)):
        if (int(keys.max()) + 1) * base >= 2**63:
            keys = _dense(keys).astype(np.int64)
        keys *= base
        keys += np.where(step < lengths, text.tokens.take(starts + step, mode="clip") + 1, 0)
    return _dense(keys)


def _dense(keys: IntArray) -> IntArray:
    """The inverse that `np.unique` gives, in half of its memory."""
    order, ranks = np.argsort(keys), np.empty(len(keys), np.int32)
    ranks[order] = np.cumsum(np.diff(keys[order], prepend=keys.min(initial=0)) > 0, dtype=np.int32)
    return ranks
