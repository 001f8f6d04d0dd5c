"""Loading an encoder, and keeping it for the next request in a process that serves many."""

import threading
from collections.abc import Sequence
from typing import Any

import torch

from wordweft.encoder import bert, models
from wordweft.encoder.adapter import Adapter
from wordweft.encoder.encoder import Encoder, return_freed_memory
from wordweft.encoder.precision import Precision

_room = 0
_kept: dict[tuple[Any, ...], Encoder] = {}
_loading = threading.Lock()


def keep(most: int) -> None:
    """Lets go of the encoders that are kept, and from now on keeps up to this many."""
    global _room
    with _loading:
        _room = most
        _kept.clear()
    return_freed_memory()


def encoder(
    model: str,
    layers: Sequence[int],
    precision: Precision,
    device: torch.device,
    adapter: Adapter | None = None,
) -> Encoder:
    folder = models.checked(model)
    products = adapter.merged if adapter else bert.unchanged
    key = folder, models.revision(folder), tuple(layers), precision, device, adapter
    if found := _kept.get(key):  # without waiting for another that is being loaded
        return found
    with _loading:
        found = _kept[key] = _kept.get(key) or Encoder(folder, layers, precision, device, products)
        if len(_kept) > _room:
            del _kept[next(iter(_kept))]
    return found
