"""What a safetensors file shows without being loaded. Nothing here imports torch."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

SIGN_ROW, SIGN_COUNT = 1000, 256
_SECTOR = 512


@dataclass(frozen=True, slots=True)
class StoredTensor:
    dtype: str
    shape: list[int]
    start: int
    end: int
    """Like `start`, counted in bytes from the start of the file."""


def _header(path: Path) -> tuple[int, dict[str, Any]]:
    with path.open("rb") as file:
        length = int.from_bytes(file.read(8), "little")
        return length, json.loads(file.read(min(length, 1 << 24)))


def metadata(path: Path) -> dict[str, str]:
    return dict(_header(path)[1].get("__metadata__") or {})


def stored(path: Path) -> dict[str, StoredTensor]:
    length, header = _header(path)
    return {
        name: StoredTensor(x["dtype"], x["shape"], *(8 + length + n for n in x["data_offsets"]))
        for name, x in header.items()
        if name != "__metadata__"
    }


def fault(path: Path) -> str | None:
    """What is wrong with the start or the end of the file, where an interrupted copy shows."""
    try:
        tensors = stored(path)
    except (ValueError, TypeError, KeyError, AttributeError):
        return "doesn't begin as weights do"
    if any(tensor.end > path.stat().st_size for tensor in tensors.values()):
        return "is cut short"
    # A bias may well be all zeros, but a sector's worth of weights never is.
    weights = [x for name, x in tensors.items() if "weight" in name or "gamma" in name]
    if last := max((x for x in weights if x.end > x.start), key=lambda x: x.end, default=None):
        start = max(last.start, last.end - _SECTOR)
        if not any(_read(path, start, last.end - start)):
            return "ends in zeros, as an interrupted copy does"
    return None


def signs(path: Path) -> int | None:
    """A bit for the sign of each of the first numbers in one subword's embedding.

    Saving a model again keeps them all, and fine-tuning nearly all. Another model shares half.
    """
    for name, table in stored(path).items():
        if name.endswith("word_embeddings.weight") and table.shape[0] > SIGN_ROW:
            row = (table.end - table.start) // table.shape[0]
            size = row // table.shape[1]
            data = _read(path, table.start + SIGN_ROW * row, SIGN_COUNT * size)
            return sum((byte >> 7) << n for n, byte in enumerate(data[size - 1 :: size]))
    return None


def _read(path: Path, start: int, size: int) -> bytes:
    with path.open("rb") as file:
        file.seek(start)
        return file.read(size)
