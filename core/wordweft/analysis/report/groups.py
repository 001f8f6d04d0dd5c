"""Sorting links, words or pairs into rows, and counting them into cells."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from wordweft.analysis.report import structure
from wordweft.analysis.report.evidence import Evidence
from wordweft.analysis.report.tables import ReportCell, ReportRow
from wordweft.analysis.spans import IntArray, Mask
from wordweft.links import Side, Token

RowLabels = tuple[str, ...]

MOST_RANKED = 100
_MOST_TAGS = 50
_FEW = 8
"""For so many groups, a pass for each is quicker than sorting."""
_REORDERING = ("none", "up to 10%", "10–20%", "20–30%", "30–40%", "40–50%", "over 50%")


@dataclass(frozen=True)
class Countables:
    """Things to count, in the order of their pairs."""

    evidence: Evidence
    pair: IntArray
    words: tuple[IntArray, ...] = ()
    """Each item's words, to point at."""

    @classmethod
    def links(cls, evidence: Evidence) -> "Countables":
        return cls(evidence, evidence.links.pair, evidence.links.ends)

    @classmethod
    def all_words(cls, evidence: Evidence) -> "Countables":
        pair = evidence.words.pair
        return cls(evidence, pair, (np.arange(len(pair), dtype=np.int32),))

    @classmethod
    def pairs(cls, evidence: Evidence) -> "Countables":
        return cls(evidence, np.arange(len(evidence.pairs.position), dtype=np.int32))

    def cell(self, chosen: Mask) -> ReportCell:
        if not (count := int(np.count_nonzero(chosen))):
            return ReportCell()
        firsts = self._firsts.compress(np.logical_or.reduceat(chosen, self._firsts))
        return self._cell(count, firsts, int(chosen.argmax()))

    def cell_of(self, members: IntArray) -> ReportCell:
        return self._cell(len(members), members, members[0]) if len(members) else ReportCell()

    def _cell(self, count: int, in_each_pair: IntArray, first: int) -> ReportCell:
        words, shown = self.evidence.words, (column[first] for column in self.words)
        example = (Token(Side(int(words.in_target[w])), int(words.place[w])) for w in shown)
        positions = self.evidence.pairs.position[self.pair[in_each_pair]]
        return ReportCell.of(count, positions, tuple(example))

    @cached_property
    def _firsts(self) -> IntArray:
        """Where each pair's items begin."""
        return np.flatnonzero(np.concatenate([[True], self.pair[1:] != self.pair[:-1]]))


@dataclass(frozen=True, slots=True)
class RowGroups:
    labels: Sequence[RowLabels]
    key: IntArray
    """Each item's index in `labels`. One past the end leaves the item out."""

    @classmethod
    def named(cls, names: Sequence[str], key: IntArray) -> "RowGroups":
        return cls([(name,) for name in names], key)

    @classmethod
    def binned(cls, values: IntArray, starts: Sequence[int]) -> "RowGroups":
        names = [f"{a:,}" if a == b - 1 else f"{a:,}–{b - 1:,}" for a, b in pairwise(starts)]
        return cls.named([*names, f"{starts[-1]:,} or more"], np.digitize(values, starts[1:]))

    @classmethod
    def of_shapes(cls, evidence: Evidence, links: Mask) -> "RowGroups":
        """Groups the words."""
        return cls.named(structure.SHAPES, structure.shapes(evidence, links))

    @classmethod
    def of_reordering(cls, evidence: Evidence, links: Mask) -> "RowGroups":
        """Groups the pairs."""
        shares = structure.reordering(evidence, links)
        key = np.digitize(shares, np.arange(6) / 10, right=True)
        key[np.isnan(shares)] = len(_REORDERING)
        return cls.named((*_REORDERING, "too few links"), key)

    @classmethod
    def of_tags(cls, evidence: Evidence, side: Side) -> "RowGroups":
        """Groups the words by a side's tags. Both sides' come in one order, the commonest first."""
        words = evidence.words
        found = words.tag_counts[side]
        kept = np.argsort(-found, kind="stable")[: min(np.count_nonzero(found), _MOST_TAGS)]
        order = kept[np.lexsort((kept, -words.tag_counts.sum(axis=0)[kept]))]
        rank = np.full(len(found), len(order), np.int16)
        rank[order] = range(len(order))
        names = [words.tags[tag] or "(no tag)" for tag in order]
        return cls.named([*names, "(other tags)"], rank[words.tag])

    def at(self, items: IntArray) -> "RowGroups":
        """Such as the groups of the links' source words, from the groups of all words."""
        return RowGroups(self.labels, self.key.astype(np.int16)[items])

    def times(self, other: "RowGroups") -> "RowGroups":
        labels = [mine + theirs for mine in self.labels for theirs in other.labels]
        return RowGroups(labels, self.key * len(other.labels) + other.key)

    def sizes(self, chosen: Mask) -> list[int]:
        sizes: list[int] = np.bincount(
            self.key.compress(chosen), minlength=len(self.labels)
        ).tolist()
        return sizes[: len(self.labels)]

    def cells(self, items: Countables, chosen: Mask) -> list[ReportCell]:
        if len(self.labels) <= _FEW:
            return [items.cell(chosen & (self.key == n)) for n in range(len(self.labels))]
        members = np.flatnonzero(chosen & (self.key < len(self.labels)))
        # numpy sorts 16-bit keys by radix, in linear time.
        members = members[np.argsort(self.key[members].astype(np.uint16), kind="stable")]
        bounds = np.cumsum([0, *self.sizes(chosen)])
        return [items.cell_of(members[a:b]) for a, b in pairwise(bounds)]

    def rows(self, items: Countables, columns: Mapping[str, Mask]) -> list[ReportRow]:
        """A row for each group, whose whole is its own sum."""
        cells = zip(*(self.cells(items, chosen) for chosen in columns.values()), strict=True)
        return [
            ReportRow(labels, dict(zip(columns, row, strict=True)), sum(cell.count for cell in row))
            for labels, row in zip(self.labels, cells, strict=True)
        ]


def matrix(items: Countables, down: RowGroups, across: RowGroups, chosen: Mask) -> list[ReportRow]:
    """Leaves out the rows and columns that are empty."""
    cells, width = down.times(across).cells(items, chosen), len(across.labels)
    columns = [(n, across.labels[n][0]) for n, size in enumerate(across.sizes(chosen)) if size]
    return [
        ReportRow(down.labels[m], {name: cells[m * width + n] for n, name in columns}, size)
        for m, size in enumerate(down.sizes(chosen))
        if size
    ]


def tag_pairs(evidence: Evidence) -> tuple[RowGroups, RowGroups]:
    """The links by their source words' tags, and by their target words'."""
    source, target = (RowGroups.of_tags(evidence, s).at(evidence.links.ends[s]) for s in Side)
    return source, target


def has_tags(evidence: Evidence, *sides: Side) -> bool:
    return all(evidence.words.tag_counts[side, 1:].any() for side in sides)
