"""How far scores can be trusted: bootstrap intervals, and paired tests between aligners.

Everything here is seeded, so the same counts always give the same figures.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from wordweft.scoring.metrics import Counts

Tallies = NDArray[np.int32]
"""A row for each pair: its predicted links, sure links, sure hits and possible hits."""
Doubles = NDArray[np.float64]
Interval = tuple[float, float]

FIGURES = ("precision", "recall", "f1", "aer")
RESAMPLES = 2000
LEVEL = 0.05
_BLOCKS = 1000
_FEWEST_TRIALS, _MOST_TRIALS, _TRIALS_AT_ONCE = 10_000, 300_000, 1000


def tallies(counts: Collection[Counts]) -> Tallies:
    rows = map(attrgetter("predicted", "sure", "sure_hits", "possible_hits"), counts)
    return np.fromiter(chain.from_iterable(rows), np.int32, 4 * len(counts)).reshape(-1, 4)


def intervals(run: Tallies) -> dict[str, Interval]:
    """Each defined figure's 95% percentile interval, from resampling the pairs."""
    if len(run) < 2:  # one pair resamples only to itself, which would look like certainty
        return {}
    blocks = _blocks(run)
    totals = [Counts(*row) for row in (_resamples(len(blocks)) @ blocks).astype(int).tolist()]
    found = {}
    for name in FIGURES:
        if values := [x for x in map(attrgetter(name), totals) if x is not None]:
            low, high = np.quantile(values, (LEVEL / 2, 1 - LEVEL / 2)).tolist()
            found[name] = low, high
    return found


def gain(before: Tallies, after: Tallies) -> Interval | None:
    """The 95% interval of the fall in AER between two runs over the same pairs."""
    if len(before) < 2:
        return None

    def rightness(run: Tallies) -> Doubles:
        totals = _resamples(len(blocks := _blocks(run))) @ blocks
        return np.asarray(totals[:, 2:].sum(1) / totals[:, :2].sum(1).clip(min=1))

    low, high = np.quantile(rightness(after) - rightness(before), (LEVEL / 2, 1 - LEVEL / 2))
    return float(low), float(high)


def p_value(first: Tallies, second: Tallies) -> float:
    """The uncorrected test of two runs: see `p_values`."""
    return p_values([(0, 1)], {0: first, 1: second}, trials_for(1))[0]


def p_values(
    rivals: Sequence[tuple[int, int]], runs: Mapping[int, Tallies], trials: int
) -> list[float]:
    """For each two rivals, a two-sided approximate randomisation test of AER, paired by pair.

    The runs cover the same pairs. Ties count against significance, so identical runs give 1.
    """
    blocks = np.stack([_blocks(run) for run in runs.values()], axis=2)
    hits, links = blocks[:, 2] + blocks[:, 3], blocks[:, 0] + blocks[:, 1]
    a, b = ([list(runs).index(run) for run in side] for side in zip(*rivals, strict=True))

    def exchanged(counts: Doubles, swaps: Doubles) -> tuple[Doubles, Doubles]:
        totals, given = counts.sum(0)[:, None], counts.T @ swaps
        moved = given[b] - given[a]
        return totals[a] + moved, totals[b] - moved

    def gaps(swaps: Doubles) -> Doubles:
        (hits_a, hits_b), (links_a, links_b) = exchanged(hits, swaps), exchanged(links, swaps)
        return np.asarray(abs(hits_a / links_a.clip(min=1) - hits_b / links_b.clip(min=1)))

    observed = gaps(np.zeros((len(blocks), 1))) - 1e-12
    random, extreme = np.random.default_rng(0), np.zeros(len(rivals))
    for done in range(0, trials, _TRIALS_AT_ONCE):
        shape = len(blocks), min(_TRIALS_AT_ONCE, trials - done)
        swaps = random.integers(2, size=shape, dtype=bool).astype(float)
        extreme += (gaps(swaps) >= observed).sum(1)
    return [(n + 1) / (trials + 1) for n in extreme.tolist()]


def trials_for(comparisons: int) -> int:
    """The correction multiplies the least possible p, so more comparisons need more trials."""
    return min(max(1000 * comparisons, _FEWEST_TRIALS), _MOST_TRIALS)


def holm(raw: Sequence[float]) -> list[float]:
    """Holm's (1979) correction, which bounds the chance of any false finding among them all."""
    order = np.argsort(raw)
    stepped = np.maximum.accumulate(np.take(raw, order) * np.arange(len(raw), 0, -1))
    return [float(p) for p in stepped.clip(max=1)[order.argsort()]]


def _blocks(run: Tallies) -> Doubles:
    """Many pairs are dealt at random into blocks, which are then resampled or swapped whole.

    The test stays exact and the interval keeps its expected width, at a cost that stops growing.
    """
    if len(run) <= _BLOCKS:
        return run.astype(float)
    return np.stack([np.bincount(_dealt(len(run)), column) for column in run.T], axis=1)


@lru_cache(maxsize=1)
def _dealt(pairs: int) -> NDArray[np.int64]:
    return np.random.default_rng(0).permutation(pairs) % _BLOCKS


@lru_cache(maxsize=1)
def _resamples(blocks: int) -> Doubles:
    """How often each resample draws each block."""
    chances = np.full(blocks, 1 / blocks)
    return np.random.default_rng(0).multinomial(blocks, chances, RESAMPLES).astype(float)
