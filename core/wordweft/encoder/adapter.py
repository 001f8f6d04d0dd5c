"""An adapter: small changes to a BERT's matrices, kept apart from the model's own weights.

It drops the feed-forward neurons that its user does not need, and adds a matrix of low rank to each
of the matrices that are left (LoRA; Hu et al., 2022).
"""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import torch
from torch import Tensor
from torch.nn.functional import linear

from wordweft.encoder.precision import DTYPES, Linear, Precision, make_linear

_PARTS = ("down", "up", "bias")


@dataclass(frozen=True, eq=False)
class Adapter:
    tensors: Mapping[str, Tensor]
    """Each layer has `kept`, and each of its matrices `down`, `up` and `bias`: "0.mix.up"."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Adapter) and self._digest == other._digest

    def __hash__(self) -> int:
        return hash(self._digest)

    @cached_property
    def _digest(self) -> bytes:
        digest = hashlib.blake2b()
        for name in sorted(self.tensors):
            digest.update(self.tensors[name].detach().cpu().numpy().tobytes())
        return digest.digest()

    def fits(self, layers: int, width: int) -> bool:
        """Whether it has every tensor for so many layers of a BERT of this width."""
        for layer in range(layers):
            kept = self.tensors.get(f"{layer}.kept")
            if kept is None or kept.ndim != 1 or not ((kept >= 0) & (kept < 4 * width)).all():
                return False
            for matrix, (outputs, inputs) in shapes(width, len(kept)).items():
                parts = [self.tensors.get(f"{layer}.{matrix}.{part}") for part in _PARTS]
                rank = parts[0].numel() // max(inputs, 1) if parts[0] is not None else 0
                found = [() if part is None else tuple(part.shape) for part in parts]
                if found != [(rank, inputs), (outputs, rank), (outputs,)]:
                    return False
        return True

    def merged(self, name: str, weight: Tensor, bias: Tensor, precision: Precision) -> Linear:
        """A matrix with its changes added in, so that they cost nothing."""
        weight, bias = self._pruned(name, weight, bias)
        down, up, shift = (self.tensors[f"{name}.{part}"].to(weight) for part in _PARTS)
        return make_linear(torch.addmm(weight, up, down), bias + shift, precision)

    def apart(self, name: str, weight: Tensor, bias: Tensor, precision: Precision) -> Linear:
        """The same product, in a form in which only the changes need gradients."""
        weight, bias = self._pruned(name, weight, bias)
        weight = weight.to(DTYPES[precision])
        down, up, shift = (self.tensors[f"{name}.{part}"] for part in _PARTS)

        def product(rows: Tensor) -> Tensor:
            rows = rows.to(weight)
            result = linear(rows, weight, (bias + shift).to(weight))
            return result.addmm_(linear(rows, down.to(weight)), up.to(weight).T)

        return product

    def trainable(self, device: torch.device) -> "Adapter":
        """A copy that can learn."""
        return Adapter(
            {
                name: each.to(device, torch.float32, copy=True).requires_grad_()
                if each.is_floating_point()
                else each
                for name, each in self.tensors.items()
            }
        )

    def stored(self) -> "Adapter":
        """A copy in the small form that is saved."""
        return Adapter(
            {
                name: each.detach().to("cpu", torch.float16) if each.is_floating_point() else each
                for name, each in self.tensors.items()
            }
        )

    def _pruned(self, name: str, weight: Tensor, bias: Tensor) -> tuple[Tensor, Tensor]:
        layer, matrix = name.split(".")
        kept = self.tensors[f"{layer}.kept"].to(weight.device, torch.long)
        if matrix == "widen":
            return weight[kept], bias[kept]
        return (weight.index_select(1, kept) if matrix == "narrow" else weight), bias


def shapes(width: int, neurons: int) -> dict[str, tuple[int, int]]:
    """The outputs and inputs of each matrix of a layer."""
    return {
        "project": (3 * width, width),
        "mix": (width, width),
        "widen": (neurons, width),
        "narrow": (width, neurons),
    }
