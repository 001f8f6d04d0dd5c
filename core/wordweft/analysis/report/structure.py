"""What a set of links says about a pair's structure: shapes, reordering and phrases."""

from itertools import count

import numpy as np
from numpy.typing import NDArray

from wordweft.analysis.report.evidence import Evidence
from wordweft.analysis.spans import IntArray, Mask, closed_spans, reach

SHAPES = ("one-to-one", "one-to-many", "many-to-one", "many-to-many", "unaligned")
_LONGEST_PHRASE = 4


def shapes(evidence: Evidence, chosen: Mask) -> IntArray:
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
    source, target = (end[chosen] for end in evidence.links.ends)
    first, last = reach(source, target, len(evidence.words.pair))
    linked = np.flatnonzero(last >= 0)
    pair, first, size = evidence.words.pair[linked], first[linked], len(evidence.pairs.position)
    words = np.bincount(pair, minlength=size)
    end, left, swapped = np.cumsum(words)[pair], np.arange(len(pair)), np.zeros(len(pair))
    for gap in count(1):
        if not len(left := left[left + gap < end[left]]):
            break
        swapped[left] += first[left] > first[left + gap]
    return np.asarray(np.bincount(pair, swapped, size) / (words * (words - 1) // 2).clip(min=1))


def phrases(evidence: Evidence, chosen: Mask) -> IntArray:
    """The `closed_spans` of two source words or more, in the order of the pairs."""
    source, target = (end[chosen] for end in evidence.links.ends)
    _, *found = closed_spans(source, target, evidence.words.pair, _LONGEST_PHRASE)
    edges = np.hstack(found)
    return edges[:, np.argsort(edges[0], kind="stable")]
