"""The heavy part of pairing, which is done once for two texts."""

from dataclasses import dataclass, field

import numpy as np

from wordweft.pairing import features
from wordweft.pairing.document import Document
from wordweft.pairing.groups import Group
from wordweft.pairing.lattice import SHAPES, Band, Floats
from wordweft.pairing.outline import outline
from wordweft.pairing.profile import Profile
from wordweft.progress import Report, ignore

REACH = 5
"""How many sentences the careful pairing may stray from the rough one."""
Cell = tuple[int, int]


@dataclass(frozen=True)
class Evidence:
    """All that is needed to pair two texts again. It can be pickled, and needs no model."""

    source: Profile
    target: Profile
    band: Band
    words: Floats
    """For each cell of the band and each shape, what the words add to a group's score."""
    weights: features.Weights
    groups: tuple[Group, ...]
    """The pairing before any correction."""
    notes: tuple[str, ...] = ()
    """What the user should know of how the texts were paired."""
    stretches: dict[tuple[Cell, Cell], list[Group]] = field(default_factory=dict)
    """The parts that have been paired again, by their first and last cell."""


def weigh(
    source: Document,
    target: Document,
    report: Report = ignore,
    *,
    use_model: bool = True,
    device: str | None = None,
) -> Evidence:
    """Reports its `Progress`. It never downloads the model, but pairs without it."""
    ours, theirs = Profile.of(source), Profile.of(target)
    theirs = theirs.scaled((ours.lengths[-1] + 1) / (theirs.lengths[-1] + 1))
    path = np.array([(0, 0), (len(source), len(target))])
    if source and target:
        path, _ = outline(ours, theirs, None, report)
    band = Band.around(path, REACH)
    groups = features.lattice(ours, theirs, band, features.WEIGHTS).pairing()
    words = np.zeros((band.size, len(SHAPES)), np.float32)
    return Evidence(ours, theirs, band, words, features.WEIGHTS, tuple(groups))
