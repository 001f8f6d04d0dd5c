"""What a neural aligner is: the layers that it reads, and a pure function of their vectors."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from wordweft.aligners.catalogue import Aligner
from wordweft.aligners.settings import VectorSettings
from wordweft.corpus import Pair
from wordweft.encoder import models
from wordweft.encoder.adapter import Adapter
from wordweft.encoder.encoder import Encoded, depth
from wordweft.predictions import Prediction

EncodedPair = tuple[Pair, Encoded, Encoded]
Units = Callable[[Encoded], tuple[Tensor, Tensor]]
"""Gives the vectors to compare, and the token that each stands for."""


@dataclass(frozen=True, slots=True, eq=False)
class Extractor:
    layers: tuple[int, ...]
    extract: Callable[[Sequence[EncodedPair]], list[Prediction]]
    """Called from several threads at once, and only with pairs whose sides both have a subword."""
    allow_int8: bool = False
    adapter: Adapter | None = None
    instead: Callable[[Pair], "Extractor | None"] = lambda _: None
    """Gives another extractor for a pair that this one must leave alone."""


def word_vectors(sentence: Encoded) -> Tensor:
    """Each token's mean subword vector, with the layers side by side; zero if it has none."""
    vectors = _subword_units(sentence)[0]
    sums = vectors.new_zeros(sentence.size, vectors.shape[1]).index_add_(0, sentence.words, vectors)
    return sums / sentence.words.bincount(minlength=sentence.size).clamp(min=1)[:, None]


def comparing(
    aligner: Aligner,
    compare: Callable[[Tensor, Tensor], tuple[Tensor, Tensor]],
    units: Units | None = None,
) -> Extractor:
    """An extractor that compares vectors: by default of subwords or of words, as it is set.

    `compare` returns a score for every two vectors, and which of those are candidate links.
    Two words take the best score among their parts, and are a candidate if any two parts are.
    """
    settings = aligner.settings
    assert isinstance(settings, VectorSettings)
    units = units or (_subword_units if settings.level == "subword" else _word_units)

    def predict(pair: Pair, *sides: Encoded) -> Prediction:
        (source, rows), (target, columns) = map(units, sides)
        scores, chosen = compare(source, target)
        cells = (rows[:, None] * pair.shape[1] + columns).flatten()
        best = torch.full(pair.shape, torch.nan).flatten()
        best.scatter_reduce_(0, cells, scores.flatten(), "amax", include_self=False)
        candidates = torch.zeros_like(best, dtype=torch.bool)
        candidates[cells[chosen.flatten()]] = True
        return Prediction.of(best.view(pair.shape).numpy(), candidates.view(pair.shape).numpy())

    def extract(batch: Sequence[EncodedPair]) -> list[Prediction]:
        return [predict(*each) for each in batch]

    if settings.all_layers:
        return Extractor(tuple(range(1, depth(models.find(settings.model)) + 1)), extract)
    return Extractor((settings.layer,), extract)


def _subword_units(sentence: Encoded) -> tuple[Tensor, Tensor]:
    return sentence.states.transpose(0, 1).flatten(1), sentence.words


def _word_units(sentence: Encoded) -> tuple[Tensor, Tensor]:
    words = sentence.words.unique()
    return word_vectors(sentence)[words], words
