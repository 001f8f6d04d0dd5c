"""Loading an encoder, and keeping it for the next request in a process that serves many."""

import threading
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import torch

from wordweft.encoder import bert, models, small
from wordweft.encoder.adapter import Adapter
from wordweft.encoder.encoder import Encoder, depth, return_freed_memory
from wordweft.encoder.precision import Precision, fastest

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
    is_deep = small.LAYERS < max(layers) <= depth(models.find(model))
    folder = models.checked(model, full=is_deep)
    products = adapter.merged if adapter else bert.unchanged
    key = folder, models.revision(folder), tuple(layers), precision, device, adapter
    if found := _kept.get(key):  # without waiting for another that is being loaded
        return found
    with _loading:
        found = _kept[key] = _kept.get(key) or Encoder(folder, layers, precision, device, products)
        if len(_kept) > _room:
            del _kept[next(iter(_kept))]
    return found


def on_each_device(model: str, layers: Sequence[int]) -> Callable[[str], Encoder]:
    """Gives the quickest encoder for a device, by its name. Each is loaded once."""
    loading = threading.Lock()

    @cache
    def load(device: torch.device) -> Encoder:
        return encoder(model, layers, fastest(device, allow_int8=True), device)

    def loaded(name: str) -> Encoder:
        with loading:
            return load(torch.device(name))

    return loaded
