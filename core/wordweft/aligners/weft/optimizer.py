"""Muon (Jordan et al., 2024) for the network's inner matrices, and AdamW for the rest.

This stands in for torch.optim, whose first use takes seconds to import torch's compiler, and whose
Muon works in bfloat16, which is very slow on processors without it.
"""

from collections.abc import Mapping

import torch
from torch import Tensor

_DECAY = 0.05
_OUTER = ("vectors", "traits", "logit")


class Optimizer:
    def __init__(self, weights: Mapping[str, Tensor]) -> None:
        self._weights = weights
        self._means = {name: torch.zeros_like(each) for name, each in self._weights.items()}
        self._squares = {name: torch.zeros_like(each) for name, each in self._weights.items()}
        self._steps = 0

    @torch.no_grad()
    def step(self, rate: float) -> None:
        """Applies the gradients and clears them."""
        self._steps += 1
        torch.nn.utils.clip_grad_norm_(self._weights.values(), 1.0, foreach=True)
        for name, weights in self._weights.items():
            assert weights.grad is not None
            inner = weights.ndim == 2 and name.endswith("weight") and not name.startswith(_OUTER)
            direction = (self._muon if inner else self._adam)(name, weights.grad)
            weights.mul_(1 - rate * _DECAY).sub_(direction, alpha=rate)
            weights.grad = None

    def _adam(self, name: str, gradient: Tensor) -> Tensor:
        mean = self._means[name].lerp_(gradient, 0.1) / (1 - 0.9**self._steps)
        square = self._squares[name].lerp_(gradient.square(), 0.02) / (1 - 0.98**self._steps)
        direction: Tensor = mean / (square.sqrt() + 1e-8)
        return direction

    def _muon(self, name: str, gradient: Tensor) -> Tensor:
        ahead = gradient.lerp(self._means[name].lerp_(gradient, 0.05), 0.95)
        direction: Tensor = _orthogonal(ahead) * (0.2 * max(ahead.shape) ** 0.5)  # Adam's size
        return direction


def _orthogonal(matrix: Tensor) -> Tensor:
    """Pushes every singular value towards 1, by Newton-Schulz iteration."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        polynomial = torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
        matrix = torch.addmm(matrix, polynomial, matrix, beta=3.4445)
    return matrix
