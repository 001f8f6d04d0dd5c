"""Training one direction with Thot, which holds the GIL: for a child process only."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

import numpy as np
from thot.alignment import AlignmentModel, EflomalAlignmentModel

from wordweft.aligners.statistical import schedules
from wordweft.aligners.statistical.direction import (
    LEAST_PROBABILITY,
    Direction,
    DirectionTask,
    TranslationTable,
)
from wordweft.progress import Progress, Report

_RESERVED_WORDS = 3  # each of Thot's vocabularies starts with its null, unknown and unused words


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
    longest = schedules.longest_side(task.model)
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


def _trained(task: DirectionTask, parts: Sequence[_PairPart], report: Report) -> AlignmentModel:
    stages = schedules.stages(task.model, task.settings, len(parts))
    model = stages[0].make()
    for part in parts:
        source, target = task.sources[part.pair], task.targets[part.pair]
        model.add_sentence_pair(
            [str(source[i]) for i in part.source], [str(target[j]) for j in part.target]
        )
    done, steps = 0, sum(stage.iterations for stage in stages) + 1  # the last step is to align
    for n, stage in enumerate(stages):
        if n:
            model = stage.make(model)
        model.start_training()
        for _ in range(stage.iterations):
            model.train()
            done += 1
            report(Progress(done, steps))
        model.end_training()
    return model


def _best_sources(model: AlignmentModel, n: int) -> list[int]:
    """For each target token of the nth pair, its source token counted from 1, or 0 for none."""
    # Eflomal would sample a new pair from scratch. Asked for a training pair, IBM 2 can crash.
    if isinstance(model, EflomalAlignmentModel):
        return model.get_training_alignment(n)[1].to_list()
    source, target, _ = model.get_sentence_pair(n)
    return model.get_best_alignment(source, target)[1].to_list()


def _table(model: AlignmentModel) -> TranslationTable:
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
