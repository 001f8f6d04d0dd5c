"""The links of many pairs as arrays, for work on a whole corpus."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wordweft.links import Alignment, Side

Integers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
_BITS = 20  # of a word's place in a link's key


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
        on_words = [links.on_words() if links else Alignment() for links in alignments]
        kinds = [kind for links in on_words for kind in (links.sure, links.possible)]
        kind = owners(list(map(len, kinds)))
        ends = np.fromiter(chain.from_iterable(chain.from_iterable(kinds)), np.int32)
        given = np.array([links is not None for links in alignments], bool)
        return cls.ordered(given, kind // 2, ends[::2], ends[1::2], kind % 2 == 0)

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
