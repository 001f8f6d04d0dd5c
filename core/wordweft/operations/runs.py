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

from wordweft.aligners import catalogue
from wordweft.aligners.catalogue import Aligner
from wordweft.aligners.settings import CombinedSettings, ImportedSettings
from wordweft.encoder import models
from wordweft.errors import WordweftError
from wordweft.operations import derived_runs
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


def add_run(project: Project, aligner: Aligner, name: str = "") -> int:
    name = name or aligner.run_name + ", reused head" * bool(aligner.head)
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
            _fill(project, neural, project.pairs.with_id, stream, report, focus, time.monotonic())
        failures = []
        for run in (run for run in runs if run not in neural):
            try:
                _fill_alone(project, run, report, focus)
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


def _lone_aligner(
    project: Project, run: Run, entries: Sequence[Entry], report: Report
) -> Callable[[Entry], Prediction]:
    aligner = aligner_of(project, run)
    match aligner.settings:
        case CombinedSettings() as combined:
            return derived_runs.combining(project, combined)
        case ImportedSettings() as imported:
            return derived_runs.importing(project, imported)
    from wordweft.operations.fits import fitted

    report(Batch(stage := f"Training {run.name}", 0, 0))
    pairs = (entry.pair for entry in entries)
    align = fitted(aligner, pairs, lambda done, total: report(Batch(stage, done, total)))
    return lambda entry: align(entry.pair)


def _fill_alone(project: Project, run: Run, report: Report, focus: Callable[[], int]) -> None:
    """Works on the pairs as they are now, since the user may mend some while it trains."""
    start, entries = time.monotonic(), {entry.id: entry for entry in project.pairs}
    predict = _lone_aligner(project, run, list(entries.values()), report)
    _fill(
        project, [run], entries.get, lambda each: ([predict(e)] for e in each), report, focus, start
    )


def _fill(
    project: Project,
    runs: Sequence[Run],
    read: Callable[[int], Entry | None],
    stream: Stream,
    report: Report,
    focus: Callable[[], int],
    since: float,
) -> None:
    """Pairs are read by id, as their positions change when the user splits or joins some."""
    stage = runs[0].name if len(runs) == 1 else f"{len(runs)} aligners"
    lacking = {run.id: project.results.pending(run) for run in runs}
    ids = {position: pair for pending in lacking.values() for position, pair in pending.items()}
    waiting, reading = sorted(ids), deque[tuple[int, Entry]]()

    def entries() -> Iterator[Entry]:
        while waiting:
            position = waiting.pop(bisect_left(waiting, focus()) % len(waiting))
            if entry := read(ids[position]):
                reading.append((position, entry))
                yield entry

    results: list[Result] = []
    for done, predictions in enumerate(stream(entries()), 1):
        position, entry = reading.popleft()
        results += [
            Result(run.id, entry.id, entry.revision, prediction)
            for run, prediction in zip(runs, predictions, strict=True)
            if position in lacking[run.id]
        ]
        seconds = time.monotonic() - since
        if position == focus() or seconds > _REPORT_SECONDS or len(results) >= _REPORT_RESULTS:
            report(Batch(stage, done, len(ids), results, seconds))
            results, since = [], since + seconds
    if results:
        report(Batch(stage, len(ids), len(ids), results, time.monotonic() - since))
