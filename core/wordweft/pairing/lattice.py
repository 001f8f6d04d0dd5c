"""Every way to pair two texts inside a band, and the chance of each group among them.

A cell (i, j) is the point after i source and j target sentences. A pairing is a path from the
first cell to the last. Each step is a group, or a run of sentences with no translation.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from wordweft.pairing.groups import Group

Floats = NDArray[np.floating]
Ints = NDArray[np.integer]

MOST = 5
"""Sentences on one side of a group."""
SHAPES = np.array([(a, b) for a in range(1, MOST + 1) for b in range(1, MOST + 1) if a + b <= 6])
NEVER = -1e9
_PRICE = 0.3
"""A group is worth having if its chance is higher than this."""


@dataclass(frozen=True)
class Band:
    """Row i has the cells from column `low[i]` to before `high[i]`. They are numbered in order."""

    low: Ints
    high: Ints

    @classmethod
    def around(cls, path: Ints, reach: int) -> "Band":
        """The cells within `reach` rows and columns of a path, given as its cells from (0, 0)."""
        last_row, last_column = path[-1]
        rows = np.arange(last_row + 1)
        before = np.maximum(np.searchsorted(path[:, 0], rows - reach) - 1, 0)
        after = np.minimum(np.searchsorted(path[:, 0], rows + reach, "right"), len(path) - 1)
        low, high = path[before, 1] - reach, path[after, 1] + reach
        return cls(np.maximum(low, 0), np.minimum(high, last_column) + 1)

    @cached_property
    def starts(self) -> Ints:
        """The number of each row's first cell, and then the number of cells."""
        return np.concatenate([[0], np.cumsum(self.high - self.low)])

    @property
    def size(self) -> int:
        return int(self.starts[-1])

    def cells(self) -> tuple[Ints, Ints]:
        rows = np.repeat(np.arange(len(self.low)), self.high - self.low)
        return rows, np.arange(self.size) - (self.starts[:-1] - self.low)[rows]

    def number(self, rows: Ints, columns: Ints) -> Ints:
        """A cell outside the band gets the number after the last."""
        row = np.clip(rows, 0, len(self.low) - 1)
        inside = (row == rows) & (self.low[row] <= columns) & (columns < self.high[row])
        return np.where(inside, self.starts[row] + columns - self.low[row], self.size)

    def steps(self, shapes: Ints) -> Ints:
        """For each cell and shape, the cell that a step of that shape leads to."""
        rows, columns = self.cells()
        return np.stack([self.number(rows + a, columns + b).astype(np.int32) for a, b in shapes], 1)

    def reversed(self) -> "Band":
        return Band(self.high[-1] - self.high[::-1], self.high[-1] - self.low[::-1])

    def turned(self) -> "Band":
        columns = np.arange(self.high[-1])
        low, high = (np.searchsorted(edge, columns, "right") for edge in (self.high, self.low))
        return Band(low, high)


@dataclass(frozen=True)
class Lattice:
    """Scores are logarithms of odds, so the score of a path is the sum over its steps."""

    band: Band
    groups: Floats
    """For each cell and shape, the score of the group that ends there."""
    untranslated: tuple[Floats, Floats]
    """For each sentence of each side, the score of leaving it out."""
    opening: float = 0.0
    """The score of starting a run of untranslated sentences."""

    def totals(self, add: np.ufunc = np.logaddexp) -> Floats:
        """For each cell, the scores of all paths to it, combined by `add`."""
        band, opening = self.band, self.opening
        before, above = band.steps(-SHAPES), band.steps(np.array([(-1, 0)]))[:, 0]
        down = [0.0, *self.untranslated[0]]
        along = np.concatenate([[0.0], np.cumsum(self.untranslated[1], dtype=float)])
        totals, may_go_down = np.full(band.size + 1, NEVER), np.full(band.size + 1, NEVER)
        for row, (low, high) in enumerate(zip(band.low, band.high, strict=True)):
            cells = slice(band.starts[row], band.starts[row + 1])
            paired = add.reduce(totals[before[cells]] + self.groups[cells], axis=1)
            if row == 0:
                paired[0] = 0
            source_run = may_go_down[above[cells]] + down[row]
            others = add(paired, source_run)
            target_run = np.full(high - low, NEVER)
            target_run[1:] = add.accumulate(others - along[low:high])[:-1]
            target_run += along[low:high] + opening
            totals[cells] = add(others, target_run)
            may_go_down[cells] = add(add(paired, target_run) + opening, source_run)
        return totals

    def chances(self) -> tuple["Lattice", float]:
        """The lattice with the chance of each step as its score, and the total of all paths."""
        band, (source, target) = self.band, self.untranslated
        groups = np.vstack([self.groups, np.full((1, len(SHAPES)), NEVER, self.groups.dtype)])
        starting = np.take_along_axis(groups, band.steps(SHAPES), axis=0)
        mirror = Lattice(
            band.reversed(), starting[::-1], (source[::-1], target[::-1]), self.opening
        )
        ahead, behind = self.totals(), mirror.totals()[-2::-1]
        total = float(ahead[-2])
        logs = ahead[band.steps(-SHAPES)] + self.groups + (behind - total)[:, None]
        chances = np.exp(logs, dtype=np.float32)
        rows, columns = band.cells()
        alone = _left_out(rows, chances, SHAPES[:, 0]), _left_out(columns, chances, SHAPES[:, 1])
        return Lattice(band, chances, alone), total

    def pairing(self) -> list[Group]:
        """The path that is likely to have the most right groups, and few wrong ones."""
        chances, _ = self.chances()
        band, (source, target) = self.band, chances.untranslated
        sizes = SHAPES.sum(axis=1, dtype=np.int8)
        gains = Lattice(band, _gain(chances.groups, sizes), (_gain(source, 1), _gain(target, 1)))
        best, steps = gains.totals(np.maximum), np.vstack([SHAPES, [(1, 0), (0, 1)]])
        before = band.steps(-steps)
        found, cell, i, j = [], band.size - 1, len(source), len(target)
        while cell:
            alone = [source[i - 1] if i else 0, target[j - 1] if j else 0]
            last = [*gains.groups[cell], *_gain(np.array(alone), 1)]
            step = np.argmax(best[before[cell]] + last)
            a, b = steps[step].tolist()
            chance = float([*chances.groups[cell], *alone][step])
            found.append(Group(range(i - a, i), range(j - b, j), max(1 - chance, 0)))
            cell, i, j = before[cell, step], i - a, j - b
        return found[::-1]


def _gain(chances: Floats, sizes: Ints | int) -> Floats:
    """An untranslated sentence is half a group. Where all is doubtful, the last term decides."""
    likely = np.maximum(chances * np.minimum(sizes, 2) / 2 - _PRICE, 0)
    return np.asarray(likely + chances * sizes / 100, np.float32)


def _left_out(ends: Ints, chances: Floats, sizes: Ints) -> Floats:
    """For each sentence of one side, the chance that no group holds it."""
    held = np.zeros(ends[-1] + 1)
    for back in range(MOST):
        ending = np.bincount(ends, chances[:, sizes > back].sum(axis=1))[back:]
        held[: len(ending)] += ending
    return np.asarray(1 - held[1:].clip(0, 1))
