"""Sorting links, words or pairs into rows, and counting them into cells."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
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
_REORDERING = ("none", "up to 10%", "10–20%", "20–30%", "30–40%", "40–50%", "over 50%")


@dataclass(frozen=True, slots=True)
class Countables:
    """Things to count, in the order of their pairs."""

    evidence: Evidence
    pair: IntArray
    words: tuple[IntArray, ...] = ()
    """Each item's words, to point at."""

    @classmethod
    def links(cls, evidence: Evidence) -> "Countables":
        return cls(evidence, evidence.words.pair[evidence.links.ends[0]], evidence.links.ends)

    @classmethod
    def all_words(cls, evidence: Evidence) -> "Countables":
        pair = evidence.words.pair
        return cls(evidence, pair, (np.arange(len(pair), dtype=np.int32),))

    @classmethod
    def pairs(cls, evidence: Evidence) -> "Countables":
        return cls(evidence, np.arange(len(evidence.pairs.position), dtype=np.int32))

    def cell(self, chosen: Mask) -> ReportCell:
        return self.cell_of(np.flatnonzero(chosen))

    def cell_of(self, members: IntArray) -> ReportCell:
        if not len(members):
            return ReportCell()
        words, first = self.evidence.words, (column[members[0]] for column in self.words)
        example = (Token(Side(int(words.in_target[w])), int(words.place[w])) for w in first)
        return ReportCell.of(
            len(members), self.evidence.pairs.position[self.pair[members]], tuple(example)
        )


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
        return cls.named(_REORDERING, np.digitize(shares, np.arange(6) / 10, right=True))

    @classmethod
    def of_tags(cls, evidence: Evidence, side: Side) -> "RowGroups":
        """Groups the words by a side's tags. Both sides' come in one order, the commonest first."""
        words = evidence.words
        found = np.bincount(words.tag[words.on(side)], minlength=len(words.tags))
        kept = np.argsort(-found, kind="stable")[: min(np.count_nonzero(found), _MOST_TAGS)]
        order = kept[np.lexsort((kept, -np.bincount(words.tag)[kept]))]
        rank = np.full(len(found), len(order), np.int16)
        rank[order] = range(len(order))
        names = [words.tags[tag] or "(no tag)" for tag in order]
        return cls.named([*names, "(other tags)"], rank[words.tag])

    def at(self, items: IntArray) -> "RowGroups":
        """Such as the groups of the links' source words, from the groups of all words."""
        return RowGroups(self.labels, self.key[items])

    def times(self, other: "RowGroups") -> "RowGroups":
        labels = [mine + theirs for mine in self.labels for theirs in other.labels]
        return RowGroups(labels, self.key * len(other.labels) + other.key)

    def sizes(self, chosen: Mask) -> list[int]:
        sizes: list[int] = np.bincount(self.key[chosen], minlength=len(self.labels)).tolist()
        return sizes[: len(self.labels)]

    def cells(self, items: Countables, chosen: Mask) -> list[ReportCell]:
        members = np.flatnonzero(chosen)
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
    return all(evidence.words.tag[evidence.words.on(side)].any() for side in sides)
