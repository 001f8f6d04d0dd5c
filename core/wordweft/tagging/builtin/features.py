"""What the head sees of each token."""

import unicodedata
from collections.abc import Sequence

import torch
from torch import Tensor

from wordweft.encoder.encoder import Encoded

LAYERS = (2, 3, 4, 5, 6)
VIEWS = 4
VIEW_WIDTH = 768
SHAPES = 6


def vectors(sentence: Encoded) -> Tensor:
    """Tokens x views x width, and zeros for a token that has no subword.

    The views are the mean subword and the last one, where a suffix is, each in the top layer and
    in the mean of all the layers.
    """
    states = torch.stack([sentence.states[-1], sentence.states.mean(0)], dim=1)
    words, counts = sentence.words.unique_consecutive(return_counts=True)
    mean = states.new_zeros(sentence.size, *states.shape[1:])
    last = torch.zeros_like(mean)
    mean.index_add_(0, sentence.words, states / counts.repeat_interleave(counts)[:, None, None])
    last[words] = states[counts.cumsum(0) - 1]
    return torch.cat([mean, last], dim=1)


def shapes(tokens: Sequence[str]) -> Tensor:
    """Tokens x shapes: what Unicode says of a token, which holds in any language."""
    return torch.tensor([_shape(token) for token in tokens]).float().view(-1, SHAPES)


def is_invisible(token: str) -> bool:
    return not _classes(token)


def _shape(token: str) -> tuple[bool, ...]:
    classes = _classes(token)
    only = (classes == {"P"}, classes == {"S"})
    return *only, "N" in classes, "L" in classes, token[:1].isupper(), token.isupper()


def _classes(token: str) -> set[str]:
    """The major Unicode categories of the visible characters."""
    return {unicodedata.category(character)[0] for character in token} - {"C", "Z"}
