"""Reading a safetensors file piece by piece."""

import math
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path

import torch
from torch import Tensor

from wordweft.encoder import seven_bits, small, tensors
from wordweft.errors import WordweftError

_DTYPES = {"F32": torch.float32, "F16": torch.float16, "BF16": torch.bfloat16}


class Weights:
    """A BERT checkpoint's tensors as float32, under one spelling of their names.

    The safetensors library maps the file, and every page that it touches then counts as our
    memory: in time, all 1.5 GB of LaBSE's embedding table. Plain reads leave nothing behind.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._entries = {_plain(name): entry for name, entry in tensors.stored(path).items()}
        self._is_small = small.SOURCE in tensors.metadata(path)
        self._dtypes = _DTYPES | {"U8": torch.uint8} if self._is_small else _DTYPES

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __getitem__(self, name: str) -> Tensor:
        shape = self.shape(name)
        return self._read(name, [0], math.prod(shape)).float().view(shape)

    def shape(self, name: str) -> list[int]:
        if name not in self._entries and self._is_small:
            raise WordweftError(
                f"it is the small LaBSE, which has no layer above {small.LAYERS}; {small.REMEDY}"
            )
        return self._entries[name].shape

    def rows(self, name: str, indices: list[int]) -> Tensor:
        rows = self._read(name, indices, self.shape(name)[1])
        if rows.dtype == torch.uint8:
            return torch.from_numpy(seven_bits.decode(rows.numpy()))
        return rows.float()

    def save_changed(self, path: Path, changed: Mapping[str, Tensor]) -> None:
        """Writes a copy of the file with new values for some tensors, under their own names."""
        shutil.copyfile(self._path, path)
        with path.open("rb+") as file:
            for name in changed.keys() & self._entries.keys():
                entry = self._entries[name]
                values = changed[name].detach().to("cpu", _DTYPES[entry.dtype])
                file.seek(entry.start)
                file.write(values.view(torch.uint8).numpy().data)

    def _read(self, name: str, indices: list[int], width: int) -> Tensor:
        entry = self._entries[name]
        result = torch.empty(len(indices), width, dtype=self._dtypes[entry.dtype])
        data, size = result.view(-1).view(torch.uint8).numpy().data, width * result.itemsize
        with self._path.open("rb", buffering=0) as file:
            for place, index in enumerate(indices):
                file.seek(entry.start + index * size)
                if file.readinto(data[place * size : (place + 1) * size]) != size:
                    raise EOFError(f"{self._path.name} is cut short")
        return result


def _plain(name: str) -> str:
    name = name.removeprefix("bert.").removeprefix("roberta.")
    return name.replace(".gamma", ".weight").replace(".beta", ".bias")
