"""Finding every occurrence of an entry in a linked corpus, for each of the three tables."""

from typing import NamedTuple

import numpy as np

from wordweft.analysis.spans import IntArray, closed_spans
from wordweft.lexicon.bitext import Bitext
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
    """Letting unlinked words stand at the ends would multiply the table several times over."""
    sentences = text.sides[Side.SOURCE].sentences
    edges = np.hstack([*closed_spans(text.links[0], text.links[1], sentences, longest, longest)])
    starts, ends = edges[::2], edges[1::2]
    return Occurrences(starts.copy(), (ends - starts + 1).astype(np.int8))
