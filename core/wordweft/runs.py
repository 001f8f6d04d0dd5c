"""Filling a project's runs.

`fill` only reads the project. It reports what it finds to the caller, who stores it, so it can run
in another process and be ended at any moment.
"""

import time
from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from wordweft import deriving
from wordweft.aligners import catalogue
from wordweft.aligners.catalogue import Aligner
from wordweft.aligners.settings import CombinedSettings, ImportedSettings
from wordweft.encoder import models
from wordweft.errors import WordweftError
from wordweft.predictions import Prediction
from wordweft.project.layers import Run
from wordweft.project.pairs import Entry
from wordweft.project.project import Project
from wordweft.project.results import Result

if TYPE_CHECKING:
    from wordweft.aligners.engine import Engine

_REPORT_SECONDS = 0.2
_REPORT_RESULTS = 48  # few enough to store within a frame

Stream = Callable[[Iterator[Entry]], Iterator[list[Prediction]]]
"""Gives each pair's predictions in order, one for each run."""


@dataclass(frozen=True, slots=True)
class Batch:
    stage: str
    """What `done` and `total` count."""
    done: int
    total: int
    results: list[Result] = field(default_factory=list)
    seconds: float = 0
    """What the results took."""


Report = Callable[[Batch], None]


def add_run(project: Project, aligner: Aligner) -> int:
    name = aligner.run_name + ", reused head" * bool(aligner.head)
    settings = asdict(aligner.settings)
    return project.results.add_run(name, aligner.id, settings, _revision(aligner), aligner.head)


def aligner_of(project: Project, run: Run) -> Aligner:
    aligner = catalogue.stored(run.aligner, {**run.settings, "threshold": run.threshold})
    if aligner.id not in catalogue.ALIGNERS:
        return replace(aligner, title=run.name)
    return aligner.with_head(head) if (head := project.results.head(run.id)) else aligner


def fill(
    path: Path, run_ids: Sequence[int], report: Report, focus: Callable[[], int] = lambda: 0
) -> None:
    """Aligns what the runs still lack, onwards from the position that `focus` gives.

    The neural runs go first and together, and then the others one by one.
    """
    with Project.open(path) as project:
        runs = [run for run in project.layers.runs if run.id in run_ids]
        if neural := [run for run in runs if aligner_of(project, run).model]:
            stream = _neural_stream(project, neural)
            _fill(project, neural, stream, report, focus, time.monotonic())
        failures = []
        for run in (run for run in runs if run not in neural):
            start = time.monotonic()
            try:
                _fill(project, [run], _lone_stream(project, run, report), report, focus, start)
            except WordweftError as error:  # one missing file must not hold up the other runs
                error.args = (f"{run.name}: {error}",)
                failures.append(error)
        if failures:
            raise failures[0]


def load(project: Project, runs: Sequence[Run]) -> "Engine":
    from wordweft.aligners.engine import Engine

    aligners = [aligner_of(project, run) for run in runs]
    for run, aligner in zip(runs, aligners, strict=True):
        if _revision(aligner) != run.model_revision:
            raise WordweftError(
                f"“{run.name}” was made with another version of its model; start a new run."
            )
    return Engine(aligners)


def _revision(aligner: Aligner) -> str:
    return models.revision(models.find(aligner.model)) if aligner.model else ""


def _neural_stream(project: Project, runs: Sequence[Run]) -> Stream:
    from wordweft.encoder.coverage import sample_positions

    engine = load(project, runs)
    engine.check_scripts([project.pairs[n].pair for n in sample_positions(len(project.pairs))])
    return lambda entries: engine.stream(entry.pair for entry in entries)


def _lone_stream(project: Project, run: Run, report: Report) -> Stream:
    aligner = aligner_of(project, run)
    match aligner.settings:
        case CombinedSettings() as combined:
            predict = deriving.combining(project, combined)
        case ImportedSettings() as imported:
            predict = deriving.importing(project, imported)
        case _:
            from wordweft.fitting import fitted

            report(Batch(stage := f"Training {run.name}", 0, 0))
            pairs = (entry.pair for entry in project.pairs)
            align = fitted(aligner, pairs, lambda done, total: report(Batch(stage, done, total)))
            return lambda entries: ([align(entry.pair)] for entry in entries)
    return lambda entries: ([predict(entry)] for entry in entries)


def _fill(
    project: Project,
    runs: Sequence[Run],
    stream: Stream,
    report: Report,
    focus: Callable[[], int],
    since: float,
) -> None:
    stage = runs[0].name if len(runs) == 1 else f"{len(runs)} aligners"
    lacking = {run.id: set(project.results.pending(run)) for run in runs}
    waiting = sorted(set[int]().union(*lacking.values()))
    total, reading = len(waiting), deque[Entry]()

    def entries() -> Iterator[Entry]:
        while waiting:
            reading.append(project.pairs[waiting.pop(bisect_left(waiting, focus()) % len(waiting))])
            yield reading[-1]

    results: list[Result] = []
    for done, predictions in enumerate(stream(entries()), 1):
        entry = reading.popleft()
        results += [
            Result(run.id, entry.id, entry.revision, prediction)
            for run, prediction in zip(runs, predictions, strict=True)
            if entry.position in lacking[run.id]
        ]
        seconds = time.monotonic() - since
        awaited = entry.position == focus() or done == total
        if awaited or seconds > _REPORT_SECONDS or len(results) >= _REPORT_RESULTS:
            report(Batch(stage, done, total, results, seconds))
            results, since = [], since + seconds
