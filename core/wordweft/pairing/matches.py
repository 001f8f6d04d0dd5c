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
_USUAL_SENTENCES, _USUAL_WORDS = 12, 300
"""Every window counts as if it had this size, also one that holds a whole untranslated chapter."""
_FEW, _SLIGHT = 2, 0.003
"""Added to a count of words and to an affinity, so that very small ones prove little."""


@dataclass(frozen=True)
class Affinity:
    name: str
    starts: tuple[Ints, Ints]
    """For each side, the number of each sentence's first word, and then the number of words."""
    between: Callable[[int, slice, slice], Floats]
    """Takes a side, some of its words and some of the other side's. No match at all counts as 1."""


def of_groups(affinity: Affinity, band: Band, report: Report) -> Iterator[tuple[str, Floats]]:
    """Features with a value for each cell and shape. They are 0 where no words match."""
    lift, sure, *gain = np.zeros((4, len(SHAPES), band.size), np.float32)
    weakest = np.ones_like(lift)
    cells = band.cells()
    for side, view in enumerate((band, band.turned())):
        windows = Band(view.low, np.append(view.high[1:], view.high[-1]))
        table = _table(affinity, side, windows, report)
        for back in range(1, MOST + 1):
            found = table[:, :, windows.number(cells[side] - back, cells[1 - side])]
            shapes = SHAPES[:, side] >= back
            lifts, sures, shares, gains = found[:, SHAPES[shapes, 1 - side] - 1]
            lift[shapes] += lifts
            sure[shapes] += sures
            gain[side][shapes] += gains
            weakest[shapes] = np.minimum(weakest[shapes], shares)
        starts, firsts = affinity.starts[side], np.maximum(cells[side] - SHAPES[:, [side]], 0)
        gain[side] /= starts[cells[side]] - starts[firsts] + _FEW
    yield f"{affinity.name}: attention over chance", lift.T
    yield f"{affinity.name}: sure matches", sure.T
    yield f"{affinity.name}: weakest sentence", np.sqrt(weakest.T)
    yield f"{affinity.name}: weaker side", np.minimum(gain[0], gain[1]).T * SHAPES.sum(axis=1) / 4


def _table(affinity: Affinity, side: int, windows: Band, report: Report) -> Floats:
    """For each sentence and each point of its window, the `_measures`."""
    own, other = affinity.starts[side], affinity.starts[1 - side]
    table = np.zeros((4, MOST, windows.size + 1), np.float32)
    for n in np.flatnonzero(np.diff(own)).tolist():
        if n % 200 == 0:
            report(Progress(n, len(own), "Comparing words"))
        points = other[windows.low[n] : windows.high[n]]
        if len(filled := np.flatnonzero(points[1:] > points[:-1])):
            found = affinity.between(side, slice(own[n], own[n + 1]), slice(points[0], points[-1]))
            matches = np.zeros((len(points), len(found)), np.float32)
            matches[filled + 1] = np.add.reduceat(found, points[filled] - points[0], axis=1).T
            table[:, :, windows.starts[n] : windows.starts[n + 1]] = _measures(matches, points)
    return table


def _measures(matches: Floats, points: Ints) -> list[Floats]:
    """How well one sentence fits the 1 to 5 sentences before each point.

    `matches` has each word's affinity with the whole sentence before each point.
    """
    first = np.maximum(np.arange(len(points)) - np.arange(1, MOST + 1)[:, None], 0)
    so_far = matches.cumsum(axis=0)
    inside, words = so_far - so_far[first], matches.shape[1] + _FEW
    rivals = min(_USUAL_SENTENCES / len(points), 1)
    shares = inside / (1 + inside + rivals * (so_far[-1] - inside))
    chance = (points - points[first] + 5).astype(np.float32)[..., None] / _USUAL_WORDS
    sure = np.log1p(np.square(shares[0]).sum(axis=1)).cumsum()
    usual = np.sort(matches, axis=0)[len(points) // 2] + _SLIGHT
    return [
        np.log1p(shares / chance).sum(axis=2) / words,
        sure - sure[first],
        shares.sum(axis=2) / words,
        np.log(np.maximum(inside / usual, 1)).sum(axis=2),
    ]
