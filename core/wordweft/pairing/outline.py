"""A first, rough pairing, which shows where the careful one must look.

It searches a wide band with cheap scores, so that it can step over a missing chapter. The band
grows only if the path comes near its edge.
"""

import numpy as np

from wordweft.pairing.lattice import NEVER, Band, Floats, Ints
from wordweft.pairing.profile import Profile, misfit
from wordweft.progress import Progress, Report

SentenceVectors = tuple[Floats, Floats]

_SHAPES = (1, 1), (1, 2), (2, 1), (1, 3), (3, 1)
_SHAPE_SCORES = 0.2, -1.8, -1.8, -3.3, -3.3
_MISFIT, _OPENING, _UNTRANSLATED = -2.5, -5.0, -0.4
_MOST_ALIKE, _LENIENCY = 7, 0.7
"""The most that a group can gain by its vectors, and what each gains in a second try."""
_FIRST_REACH, _EDGE = 100, 15
_MOST_CELLS = 300_000_000
"""At a byte each."""
_STEP, _DOWN, _ALONG, _STAY_DOWN, _STAY_ALONG = 7, 5, 6, 8, 16
"""A cell's byte: the last step, which is a shape or a run, and whether each run started earlier."""


def outline(
    source: Profile,
    target: Profile,
    vectors: SentenceVectors,
    report: Report,
    guide: Ints | None = None,
) -> tuple[Ints, float]:
    """The cells of the best path, and its score. The search starts around the path `guide`.

    The product of two sentences' `vectors` says by how many standard deviations they are more
    alike than unrelated ones.
    """
    path, score = _best_path(source, target, vectors, report, guide)
    if 2 * len(_paired(path)) < min(len(source), len(target)):  # the evidence may only be weak
        path, _ = _best_path(source, target, vectors, report, guide, _LENIENCY)
    paired = _paired(path)
    parts = []
    for first, last in zip([0, *(paired + 1)], [*paired, len(path) - 1], strict=True):
        parts.append(path[first : last + 1])
        if last - first > _EDGE and (path[last] - path[first]).min() > _EDGE / 2:
            # What both sides leave out may be a free translation. The careful pairing will tell.
            (top, left), (bottom, right) = path[first], path[last]
            sides = source.part(top, bottom), target.part(left, right)
            own = vectors[0][top:bottom], vectors[1][left:right]
            parts[-1] = path[first] + _best_path(*sides, own, report, None, _LENIENCY)[0]
    return np.concatenate(parts), score


def _paired(path: Ints) -> Ints:
    return np.flatnonzero(np.diff(path, axis=0).min(axis=1) > 0)


def _best_path(
    source: Profile,
    target: Profile,
    vectors: SentenceVectors,
    report: Report,
    guide: Ints | None,
    leniency: float = 0,
) -> tuple[Ints, float]:
    if guide is None:
        rows = np.arange(len(source) + 1)
        guide = np.stack([rows, rows * len(target) // len(source)], axis=1)
    band = Band.around(guide, reach := _FIRST_REACH)
    while True:
        choices, score = _best_steps(source, target, vectors, band, leniency, report)
        path = _trace(choices, band)
        i, j = path.T
        room = np.minimum(
            np.where(band.low[i] > 0, j - band.low[i], _EDGE),
            np.where(band.high[i] <= len(target), band.high[i] - j, _EDGE),
        )
        band = Band.around(guide, reach := 3 * reach)
        if room.min() >= _EDGE or band.size > _MOST_CELLS:
            return path, score


def _best_steps(
    source: Profile,
    target: Profile,
    vectors: SentenceVectors,
    band: Band,
    leniency: float,
    report: Report,
) -> tuple[Ints, float]:
    """Viterbi's algorithm, keeping the scores of the last rows alone."""
    pad, width = 3, len(target) + 1
    choices = np.zeros(band.size, np.uint8)
    totals = np.full((pad + 1, pad + width), NEVER)
    alike = np.zeros((pad, pad + width))
    down = np.full(width, NEVER)
    ends = np.concatenate([np.zeros(pad), target.lengths])
    lengths = {b: ends[pad:] - ends[pad - b : -b] for b in (1, 2, 3)}
    along = _UNTRANSLATED * np.arange(width)
    for i, (low, high) in enumerate(zip(band.low.tolist(), band.high.tolist(), strict=True)):
        if i % 500 == 0:
            report(Progress(i, len(source), "Pairing"))
        back = [slice(pad + low - b, pad + high - b) for b in range(pad + 1)]
        steps = np.full((_ALONG + 1, high - low), NEVER)
        if i:
            first = max(low, 1)
            found = vectors[1][first - 1 : high - 1] @ vectors[0][i - 1]
            alike[i % pad, pad + first : pad + high] = found
        for step, (a, b) in enumerate(_SHAPES):
            if a <= i:
                length = source.lengths[i] - source.lengths[i - a]
                steps[step] = totals[(i - a) % len(totals), back[b]] + _SHAPE_SCORES[step]
                steps[step] += _MISFIT * misfit(length, lengths[b][low:high])
                both = sum(alike[(i - x) % pad, back[y]] for x in range(a) for y in range(b))
                steps[step] += np.clip(both / (a * b) ** 0.5, 0, _MOST_ALIKE) + leniency
        if i == 0:
            steps[0, 0] = 0
        opened = totals[(i - 1) % len(totals), back[0]] + _OPENING
        stay_down = down[low:high] > opened
        steps[_DOWN] = down[low:high] = np.maximum(down[low:high], opened) + _UNTRANSLATED
        starts = steps.max(axis=0) - along[low:high]
        best_start = np.maximum.accumulate(starts)
        steps[_ALONG, 1:] = best_start[:-1] + along[low + 1 : high] + _OPENING
        stay_along = np.concatenate([[False], (best_start > starts)[:-1]])
        row = steps.argmax(axis=0) + _STAY_DOWN * stay_down + _STAY_ALONG * stay_along
        choices[band.starts[i] : band.starts[i + 1]] = row
        oldest = band.low[max(i - len(totals), 0)]
        totals[i % len(totals), pad + oldest : pad + low] = NEVER
        totals[i % len(totals), back[0]] = steps.max(axis=0)
    return choices, float(totals[len(source) % len(totals), -1])


def _trace(choices: Ints, band: Band) -> Ints:
    i, j = len(band.low) - 1, int(band.high[-1]) - 1
    path, run = [(i, j)], None
    while i or j:
        choice = int(choices[band.starts[i] + j - band.low[i]])
        step: int = choice & _STEP if run is None else run
        a, b = (*_SHAPES, (1, 0), (0, 1))[step]
        stays = {_DOWN: _STAY_DOWN, _ALONG: _STAY_ALONG}.get(step, 0)
        run = step if choice & stays else None
        path.append((i := i - a, j := j - b))
    return np.array(path[::-1])
