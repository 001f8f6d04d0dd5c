"""Word vectors combined with their tags' vectors (James and Krishnamurthy's Dravidian paper).

The paper leaves two things open. A tag's vector is the one that the model gives it in the tagged
sentence, and two words are linked when each is the other's nearest by cosine.
"""

from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn.functional import normalize

from wordweft.aligners.catalogue import Aligner
from wordweft.aligners.extractor import Extractor, comparing, word_vectors
from wordweft.encoder.encoder import Encoded


def add(aligner: Aligner) -> Extractor:
    return _extractor(aligner, torch.add)


def concatenate(aligner: Aligner) -> Extractor:
    return _extractor(aligner, lambda words, tags: torch.cat([words, tags], dim=1))


def _extractor(aligner: Aligner, combine: Callable[[Tensor, Tensor], Tensor]) -> Extractor:
    def units(sentence: Encoded) -> tuple[Tensor, Tensor]:
        assert sentence.tags
        words = sentence.words.unique()
        return combine(word_vectors(sentence)[words], word_vectors(sentence.tags)[words]), words

    def compare(source: Tensor, target: Tensor) -> tuple[Tensor, Tensor]:
        scores = (normalize(source) @ normalize(target).T + 1) / 2
        forward = scores.argmax(1, keepdim=True) == torch.arange(len(target))
        return scores, forward & (scores.argmax(0) == torch.arange(len(source))[:, None])

    return comparing(aligner, compare, units)
