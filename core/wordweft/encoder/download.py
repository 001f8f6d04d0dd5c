"""Downloading a model from huggingface.co. Aligning never imports this module."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import huggingface_hub as hub
from huggingface_hub.errors import RepositoryNotFoundError
from tqdm import tqdm

from wordweft.encoder import models
from wordweft.errors import WordweftError

FILES = [
    *("config.json", "model*.safetensors", "model.safetensors.index.json"),
    *("tokenizer*.json", "special_tokens_map.json", "vocab.*", "merges.txt", "*.model"),
]


@dataclass(frozen=True, slots=True)
class Offer:
    """What a download will fetch, so that the user can be told first."""

    model: str
    files: tuple[str, ...]
    size: int

    @property
    def size_text(self) -> str:
        return size_text(self.size)


def size_text(size: int) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"


def offer(model: str) -> Offer:
    with _explained(model):
        files = hub.snapshot_download(
            models.repository(model),
            allow_patterns=FILES,
            ignore_patterns="*/*",
            dry_run=True,
            tqdm_class=_counter(lambda _: None),
        )
    if not any(file.filename.endswith(".safetensors") for file in files):
        raise WordweftError(f"{model} has no safetensors weights; other kinds can run code.")
    # A model counts as present once its config.json is, so that comes last.
    names = sorted((file.filename for file in files), key=lambda x: (x == "config.json", x))
    return Offer(model, tuple(names), sum(f.file_size or 0 for f in files if f.will_download))


def fetch(offer: Offer, progress: Callable[[int], None]) -> Path:
    """Downloads the files, calling `progress` with the number of bytes so far."""
    received = 0

    def add(count: int) -> None:
        nonlocal received
        received += count
        progress(min(received, offer.size))

    with _explained(offer.model):
        for name in offer.files:
            hub.hf_hub_download(models.repository(offer.model), name, tqdm_class=_counter(add))
    return models.find(offer.model)


def _counter(add: Callable[[int], None]) -> Any:
    """A silent progress bar, which is the hub library's way to report bytes."""

    class Counter(tqdm):  # type: ignore[misc]
        def __init__(self, *arguments: object, **options: object) -> None:
            super().__init__(*arguments, **{**options, "disable": True})

        def update(self, n: int = 1) -> None:
            add(int(n))

    return Counter


@contextmanager
def _explained(model: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # each transport under the hub library has errors of its own
        if any(isinstance(each, RepositoryNotFoundError) for each in (error, error.__cause__)):
            raise WordweftError(f"huggingface.co has no public model called {model}.") from None
        if isinstance(error, OSError) and error.filename:
            raise WordweftError(f"The model can't be saved: {error}.") from error
        elsewhere = (
            "pack it (File > Offline models, or “wordweft models pack”)"
            if model in models.KNOWN
            else f"get huggingface.co/{model}"
        )
        raise WordweftError(
            f"{models.title(model)} can't be downloaded now. Check the connection and the free "
            f"disk space, or {elsewhere} on another computer and bring the folder here."
        ) from error
