"""One direction of a model: what its training needs, and what comes of it.

Here the source is the side that is given, and the target the side that the model explains. For
the reverse direction they are the corpus's target and source.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from wordweft.aligners.statistical.settings import StatisticalSettings

WordNumbers = NDArray[np.int64]
LEAST_PROBABILITY = 0.001
"""Smaller probabilities are most of a model's table, and too faint for a heatmap to show."""


@dataclass(frozen=True, slots=True)
class DirectionTask:
    model: str
    settings: StatisticalSettings
    sources: list[list[int]]
    targets: list[list[int]]


@dataclass(frozen=True, slots=True)
class TranslationTable:
    """The probability of a target word, given a source word."""

    keys: WordNumbers
    probabilities: NDArray[np.float32]

    @classmethod
    def of(
        cls, sources: WordNumbers, targets: WordNumbers, probabilities: NDArray[np.float32]
    ) -> "TranslationTable":
        keys = sources << 32 | targets
        order = keys.argsort()
        # A last key above all others gives every search a place to end.
        return cls(
            np.append(keys[order], np.iinfo(np.int64).max),
            np.append(probabilities[order], np.float32(0)),
        )

    def look_up(self, sources: WordNumbers, targets: WordNumbers) -> NDArray[np.float32]:
        wanted = sources << 32 | targets
        places = self.keys.searchsorted(wanted)
        found: NDArray[np.float32] = self.probabilities[places] * (self.keys[places] == wanted)
        return found


Fitted = tuple[Sequence[Sequence[int]], TranslationTable]
"""For each pair's target tokens, their source tokens counted from 1, or 0 for none; and a table."""


@dataclass(frozen=True, slots=True)
class Direction:
    links: list[dict[int, int]]
    """For each pair, from the place of each linked target token to that of its source token."""
    table: TranslationTable
    parts: dict[int, int]
    """For each pair that was too long for the model, how many parts it was cut into."""
