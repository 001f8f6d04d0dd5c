"""SimAlign's three methods (Jalili Sabet et al., 2020), on its own extraction functions."""

from collections.abc import Callable

import numpy as np
import torch
from scipy.optimize import linear_sum_assignment
from simalign import SentenceAligner
from torch import Tensor
from torch.nn.functional import normalize

from wordweft.aligners.catalogue import Aligner
from wordweft.aligners.extractor import Extractor, comparing
from wordweft.aligners.settings import SimAlignSettings
from wordweft.predictions import Matrix


def argmax(aligner: Aligner) -> Extractor:
    return _extractor(
        aligner, lambda scores: np.multiply(*SentenceAligner.get_alignment_matrix(scores))
    )


def itermax(aligner: Aligner) -> Extractor:
    return _extractor(aligner, SentenceAligner.iter_max)


def match(aligner: Aligner) -> Extractor:
    """SciPy solves the same matching problem as SimAlign's networkx, far sooner."""

    def choose(scores: Matrix) -> Matrix:
        chosen = np.zeros_like(scores)
        chosen[linear_sum_assignment(scores, maximize=True)] = 1
        return chosen

    return _extractor(aligner, choose)


def _extractor(aligner: Aligner, choose: Callable[[Matrix], Matrix]) -> Extractor:
    settings = aligner.settings
    assert isinstance(settings, SimAlignSettings)

    def compare(source: Tensor, target: Tensor) -> tuple[Tensor, Tensor]:
        similarity = (normalize(source) @ normalize(target).T + 1) / 2
        scores = SentenceAligner.apply_distortion(similarity.numpy(), settings.distortion)
        return torch.from_numpy(scores).float(), torch.from_numpy(choose(scores) > 0)

    return comparing(aligner, compare)
