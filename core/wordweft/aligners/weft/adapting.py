"""Gradient descent on the encoder's adapter and the head's network together."""

from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from random import Random

import torch
from torch import Tensor

from wordweft.aligners.weft import descent, features
from wordweft.aligners.weft.features import FeatureGrid
from wordweft.aligners.weft.head import Head
from wordweft.aligners.weft.labels import Labelled
from wordweft.aligners.weft.optimizer import Optimizer
from wordweft.corpus import Pair
from wordweft.encoder.encoder import Encoded, Encoder
from wordweft.encoder.precision import for_training

_STEP_WORDS = 220


@dataclass(frozen=True, slots=True, eq=False)
class Unencoded:
    """A pair to learn from, whose vectors change as the adapter learns."""

    read: Pair
    """As the encoder reads it."""
    grid: Callable[[Encoded, Encoded], FeatureGrid]
    targets: Tensor


class JointTrainer:
    """A copy of a head that has an adapter, which learns step by step. The run is seeded."""

    def __init__(self, start: Head, model: Path, device: torch.device) -> None:
        assert start.adapter
        self._network, self._adapter = deepcopy(start.network), start.adapter.trainable(device)
        self._encoder = Encoder(
            model, features.LAYERS, for_training(device), device, self._adapter.apart
        )
        learning = {
            name: each for name, each in self._adapter.tensors.items() if each.requires_grad
        }
        self._optimizers = Optimizer(dict(self._network.named_parameters())), Optimizer(learning)
        self._random, self._generator = Random(0), torch.Generator().manual_seed(0)

    @property
    def head(self) -> Head:
        return Head(deepcopy(self._network), adapter=self._adapter.stored())

    def labelled(self, batch: Sequence[Unencoded]) -> list[Labelled]:
        """The pairs that have something to link, as the adapter sees them now."""
        return encoded(batch, self._encoder)

    @torch.enable_grad()
    def step(self, batch: Sequence[Unencoded], network_rate: float, adapter_rate: float) -> None:
        if not (items := self.labelled(batch)):
            return
        groups = descent.groups(items, self._random)
        torch.autograd.backward([descent.loss(self._network, g, self._generator) for g in groups])
        for optimizer, rate in zip(self._optimizers, (network_rate, adapter_rate), strict=True):
            optimizer.step(rate)


def encoded(batch: Sequence[Unencoded], encoder: Encoder) -> list[Labelled]:
    sides = encoder.encode(
        [s.tokens for item in batch for s in (item.read.source, item.read.target)]
    )
    return [
        Labelled(item.grid(source, target), item.targets)
        for item, source, target in zip(batch, sides[::2], sides[1::2], strict=True)
        if len(source.words) and len(target.words)
    ]


def steps(items: Sequence[Unencoded], random: Random) -> Iterator[list[Unencoded]]:
    """One pass over the items in random order, in batches of about equal work."""
    batch: list[Unencoded] = []
    for item in random.sample(items, len(items)):
        batch.append(item)
        if sum(sum(each.read.shape) for each in batch) >= _STEP_WORDS:
            yield batch
            batch = []
    if batch:
        yield batch
