"""What an aligner says about one pair."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from wordweft.links import Link, Scores

Matrix = NDArray[np.float32]
Scale = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Heatmap:
    """A score for each source token (row) and target token (column), to a byte a cell."""

    columns: int
    low: float
    high: float
    cells: bytes

    @classmethod
    def of(cls, matrix: Matrix, scale: Scale | None = None) -> "Heatmap":
        """A cell that is NaN has no score, and gets the lowest."""
        low, high = scale or (float(np.nanmin(matrix)), float(np.nanmax(matrix)))
        levels = np.nan_to_num((matrix - low) * (255 / (high - low or 1)))
        return cls(matrix.shape[1], low, high, levels.round().astype(np.uint8).tobytes())

    @classmethod
    def of_scores(cls, scores: Scores, shape: tuple[int, int]) -> "Heatmap | None":
        """From 0 to 1, with 0 for the cells that `scores` lacks."""
        matrix = np.zeros(shape, np.float32)
        for link, score in scores.items():
            matrix[link] = score
        return cls.of(matrix, (0, 1)) if matrix.size else None

    def taken(self, rows: Sequence[int], columns: Sequence[int]) -> "Heatmap":
        cells = self.levels[np.ix_(rows, columns)].tobytes()
        return replace(self, columns=len(columns), cells=cells)

    def __getitem__(self, link: Link) -> float:
        level = self.cells[link[0] * self.columns + link[1]]
        return self.low + (self.high - self.low) * level / 255

    @property
    def levels(self) -> NDArray[np.uint8]:
        """From 0 for the lowest score to 255 for the highest."""
        return np.frombuffer(self.cells, np.uint8).reshape(-1, self.columns)


@dataclass(frozen=True, slots=True)
class Prediction:
    scores: Scores = field(default_factory=dict)
    heatmap: Heatmap | None = None
    expected_errors: float | None = None
    """Known only to an aligner whose scores are probabilities."""
    warning: str | None = None
    """Why the user should look at this pair."""

    @classmethod
    def of(
        cls, matrix: Matrix, candidates: NDArray[np.bool_], scale: Scale | None = None
    ) -> "Prediction":
        rows, columns = np.nonzero(candidates)
        links = zip(rows.tolist(), columns.tolist(), strict=True)
        scores = dict(zip(links, matrix[candidates].tolist(), strict=True))
        return cls(scores, Heatmap.of(matrix, scale))
