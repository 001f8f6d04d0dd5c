"""Whether two aligners' error rates differ by more than chance."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from wordweft.metrics import Counts

_TRIALS = 10_000


def p_value(first: Sequence[Counts], second: Sequence[Counts]) -> float:
    """A seeded, two-sided approximate randomisation test of AER, paired by pair.

    Ties count against significance, so two identical runs give 1.
    """
    a, b = (
        np.array([(c.sure_hits + c.possible_hits, c.predicted + c.sure) for c in counts], float)
        for counts in (first, second)
    )
    total_a, total_b = a.sum(0), b.sum(0)
    # Pairs that differ alike are interchangeable, so a trial draws only how many of them swap.
    differences, sizes = np.unique(b - a, axis=0, return_counts=True)

    def gap(moved: NDArray[np.float64]) -> NDArray[np.float64]:
        one, other = (total_a + moved).T, (total_b - moved).T
        return np.asarray(abs(one[0] / one[1].clip(min=1) - other[0] / other[1].clip(min=1)))

    observed = gap(np.zeros((1, 2))) - 1e-12
    swapped = np.random.default_rng(0).binomial(sizes, 0.5, (_TRIALS, len(sizes)))
    extreme = int((gap(swapped @ differences) >= observed).sum())
    return (extreme + 1) / (_TRIALS + 1)
