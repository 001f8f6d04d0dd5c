"""Training one direction with Thot, which holds the GIL and so runs in a child process.

The child reads a task from stdin, and writes its progress, then its result, to stdout.
"""

import ctypes
import gc
import os
import pickle
import signal
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np
from thot import alignment as thot

from wordweft.aligners.statistical.direction import (
    LEAST_PROBABILITY,
    Direction,
    DirectionTask,
    TranslationTable,
)
from wordweft.aligners.statistical.settings import EflomalSettings, StatisticalSettings
from wordweft.progress import Progress, Report

_RESERVED_WORDS = 3  # each of Thot's vocabularies starts with its null, unknown and unused words
_LEXICAL_PRIOR = 0.003  # three times Eflomal's own, so that the samplers settle in fewer passes
_CHAINS: dict[str, tuple[Callable[..., thot.AlignmentModel], ...]] = {
    "ibm1": (thot.Ibm1AlignmentModel,),
    "ibm2": (thot.Ibm1AlignmentModel, thot.Ibm2AlignmentModel),
    "hmm": (thot.Ibm1AlignmentModel, thot.HmmAlignmentModel),
    "ibm4": (
        thot.Ibm1AlignmentModel,
        thot.HmmAlignmentModel,
        thot.Ibm3AlignmentModel,
        thot.Ibm4AlignmentModel,
    ),
    "fast-align": (thot.FastAlignModel,),
}

_PR_SET_PDEATHSIG = 1


class Stage(NamedTuple):
    make: Callable[..., thot.AlignmentModel]
    """Given the model of the stage before, if there is one."""
    iterations: int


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
    model = _trained(task, parts, report)
    for n, part in enumerate(parts):
        chosen = zip(part.target, _best_sources(model, n), strict=True)
        links[part.pair] |= {j: part.source[i - 1] for j, i in chosen if i}
    counts = Counter(part.pair for part in parts)
    return Direction(links, _table(model), {pair: n for pair, n in counts.items() if n > 1})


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


def _trained(
    task: DirectionTask, parts: Sequence[_PairPart], report: Report
) -> thot.AlignmentModel:
    schedule = stages(task.model, task.settings, len(parts))
    model = schedule[0].make()
    for part in parts:
        source, target = task.sources[part.pair], task.targets[part.pair]
        model.add_sentence_pair(
            [str(source[i]) for i in part.source], [str(target[j]) for j in part.target]
        )
    done, steps = 0, sum(stage.iterations for stage in schedule) + 1  # the last step is to align
    for n, stage in enumerate(schedule):
        if n:
            model = stage.make(model)
        model.start_training()
        for _ in range(stage.iterations):
            model.train()
            done += 1
            report(Progress(done, steps))
        model.end_training()
    return model


def _best_sources(model: thot.AlignmentModel, n: int) -> list[int]:
    """For each target token of the nth pair, its source token counted from 1, or 0 for none."""
    # Eflomal would sample a new pair from scratch. Asked for a training pair, IBM 2 can crash.
    if isinstance(model, thot.EflomalAlignmentModel):
        return model.get_training_alignment(n)[1].to_list()
    source, target, _ = model.get_sentence_pair(n)
    return model.get_best_alignment(source, target)[1].to_list()


def _table(model: thot.AlignmentModel) -> TranslationTable:
    sources = range(_RESERVED_WORDS, model.src_vocab_size)
    rows = [model.get_translations(source, LEAST_PROBABILITY) for source in sources]
    cells = np.array([cell for row in rows for cell in row], [("word", "i8"), ("value", "f4")])
    source_words = np.array([int(model.get_src_word(source)) for source in sources])
    target_words = np.array(
        [int(model.get_trg_word(n)) for n in range(_RESERVED_WORDS, model.trg_vocab_size)]
    )
    return TranslationTable.of(
        source_words.repeat([len(row) for row in rows]),
        target_words[cells["word"] - _RESERVED_WORDS],
        cells["value"],
    )


def stages(model: str, settings: StatisticalSettings, pairs: int) -> list[Stage]:
    """Which of Thot's models an aligner trains, in what order and for how long."""
    if isinstance(settings, EflomalSettings):
        return [_eflomal(settings, pairs)]
    return [Stage(make, settings.iterations) for make in _CHAINS[model]]


def longest_side(model: str) -> int:
    """Thot passes over a longer pair without a word."""
    return 200 if model in ("hmm", "ibm4") else 1024


def _eflomal(settings: EflomalSettings, pairs: int) -> Stage:
    """Eflomal's own three stages are one model to Thot. A larger corpus needs fewer passes."""
    passes = settings.iterations or min(max(round(1200 / sqrt(pairs)), 4), 60)

    def make() -> thot.AlignmentModel:
        model = thot.EflomalAlignmentModel()
        model.emit_training_alignments = True
        model.seed = settings.seed
        model.num_samplers = settings.samplers
        model.alpha_lex = _LEXICAL_PRIOR
        model.set_iterations(passes, passes, passes)
        return model

    return Stage(make, 3 * passes)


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
