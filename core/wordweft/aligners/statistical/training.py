"""Training one direction, in a child process because Thot holds the GIL.

The child reads a task from stdin, and writes its progress, then its result, to stdout.
"""

import ctypes
import gc
import os
import pickle
import signal
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from math import ceil
from typing import NamedTuple

import numpy as np

from wordweft.aligners.statistical.direction import Direction, DirectionTask, TranslationTable
from wordweft.progress import Report

_PR_SET_PDEATHSIG = 1


class _PairPart(NamedTuple):
    """The places of the tokens that the model reads as one pair."""

    pair: int
    source: list[int]
    target: list[int]


def train(task: DirectionTask, report: Report) -> Direction:
    parts = list(_parts(task))
    links: list[dict[int, int]] = [{} for _ in task.sources]
    if not parts:
        nothing = np.empty(0, np.int64)
        return Direction(links, TranslationTable.of(nothing, nothing, np.empty(0, np.float32)), {})
    if task.model == "fast-align":
        from wordweft.aligners.statistical.diagonal import fit
    else:
        from wordweft.aligners.statistical.thot_models import fit
    sources = [[task.sources[part.pair][i] for i in part.source] for part in parts]
    targets = [[task.targets[part.pair][j] for j in part.target] for part in parts]
    best, table = fit(replace(task, sources=sources, targets=targets), report)
    for part, own in zip(parts, best, strict=True):
        chosen = zip(part.target, own, strict=True)
        links[part.pair] |= {j: part.source[i - 1] for j, i in chosen if i}
    counts = Counter(part.pair for part in parts)
    return Direction(links, table, {pair: n for pair, n in counts.items() if n > 1})


def longest_side(model: str) -> int:
    """Thot passes over a longer pair without a word."""
    return 200 if model in ("hmm", "ibm4") else 1024


def _parts(task: DirectionTask) -> Iterator[_PairPart]:
    """Each pair's visible tokens, cut along the diagonal if they are too many for the model."""
    longest = longest_side(task.model)
    for pair, sides in enumerate(zip(task.sources, task.targets, strict=True)):
        source, target = ([place for place, word in enumerate(side) if word] for side in sides)
        if source and target:
            count = ceil(max(len(source), len(target)) / longest)
            for n in range(count):
                yield _PairPart(pair, _share(source, n, count), _share(target, n, count))


def _share(places: list[int], n: int, count: int) -> list[int]:
    """The nth of `count` equal shares. If there are too few places to go round, they recur."""
    start, end = len(places) * n // count, len(places) * (n + 1) // count
    return places[start : max(end, start + 1)]


def main() -> None:
    # Elsewhere, an orphan ends when it next reports to its closed pipe.
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    gc.disable()  # there are many small lists and no cycles
    parent = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever Thot prints stays out of the messages

    def send(message: object) -> None:
        pickle.dump(message, parent)
        parent.flush()

    send(train(pickle.load(sys.stdin.buffer), send))


if __name__ == "__main__":
    main()
