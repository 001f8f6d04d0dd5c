"""A head: the weights that turn a grid into link probabilities, and their file format."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise, product

import numpy as np
import safetensors.torch
import torch
from numpy.typing import NDArray

from wordweft.aligners.settings import WeftSettings
from wordweft.aligners.weft.features import FeatureGrid
from wordweft.aligners.weft.memory import Memory, recall
from wordweft.aligners.weft.network import GridBatch, LinkNetwork
from wordweft.errors import WordweftError
from wordweft_resources import WEIGHTS

THRESHOLD = WeftSettings.threshold

_TILE = 192
_MARGIN = 16


@dataclass(frozen=True, slots=True, eq=False)
class Head:
    """Nothing changes a head once it is made, so threads may share it."""

    network: LinkNetwork
    memory: Memory = field(default_factory=Memory)


@cache
def shipped() -> Head:
    return load((WEIGHTS / "weft.safetensors").read_bytes())


def dump(head: Head) -> bytes:
    memory = {"memory.keys": head.memory.keys, "memory.counts": head.memory.counts}
    return safetensors.torch.save(head.network.state_dict() | memory)


def load(data: bytes) -> Head:
    network = LinkNetwork()
    try:
        tensors = safetensors.torch.load(data)
        keys, counts = tensors.pop("memory.keys").long(), tensors.pop("memory.counts").float()
        network.load_state_dict(tensors)
    except (safetensors.SafetensorError, RuntimeError, KeyError) as error:
        raise WordweftError("The file is damaged, or is not a head for this Weft.") from error
    finite = all(tensor.isfinite().all() for tensor in [*network.parameters(), counts])
    if not finite or keys.ndim != 1 or counts.shape != (len(keys), 2) or (counts < 0).any():
        raise WordweftError("The head is damaged: some of its numbers make no sense.")
    return Head(network, Memory(keys, counts))


@torch.inference_mode()
def probabilities(head: Head, grid: FeatureGrid) -> NDArray[np.float32]:
    """Source x target: how likely a person is to draw each link."""
    grid = recall(head.memory, grid)
    result = np.zeros(grid.shape, dtype=np.float32)
    for (rows, own_rows), (columns, own_columns) in product(*map(_tiles, grid.shape)):
        batch = GridBatch.of([grid.part(rows, columns)])
        tile = (head.network(batch).sigmoid() * batch.present)[0].numpy()
        result[rows, columns][own_rows, own_columns] = tile[own_rows, own_columns]
    return result


def _tiles(length: int) -> Iterator[tuple[slice, slice]]:
    """Bounds memory on a very long sentence: the words to read, and which of those to keep."""
    tiles = math.ceil(length / _TILE)
    for start, stop in pairwise(length * index // tiles for index in range(tiles + 1)):
        first = max(start - _MARGIN, 0)
        yield slice(first, stop + _MARGIN), slice(start - first, stop - first)
