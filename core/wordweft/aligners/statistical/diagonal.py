"""The model of fast_align (Dyer, Chahuneau and Smith, 2013), trained on arrays.

It is IBM Model 2 with one parameter for positions: the tension, which draws links to the diagonal.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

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

_Reals = NDArray[np.floating[Any]]
_NULL_SHARE, _FIRST_TENSION, _MOST_TENSION, _PRIOR = 0.08, 4.0, 14.0, 0.01  # the paper's
_BATCH_CELLS, _SORTED_CELLS = 1 << 16, 1 << 23


@dataclass(frozen=True, slots=True)
class _SameShape:
    """Pairs whose sides have the same lengths."""

    pairs: Sequence[int]
    cells: Integers
    """By pair, target token and source token (the null word first): which word pair is there."""

    @property
    def closeness(self) -> _Reals:
        """0 on the diagonal and less away from it, by target token and source token."""
        targets, sources = self.cells.shape[1], self.cells.shape[2] - 1
        return -abs(np.subtract.outer(_places(targets), _places(sources)))

    def prior(self, tension: float) -> _Reals:
        weights = np.exp(tension * self.closeness)
        weights *= (1 - _NULL_SHARE) / weights.sum(1, keepdims=True)
        return np.concatenate([np.full((len(weights), 1), _NULL_SHARE), weights], axis=1)


def fit(task: DirectionTask, report: Report) -> Fitted:
    keys, batches = _numbered(task)
    sources, probabilities, tension = keys >> 32, np.ones(len(keys)), _FIRST_TENSION
    for done in range(iterations := task.settings.iterations):
        counts, slope, curvature = np.zeros(len(keys)), 0.0, 0.0
        for batch in batches:
            shares = probabilities[batch.cells] * (prior := batch.prior(tension))
            shares /= shares.sum(2, keepdims=True)
            np.add.at(counts, batch.cells.ravel(), shares.ravel())
            more = _derivatives(shares.sum(0)[:, 1:], prior[:, 1:], batch.closeness)
            slope, curvature = slope + more[0], curvature + more[1]
        # Variational Bayes, which keeps a rare word from collecting the words around it.
        totals = np.bincount(sources, counts + _PRIOR)
        probabilities = np.exp(digamma(counts + _PRIOR) - digamma(totals)[sources])
        if curvature:
            tension = min(max(tension + slope / curvature, 0), _MOST_TENSION)
        report(Progress(done + 1, iterations + 1))
    chosen: list[Sequence[int]] = [()] * len(task.sources)
    for batch in batches:
        best = (probabilities[batch.cells] * batch.prior(tension)).argmax(2)
        for pair, own in zip(batch.pairs, best.tolist(), strict=True):
            chosen[pair] = own
    kept = (sources > 0) & (probabilities >= LEAST_PROBABILITY)
    values = probabilities[kept].astype(np.float32)
    return chosen, TranslationTable.of(sources[kept], keys[kept] & 0xFFFFFFFF, values)


def _places(length: int) -> _Reals:
    return (np.arange(length) + 0.5) / length


def _derivatives(links: _Reals, prior: _Reals, closeness: _Reals) -> tuple[float, float]:
    """Of the expected links' log likelihood by the tension, for a step of Newton's method."""
    prior, linked = prior / (1 - _NULL_SHARE), links.sum(1)
    mean = (prior * closeness).sum(1)
    variance = (prior * closeness**2).sum(1) - mean**2
    return float((links * closeness).sum() - linked @ mean), float(linked @ variance)


def _numbered(task: DirectionTask) -> tuple[WordNumbers, list[_SameShape]]:
    """The key of each word pair that meets, and the batches, whose cells index those keys."""
    portions: list[tuple[WordNumbers, Integers, list[tuple[Sequence[int], tuple[int, ...]]]]] = []
    for portion in _portions(task):
        keys = np.concatenate([cells.ravel() for _, cells in portion])
        distinct, numbers = np.unique(keys, return_inverse=True)
        shapes = [(pairs, cells.shape) for pairs, cells in portion]
        portions.append((distinct, numbers.astype(np.int32), shapes))
    keys = np.concatenate([distinct for distinct, _, _ in portions])
    keys.sort(kind="stable")  # it merges the sorted portions
    keys, batches = keys[np.diff(keys, prepend=-1) > 0], []
    for distinct, numbers, shapes in portions:
        numbers[:] = keys.searchsorted(distinct)[numbers]
        ends = np.cumsum([np.prod(shape) for _, shape in shapes])
        for (pairs, shape), cells in zip(shapes, np.split(numbers, ends[:-1]), strict=True):
            batches.append(_SameShape(pairs, cells.reshape(shape)))
    return keys, batches


def _portions(task: DirectionTask) -> Iterator[list[tuple[Sequence[int], WordNumbers]]]:
    """Batches with the keys of their cells, as many at a time as can be sorted in little memory."""
    by_shape = defaultdict(list)
    for pair, sides in enumerate(zip(task.sources, task.targets, strict=True)):
        by_shape[len(sides[0]) + 1, len(sides[1])].append(pair)
    portion: list[tuple[Sequence[int], WordNumbers]] = []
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
