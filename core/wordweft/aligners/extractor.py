"""What a neural aligner is: the layers that it reads, and a pure function of their vectors."""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor

from wordweft.aligners.catalogue import Aligner
from wordweft.aligners.settings import VectorSettings
from wordweft.corpus import Pair
from wordweft.encoder.encoder import Encoded
from wordweft.predictions import Prediction


@dataclass(frozen=True, slots=True)
class Extractor:
    layers: tuple[int, ...]
    extract: Callable[[Pair, Encoded, Encoded], Prediction]
    """Called from several threads at once, and only when both sides have a subword."""
    allow_int8: bool = False


def comparing(
    aligner: Aligner, compare: Callable[[Tensor, Tensor], tuple[Tensor, Tensor]]
) -> Extractor:
    """An extractor that compares one layer's vectors, of subwords or of words.

    `compare` returns a score for every two vectors, and which of those are candidate links.
    Two words take the best score among their parts, and are a candidate if any two parts are.
    """
    settings = aligner.settings
    assert isinstance(settings, VectorSettings)

    def extract(pair: Pair, *sides: Encoded) -> Prediction:
        (source, rows), (target, columns) = (_units(side, settings.level) for side in sides)
        scores, chosen = compare(source, target)
        cells = (rows[:, None] * pair.shape[1] + columns).flatten()
        best = torch.full(pair.shape, torch.nan).flatten()
        best.scatter_reduce_(0, cells, scores.flatten(), "amax", include_self=False)
        candidates = torch.zeros_like(best, dtype=torch.bool)
        candidates[cells[chosen.flatten()]] = True
        return Prediction.of(best.view(pair.shape).numpy(), candidates.view(pair.shape).numpy())

    return Extractor((settings.layer,), extract)


def _units(sentence: Encoded, level: str) -> tuple[Tensor, Tensor]:
    """The vectors to compare, and the token that each stands for."""
    vectors = sentence.states[0]
    if level == "subword":
        return vectors, sentence.words
    words, places, sizes = sentence.words.unique(return_inverse=True, return_counts=True)
    sums = vectors.new_zeros(len(words), vectors.shape[1]).index_add_(0, places, vectors)
    return sums / sizes[:, None], words
