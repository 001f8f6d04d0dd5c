"""A grid together with the answers to learn."""

from dataclasses import dataclass

import torch
from torch import Tensor

from wordweft.aligners.weft.features import FeatureGrid
from wordweft.links import Alignment

IGNORED = -1.0
SOME = -2.0
"""Each word of a block of such cells has a link in it, but nothing says which."""


@dataclass(frozen=True, slots=True, eq=False)
class Labelled:
    grid: FeatureGrid
    targets: Tensor
    """Source x target: the probability to learn for each cell, or IGNORED, or SOME."""

    def transposed(self) -> "Labelled":
        return Labelled(self.grid.transposed(), self.targets.T)


def label(grid: FeatureGrid, gold: Alignment) -> Labelled:
    """A possible link is neither right nor wrong, so it teaches nothing."""
    gold = gold.on_words()
    targets = torch.zeros(grid.shape)
    cells = targets.numpy()
    for link in gold.links:
        cells[link] = 1 if link in gold.sure else IGNORED
    return Labelled(grid, targets)
