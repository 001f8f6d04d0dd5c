"""Starting a project's runs, and filling them.

`fill` only reads the project. It reports what it finds to the caller, who stores it, so it can run
in another process and be ended at any moment.
"""

import platform
import time
from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from wordweft.aligners import catalogue
from wordweft.aligners.catalogue import Aligner
from wordweft.aligners.settings import CombinedSettings, ImportedSettings, WeftSettings
from wordweft.aligners.weft.statistics import Statistics
from wordweft.corpus import Pair
from wordweft.encoder import models
from wordweft.errors import WordweftError
from wordweft.operations import align, derived_runs, evidence
from wordweft.operations.changes import Changes
from wordweft.predictions import Prediction
from wordweft.progress import Progress, Report, ignore
from wordweft.project.layers import Run
from wordweft.project.pairs import Entry
from wordweft.project.project import Project
from wordweft.project.results import Result

_REPORT_SECONDS = 0.2
_REPORT_RESULTS = 48  # few enough to store within a frame
_MOST_MENDED = 20  # more than this is a shift or an import, for which the user starts the run

_EntryPredictor = Callable[[Iterator[Entry]], Iterator[list[Prediction]]]


@dataclass(frozen=True, slots=True)
class ResultBatch:
    results: list[Result]
    seconds: float = 0
    """What the results took."""


def add_run(project: Project, aligner: Aligner, name: str = "") -> int:
    name, settings = name or aligner.run_name, asdict(aligner.settings)
    return project.results.add_run(name, aligner.id, settings, _revision(aligner), aligner.head)


def start(project: Project, aligners: Sequence[Aligner], running: Collection[int] = ()) -> Changes:
    """Adds a run for each aligner. `running` are the runs that are being filled.

    The project's first run suggests links for the user's annotation; a later one is only shown.
    """
    own = project.own
    live = [run.id for run in project.layers.runs if run.aligned or run.id in running]
    suggests = not live if own.base is None else own.base not in live
    with project.transaction():
        ids = [add_run(project, aligner) for aligner in aligners]
        if not suggests:
            return Changes(whole_layers=frozenset(ids), first_layer=ids[0])
        project.results.suggest(own.id, ids[0])
    return Changes(whole_layers=frozenset([own.id, *ids]), first_layer=own.id)


def aligner_of(project: Project, run: Run) -> Aligner:
    aligner = catalogue.stored(run.aligner, {**run.settings, "threshold": run.threshold})
    if aligner.id not in catalogue.ALIGNERS:
        return replace(aligner, title=run.name)
    return aligner.with_head(head) if (head := project.results.head(run.id)) else aligner


def checked_aligner(project: Project, run: Run) -> Aligner:
    """Raises unless the run's model is here, in the version that made the run."""
    aligner = aligner_of(project, run)
    if aligner.model and _revision(aligner) != run.model_revision:
        raise WordweftError(
            f"“{run.name}” was made with another version of its model; start a new run."
        )
    return aligner


def store(project: Project, batch: ResultBatch) -> Changes:
    project.results.store(results := batch.results, batch.seconds)
    return Changes(
        pairs=frozenset(result.pair for result in results),
        layers=frozenset(result.run for result in results),
    )


def complete(
    project: Project, run_ids: Collection[int], report: Report = ignore, device: str | None = None
) -> None:
    """Fills the runs and stores their results, for a caller that can wait."""

    def hear(part: object) -> None:
        if isinstance(part, ResultBatch):
            store(project, part)
        elif isinstance(part, Progress):
            report(part)

    fill(project.path, run_ids, hear, device=device)


def fill(
    path: Path,
    run_ids: Collection[int],
    report: Report,
    focus: Callable[[], int] = lambda: 0,
    device: str | None = None,
) -> None:
    """Reports what the runs still lack, onwards from the position that `focus` gives.

    The neural runs go first and together, and then the others one by one.
    """
    with Project.open(path) as project:
        runs = [run for run in project.layers.runs if run.id in run_ids]
        if neural := [run for run in runs if aligner_of(project, run).model]:
            _fill(project, neural, report, focus, device)
        failures = []
        for run in (run for run in runs if run not in neural):
            try:
                _fill(project, [run], report, focus, device)
            except WordweftError as error:  # one missing file must not hold up the other runs
                error.args = (f"{run.name}: {error}",)
                failures.append(error)
        if failures:
            raise failures[0]


def to_align_again(project: Project, changes: Changes) -> list[tuple[Run, list[int]]]:
    """After a mend, the new pairs to align in each neural run whose model is here.

    A done pair keeps the links that were carried over in a run that has learned, because the
    head would not know the mended text for a pair that it saw, and its score would be too good.
    """
    if not changes.text or len(changes.pairs) > _MOST_MENDED:
        return []
    layers, found = project.layers, []
    for run in layers.runs:
        if "model" not in run.settings:
            continue
        works = layers.works(run.learns_from, changes.pairs) if run.learns_from else {}
        done = {pair for pair, work in works.items() if work.done}
        stale = (pair for pair in changes.pairs - done if not _has_heatmap(project, run, pair))
        if (pairs := sorted(stale)) and models.is_here(str(run.settings["model"])):
            found.append((run, pairs))
    return found


def align_again(path: Path, run_id: int, pairs: Sequence[int], report: Report) -> ResultBatch:
    with Project.open(path) as project:
        if not isinstance(run := project.layers.get(run_id), Run):  # deleted since the mend
            return ResultBatch([])
        entries = [project.pairs.with_id(pair) for pair in pairs]
        predict = _neural_predictor(project, [run], report, lambda: entries)
    found = predict(entry.pair for entry in entries)
    return ResultBatch(
        [Result(run.id, e.id, e.revision, own) for e, (own,) in zip(entries, found, strict=True)]
    )


def _has_heatmap(project: Project, run: Run, pair: int) -> bool:
    """A result that a mend has carried over has none."""
    found = project.layers.prediction(run.id, pair, heatmap=True)
    return bool(found and found.heatmap)


def _revision(aligner: Aligner) -> str:
    """What the links depend on, besides the text and the settings."""
    if aligner.id == "eflomal":  # each system's C++ library draws other numbers from one seed
        return f"thot-{version('sil-thot')}-{platform.system().lower()}"
    return models.revision(models.find(aligner.model)) if aligner.model else ""


@dataclass(frozen=True)
class StoredPairs(Sequence[Pair]):
    """A project's pairs, each read when it is asked for."""

    project: Project

    def __len__(self) -> int:
        return len(self.project.pairs)

    def __getitem__(self, position: Any) -> Any:
        return self.project.pairs[position].pair


def _neural_predictor(
    project: Project,
    runs: Sequence[Run],
    report: Report,
    urgent: Callable[[], list[Entry]],
    *,
    exact: bool = False,
    device: str | None = None,
) -> align.Predictor:
    """While Weft's statistics are gathered, the `urgent` pairs are given links without them.

    Those results have no heatmap, so the window replaces them even while they are on screen.
    """
    shown: set[int] = set()

    def preview(predict: align.Predictor) -> None:
        for entry in (entry for entry in urgent() if entry.id not in shown):
            shown.add(entry.id)
            (predictions,) = predict([entry.pair])
            results = [
                Result(run.id, entry.id, entry.revision, Prediction(own.scores), provisional=True)
                for run, own in zip(runs, predictions, strict=True)
                if not _has_heatmap(project, run, entry.id)
            ]
            if results:
                report(ResultBatch(results))

    def statistics(settings: WeftSettings, predict: align.Predictor) -> Statistics | None:
        meanwhile = partial(preview, predict)
        return evidence.of_project(project, settings, report, exact=exact, meanwhile=meanwhile)

    aligners = [checked_aligner(project, run) for run in runs]
    corpus, languages = StoredPairs(project), project.languages
    return align.predictor(
        aligners, corpus, report, languages=languages, device=device, statistics=statistics
    )


def _prepared(
    project: Project,
    runs: Sequence[Run],
    report: Report,
    focus: Callable[[], int],
    device: str | None,
) -> tuple[Callable[[int], Entry | None], _EntryPredictor]:
    """How to read a pair by its id, and how to align what is read."""
    aligners = [checked_aligner(project, run) for run in runs]
    if aligners[0].model:
        lacking = project.results.pending(runs[0])

        def on_screen() -> list[Entry]:
            return [project.pairs.with_id(pair)] if (pair := lacking.get(focus())) else []

        exact = len(lacking) > _MOST_MENDED
        predict = _neural_predictor(project, runs, report, on_screen, exact=exact, device=device)
        return project.pairs.with_id, lambda entries: predict(entry.pair for entry in entries)
    # The others work on the pairs as they are now, since the user may mend some meanwhile.
    now = {entry.id: entry for entry in project.pairs}
    if isinstance(settings := aligners[0].settings, CombinedSettings | ImportedSettings):
        derive = derived_runs.deriving(project, settings)
        return now.get, lambda entries: ([derive(entry)] for entry in entries)
    report(Progress(0, 0, f"Training {runs[0].name}"))
    predict = align.predictor(aligners, [entry.pair for entry in now.values()], report)
    return now.get, lambda entries: predict(entry.pair for entry in entries)


def _fill(
    project: Project,
    runs: Sequence[Run],
    report: Report,
    focus: Callable[[], int],
    device: str | None,
) -> None:
    """Pairs are read by id, as their positions change when the user splits or joins some."""
    since = time.monotonic()
    read, predict = _prepared(project, runs, report, focus, device)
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
    for done, predictions in enumerate(predict(entries()), 1):
        position, entry = reading.popleft()
        results += [
            Result(run.id, entry.id, entry.revision, prediction)
            for run, prediction in zip(runs, predictions, strict=True)
            if position in lacking[run.id]
        ]
        seconds = time.monotonic() - since
        if position == focus() or seconds > _REPORT_SECONDS or len(results) >= _REPORT_RESULTS:
            report(ResultBatch(results, seconds))
            report(Progress(done, len(ids), stage))
            results, since = [], since + seconds
    if results:
        report(ResultBatch(results, time.monotonic() - since))
        report(Progress(len(ids), len(ids), stage))
