"""awesome-align's extraction (Dou and Neubig, 2021): links that are likely in both directions."""

from collections.abc import Callable

import torch
from entmax import entmax15
from torch import Tensor

from wordweft.aligners.catalogue import Aligner
from wordweft.aligners.extractor import Extractor, comparing


def softmax(aligner: Aligner) -> Extractor:
    return _extractor(aligner, torch.softmax)


def entmax(aligner: Aligner) -> Extractor:
    return _extractor(aligner, entmax15)


def _extractor(aligner: Aligner, distribute: Callable[[Tensor, int], Tensor]) -> Extractor:
    def compare(source: Tensor, target: Tensor) -> tuple[Tensor, Tensor]:
        products = source @ target.T
        scores = torch.minimum(distribute(products, 1), distribute(products, 0))
        return scores, scores > aligner.settings.lowest_threshold

    return comparing(aligner, compare)
