"""Finding the runs of words that translate each other, in a corpus that is held as flat arrays."""

from collections.abc import Iterator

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
    sources: IntArray, targets: IntArray, sentence: IntArray, lengths: range, widest: int = 1 << 30
) -> Iterator[IntArray]:
    """Runs from which no link leads out (Koehn, Och and Marcu, 2003), with both ends linked.

    `sources` and `targets` are the links' ends, and `sentence` has each source word's sentence.
    Each of the source's `lengths` gives four rows: the first and the last source word,
    and the first and the last target word. A target has `widest` words at most.
    """
    size = len(sentence)
    first, last = reach(sources, targets, size)
    leaving, arriving = _links_before(sources, size), _links_before(targets, 0)
    low, high, linked = first, last, last >= 0
    for step in range(lengths.stop - 1):
        starts = max(size - step, 0)
        low, high = np.minimum(low[:starts], first[step:]), np.maximum(high[:starts], last[step:])
        if step + 1 not in lengths:
            continue
        fits = linked[:starts] & linked[step:] & (sentence[:starts] == sentence[step:])
        start = np.flatnonzero(fits & (high - low < widest))
        lowest, highest = low[start], high[start]
        # All the source's links arrive in the target, so it is closed if no others do.
        links = (leaving[step + 1 :] - leaving[:starts])[start]
        closed = links == arriving[1:][highest] - arriving[lowest]
        start = start.compress(closed).astype(np.int32)
        yield np.stack([start, start + step, lowest.compress(closed), highest.compress(closed)])


def _links_before(words: IntArray, size: int) -> IntArray:
    """For each word, and for the end, how many links the words before it have."""
    return np.bincount(words + 1, minlength=size + 1).cumsum(dtype=np.int32)
