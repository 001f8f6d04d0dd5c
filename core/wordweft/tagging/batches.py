"""Grouping sentences, and fitting their tokens to what a model can take."""

from collections.abc import Iterable, Iterator

Tokens = tuple[str, ...]

_LONGEST_TOKEN = 64


def batches(sentences: Iterable[Tokens], size: int) -> Iterator[list[Tokens]]:
    """About `size` tokens at a time."""
    batch: list[Tokens] = []
    room = size
    for tokens in sentences:
        batch.append(tuple(map(_shortened, tokens)))
        room -= len(tokens) + 1
        if room <= 0:
            yield batch
            batch, room = [], size
    if batch:
        yield batch


def _shortened(token: str) -> str:
    """A huge token keeps its two ends, which say the most about its part of speech."""
    half = _LONGEST_TOKEN // 2
    return token if len(token) <= _LONGEST_TOKEN else token[:half] + token[-half:]
