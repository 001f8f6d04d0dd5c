"""Reading a safetensors file piece by piece."""

import math
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path

import torch
from torch import Tensor

from wordweft.encoder import tensors

_DTYPES = {"F32": torch.float32, "F16": torch.float16, "BF16": torch.bfloat16}


class Weights:
    """A BERT checkpoint's tensors as float32, under one spelling of their names.

    The safetensors library maps the file, and every page that it touches then counts as our
    memory: in time, all 1.5 GB of LaBSE's embedding table. Plain reads leave nothing behind.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._entries = {_plain(name): entry for name, entry in tensors.stored(path).items()}

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __getitem__(self, name: str) -> Tensor:
        shape = self._entries[name].shape
        return self._read(name, [0], math.prod(shape)).view(shape)

    def rows(self, name: str, indices: list[int]) -> Tensor:
        return self._read(name, indices, self._entries[name].shape[1])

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
        result = torch.empty(len(indices), width, dtype=_DTYPES[entry.dtype])
        with self._path.open("rb", buffering=0) as file:
            for index, row in zip(indices, result.view(torch.uint8).numpy(), strict=True):
                file.seek(entry.start + index * row.size)
                if file.readinto(row) != row.size:
                    raise EOFError(f"{self._path.name} is cut short")
        return result.float()


def _plain(name: str) -> str:
    name = name.removeprefix("bert.").removeprefix("roberta.")
    return name.replace(".gamma", ".weight").replace(".beta", ".bias")
