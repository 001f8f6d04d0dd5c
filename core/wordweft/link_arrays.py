"""The links of many pairs as arrays, for work on a whole corpus."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wordweft.links import KEY_STRIDE, Alignment, Side

Integers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
_SCORE = np.dtype([("source", "<u2"), ("target", "<u2"), ("score", "<f4")])
_BITS = 20  # of a word's place in a link's key
_NOTHING = Alignment()
_NO_KEYS = array("q")
T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class LinkColumns:
    """The links between the words of a row of pairs, in order of pair, source and target."""

    given: Flags
    """For each pair, whether it has an alignment, be that an empty one."""
    pair: Integers
    """For each link, the place of its pair in the row. The other arrays are by link too."""
    source: Integers
    target: Integers
    sure: Flags
    score: NDArray[np.float32]
    """An aligner's, or NaN."""

    @classmethod
    def ordered(
        cls,
        given: Flags,
        pair: Integers,
        source: Integers,
        target: Integers,
        sure: Flags | None = None,
        score: NDArray[np.float32] | None = None,
    ) -> "LinkColumns":
        """From links in any order, of which no two are the same."""
        sure = np.ones(len(pair), bool) if sure is None else sure
        score = np.full(len(pair), np.nan, np.float32) if score is None else score
        links = cls(given, pair, source, target, sure, score)
        if (links.keys[1:] > links.keys[:-1]).all():
            return links
        return links.only(np.argsort(links.keys, kind="stable"))

    @classmethod
    def of(cls, alignments: Sequence[Alignment | None]) -> "LinkColumns":
        on_words = [links.on_words() if links else _NOTHING for links in alignments]
        keys = [a.sure_keys + a.possible_keys if a.possible_keys else a.sure_keys for a in on_words]
        pair, own = owners(list(map(len, keys))), np.frombuffer(b"".join(keys), np.int64)
        source = (link := own >> 1) // KEY_STRIDE
        ends = source.astype(np.int32), (link - source * KEY_STRIDE).astype(np.int32)
        given = np.array([links is not None for links in alignments], bool)
        return cls.ordered(given, pair, *ends, own & 1 == 0)

    @classmethod
    def distinct(
        cls, given: Flags, pair: Integers, source: Integers, target: Integers, sure: Flags
    ) -> "LinkColumns":
        """From links in any order, which may be repeated. One that is sure once is sure."""
        links = cls.ordered(given, pair, source, target, sure)
        if (first := np.diff(links.keys, prepend=-1) > 0).all():
            return links
        starts = np.flatnonzero(first)
        return replace(links.only(starts), sure=np.logical_or.reduceat(links.sure, starts))

    def alignments(self) -> list[Alignment]:
        """One for each pair. It is empty for a pair that is not given."""
        if self.sure.all():
            return [Alignment.of_keys(keys, _NO_KEYS) for keys in self._keys_by_pair()]
        kinds = (self.only(kind)._keys_by_pair() for kind in (self.sure, ~self.sure))
        return list(map(Alignment.of_keys, *kinds))

    def _keys_by_pair(self) -> "list[array[int]]":
        keys = 2 * (self.source.astype(np.int64) * KEY_STRIDE + self.target) + ~self.sure
        listed = array("q", keys.tobytes())
        return [listed[start:end] for start, end in pairwise(self.bounds.tolist())]

    @classmethod
    def of_scores(cls, packed: Sequence[bytes | None]) -> "LinkColumns":
        """From each pair's `packed_scores`, or None."""
        cells = np.frombuffer(b"".join(filter(None, packed)), _SCORE)
        pair = owners([len(data) // _SCORE.itemsize if data else 0 for data in packed])
        given = np.array([data is not None for data in packed], bool)
        ends = cells["source"].astype(np.int32), cells["target"].astype(np.int32)
        return cls.ordered(given, pair, *ends, score=cells["score"])

    def __len__(self) -> int:
        return len(self.pair)

    @cached_property
    def keys(self) -> Integers:
        """A number for each link, which rises with it and is the same in any layer."""
        return (self.pair.astype(np.int64) << _BITS | self.source) << _BITS | self.target

    @cached_property
    def bounds(self) -> Integers:
        """The links of pair `n` are those from `bounds[n]` up to `bounds[n + 1]`."""
        return np.searchsorted(self.pair, np.arange(len(self.given) + 1, dtype=self.pair.dtype))

    def places(self, side: Side) -> Integers:
        return self.target if side else self.source

    def only(self, chosen: Flags | Integers) -> "LinkColumns":
        at = np.flatnonzero(chosen) if chosen.dtype == bool else chosen
        return LinkColumns(
            self.given,
            self.pair[at],
            self.source[at],
            self.target[at],
            self.sure[at],
            self.score[at],
        )

    def in_pairs(self, pairs: Flags) -> "LinkColumns":
        """The other pairs keep their places in the row, and are not given."""
        own = self if pairs[self.given].all() else self.only(pairs[self.pair])
        given = self.given & pairs
        return LinkColumns(given, own.pair, own.source, own.target, own.sure, own.score)

    def over(self, under: "LinkColumns") -> "LinkColumns":
        """These links, and those of `under` for the pairs that are not given here."""
        if not self.given.any():
            return under
        if not (rest := under.in_pairs(~self.given)).given.any():
            return self
        names = "pair", "source", "target", "sure", "score"
        columns = (np.concatenate([getattr(self, name), getattr(rest, name)]) for name in names)
        return LinkColumns.ordered(self.given | rest.given, *columns)

    def found_in(self, other: "LinkColumns") -> Integers:
        """For each link, its index among the other's links for the same pairs, or -1."""
        if not len(other):
            return np.full(len(self), -1)
        places = np.searchsorted(other.keys, self.keys).clip(max=len(other) - 1)
        return np.where(other.keys[places] == self.keys, places, -1)

    def per_pair(self, chosen: Flags | None = None) -> Integers:
        """How many links each pair has, or how many of the chosen ones."""
        if chosen is None:
            return np.diff(self.bounds)
        return np.diff(np.searchsorted(np.flatnonzero(chosen), self.bounds))

    def counted_against(self, gold: "LinkColumns") -> Integers:
        """A row for each pair: its predicted links, sure links, sure hits and possible hits."""
        hits = (places := self.found_in(gold)) >= 0
        sure_hits = hits if gold.sure.all() else hits & gold.sure[places]
        columns = self.per_pair(), gold.per_pair(gold.sure), *map(self.per_pair, (sure_hits, hits))
        return np.stack(columns, axis=1)


def in_blocks(items: Sequence[T], size: int = 1000) -> Iterator[Sequence[T]]:
    """The arrays of so many pairs stay in the processor's cache."""
    return (items[start : start + size] for start in range(0, len(items), size))


def owners(sizes: ArrayLike) -> Integers:
    """For things that lie in groups of these sizes, one after another, the group of each."""
    counts = np.asarray(sizes, np.int64)
    return np.repeat(np.arange(len(counts), dtype=np.int32), counts)


def numbers_in(text: str) -> Integers:
    """Each run of ASCII digits, as a number. None may have more than nine."""
    digits = np.frombuffer(f" {text} ".encode(), np.uint8) - ord("0")
    inside = digits < 10
    last = np.flatnonzero(inside[:-1] > inside[1:])
    numbers, goes_on, back = digits[last].astype(np.int32), np.ones(len(last), bool), 1
    while (goes_on := goes_on & ((digit := digits[last - back]) < 10)).any():
        numbers += (digit * goes_on).astype(np.int32) * 10**back
        back += 1
    return numbers
