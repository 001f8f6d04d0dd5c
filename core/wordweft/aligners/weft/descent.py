"""Gradient descent on a network, for both the shipped weights and a user's corrections."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from wordweft.aligners.weft.batches import BATCH_CELLS, GridBatch, by_shape, padded_cells
from wordweft.aligners.weft.features import WIDTH
from wordweft.aligners.weft.labels import IGNORED, SOME, Labelled
from wordweft.aligners.weft.network import LinkNetwork
from wordweft.aligners.weft.optimizer import Optimizer

_LONGEST = 80
_DROPOUT = 0.4


def descend(
    network: LinkNetwork, epoch: Callable[[Random], Sequence[Labelled]], *, cells: int, rate: float
) -> None:
    """Trains in place on this many cells, which the time taken follows. The run is seeded."""
    random, generator = Random(0), torch.Generator().manual_seed(0)
    optimizer = Optimizer(dict(network.named_parameters()))
    spent = 0
    while spent < cells:
        for group in groups(epoch(random), random):
            with torch.enable_grad():
                torch.autograd.backward(loss(network, group, generator))
            # A small step isn't much quicker than a full one.
            spent += max(padded_cells([item.grid.shape for item in group]), BATCH_CELLS // 2)
            if spent >= cells:
                break
            optimizer.step(rate * pace(spent / cells))
    network.zero_grad()


def pace(progress: float) -> float:
    """The share of the full rate to learn at: it rises quickly, and later falls to nothing."""
    return min(progress / 0.05, 1, 1.4 * (1 - progress))


def _cropped(item: Labelled, random: Random) -> Labelled:
    """A very long pair gives a part of itself, from somewhere along its diagonal."""
    along = random.random()
    starts = (round(along * max(length - _LONGEST, 0)) for length in item.grid.shape)
    rows, columns = (slice(start, start + _LONGEST) for start in starts)
    return Labelled(item.grid.part(rows, columns), item.targets[rows, columns])


def groups(items: Sequence[Labelled], random: Random) -> list[list[Labelled]]:
    """Batches in random order."""
    found = list(by_shape([_cropped(item, random) for item in items], lambda item: item.grid.shape))
    random.shuffle(found)
    return found


def _dropped(batch: GridBatch, generator: torch.Generator) -> GridBatch:
    """Dropout on the word vectors, from our own generator because other threads share torch's."""
    kept = torch.rand(len(batch.vectors), 1, WIDTH, generator=generator) > _DROPOUT
    vectors = batch.vectors.clone()
    vectors[..., :WIDTH] *= kept / (1 - _DROPOUT)
    return replace(batch, vectors=vectors)


def loss(network: LinkNetwork, group: Sequence[Labelled], generator: torch.Generator) -> Tensor:
    batch = _dropped(GridBatch.of([item.grid for item in group]), generator)
    targets = torch.full(batch.present.shape, IGNORED)
    for padded, item in zip(targets, group, strict=True):
        padded[: item.grid.shape[0], : item.grid.shape[1]] = item.targets
    targets[~batch.present] = IGNORED
    logits = network(batch)
    if (block := targets == SOME).any():
        own = logits.detach().masked_fill(~block, -torch.inf)
        likeliest = (own == own.amax(1, keepdim=True)) | (own == own.amax(2, keepdim=True))
        targets[block & likeliest] = 1
    counted = (targets >= 0).float()
    total = binary_cross_entropy_with_logits(logits, targets, counted, reduction="sum")
    return total / 200  # about the words in a batch
