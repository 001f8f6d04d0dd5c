"""How many of its sentences' words a group can account for.

Each word spreads its attention over the nearby sentences of the other side, in proportion to its
affinity with their words. A word with no good match keeps most of it. A group is scored by the
attention that stays inside it, so no group needs to be encoded.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from wordweft.pairing.lattice import MOST, SHAPES, Band, Floats, Ints
from wordweft.progress import Progress, Report

MOST_WORDS = 400
"""Of one sentence. The rest are not looked at."""
_USUAL_WINDOW = 300
"""Words. By chance, a group gets about its own words' share of a window of this size."""


@dataclass(frozen=True)
class Affinity:
    name: str
    starts: tuple[Ints, Ints]
    """For each side, the number of each sentence's first word, and then the number of words."""
    between: Callable[[int, slice, slice], Floats]
    """Takes a side, some of its words and some of the other side's. No match at all counts as 1."""


def of_groups(affinity: Affinity, band: Band, report: Report) -> Iterator[tuple[str, Floats]]:
    """Features with a value for each cell and shape. They are 0 where no words match."""
    lift, sure = np.zeros((2, len(SHAPES), band.size), np.float32)
    weakest = np.ones_like(lift)
    cells = band.cells()
    for side, view in enumerate((band, band.turned())):
        windows = Band(view.low, np.append(view.high[1:], view.high[-1]))
        table = _table(affinity, side, windows, report)
        for back in range(1, MOST + 1):
            found = table[:, :, windows.number(cells[side] - back, cells[1 - side])]
            shapes = SHAPES[:, side] >= back
            lifts, sures, shares = found[:, SHAPES[shapes, 1 - side] - 1]
            lift[shapes] += lifts
            sure[shapes] += sures
            weakest[shapes] = np.minimum(weakest[shapes], shares)
    yield f"{affinity.name}: attention over chance", lift.T
    yield f"{affinity.name}: sure matches", sure.T
    yield f"{affinity.name}: weakest sentence", np.sqrt(weakest.T)


def _table(affinity: Affinity, side: int, windows: Band, report: Report) -> Floats:
    """For each sentence and each point of its window, the `_measures`."""
    own, other = affinity.starts[side], affinity.starts[1 - side]
    table = np.zeros((3, MOST, windows.size + 1), np.float32)
    for n in np.flatnonzero(np.diff(own)).tolist():
        if n % 200 == 0:
            report(Progress(n, len(own), "Comparing words"))
        points = other[windows.low[n] : windows.high[n]]
        if len(filled := np.flatnonzero(points[1:] > points[:-1])):
            found = affinity.between(side, slice(own[n], own[n + 1]), slice(points[0], points[-1]))
            attention = np.zeros((len(points), len(found)), np.float32)
            attention[filled + 1] = np.add.reduceat(found, points[filled] - points[0], axis=1).T
            attention /= attention.sum(axis=0) + 1
            table[:, :, windows.starts[n] : windows.starts[n + 1]] = _measures(attention, points)
    return table


def _measures(attention: Floats, points: Ints) -> tuple[Floats, Floats, Floats]:
    """How well one sentence fits the 1 to 5 sentences before each point.

    `attention` has a row for the sentence before each point, and a column for each word.
    """
    first = np.maximum(np.arange(len(points)) - np.arange(1, MOST + 1)[:, None], 0)
    so_far = attention.cumsum(axis=0)
    shares, words = so_far - so_far[first], attention.shape[1] + 2
    chance = (points - points[first] + 5).astype(np.float32)[..., None] / _USUAL_WINDOW
    sure = np.log1p((attention * attention).sum(axis=1)).cumsum()
    return np.log1p(shares / chance).sum(axis=2) / words, sure - sure[first], shares.sum(2) / words
