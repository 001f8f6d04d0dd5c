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
    ends = text.links[0], text.links[1] + sources
    several = np.bincount(np.concatenate(ends), minlength=sources + targets) > 1
    tangled = np.flatnonzero(several[ends[0]] | several[ends[1]])  # any other link is a group
    source, target = (end[tangled] for end in ends)
    edges = np.ones(len(tangled), bool), (source, target)
    _, group = csgraph.connected_components(coo_array(edges, shape=(sources + targets,) * 2))
    places = text.links[:, tangled]
    runs = _runs(group[:sources], places[0]), _runs(group[sources:], places[1])
    starts, lengths = (np.stack(both) for both in zip(*runs, strict=True))
    too_long = lengths.max(axis=0) > LONGEST_GROUP
    starts[:, too_long], lengths[:, too_long] = places[:, too_long], 1
    _, once = np.unique(starts[0].astype(np.int64) * targets + starts[1], return_index=True)
    found, kept = Occurrences(text.links.copy(), links(text).lengths), tangled[once]
    found.lengths[:, tangled] = 0
    found.starts[:, kept], found.lengths[:, kept] = starts[:, once], lengths[:, once]
    return Occurrences(*(array.compress(found.lengths[0] > 0, axis=1) for array in found))


def _runs(group: IntArray, places: IntArray) -> tuple[IntArray, IntArray]:
    """The start and the length of the run of one group's tokens around each place."""
    begins = np.diff(group, prepend=np.int32(-1), append=np.int32(-1)) != 0
    bounds, run = np.flatnonzero(begins), begins.cumsum(dtype=np.int32)[places]
    return bounds[run - 1], bounds[run] - bounds[run - 1]


def phrases(text: Bitext, longest: int) -> Occurrences:
    """Letting unlinked words stand at the ends would multiply the table several times over."""
    sentences = text.sides[Side.SOURCE].sentences
    lengths = range(1, longest + 1)
    edges = np.hstack([*closed_spans(text.links[0], text.links[1], sentences, lengths, longest)])
    starts, ends = edges[::2], edges[1::2]
    return Occurrences(starts.copy(), (ends - starts + 1).astype(np.int8))
