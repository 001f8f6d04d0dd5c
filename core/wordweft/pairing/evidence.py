"""The heavy part of pairing, which is done once for two texts."""

from dataclasses import dataclass, field

import numpy as np

from wordweft.encoder import models
from wordweft.errors import ModelMissingError
from wordweft.pairing import features, matches, meaning
from wordweft.pairing.document import Document
from wordweft.pairing.groups import Group
from wordweft.pairing.lattice import SHAPES, Band, Floats, Ints, Lattice
from wordweft.pairing.profile import Profile
from wordweft.progress import Report, ignore

REACH, _REACH_AT_GAPS = 4, 25
"""How many sentences the careful pairing may stray from the rough one."""
_GAP = 8
_EXTRA = SHAPES.sum(axis=1) - 2
_USUAL_EXTRA, _PRIOR_GROUPS = 0.35, 20
"""Extra sentences in a group, in the texts that the weights were fitted on; and how many groups
of a text count for as much as that."""
_WITHOUT = "so the sentences were paired by their lengths, numbers, names and words."
Cell = tuple[int, int]


@dataclass(frozen=True)
class PairingEvidence:
    """All that is needed to pair two texts again. It can be pickled, and needs no model."""

    source: Profile
    target: Profile
    band: Band
    words: Floats
    """For each cell of the band and each shape, what the words add to a group's score."""
    weights: features.FeatureWeights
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
) -> PairingEvidence:
    """Reports its `Progress`. It never downloads the model, but pairs without it."""
    from wordweft.pairing.survey import survey  # SciPy would slow the start of every command

    meanings, notes = None, []
    if use_model and source and target:
        try:
            models.checked(meaning.MODEL)  # before the seconds that torch takes to load
            meanings = meaning.read(source, target, device, report)
        except models.UnusableModelError:
            notes.append(f"LaBSE's files are damaged, {_WITHOUT}")
        except ModelMissingError:
            notes.append(f"LaBSE is not on this computer, {_WITHOUT}")
    found = survey(source, target, meanings, report)
    if meanings and not found.uses_model:
        notes.append(f"LaBSE sees no likeness between the two texts, {_WITHOUT}")
    weights = features.shipped("with the model" if found.uses_model else "without the model")
    band = _band(found.path)
    matched = (each for one in found.affinities for each in matches.of_groups(one, band, report))
    words = features.weighted(matched, weights, (band.size, len(SHAPES)))
    lattice = features.lattice(*found.profiles, band, weights)
    lattice.groups[:] += words
    habit = _habit(lattice)
    lattice.groups[:] += habit * _EXTRA
    weights = {**weights, "extra sentences": weights["extra sentences"] + habit}
    return PairingEvidence(
        *found.profiles, band, words, weights, tuple(lattice.pairing()), tuple(notes)
    )


def _habit(lattice: Lattice) -> float:
    """The log of how much more often than usual this translator joins or splits sentences."""
    counts = lattice.chances()[0].groups.sum(axis=0, dtype=float)
    rate = (counts @ _EXTRA + _USUAL_EXTRA * _PRIOR_GROUPS) / (counts.sum() + _PRIOR_GROUPS)
    return float(np.log(rate / _USUAL_EXTRA))


def _band(path: Ints) -> Band:
    """It is wider near a long untranslated passage, whose ends the rough pairing may misplace."""
    narrow, wide = Band.around(path, REACH), Band.around(path, _REACH_AT_GAPS)
    in_gap = (path[_GAP:] == path[:-_GAP]).any(axis=1)
    gaps = np.bincount(path[:-_GAP][in_gap, 0], minlength=len(narrow.low))
    near = np.convolve(gaps, np.ones(2 * _REACH_AT_GAPS + 1))[_REACH_AT_GAPS:-_REACH_AT_GAPS] > 0
    low, high = np.where(near, wide.low, narrow.low), np.where(near, wide.high, narrow.high)
    return Band(np.minimum.accumulate(low[::-1])[::-1], np.maximum.accumulate(high))
