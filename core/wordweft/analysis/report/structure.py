"""What a set of links says about a pair's structure: shapes, reordering and phrases."""

from itertools import count

import numpy as np
from numpy.typing import NDArray

from wordweft.analysis.report.evidence import Evidence
from wordweft.analysis.report.tables import Int32Array, Mask
from wordweft.links import Side

SHAPES = ("one-to-one", "one-to-many", "many-to-one", "many-to-many", "unaligned")
PHRASE_LENGTHS = (2, 3, 4)


def shapes(evidence: Evidence, chosen: Mask) -> Int32Array:
    """For each word, the index in SHAPES of the group that the chosen links join it to."""
    source, target = (end[chosen] for end in evidence.links.ends)
    size = len(evidence.words.pair)
    degree = np.bincount(source, minlength=size) + np.bincount(target, minlength=size)
    many_targets, many_sources = degree[source] > 1, degree[target] > 1
    # In a many-to-many group, each link is or touches one whose two words both have others.
    both, tangled = many_targets & many_sources, np.zeros(size, np.bool_)
    tangled[source[both]] = tangled[target[both]] = True
    shape = np.full(size, SHAPES.index("unaligned"), np.int32)
    shape[source] = shape[target] = np.select(
        [tangled[source] | tangled[target], many_targets, many_sources],
        [SHAPES.index(name) for name in ("many-to-many", "one-to-many", "many-to-one")],
        SHAPES.index("one-to-one"),
    )
    return shape


def reordering(evidence: Evidence, chosen: Mask) -> NDArray[np.float64]:
    """For each pair, the share of every two linked source words whose translations swap order.

    This is Kendall's tau distance, with a word's translation at its first linked target word.
    """
    first, last = _reach(evidence, chosen)
    linked = np.flatnonzero(evidence.words.on(Side.SOURCE) & (first <= last))
    pair, first, size = evidence.words.pair[linked], first[linked], len(evidence.pairs.position)
    words = np.bincount(pair, minlength=size)
    end, left, swapped = np.cumsum(words)[pair], np.arange(len(pair)), np.zeros(len(pair))
    for gap in count(1):
        if not len(left := left[left + gap < end[left]]):
            break
        swapped[left] += first[left] > first[left + gap]
    return np.asarray(np.bincount(pair, swapped, size) / (words * (words - 1) // 2).clip(min=1))


def phrases(evidence: Evidence, chosen: Mask) -> Int32Array:
    """Four rows: each phrase's first and last source word, and its first and last target word.

    No chosen link leaves a phrase, and the words at its edges are linked (Och and Ney, 2004).
    """
    words, (first, last) = evidence.words, _reach(evidence, chosen)
    is_linked = first <= last
    linked = np.flatnonzero(words.on(Side.SOURCE) & is_linked).astype(np.int32)
    room = evidence.pairs.lengths[words.pair[linked], Side.SOURCE] - words.place[linked]

    def reach(start: Int32Array, end: Int32Array) -> tuple[Int32Array, Int32Array]:
        bounds = np.stack([start, end + 1], axis=1).ravel()
        low = np.minimum.reduceat(np.pad(first, (0, 1)), bounds)[::2]
        return low, np.maximum.reduceat(np.pad(last, (0, 1)), bounds)[::2]

    found = []
    for length in PHRASE_LENGTHS:
        start = linked[room >= length]
        start = start[is_linked[start + length - 1]]
        low, high = reach(start, end := start + length - 1)
        back_start, back_end = reach(low, high)
        found.append(
            np.stack([start, end, low, high])[:, (back_start == start) & (back_end == end)]
        )
    edges = np.concatenate(found, axis=1)
    return edges[:, np.argsort(edges[0], kind="stable")]


def _reach(evidence: Evidence, chosen: Mask) -> tuple[Int32Array, Int32Array]:
    """The first and last word that each word is linked to; for none, the first is the later."""
    source, target = (end[chosen] for end in evidence.links.ends)
    size = len(evidence.words.pair)
    first, last = np.full(size, size, np.int32), np.zeros(size, np.int32)
    for word, other in ((source, target), (target, source)):
        np.minimum.at(first, word, other)
        np.maximum.at(last, word, other)
    return first, last
