"""The model of fast_align (Dyer, Chahuneau and Smith, 2013), trained on arrays.

It is IBM Model 2 with one parameter for positions: the tension, which draws links to the diagonal.
The tension is fixed. Learning it made English-Kannada and English-Marathi worse, and English-Czech
and English-Swedish no better.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import digamma

from wordweft.aligners.statistical.direction import (
    LEAST_PROBABILITY,
    DirectionTask,
    Fitted,
    TranslationTable,
    WordNumbers,
)
from wordweft.link_arrays import Integers
from wordweft.progress import Progress, Report

_Portion = list[tuple[Sequence[int], WordNumbers]]
"""Some batches: the numbers of their pairs, and the keys of their cells."""
_NULL_SHARE, _TENSION, _PRIOR = 0.08, 4.0, 0.01  # the paper's
_BATCH_CELLS, _SORTED_CELLS = 1 << 16, 1 << 23


@dataclass(frozen=True, slots=True)
class _SameShape:
    """Pairs whose sides have the same lengths."""

    pairs: Sequence[int]
    cells: Integers
    """By pair, target token and source token (the null word first): which word pair is there."""

    def weighed(self, probabilities: NDArray[np.float64]) -> NDArray[np.float64]:
        """How likely each cell is to be a link, up to a factor for each target token."""
        targets, sources = self.cells.shape[1], self.cells.shape[2] - 1
        near = np.exp(-_TENSION * abs(np.subtract.outer(_places(targets), _places(sources))))
        near *= (1 - _NULL_SHARE) / near.sum(1, keepdims=True)
        prior = np.concatenate([np.full((targets, 1), _NULL_SHARE), near], axis=1)
        return np.asarray(probabilities[self.cells] * prior)


def fit(task: DirectionTask, report: Report) -> Fitted:
    keys, batches = _numbered(task)
    sources, probabilities = keys >> 32, np.ones(len(keys))
    for done in range(iterations := task.settings.iterations):
        counts = np.zeros(len(keys))
        for batch in batches:
            shares = batch.weighed(probabilities)
            shares /= shares.sum(2, keepdims=True)
            np.add.at(counts, batch.cells.ravel(), shares.ravel())
        # Variational Bayes, which keeps a rare word from collecting the words around it.
        totals = np.bincount(sources, counts + _PRIOR)
        probabilities = np.exp(digamma(counts + _PRIOR) - digamma(totals)[sources])
        report(Progress(done + 1, iterations + 1))
    chosen: list[Sequence[int]] = [()] * len(task.sources)
    for batch in batches:
        best = batch.weighed(probabilities).argmax(2)
        for pair, own in zip(batch.pairs, best.tolist(), strict=True):
            chosen[pair] = own
    kept = (sources > 0) & (probabilities >= LEAST_PROBABILITY)
    values = probabilities[kept].astype(np.float32)
    return chosen, TranslationTable.of(sources[kept], keys[kept] & 0xFFFFFFFF, values)


def _places(length: int) -> NDArray[np.float64]:
    return (np.arange(length) + 0.5) / length


def _numbered(task: DirectionTask) -> tuple[WordNumbers, list[_SameShape]]:
    """The key of each word pair that meets, and the batches, whose cells index those keys."""
    portions = list(map(_numbered_alone, _portions(task)))
    keys = np.concatenate([own for own, _ in portions])
    keys.sort(kind="stable")  # it merges the sorted portions
    keys = keys[np.diff(keys, prepend=-1) > 0]
    for own, batches in portions:
        places = keys.searchsorted(own)
        for batch in batches:
            batch.cells[:] = places[batch.cells]
    return keys, [batch for _, batches in portions for batch in batches]


def _numbered_alone(portion: _Portion) -> tuple[WordNumbers, list[_SameShape]]:
    keys, numbers = np.unique(
        np.concatenate([cells.ravel() for _, cells in portion]), return_inverse=True
    )
    parts = np.split(numbers.astype(np.int32), np.cumsum([cells.size for _, cells in portion]))
    both = zip(portion, parts[:-1], strict=True)
    return keys, [_SameShape(pairs, own.reshape(cells.shape)) for (pairs, cells), own in both]


def _portions(task: DirectionTask) -> Iterator[_Portion]:
    """As many batches at a time as can be sorted in little memory."""
    by_shape = defaultdict(list)
    for pair, sides in enumerate(zip(task.sources, task.targets, strict=True)):
        by_shape[len(sides[0]) + 1, len(sides[1])].append(pair)
    portion: _Portion = []
    size = 0
    for (width, height), same in by_shape.items():
        most = _BATCH_CELLS // (width * height) + 1
        for pairs in (same[start : start + most] for start in range(0, len(same), most)):
            if size > _SORTED_CELLS:
                yield portion
                portion, size = [], 0
            sources = np.array([[0, *task.sources[pair]] for pair in pairs], np.int64)
            targets = np.array([task.targets[pair] for pair in pairs], np.int64)
            portion.append((pairs, keys := sources[:, None, :] << 32 | targets[:, :, None]))
            size += keys.size
    yield portion
