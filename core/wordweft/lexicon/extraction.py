"""Finding every occurrence of an entry in a linked corpus, for each of the three tables."""

from typing import NamedTuple

import numpy as np

from wordweft.lexicon.bitext import Bitext, IntArray
from wordweft.links import Side

LONGEST_GROUP = 7
"""More linked words in a row than this are a free translation, and count link by link."""


class Occurrences(NamedTuple):
    """Runs of tokens that translate each other. Both arrays have a row for each side."""

    starts: IntArray
    lengths: IntArray


def links(text: Bitext) -> Occurrences:
    return Occurrences(text.links, np.ones(text.links.shape, np.int8))


def groups(text: Bitext) -> Occurrences:
    """As `links`, but neighbours that are connected through links count as one."""
    from scipy.sparse import coo_array, csgraph  # takes a third of a second

    sources, targets = (len(side.tokens) for side in text.sides)
    edges = np.ones(text.links.shape[1], bool), (text.links[0], text.links[1] + sources)
    _, group = csgraph.connected_components(coo_array(edges, shape=(sources + targets,) * 2))
    runs = _runs(group[:sources], text.links[0]), _runs(group[sources:], text.links[1])
    starts, lengths = (np.stack(both) for both in zip(*runs, strict=True))
    too_long = lengths.max(axis=0) > LONGEST_GROUP
    starts[:, too_long], lengths[:, too_long] = text.links[:, too_long], 1
    _, once = np.unique(starts[0].astype(np.int64) * targets + starts[1], return_index=True)
    return Occurrences(starts[:, once], lengths[:, once].astype(np.int8))


def _runs(group: IntArray, places: IntArray) -> tuple[IntArray, IntArray]:
    """The start and the length of the run of one group's tokens around each place."""
    bounds = np.flatnonzero(np.diff(group, prepend=-1, append=-1)).astype(np.int32)
    run = bounds.searchsorted(places, "right") - 1
    return bounds[run], np.diff(bounds)[run]


def phrases(text: Bitext, longest: int) -> Occurrences:
    """Runs from which no link leads out (Koehn, Och and Marcu, 2003), with both ends linked.

    Letting unlinked words stand at the ends would multiply the table several times over.
    """
    (first, last), (first_back, last_back) = (_reach(text, side) for side in Side)
    sentence = text.sides[Side.SOURCE].sentences
    start = np.flatnonzero(last >= 0).astype(np.int32)
    low, high = first[start], last[start]
    starts, lengths = [], []
    for length in range(1, longest + 1):
        end = np.minimum(start + length - 1, len(sentence) - 1)
        low, high = np.minimum(low, first[end]), np.maximum(high, last[end])
        fits = (start + length <= len(sentence)) & (high - low < longest)
        fits &= sentence[start] == sentence[end]
        start, end, low, high = start[fits], end[fits], low[fits], high[fits]
        closed = last[end] >= 0
        for step in range(longest):
            inside = np.minimum(low + step, high)
            closed &= (first_back[inside] >= start) & (last_back[inside] <= end)
        starts.append(np.stack([start, low])[:, closed])
        lengths.append(np.stack([end - start + 1, high - low + 1])[:, closed].astype(np.int8))
    return Occurrences(np.hstack(starts), np.hstack(lengths))


def _reach(text: Bitext, side: Side) -> tuple[IntArray, IntArray]:
    """The first and the last token that each token is linked to. With no link, the last is -1."""
    size = len(text.sides[side].tokens)
    first, last = np.full(size, np.iinfo(np.int32).max, np.int32), np.full(size, -1, np.int32)
    np.minimum.at(first, text.links[side], text.links[side.other])
    np.maximum.at(last, text.links[side], text.links[side.other])
    return first, last
