"""Grids of similar shapes, padded to one size, so that the network takes them together."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import torch
from torch import Tensor

from wordweft.aligners.weft.features import CHANNELS, TRAITS, WIDTH, FeatureGrid

T = TypeVar("T")
BATCH_CELLS = 2500


@dataclass(frozen=True, slots=True)
class GridBatch:
    """Grids padded to one size."""

    cells: Tensor
    """Pairs x source x target x CHANNELS."""
    vectors: Tensor
    """Pairs x (source + target) x (WIDTH + TRAITS)."""
    readable: Tensor
    """Pairs x (source + target). False for padding too."""

    @classmethod
    def of(cls, grids: Sequence[FeatureGrid]) -> "GridBatch":
        height, width = map(max, zip(*(grid.shape for grid in grids), strict=True))
        cells = torch.zeros(len(grids), height, width, CHANNELS)
        vectors = torch.zeros(len(grids), height + width, WIDTH + TRAITS)
        readable = torch.zeros(len(grids), height + width, dtype=torch.bool)
        for index, grid in enumerate(grids):
            cells[index, : grid.shape[0], : grid.shape[1]] = grid.cells.permute(1, 2, 0)
            for start, words in ((0, grid.source), (height, grid.target)):
                vectors[index, start : start + len(words.text)] = words.vectors
                readable[index, start : start + len(words.text)] = words.readable
        return cls(cells, vectors, readable)

    @property
    def present(self) -> Tensor:
        """Pairs x source x target: the cells between two readable words."""
        height = self.cells.shape[1]
        return self.readable[:, :height, None] & self.readable[:, None, height:]


def by_shape(items: Sequence[T], shape: Callable[[T], tuple[int, int]]) -> Iterator[list[T]]:
    """Groups that need little padding."""
    group: list[T] = []
    for item in sorted(
        items, key=lambda item: (round(6 * math.log(shape(item)[0])), shape(item)[1])
    ):
        if group and padded_cells([shape(each) for each in [*group, item]]) > BATCH_CELLS:
            yield group
            group = []
        group.append(item)
    if group:
        yield group


def padded_cells(shapes: Sequence[tuple[int, int]]) -> int:
    heights, widths = zip(*shapes, strict=True)
    return int(max(heights) * max(widths) * len(shapes))
