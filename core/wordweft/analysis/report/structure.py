"""What a set of links says about a pair's structure: shapes, reordering and phrases."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from wordweft.analysis.report.evidence import Evidence
from wordweft.analysis.spans import IntArray, Mask, closed_spans

SHAPES = ("one-to-one", "one-to-many", "many-to-one", "many-to-many", "unaligned")
_PHRASE_LENGTHS = range(2, 5)
_GAPS = 30
"""After about so many distances between words, the pairs that are too short are set aside."""


def shapes(evidence: Evidence, chosen: Mask) -> IntArray:
    """For each word, the index in SHAPES of the group that the chosen links join it to."""
    source, target = evidence.links.ends_of(chosen)
    size = len(evidence.words.pair)
    several = np.bincount(np.concatenate([source, target]), minlength=size) > 1
    many_targets, many_sources = several[source], several[target]
    # In a many-to-many group, each link is or touches one whose two words both have others.
    both, tangled = many_targets & many_sources, np.zeros(size, np.bool_)
    tangled[source[both]] = tangled[target[both]] = True
    many_to_many = tangled[source] | tangled[target]
    shape = np.full(size, SHAPES.index("unaligned"), np.int16)
    shape[source] = shape[target] = (many_targets | many_to_many) + np.int16(2) * (
        many_sources | many_to_many
    )
    return shape


def reordering(evidence: Evidence, chosen: Mask) -> NDArray[np.float64]:
    """For each pair, the share of every two linked source words whose translations swap order.

    This is Kendall's tau distance, with a word's translation at its first linked target word.
    It is NaN for a pair with fewer than two linked source words.
    """
    source, target = evidence.links.ends_of(chosen)
    firsts = np.flatnonzero(np.diff(source, prepend=-1))  # the links are in order
    first, pair = target[firsts], evidence.words.pair[source[firsts]]
    words = np.bincount(pair, minlength=len(evidence.pairs.position))
    swaps, gap = np.zeros(len(words), np.int64), 1
    while len(left := np.flatnonzero(words > gap)):
        first = first.compress(kept := (words > gap)[pair])
        pair, swapped = pair.compress(kept), np.zeros(len(first), np.int32)
        # A later pair's words have higher numbers, so they never count as swapped.
        for distance in range(gap, min(2 * gap + _GAPS, words.max())):
            swapped[:-distance] += first[:-distance] > first[distance:]
        swaps[left] += np.add.reduceat(swapped, words[left].cumsum() - words[left])
        gap = 2 * gap + _GAPS
    return np.where(words > 1, swaps / (words * (words - 1) // 2).clip(min=1), np.nan)


def phrases(evidence: Evidence, chosen: Mask) -> Iterator[IntArray]:
    """The `closed_spans` of two source words or more."""
    return closed_spans(*evidence.links.ends_of(chosen), evidence.words.pair, _PHRASE_LENGTHS)
