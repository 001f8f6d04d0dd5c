"""Tokens in, vectors out, for sentences of any length."""

import ctypes
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

import torch
from torch import Tensor

from wordweft.corpus import Sentence
from wordweft.encoder import bert, models
from wordweft.encoder.precision import Precision
from wordweft.encoder.subwords import Subwords, interleaved
from wordweft.errors import WordweftError

_CPU = torch.device("cpu")


@dataclass(frozen=True, slots=True)
class Encoded:
    """One sentence's vectors."""

    states: Tensor
    """Layers x subwords x width, in float32, without the model's special tokens."""
    words: Tensor
    """The token that each subword belongs to. A token that the model drops has no subword."""
    size: int
    """The number of tokens."""
    tags: "Encoded | None" = None
    """In a tagged sentence, the vectors of each token's tag."""

    def at_layers(self, places: list[int]) -> "Encoded":
        tags = self.tags and self.tags.at_layers(places)
        return Encoded(self.states[places], self.words, self.size, tags)


class Encoder:
    """A loaded model. Several threads may encode with it at once."""

    def __init__(
        self,
        folder: Path,
        layers: Sequence[int],
        precision: Precision = "fp32",
        device: torch.device = _CPU,
        products: bert.Products = bert.unchanged,
    ) -> None:
        config = models.config(folder)
        if max(layers) > (last := depth(folder)):
            raise WordweftError(f"The model has layers 0 to {last}, so no layer {max(layers)}.")
        self._network: Callable[[Sequence[list[int]]], list[Tensor]]
        with loading(folder):
            self.subwords = Subwords.shared(folder)
            if bert.supports(folder, config):
                self._network = bert.Bert(folder, config, layers, precision, device, products)
            else:
                from wordweft.encoder.general import General

                self._network = General(folder, layers, device)
        return_freed_memory()
        self._window, self._on_gpu = window(config), device.type != "cpu"

    def encode(self, sentences: Sequence[Sequence[str]]) -> list[Encoded]:
        pieces = [self.subwords.split(tokens) for tokens in sentences]
        windows = [list(_windows(len(piece.ids), self._window)) for piece in pieces]
        first, last = self.subwords.first, self.subwords.last
        sequences = [
            [first, *piece.ids[read], last]
            for piece, own in zip(pieces, windows, strict=True)
            for read, _ in own
        ]
        found = self._network(sequences) if sequences else []
        if self._on_gpu and not all(each.isfinite().all() for each in found):
            raise FloatingPointError("its numbers overflowed")
        states = iter(found)
        return [
            Encoded(
                torch.cat([next(states)[:, 1:-1][:, keep] for _, keep in own], dim=1),
                torch.tensor(piece.words, dtype=torch.long),
                len(tokens),
            )
            for tokens, piece, own in zip(sentences, pieces, windows, strict=True)
        ]

    def encode_tagged(self, sentences: Sequence[Sentence]) -> list[Encoded]:
        """Reads each token followed by its tag, and then sets the tags' vectors apart."""

        def half(both: Encoded, parity: int) -> Encoded:
            own = both.words % 2 == parity
            return Encoded(both.states[:, own], both.words[own] // 2, both.size // 2)

        encoded = self.encode([interleaved(sentence) for sentence in sentences])
        return [replace(half(both, 0), tags=half(both, 1)) for both in encoded]


def depth(folder: Path) -> int:
    config = models.config(folder)
    return int(config.get("num_hidden_layers", config.get("n_layers", 12)))


def window(config: bert.Config) -> int:
    """The most subwords that the model reads at once."""
    # RoBERTa's first two positions are reserved, and every model adds two special tokens.
    reserved = 2 if config.get("model_type") == "bert" else 4
    return int(min(config.get("max_position_embeddings", 512) - reserved, 510))


def _windows(length: int, size: int) -> Iterator[tuple[slice, slice]]:
    """Overlapping windows: what each reads, and the part of that for which it is most central."""
    starts = [*range(0, length - size, size // 2), max(length - size, 0)]
    borders = [0, *((a + b + size) // 2 for a, b in pairwise(starts)), length]
    for start, (low, high) in zip(starts, pairwise(borders), strict=True):
        yield slice(start, start + size), slice(low - start, high - start)


def return_freed_memory() -> None:
    """Loading frees up to 300 MB between the weights that stay, which glibc would hold on to."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


@contextmanager
def loading(folder: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the tokenizers library raises nothing narrower
        cause = str(error).partition("\n")[0]
        raise WordweftError(f"The model in {folder} can't be loaded ({cause}).") from error
