"""A head: the weights that turn a grid into link probabilities, and their file format."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise, product

import numpy as np
import safetensors.torch
import torch
from torch import Tensor
from torch.nn.functional import pad

from wordweft.aligners.settings import WeftSettings
from wordweft.aligners.weft.batches import GridBatch, by_shape
from wordweft.aligners.weft.features import CHANNELS, LAYERS, PAIR_CHANNELS, WIDTH, FeatureGrid
from wordweft.aligners.weft.memory import Memory, recall
from wordweft.aligners.weft.network import LinkNetwork
from wordweft.encoder.adapter import Adapter
from wordweft.errors import WordweftError
from wordweft.predictions import Matrix
from wordweft_resources import WEIGHTS

THRESHOLD = WeftSettings.threshold

_ADAPTER = "adapter."
_UNREADABLE = "The file of what Weft learned is damaged, or is from a newer Wordweft."
_TILE = 192
_MARGIN = 16


@dataclass(frozen=True, slots=True, eq=False)
class Head:
    """Nothing changes a head once it is made, so threads may share it."""

    network: LinkNetwork
    memory: Memory = field(default_factory=Memory)
    adapter: Adapter | None = None
    """The changes to LaBSE that the network was trained with. None stands for plain LaBSE."""


@cache
def shipped() -> Head:
    return load((WEIGHTS / "weft.safetensors").read_bytes())


def dump(head: Head) -> bytes:
    memory = {"memory.keys": head.memory.keys, "memory.counts": head.memory.counts}
    changes = head.adapter.tensors if head.adapter else {}
    adapter = {_ADAPTER + name: tensor for name, tensor in changes.items()}
    return safetensors.torch.save(head.network.state_dict() | memory | adapter)


def load(data: bytes) -> Head:
    network = LinkNetwork()
    try:
        tensors = safetensors.torch.load(data)
        keys, counts = tensors.pop("memory.keys").long(), tensors.pop("memory.counts").float()
        names = [name for name in tensors if name.startswith(_ADAPTER)]
        changes = {name.removeprefix(_ADAPTER): tensors.pop(name) for name in names}
        network.load_state_dict(_migrated(tensors))
    except (safetensors.SafetensorError, RuntimeError, KeyError) as error:
        raise WordweftError(_UNREADABLE) from error
    finite = all(t.isfinite().all() for t in [*network.parameters(), *changes.values(), counts])
    if not finite or keys.ndim != 1 or counts.shape != (len(keys), 2) or (counts < 0).any():
        raise WordweftError(
            "The file of what Weft learned is damaged: some of its numbers make no sense."
        )
    adapter = Adapter(changes) if changes else None
    if adapter and not adapter.fits(max(LAYERS), WIDTH):
        raise WordweftError(_UNREADABLE)
    return Head(network, Memory(keys, counts), adapter)


def _migrated(tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    """A head that has no weights for the corpus's evidence gets zeros, and so keeps its links."""
    weights = tensors["features.weight"]
    if weights.shape[1:] != (PAIR_CHANNELS,):
        return tensors
    return tensors | {"features.weight": pad(weights, (0, CHANNELS - PAIR_CHANNELS))}


def probabilities(head: Head, grid: FeatureGrid) -> Matrix:
    """Source x target: how likely a person is to draw each link."""
    return of_batch(head, [grid])[0]


@torch.inference_mode()
def of_batch(head: Head, grids: Sequence[FeatureGrid]) -> list[Matrix]:
    """The `probabilities` of several grids, which is quicker than one by one."""
    results, tiles = [], {}
    for grid in (recall(head.memory, grid) for grid in grids):
        results.append(result := np.zeros(grid.shape, dtype=np.float32))
        for (rows, own_rows), (columns, own_columns) in product(*map(_tiles, grid.shape)):
            tiles[grid.part(rows, columns)] = result[rows, columns], (own_rows, own_columns)
    for group in by_shape(list(tiles), lambda tile: tile.shape):
        batch = GridBatch.of(group)
        found = (head.network(batch).sigmoid() * batch.present).numpy()
        for tile, cells in zip(group, found, strict=True):
            part, own = tiles[tile]
            part[own] = cells[own]
    return results


def _tiles(length: int) -> Iterator[tuple[slice, slice]]:
    """Bounds memory on a very long sentence: the words to read, and which of those to keep."""
    tiles = math.ceil(length / _TILE)
    for start, stop in pairwise(length * index // tiles for index in range(tiles + 1)):
        first = max(start - _MARGIN, 0)
        yield slice(first, stop + _MARGIN), slice(start - first, stop - first)
