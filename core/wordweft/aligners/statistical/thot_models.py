"""The models that Thot trains."""

from collections.abc import Callable
from math import sqrt
from typing import NamedTuple

import numpy as np
from thot import alignment as thot

from wordweft.aligners.statistical.direction import (
    LEAST_PROBABILITY,
    DirectionTask,
    Fitted,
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
}


class Stage(NamedTuple):
    make: Callable[..., thot.AlignmentModel]
    """Given the model of the stage before, if there is one."""
    iterations: int


def fit(task: DirectionTask, report: Report) -> Fitted:
    schedule = stages(task.model, task.settings, len(task.sources))
    model = schedule[0].make()
    for source, target in zip(task.sources, task.targets, strict=True):
        model.add_sentence_pair(list(map(str, source)), list(map(str, target)))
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
    return [_best_sources(model, n) for n in range(len(task.sources))], _table(model)


def _best_sources(model: thot.AlignmentModel, n: int) -> list[int]:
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
