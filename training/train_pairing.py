"""Fits the weights that score groups of sentences: python training/train_pairing.py DATA_FOLDER.

It maximises the likelihood of the right pairing, as for any conditional random field. The texts
are Text+Berg's `dev` document and damaged passages of the Old Testament.
"""

import json
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import numpy as np
from scipy.optimize import minimize

from wordweft.pairing import features, matches, meaning
from wordweft.pairing.document import Document
from wordweft.pairing.lattice import SHAPES, Band, Floats, Lattice
from wordweft.pairing.survey import survey
from wordweft.progress import ignore
from wordweft_resources import WEIGHTS

sys.path.append(str(Path(__file__).parents[1] / "benchmarks"))
from pairing_cases import OLD_TESTAMENT, PairedTexts, Sides, bible, damaged, text_berg, with_cipher

LANGUAGES = "eng-tel", "tam-eng", "eng-ben", "ory-eng", "tel-tam", "ben-ory"
BIBLE_WEIGHT = 0.15
"""Damage made by a program is less like real texts than `dev` is."""
PRIOR = {"joined at a paragraph's end": -2.5, "both end a paragraph": 1.5, "opening": -3.0}
PRIOR |= {"untranslated: no word": 1.0, "unequal sentences with no word": -1.0}
"""Weights are drawn towards 0, or towards these where the texts have too few real examples."""
PULL = 1.0
SHAPE_NUMBERS = {(a, b): n for n, (a, b) in enumerate(SHAPES.tolist())}


@dataclass(frozen=True)
class PairingExample:
    band: Band
    names: list[str]
    groups: Floats
    """Cells x shapes x features."""
    untranslated: tuple[Floats, Floats]
    """Sentences x features."""
    observed: Floats
    """The sum of each feature over the right path."""
    weight: float

    def lattice(self, weights: Floats) -> Lattice:
        count = self.groups.shape[-1]
        source, target = (side @ weights[count:-1] for side in self.untranslated)
        groups = self.groups @ weights[:count].astype(np.float32)
        return Lattice(self.band, groups, (source, target), weights[-1])

    def loss(self, weights: Floats) -> tuple[float, Floats]:
        """With its gradient."""
        lattice, step = self.lattice(weights), 1e-3
        chances, total = lattice.chances()
        runs = (replace(lattice, opening=lattice.opening + step).totals()[-2] - total) / step
        alone = sum(chances.untranslated[n] @ self.untranslated[n] for n in (0, 1))
        expected = np.hstack([np.tensordot(chances.groups, self.groups), alone, runs])
        loss = float(total - self.observed @ weights)
        return self.weight * loss, self.weight * (expected - self.observed)


def example(case: PairedTexts, weight: float, use_model: bool) -> PairingExample:
    meanings = meaning.read(case.source, case.target, "cpu", ignore) if use_model else None
    found = survey(case.source, case.target, meanings, ignore)
    steps = np.array([(len(source), len(target)) for source, target in case.gold])
    path, translated = np.cumsum([(0, 0), *steps], axis=0), steps.min(axis=1) > 0
    band = Band.around(path, 3)
    named = dict(features.of_groups(*found.profiles, band))
    for affinity in found.affinities:
        named |= matches.of_groups(affinity, band, ignore)
    groups = np.stack(np.broadcast_arrays(*named.values()), axis=2, dtype=np.float32)
    sides = [dict(features.of_untranslated(side)) for side in found.profiles]
    source, target = (np.stack([*side.values()], axis=1) for side in sides)
    shapes = [SHAPE_NUMBERS[a, b] for a, b in steps[translated].tolist()]
    alone = source[path[:-1][steps[:, 1] == 0, 0]], target[path[:-1][steps[:, 0] == 0, 1]]
    runs = sum(len(set(np.cumsum(translated)[steps[:, n] == 0])) for n in (0, 1))
    right = groups[band.number(*path[1:][translated].T), shapes]
    observed = np.hstack([right.sum(axis=0), np.vstack(alone).sum(axis=0), runs])
    names = [*named, *sides[0], "opening"]
    return PairingExample(band, names, groups, (source, target), observed, weight)


def part(case: PairedTexts, groups: Sequence[Sides]) -> PairedTexts:
    """The text of these groups, without those that no path can hold."""
    sides: tuple[list[str], list[str]] = [], []
    gold: list[Sides] = []
    for source, target in groups:
        if not (source and target) or (
            (len(source), len(target)) in SHAPE_NUMBERS
            and all(side[-1] - side[0] < len(side) for side in (source, target))
        ):
            i, j = map(len, sides)
            gold.append((tuple(range(i, i + len(source))), tuple(range(j, j + len(target)))))
            sides[0].extend(case.source.sentences[n] for n in source)
            sides[1].extend(case.target.sentences[n] for n in target)
    return PairedTexts(case.name, Document(tuple(sides[0])), Document(tuple(sides[1])), gold)


def dev_parts(data: Path) -> list[PairedTexts]:
    """Most documents that people bring are shorter than `dev`."""
    dev = text_berg(data, "dev")
    size = len(dev.gold) // 3 + 1
    return [part(dev, dev.gold[start : start + size]) for start in range(0, len(dev.gold), size)]


def passages(data: Path, lengths: Sequence[int]) -> list[PairedTexts]:
    rng, cases = Random(1), list[PairedTexts]()
    for length in lengths:
        for name in LANGUAGES:
            start, n = rng.randrange(OLD_TESTAMENT - length), len(cases)
            source, target = (bible(data, code)[start : start + length] for code in name.split("-"))
            pairs, rate = list(zip(source, target, strict=True)), rng.choice((0.1, 0.25, 0.4))
            cases.append(damaged(name, pairs, n, rate, paragraphs=n % 5 < 2))
    return cases


def fit(examples: Sequence[PairingExample]) -> Floats:
    prior = np.array([PRIOR.get(name, 0) for name in examples[0].names])

    def loss(weights: Floats) -> tuple[float, Floats]:
        losses, gradients = zip(*(each.loss(weights) for each in examples), strict=True)
        away = weights - prior
        return sum(losses) + PULL * away @ away / 2, sum(gradients) + PULL * away

    return minimize(loss, prior, jac=True, method="L-BFGS-B", tol=1e-5, options={"maxcor": 50}).x


def examples(data: Path, use_model: bool) -> list[PairingExample]:
    verses = passages(data, (60, 200))
    if not use_model:
        verses += passages(data, (30, 600))[::2]
        verses = [with_cipher(case) if n % 4 == 0 else case for n, case in enumerate(verses)]
    weighted = [(case, 1.0) for case in dev_parts(data)] + [(case, BIBLE_WEIGHT) for case in verses]
    return [example(case, weight, use_model) for case, weight in weighted]


def main() -> None:
    found = {}
    for kind, use_model in ("with the model", True), ("without the model", False):
        chosen = examples(Path(sys.argv[1]), use_model)
        found[kind] = dict(zip(chosen[0].names, fit(chosen).round(2).tolist(), strict=True))
    (WEIGHTS / "pairing.json").write_text(json.dumps(found, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
