"""Sorting occurrences into kinds, by their translations' words, stems, endings, tags or shape."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from wordweft.analysis.lookup import Grouping
from wordweft.analysis.occurrences import OccurrenceBatch
from wordweft.analysis.patterns.vocabulary import SpellingRule
from wordweft.analysis.ragged import Ragged
from wordweft.link_arrays import Integers
from wordweft.project.bulk import Numbering

NO_LINK = "No link"
"""What the group with the name "" is called."""
NOT_ALIGNED = "(not aligned yet)"
"""The group of the occurrences whose pairs the layer has not reached."""


class TranslationGroup(NamedTuple):
    name: str
    """Spelled as where it first occurs. It is "" for the occurrences that have no link."""
    occurrences: int
    share: float


def group_table(
    groups: Sequence[TranslationGroup], by: Grouping
) -> tuple[tuple[str, ...], list[tuple[str, int, float]]]:
    """The header and the rows."""
    rows = [(name or NO_LINK, count, round(100 * share, 2)) for name, count, share in groups]
    return (by.value, "count", "percent"), rows


class GroupTally:
    """Gives each occurrence the number of its group, and counts them."""

    def __init__(self, labels: Callable[[OccurrenceBatch], Ragged], pending: str = "") -> None:
        """`pending` names the group for the pairs that are not aligned yet."""
        self._labels, self._pending, self._keys = labels, pending, Numbering()
        self._names: list[str] = []
        self._by_print: dict[int, int] = {}
        self._groups: list[Integers] = []
        self._counts = np.zeros(0, int)

    def follow(self, batches: list[OccurrenceBatch]) -> None:
        """Takes in those that it has not seen."""
        for batch in batches[len(self._groups) :]:
            labels = self._labels(batch)
            every = _fingerprints(labels, batch.partners)
            every[batch.pending] = 1
            prints, first, which = np.unique(every, return_index=True, return_inverse=True)
            groups = np.array([self._by_print.get(each, -1) for each in prints.tolist()], np.int32)
            new = np.flatnonzero(groups < 0)
            new = new[np.argsort(first[new])]
            texts = zip(batch.texts_of(labels, first[new]), batch.pending[first[new]], strict=True)
            groups[new] = self._numbered([self._pending if waits else x for x, waits in texts])
            self._by_print.update(zip(prints[new].tolist(), groups[new].tolist(), strict=True))
            self._groups.append(groups[which])
            counts = np.bincount(self._groups[-1], minlength=len(self._names))
            counts[: len(self._counts)] += self._counts
            self._counts = counts

    def _numbered(self, names: list[str]) -> Integers:
        numbers = self._keys.of(SpellingRule().spell(names))
        distinct, first = np.unique(numbers, return_index=True)
        self._names += map(names.__getitem__, first[distinct >= len(self._names)].tolist())
        return numbers

    def groups(self, most: int | None = None) -> list[TranslationGroup]:
        """Commonest first."""
        order, total = np.argsort(-self._counts, kind="stable")[:most], int(self._counts.sum())
        both = zip(order.tolist(), self._counts[order].tolist(), strict=True)
        return [TranslationGroup(self._names[n], count, count / total) for n, count in both]

    def members(self, name: str) -> Integers:
        [key] = SpellingRule().spell([name])
        every = np.concatenate([np.empty(0, np.int32), *self._groups])
        return np.flatnonzero(every == self._keys.get(key, -1))

    def names(self) -> list[str]:
        """Of each occurrence's group."""
        return [self._names[group] for groups in self._groups for group in groups.tolist()]


def _fingerprints(labels: Ragged, partners: Ragged) -> Integers:
    """Equal for occurrences with the same labels and gaps. Others differ, but for one in 2⁶⁴."""
    values = labels.values.astype(np.uint64) << np.uint64(1)
    if np.array_equal(labels.bounds, partners.bounds):
        values[1:] |= (np.diff(partners.values) > 1) & (np.diff(partners.owners) == 0)
    places = np.arange(len(values)) - labels.bounds[labels.owners]
    values += (places.astype(np.uint64) + np.uint64(1)) << np.uint64(33)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):  # SplitMix
        values = (values ^ (values >> np.uint64(shift))) * np.uint64(factor)
    sums = np.concatenate([np.zeros(1, np.uint64), np.cumsum(values)])
    return np.diff(sums[labels.bounds])
