"""Grouping a stream of sentences or pairs into batches of about equal work."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

_CPU_TOKENS = 256  # larger batches fall out of the processor's cache, and are no faster
_GPU_TOKENS = 2048


def batches(items: Iterable[T], tokens: Callable[[T], int], device_type: str) -> Iterator[list[T]]:
    """The first item goes alone, since someone is waiting to see it."""
    batch: list[T] = []
    room = 0
    for item in items:
        batch.append(item)
        room -= tokens(item) + 2  # so that empty items fill a batch too
        if room <= 0:
            yield batch
            batch, room = [], _CPU_TOKENS if device_type == "cpu" else _GPU_TOKENS
    if batch:
        yield batch
