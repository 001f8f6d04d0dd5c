"""Learning from a user's corrections, and checking on held-out pairs that it helps."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from wordweft.aligners.learned import FEWEST
from wordweft.aligners.weft.descent import descend
from wordweft.aligners.weft.features import FeatureGrid
from wordweft.aligners.weft.head import THRESHOLD, Head, probabilities
from wordweft.aligners.weft.labels import label
from wordweft.aligners.weft.memory import memorized
from wordweft.links import Alignment, Link
from wordweft.scoring.metrics import Counts, count

LinkedGrid = tuple[FeatureGrid, Alignment]

_FOLDS = 3
_RATE = 6e-3
_CELLS_A_PAIR = 3200
_FEWEST_CELLS, _MOST_CELLS = 200_000, 1_500_000


@dataclass(frozen=True, slots=True, eq=False)
class Outcome:
    head: Head | None
    """None when there are too few pairs to tell, or when held-out pairs say it is worse."""
    held_out: tuple[NDArray[np.float32], ...]
    """Each example's probabilities from a head that never saw it: the start's if `head` is None."""
    before: Counts
    """The starting head's counts on the examples."""
    after: Counts
    """The cross-validated counts, even of a rejected head; `before` with too few pairs."""


def fit(start: Head, examples: Sequence[LinkedGrid]) -> Head:
    """A new head that follows the examples and remembers only them. The run is seeded."""
    if not examples:
        return start
    # A duplicate would give its answers away through the memory.
    distinct = dict(zip(_numbers(examples), examples, strict=True)).values()
    memory, labelled = memorized([label(grid, gold) for grid, gold in distinct])
    cells = min(max(_CELLS_A_PAIR * len(labelled), _FEWEST_CELLS), _MOST_CELLS)
    network = deepcopy(start.network)
    descend(network, lambda _: labelled, cells=cells, rate=_RATE)
    return Head(network, memory)


def learn(start: Head, examples: Sequence[LinkedGrid]) -> Outcome:
    """Cross-validates, and fits on all the examples unless that says it would do harm."""
    unlearned = tuple(probabilities(start, grid) for grid, _ in examples)
    before = _counts(unlearned, examples)
    numbers = _numbers(examples)
    if len(set(numbers)) < FEWEST:
        return Outcome(None, unlearned, before, before)
    folds = [number % _FOLDS for number in numbers]
    heads = [
        fit(start, [example for example, own in zip(examples, folds, strict=True) if own != fold])
        for fold in range(_FOLDS)
    ]
    held_out = tuple(
        probabilities(heads[fold], grid) for (grid, _), fold in zip(examples, folds, strict=True)
    )
    after = _counts(held_out, examples)
    if (after.aer or 0) > (before.aer or 0):
        return Outcome(None, unlearned, before, after)
    return Outcome(fit(start, examples), held_out, before, after)


def links(cells: NDArray[np.float32]) -> set[Link]:
    return {(row, column) for row, column in np.argwhere(cells > THRESHOLD).tolist()}


def _numbers(examples: Sequence[LinkedGrid]) -> list[int]:
    """Numbers the different pairs, so that duplicates, either way round, share a number."""
    texts = [frozenset((grid.source.text, grid.target.text)) for grid, _ in examples]
    numbers = {text: number for number, text in enumerate(dict.fromkeys(texts))}
    return [numbers[text] for text in texts]


def _counts(predictions: Sequence[NDArray[np.float32]], examples: Sequence[LinkedGrid]) -> Counts:
    scored = zip(predictions, examples, strict=True)
    return sum((count(links(cells), gold) for cells, (_, gold) in scored), Counts())
