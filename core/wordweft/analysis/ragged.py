"""Rows of numbers that differ in length, held in two arrays."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from wordweft.link_arrays import Integers, owners


@dataclass(frozen=True)
class Ragged:
    values: Integers
    bounds: Integers
    """Row `n` is `values[bounds[n] : bounds[n + 1]]`."""

    @classmethod
    def sized(cls, values: Integers, sizes: ArrayLike) -> "Ragged":
        bounds = np.concatenate([[0], np.cumsum(sizes)])
        return cls(values.astype(np.int32, copy=False), bounds.astype(np.int32))

    @classmethod
    def singles(cls, values: Integers) -> "Ragged":
        return cls(values, np.arange(len(values) + 1))

    @classmethod
    def ranges(cls, starts: Integers, stops: Integers) -> "Ragged":
        """A row for each start, which counts up to its stop."""
        sizes = stops - starts
        shifts = np.repeat(stops - np.cumsum(sizes), sizes)
        return cls.sized(np.arange(len(shifts)) + shifts, sizes)

    def __len__(self) -> int:
        return len(self.bounds) - 1

    @property
    def sizes(self) -> Integers:
        return np.diff(self.bounds)

    @property
    def owners(self) -> Integers:
        """The row of each value."""
        return owners(self.sizes)

    def row(self, n: int) -> tuple[int, ...]:
        return tuple(self.values[self.bounds[n] : self.bounds[n + 1]].tolist())

    def rows(self) -> list[tuple[int, ...]]:
        values = tuple(self.values.tolist())
        return [values[start:stop] for start, stop in pairwise(self.bounds.tolist())]

    def only(self, rows: Integers) -> "Ragged":
        places = Ragged.ranges(self.bounds[rows], self.bounds[rows + 1])
        return Ragged(self.values[places.values], places.bounds)

    def then(self, other: "Ragged") -> "Ragged":
        values = np.concatenate([self.values, other.values])
        return Ragged.sized(values, np.concatenate([self.sizes, other.sizes]))
