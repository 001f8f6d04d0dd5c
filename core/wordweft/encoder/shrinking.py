"""Making the small LaBSE's weights from the full ones, a few megabytes at a time.

The word embeddings are nearly all of the size, and every row is kept, in seven bits a number. The
layers' matrices are float16, because they are rounded again to eight bits when they are loaded.
"""

import json
import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from wordweft.encoder import bert, models, seven_bits, small
from wordweft.encoder.weights import Weights

_ROWS_AT_ONCE = 4096
_KEPT = ("embeddings.", *(f"encoder.layer.{n}." for n in range(small.LAYERS)))
_TYPES = {"F32": "<f4", "F16": "<f2", "U8": "u1"}


def can_shrink(folder: Path) -> bool:
    """Not so for a copy that another tool has saved in several files."""
    return bert.supports(folder, models.config(folder))


class SmallWeights:
    """A safetensors file that is made as it is read. The library would hold it all in memory."""

    def __init__(self, folder: Path) -> None:
        self._weights = weights = Weights(folder / "model.safetensors")
        names = [x for x in weights if x.startswith(_KEPT) and x.endswith((".weight", ".bias"))]
        self._types = {name: self._type(name) for name in sorted(names)}
        header: dict[str, object] = {"__metadata__": {small.SOURCE: models.revision(folder)}}
        end = 0
        for name, dtype in self._types.items():
            shape = weights.shape(name)
            if dtype == "U8":
                shape = [shape[0], seven_bits.row_bytes(shape[1])]
            start, end = end, end + math.prod(shape) * np.dtype(_TYPES[dtype]).itemsize
            header[name] = {"dtype": dtype, "shape": shape, "data_offsets": [start, end]}
        text = json.dumps(header).encode()
        text += b" " * (-len(text) % 8)  # as the format advises, so that the numbers are aligned
        self._header = len(text).to_bytes(8, "little") + text
        self.size = len(self._header) + end

    def __iter__(self) -> Iterator[bytes]:
        yield self._header
        for name, dtype in self._types.items():
            if dtype == "U8":
                yield from self._embeddings()
            else:
                yield self._weights[name].numpy().astype(_TYPES[dtype]).tobytes()

    def _type(self, name: str) -> str:
        if name == bert.EMBEDDINGS:
            return "U8"
        is_matrix = name.startswith("encoder.") and len(self._weights.shape(name)) == 2
        return "F16" if is_matrix else "F32"

    def _embeddings(self) -> Iterator[bytes]:
        ids = range(self._weights.shape(bert.EMBEDDINGS)[0])
        for start in ids[::_ROWS_AT_ONCE]:
            rows = self._weights.rows(bert.EMBEDDINGS, list(ids[start : start + _ROWS_AT_ONCE]))
            yield seven_bits.encode(rows.numpy()).tobytes()
