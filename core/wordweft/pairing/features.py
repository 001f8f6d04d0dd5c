"""The scores of groups and of untranslated sentences, as weighted sums of named features."""

import json
from collections.abc import Callable, Iterator, Mapping
from functools import cache

import numpy as np

from wordweft.pairing.lattice import SHAPES, Band, Floats, Lattice
from wordweft.pairing.profile import COLON, MARKS, OPEN, Profile, misfit
from wordweft_resources import WEIGHTS

Features = Iterator[tuple[str, Floats]]
FeatureWeights = Mapping[str, float]

_JOINTS: dict[str, Callable[[Profile], Floats]] = {
    "a paragraph's end": lambda side: side.breaks,
    "a small letter": lambda side: side.lower,
    "a colon": lambda side: 1.0 * (side.endings == COLON),
    "no mark": lambda side: 1.0 * (side.endings == OPEN),
}


@cache
def shipped(kind: str) -> FeatureWeights:
    """Those that `training/train_pairing.py` fitted, "with the model" or "without the model"."""
    return dict(json.loads((WEIGHTS / "pairing.json").read_bytes())[kind])


def of_groups(source: Profile, target: Profile, band: Band) -> Features:
    """Each has a value for each cell and shape, or can be broadcast to that."""
    (a, b), (i, j) = SHAPES.T, (places[:, None] for places in band.cells())
    first_i, first_j = np.maximum(i - a, 0), np.maximum(j - b, 0)

    def held(ours: Floats, theirs: Floats) -> tuple[Floats, Floats]:
        """What each side of a group has of something that is counted from the start."""
        return ours[i] - ours[first_i], theirs[j] - theirs[first_j]

    yield "group", np.ones(1)
    yield "extra sentences", a + b - 2.0
    yield "several on both sides", np.minimum(a, b) - 1.0
    ours, theirs = held(source.lengths, target.lengths)
    yield "misfit of lengths", misfit(ours, theirs)
    yield "ratio of lengths", np.abs(np.log((ours + 10) / (theirs + 10)))
    for n, kind in enumerate(MARKS):
        ours, theirs = held(source.marks[:, n], target.marks[:, n])
        yield f"unequal {kind}", np.sqrt(np.abs(ours - theirs))
    ours, theirs = held(np.cumsum(source.wordless), np.cumsum(target.wordless))
    yield "unequal sentences with no word", np.abs(ours - theirs)
    yield "same ending", 1.0 * (source.endings[i] == target.endings[j])
    yield "both go on with a small letter", source.lower[i] * target.lower[j]
    yield "both end a paragraph", np.sqrt(source.breaks[i] * target.breaks[j])
    for name, at_points in _JOINTS.items():
        ours, theirs = np.cumsum(at_points(source)), np.cumsum(at_points(target))
        yield f"joined at {name}", ours[i - 1] - ours[first_i] + theirs[j - 1] - theirs[first_j]


def of_untranslated(side: Profile) -> Features:
    yield "untranslated", np.ones(len(side))
    yield "untranslated: length", np.log(np.diff(side.lengths) + 5) - 4
    yield "untranslated: no word", side.wordless[1:]
    yield "untranslated: no last mark", 1.0 * (side.endings[1:] == OPEN)


def lattice(source: Profile, target: Profile, band: Band, weights: FeatureWeights) -> Lattice:
    groups = weighted(of_groups(source, target, band), weights, (band.size, len(SHAPES)))
    ours, theirs = (weighted(of_untranslated(s), weights, (len(s),)) for s in (source, target))
    return Lattice(band, groups, (ours, theirs), weights["opening"])


def weighted(features: Features, weights: FeatureWeights, shape: tuple[int, ...]) -> Floats:
    total = np.zeros(shape, np.float32)
    for name, values in features:
        total += weights[name] * values
    return total
