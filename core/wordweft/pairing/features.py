"""The scores of groups and of untranslated sentences, as weighted sums of named features."""

from collections.abc import Iterator, Mapping

import numpy as np

from wordweft.pairing.lattice import SHAPES, Band, Floats, Lattice
from wordweft.pairing.profile import Profile, misfit

Features = Iterator[tuple[str, Floats]]
Weights = Mapping[str, float]

WEIGHTS = {"one to one": 1.0, "extra sentences": -1.5, "misfit": -2.5, "opening": -3.0}
WEIGHTS |= {"untranslated": -0.7, "paragraphs end": 1.0, "across paragraphs": -2.0}


def of_groups(source: Profile, target: Profile, band: Band) -> Features:
    """Each has a value for each cell and shape, or can be broadcast to that."""
    (a, b), (i, j) = SHAPES.T, (places[:, None] for places in band.cells())
    first_i, first_j = np.maximum(i - a, 0), np.maximum(j - b, 0)
    yield "one to one", 1.0 * (a + b == 2)
    yield "extra sentences", a + b - 2.0
    lengths = (
        source.lengths[i] - source.lengths[first_i],
        target.lengths[j] - target.lengths[first_j],
    )
    yield "misfit", misfit(*lengths)
    yield "paragraphs end", source.breaks[i] * target.breaks[j]
    ours, theirs = np.cumsum(source.breaks), np.cumsum(target.breaks)
    yield "across paragraphs", ours[i - 1] - ours[first_i] + theirs[j - 1] - theirs[first_j]


def of_untranslated(side: Profile) -> Features:
    yield "untranslated", np.ones(len(side))


def lattice(source: Profile, target: Profile, band: Band, weights: Weights) -> Lattice:
    groups = weighted(of_groups(source, target, band), weights, (band.size, len(SHAPES)))
    ours, theirs = (weighted(of_untranslated(s), weights, (len(s),)) for s in (source, target))
    return Lattice(band, groups, (ours, theirs), weights["opening"])


def weighted(features: Features, weights: Weights, shape: tuple[int, ...]) -> Floats:
    total = np.zeros(shape, np.float32)
    for name, values in features:
        total += weights[name] * values
    return total
