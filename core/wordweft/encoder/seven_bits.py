"""Keeping rows of numbers in seven bits each, so that any one row is quick to read.

A row is cut into eight equal parts, and each number becomes an odd multiple of its part's scale,
from -127 to 127. The lowest bit of such a byte says nothing, so the bytes of the first seven parts
carry the seven bits of the eighth there. The eight scales follow, as float16. A byte's highest bit
is still its number's sign, which is all that `tensors.signs` reads.
"""

import numpy as np
from numpy.typing import NDArray

PARTS = 8
_SCALE_BYTES = 2 * PARTS
_CARRIED_BITS = np.arange(1, PARTS, dtype=np.uint8)[:, None]


def row_bytes(width: int) -> int:
    return width - width // PARTS + _SCALE_BYTES


def encode(rows: NDArray[np.float32]) -> NDArray[np.uint8]:
    """Only arithmetic that IEEE 754 defines exactly, so every computer gives the same bytes."""
    parts = rows.reshape(len(rows), PARTS, -1)
    scales = (np.abs(parts).max(2) / 127).astype("<f2")
    steps = 2 * np.where(scales > 0, scales, 1).astype(np.float32)[:, :, None]
    even = (2 * np.floor(parts / steps).clip(-64, 63)).astype(np.int8).view(np.uint8)
    carriers = even[:, :-1] | (even[:, -1:] >> _CARRIED_BITS & 1)
    return np.hstack([carriers.reshape(len(rows), -1), scales.view(np.uint8)])


def decode(stored: NDArray[np.uint8]) -> NDArray[np.float32]:
    count, part = len(stored), (stored.shape[1] - _SCALE_BYTES) // (PARTS - 1)
    carriers = stored[:, :-_SCALE_BYTES].reshape(count, PARTS - 1, part)
    carried = ((carriers & 1) << _CARRIED_BITS).sum(1, dtype=np.uint8, keepdims=True)
    odd = (np.concatenate([carriers, carried], axis=1) | 1).view(np.int8)
    parts = odd.astype(np.float32)
    parts *= stored[:, -_SCALE_BYTES:].view("<f2").astype(np.float32)[:, :, None]
    return parts.reshape(count, PARTS * part)
