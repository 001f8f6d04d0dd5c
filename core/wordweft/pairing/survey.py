"""Getting to know two texts: roughly how they pair, how their lengths compare, and their words."""

from dataclasses import dataclass

import numpy as np

from wordweft.pairing import meaning, words
from wordweft.pairing.document import Document
from wordweft.pairing.lattice import Ints
from wordweft.pairing.matches import Affinity
from wordweft.pairing.outline import SentenceVectors, outline
from wordweft.pairing.profile import Profile
from wordweft.progress import Report

Profiles = tuple[Profile, Profile]
_ROUNDS, _SETTLED = 4, 0.05
"""The rough pairing is done again until less than this share of it changes."""
_SAME_RATIO = 0.1
"""Ratios of lengths that differ by less than this share give the same rough pairing."""


@dataclass(frozen=True)
class Survey:
    profiles: Profiles
    """With their lengths on one scale."""
    path: Ints
    affinities: tuple[Affinity, ...] = ()
    uses_model: bool = False


def survey(
    source: Document, target: Document, meanings: meaning.Meanings | None, report: Report
) -> Survey:
    """Pairs roughly, learns from the result, and pairs roughly again until that settles."""
    profiles = Profile.of(source), Profile.of(target)
    if not (source and target):
        return Survey(profiles, np.array([(0, 0), (len(source), len(target))]))
    both = words.Words.of(source), words.Words.of(target)
    pooled = [(meanings[0].pooled(), meanings[1].pooled())] if meanings else []
    vectors = _standardized(words.vectors(both), *pooled)
    tries = (outline(*_scaled(profiles, ratio), vectors, report) for ratio in _ratios(profiles))
    path, _ = max(tries, key=lambda found: found[1])
    firsts, ends = _groups(path)
    if meanings and not meaning.are_known(meanings, firsts[(ends - firsts).sum(axis=1) == 2]):
        meanings, pooled = None, []
    partners = words.learn(both, firsts, ends)
    for _ in range(_ROUNDS):
        vectors, before = _standardized(words.vectors(both, partners), *pooled), path
        path, _ = outline(*_scaled(profiles, _ratio(profiles, path)), vectors, report, before)
        partners = words.learn(both, *_groups(path))
        new = set(map(tuple, path.tolist())) - set(map(tuple, before.tolist()))
        if len(new) <= _SETTLED * len(path):
            break
    affinities = [words.by_spelling(both), words.by_company(both, partners)]
    affinities += [meaning.affinity(meanings)] if meanings else []
    return Survey(_scaled(profiles, _ratio(profiles, path)), path, (*affinities,), bool(meanings))


def _groups(path: Ints) -> tuple[Ints, Ints]:
    """The first and the last cell of each group that has both sides."""
    translated = np.diff(path, axis=0).min(axis=1) > 0
    return path[:-1][translated], path[1:][translated]


def _ratios(profiles: Profiles) -> list[float]:
    """The whole texts' ratio is wrong if a part is missing, and the mean sentences' if one side
    has shorter sentences. So both are tried."""
    source, target = profiles
    whole = (source.lengths[-1] + 1) / (target.lengths[-1] + 1)
    counts = len(target) / len(source)
    return [whole] if abs(np.log(counts)) < _SAME_RATIO else [whole, whole * counts]


def _ratio(profiles: Profiles, path: Ints) -> float:
    firsts, ends = _groups(path)
    source, target = (
        (side.lengths[ends[:, n]] - side.lengths[firsts[:, n]]).sum() + 1
        for n, side in enumerate(profiles)
    )
    return float(source / target)


def _scaled(profiles: Profiles, ratio: float) -> Profiles:
    return profiles[0].scaled(ratio**-0.5), profiles[1].scaled(ratio**0.5)


def _standardized(*kinds: SentenceVectors) -> SentenceVectors:
    """Vectors of several kinds as one, whose products have a standard deviation of about 1."""
    sources, targets = [], []
    for source, target in kinds:
        products = source[:: len(source) // 300 + 1] @ target[:: len(target) // 300 + 1].T
        spread = max(float(products.std()), source.shape[1] ** -0.5)
        sources.append(source / (spread * len(kinds) ** 0.5))
        targets.append(target)
    return np.hstack(sources), np.hstack(targets)
