"""Gradient descent on a network, for both the shipped weights and a user's corrections."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from random import Random

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from wordweft.aligners.weft.features import WIDTH
from wordweft.aligners.weft.labels import IGNORED, Labelled
from wordweft.aligners.weft.network import GridBatch, LinkNetwork
from wordweft.aligners.weft.optimizer import Optimizer

_BATCH_CELLS = 2500
_LONGEST = 80
_DROPOUT = 0.4


def descend(
    network: LinkNetwork, epoch: Callable[[Random], Sequence[Labelled]], *, cells: int, rate: float
) -> None:
    """Trains in place on this many cells, which the time taken follows. The run is seeded."""
    random, generator = Random(0), torch.Generator().manual_seed(0)
    optimizer = Optimizer(network)
    spent = 0
    while spent < cells:
        for group in _groups([_cropped(item, random) for item in epoch(random)], random):
            batch = _dropped(GridBatch.of([item.grid for item in group]), generator)
            with torch.enable_grad():
                torch.autograd.backward(_loss(network, batch, group))
            # A small step isn't much quicker than a full one.
            spent += max(batch.present.numel(), _BATCH_CELLS // 2)
            if spent >= cells:
                break
            progress = spent / cells
            optimizer.step(rate * min(progress / 0.05, 1, 1.4 * (1 - progress)))
    network.zero_grad()


def _cropped(item: Labelled, random: Random) -> Labelled:
    """A very long pair gives a part of itself, from somewhere along its diagonal."""
    along = random.random()
    starts = (round(along * max(length - _LONGEST, 0)) for length in item.grid.shape)
    rows, columns = (slice(start, start + _LONGEST) for start in starts)
    return Labelled(item.grid.part(rows, columns), item.targets[rows, columns])


def _groups(items: Sequence[Labelled], random: Random) -> list[list[Labelled]]:
    """Batches of similar shapes, which need little padding, in random order."""

    def shape(item: Labelled) -> tuple[int, int]:
        return round(6 * math.log(item.grid.shape[0])), item.grid.shape[1]

    groups = list(_runs(sorted(items, key=shape)))
    random.shuffle(groups)
    return groups


def _runs(items: Sequence[Labelled]) -> Iterator[list[Labelled]]:
    run: list[Labelled] = []
    for item in items:
        height, width = map(max, zip(*(each.grid.shape for each in [*run, item]), strict=True))
        if run and height * width * (len(run) + 1) > _BATCH_CELLS:
            yield run
            run = []
        run.append(item)
    yield run


def _dropped(batch: GridBatch, generator: torch.Generator) -> GridBatch:
    """Dropout on the word vectors, from our own generator because other threads share torch's."""
    kept = torch.rand(len(batch.vectors), 1, WIDTH, generator=generator) > _DROPOUT
    vectors = batch.vectors.clone()
    vectors[..., :WIDTH] *= kept / (1 - _DROPOUT)
    return replace(batch, vectors=vectors)


def _loss(network: LinkNetwork, batch: GridBatch, group: Sequence[Labelled]) -> Tensor:
    present = batch.present
    targets = torch.full(present.shape, IGNORED)
    for padded, item in zip(targets, group, strict=True):
        padded[: item.grid.shape[0], : item.grid.shape[1]] = item.targets
    counted = (present & (targets != IGNORED)).float()
    total = binary_cross_entropy_with_logits(network(batch), targets, counted, reduction="sum")
    return total / 200  # about the words in a batch
