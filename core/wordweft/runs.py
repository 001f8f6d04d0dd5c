"""Filling a project's runs.

`fill` only reads the project. It reports what it finds to the caller, who stores it, so it can run
in another process and be ended at any moment.
"""

import time
from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from wordweft.aligners import catalogue
from wordweft.aligners.catalogue import Aligner
from wordweft.corpus import Pair
from wordweft.encoder import models
from wordweft.errors import WordweftError
from wordweft.project.layers import Run
from wordweft.project.pairs import Entry
from wordweft.project.project import Project
from wordweft.project.results import Result

if TYPE_CHECKING:
    from wordweft.aligners.engine import Engine

_REPORT_SECONDS = 0.2
_REPORT_RESULTS = 48  # few enough to store within a frame


@dataclass(frozen=True, slots=True)
class Batch:
    results: list[Result]
    done: int
    total: int
    seconds: float
    """Since the batch before."""


def add_run(project: Project, aligner: Aligner) -> int:
    revision = models.revision(models.find(aligner.model))
    name = aligner.run_name + ", reused head" * bool(aligner.head)
    return project.results.add_run(
        name, aligner.id, asdict(aligner.settings), revision, aligner.head
    )


def aligner_of(project: Project, run: Run) -> Aligner:
    aligner = catalogue.aligner(run.aligner, **run.settings)
    return aligner.with_head(head) if (head := project.results.head(run.id)) else aligner


def fill(
    path: Path,
    run_ids: Sequence[int],
    report: Callable[[Batch], None],
    focus: Callable[[], int] = lambda: 0,
) -> None:
    """Aligns what the runs still lack, onwards from the position that `focus` gives."""
    from wordweft.encoder.coverage import sample_positions

    with Project.open(path) as project:
        runs = [run for run in project.layers.runs if run.id in run_ids]
        engine = load(project, runs)
        engine.check_scripts([project.pairs[n].pair for n in sample_positions(len(project.pairs))])
        lacking = {run.id: set(project.results.pending(run)) for run in runs}
        waiting = sorted(set().union(*lacking.values()))
        total, reading = len(waiting), deque[Entry]()

        def pairs() -> Iterator[Pair]:
            while waiting:
                entry = project.pairs[waiting.pop(bisect_left(waiting, focus()) % len(waiting))]
                reading.append(entry)
                yield entry.pair

        results: list[Result] = []
        since = time.monotonic()
        for done, predictions in enumerate(engine.stream(pairs()), 1):
            entry = reading.popleft()
            results += [
                Result(run.id, entry.id, entry.revision, prediction)
                for run, prediction in zip(runs, predictions, strict=True)
                if entry.position in lacking[run.id]
            ]
            seconds = time.monotonic() - since
            awaited = entry.position == focus() or done == total
            if awaited or seconds > _REPORT_SECONDS or len(results) >= _REPORT_RESULTS:
                report(Batch(results, done, total, seconds))
                results, since = [], since + seconds


def load(project: Project, runs: Sequence[Run]) -> "Engine":
    from wordweft.aligners.engine import Engine

    aligners = [aligner_of(project, run) for run in runs]
    for run, aligner in zip(runs, aligners, strict=True):
        if models.revision(models.find(aligner.model)) != run.model_revision:
            raise WordweftError(
                f"“{run.name}” was made with another version of its model; start a new run."
            )
    return Engine(aligners)
