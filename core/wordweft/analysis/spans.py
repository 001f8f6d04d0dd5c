"""Finding the runs of words that translate each other, in a corpus that is held as flat arrays."""

from collections.abc import Iterator
from math import inf

import numpy as np
from numpy.typing import NDArray

IntArray = NDArray[np.signedinteger]
Mask = NDArray[np.bool_]


def reach(words: IntArray, partners: IntArray, size: int) -> tuple[IntArray, IntArray]:
    """The first and the last partner of each of so many words. With no link, the last is -1."""
    first, last = np.full(size, np.iinfo(np.int32).max, np.int32), np.full(size, -1, np.int32)
    np.minimum.at(first, words, partners)
    np.maximum.at(last, words, partners)
    return first, last


def closed_spans(
    sources: IntArray, targets: IntArray, sentence: IntArray, longest: int, widest: float = inf
) -> Iterator[IntArray]:
    """Runs from which no link leads out (Koehn, Och and Marcu, 2003), with both ends linked.

    `sources` and `targets` are the links' ends, and `sentence` has each source word's sentence.
    Each length of the source up to `longest` gives four rows: the first and the last source word,
    and the first and the last target word. A target has `widest` words at most.
    """
    first, last = reach(sources, targets, len(sentence))
    first_back, last_back = reach(targets, sources, int(targets.max(initial=0)) + 2)
    start = np.flatnonzero(last >= 0).astype(np.int32)
    low, high = first[start], last[start]
    for length in range(1, longest + 1):
        end = np.minimum(start + length - 1, len(sentence) - 1)
        low, high = np.minimum(low, first[end]), np.maximum(high, last[end])
        fits = (start + length <= len(sentence)) & (high - low < widest)
        fits &= sentence[start] == sentence[end]
        spans = np.stack([start, end, low, high]).compress(fits, axis=1)
        start, end, low, high = spans
        bounds = np.stack([low, high + 1], axis=1).ravel()  # every other stretch is a target
        closed = np.minimum.reduceat(first_back, bounds)[::2] >= start
        closed &= np.maximum.reduceat(last_back, bounds)[::2] <= end
        yield spans.compress(closed & (last[end] >= 0), axis=1)
