"""Learning from a user's corrections, and checking on held-out pairs that it helps."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor

from wordweft.aligners.learned import FEWEST
from wordweft.aligners.weft.calibration import Calibration
from wordweft.aligners.weft.descent import descend
from wordweft.aligners.weft.features import FeatureGrid
from wordweft.aligners.weft.head import THRESHOLD, Head, of_batch
from wordweft.aligners.weft.labels import label
from wordweft.aligners.weft.memory import memorized
from wordweft.links import Alignment, Link
from wordweft.predictions import Matrix
from wordweft.scoring.metrics import Counts, count

LinkedGrid = tuple[FeatureGrid, Alignment]
LearningMethod = Callable[[list[int], list[int]], tuple[Head, list[Matrix]]]
"""Learns from the examples at the first places, and predicts those at the second."""

FOLDS = 3
_RATE = 6e-3
_LEANING = 0.2
_NOISE = 0.002
_CELLS_A_PAIR = 3200
_FEWEST_CELLS, _MOST_CELLS = 130_000, 1_500_000


@dataclass(frozen=True, slots=True, eq=False)
class Outcome:
    head: Head | None
    """None when there are too few pairs to tell, or when held-out pairs say it is worse."""
    held_out: Sequence[Matrix]
    """Each example's probabilities from a head that never saw it."""


def fit(start: Head, examples: Sequence[LinkedGrid]) -> Head:
    """A new head that follows the examples and remembers only them. The run is seeded."""
    if not examples:
        return start
    memory, labelled = memorized([label(grid, gold) for grid, gold in examples])
    unlearned = of_batch(start, [grid for grid, _ in examples])
    labelled = [
        replace(item, targets=tempered(item.targets, cells))
        for item, cells in zip(labelled, unlearned, strict=True)
    ]
    cells = min(max(_CELLS_A_PAIR * len(labelled), _FEWEST_CELLS), _MOST_CELLS)
    network = deepcopy(start.network)
    descend(network, lambda _: labelled, cells=cells, rate=_RATE)
    return replace(start, network=network, memory=memory)


def tempered(targets: Tensor, unlearned: Matrix) -> Tensor:
    """Answers that lean a little to what the shipped head says, so that its doubts live on."""
    return targets.where(targets < 0, targets.lerp(torch.from_numpy(unlearned), _LEANING))


def of_network(start: Head, examples: Sequence[LinkedGrid]) -> LearningMethod:
    """The quick way to learn, which leaves the encoder as it is."""

    def method(taught: list[int], asked: list[int]) -> tuple[Head, list[Matrix]]:
        head = fit(start, [examples[n] for n in taught])
        return head, of_batch(head, [examples[n][0] for n in asked])

    return method


def learn(
    method: LearningMethod,
    examples: Sequence[LinkedGrid],
    rival: Sequence[Matrix],
    *,
    patient: bool = True,
) -> Outcome:
    """Cross-validates, and learns from all the examples unless the rival's predictions are better.

    Unless `patient`, it gives up as soon as the folds so far are plainly worse.
    """
    numbers = _numbers(examples)
    if (different := len(set(numbers))) < FEWEST:
        return Outcome(None, rival)
    # A duplicate would give its answers away through the memory.
    distinct = list({number: n for n, number in enumerate(numbers)}.values())
    # Neighbours share their words, so each fold is one stretch of the text.
    folds = [number * FOLDS // different for number in numbers]
    held_out = list(rival)
    for fold in range(FOLDS):
        asked = [n for n, own in enumerate(folds) if own == fold]
        _, predictions = method([n for n in distinct if folds[n] != fold], asked)
        for n, cells in zip(asked, predictions, strict=True):
            held_out[n] = cells
        if not patient and _aer(held_out, examples) > _aer(rival, examples) + _NOISE:
            return Outcome(None, rival)
    calibration = Calibration.fitted(held_out, [label(*example).targets for example in examples])
    held_out = list(map(calibration.of_cells, held_out))
    if _aer(held_out, examples) > _aer(rival, examples):
        return Outcome(None, held_out)
    return Outcome(calibration.of_head(method(distinct, [])[0]), held_out)


def links(cells: Matrix) -> set[Link]:
    return {(row, column) for row, column in np.argwhere(cells > THRESHOLD).tolist()}


def counts(predictions: Sequence[Matrix], examples: Sequence[LinkedGrid]) -> list[Counts]:
    scored = zip(predictions, examples, strict=True)
    return [count(links(cells), gold) for cells, (_, gold) in scored]


def _aer(predictions: Sequence[Matrix], examples: Sequence[LinkedGrid]) -> float:
    return sum(counts(predictions, examples), Counts()).aer or 0


def _numbers(examples: Sequence[LinkedGrid]) -> list[int]:
    """Numbers the different pairs, so that duplicates, either way round, share a number."""
    texts = [frozenset((grid.source.text, grid.target.text)) for grid, _ in examples]
    numbers = {text: number for number, text in enumerate(dict.fromkeys(texts))}
    return [numbers[text] for text in texts]
