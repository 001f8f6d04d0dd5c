"""Making a learned head's probabilities true again.

A head that has learned from few pairs is too sure of itself, which hides its doubts. One scale and
one shift of its logits put that right (Platt, 1999). They are fitted on held-out predictions.
"""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, replace

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, log_expit, logit
from torch import Tensor

from wordweft.aligners.weft.head import Head
from wordweft.aligners.weft.network import LOGIT_SCALE
from wordweft.predictions import Matrix

_FAINTEST = 1e-3
"""The many cells below this are plainly no links, and would drown out the others."""
_SUREST = 1 - 1e-6


@dataclass(frozen=True, slots=True)
class Calibration:
    scale: float
    shift: float

    @classmethod
    def fitted(cls, held_out: Sequence[Matrix], targets: Sequence[Tensor]) -> "Calibration":
        chances = np.concatenate([cells.ravel() for cells in held_out], dtype=float)
        answers = np.concatenate([cells.numpy().ravel() for cells in targets])
        judged = (chances > _FAINTEST) & (answers >= 0)
        logits, signs = logit(chances[judged].clip(max=_SUREST)), 2 * answers[judged] - 1

        def loss(values: NDArray[np.float64], /) -> float:
            scale, shift = values
            surprise = -log_expit(signs * (scale * logits + shift)).sum()
            return float(surprise + (scale - 1) ** 2 + shift**2)  # few cells change little

        return cls(*minimize(loss, (1, 0), bounds=((0.2, 2), (-3, 3))).x.tolist())

    def of_cells(self, cells: Matrix) -> Matrix:
        logits = logit(cells.astype(float).clip(max=_SUREST))
        changed: Matrix = expit(self.scale * logits + self.shift).astype(np.float32)
        return changed

    @torch.no_grad()
    def of_head(self, head: Head) -> Head:
        network = deepcopy(head.network)
        network.logit.weight.mul_(self.scale)
        network.logit.bias.mul_(self.scale).add_(self.shift / LOGIT_SCALE)
        return replace(head, network=network)
