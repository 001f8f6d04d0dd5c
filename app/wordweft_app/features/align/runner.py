"""Running aligners in the background, and storing their results as they come."""

from collections.abc import Collection, Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal

from wordweft.aligners.catalogue import Aligner
from wordweft.operations import runs
from wordweft.operations.changes import Changes
from wordweft.project.layers import Run
from wordweft.project.results import Result
from wordweft_app.background.child import SharedNumber
from wordweft_app.background.jobs import Job
from wordweft_app.workspace.workspace import Workspace


def _changes(results: Sequence[Result]) -> Changes:
    return Changes(
        pairs=frozenset(r.pair for r in results), layers=frozenset(r.run for r in results)
    )


class Runner(QObject):
    failed = Signal(object, object)
    """The error, and the aligners that met it."""
    changed = Signal()
    """A run has started or stopped."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._results = workspace.project.results
        self._jobs: dict[int, Job] = {}
        self._held: list[Result] = []
        self._focus = SharedNumber()
        self._follow()
        workspace.moved.connect(self._follow)
        workspace.layers_changed.connect(self._stop_deleted)
        workspace.save_requested.connect(self.release)
        self.changed.connect(workspace.abilities_changed)

    def is_running(self, run: Run) -> bool:
        return run.id in self._jobs and self._jobs[run.id].running

    @property
    def finished(self) -> list[Run]:
        workspace = self._workspace
        return [run for run in workspace.runs if self._aligned(run) == workspace.size]

    @property
    def unfinished(self) -> list[Run]:
        """The runs that were stopped, or that lack pairs added or mended since."""
        workspace = self._workspace
        short = (run for run in workspace.runs if self._aligned(run) < workspace.size)
        return [run for run in short if not self.is_running(run)]

    def _aligned(self, run: Run) -> int:
        """With any result that is held back."""
        return run.aligned + sum(result.run == run.id for result in self._held)

    def start(self, aligners: Sequence[Aligner]) -> None:
        """The first run suggests links for the user's annotation; a later one is only shown."""
        workspace = self._workspace
        own, live = workspace.own, [r.id for r in workspace.runs if r.aligned or self.is_running(r)]
        first = not live if own.base is None else own.base not in live
        with workspace.project.transaction():
            ids = [runs.add_run(workspace.project, aligner) for aligner in aligners]
            if first:
                self._results.suggest(own.id, ids[0])
        workspace.announce()
        workspace.show_layer(own.id if first else ids[0])
        self.fill(ids, new=True)

    def resume(self) -> None:
        self.fill([run.id for run in self.unfinished])

    def fill(self, ids: Collection[int], *, new: bool = False) -> None:
        """Aligns the pairs that these runs lack."""
        workspace = self._workspace
        chosen = [run for run in workspace.runs if run.id in ids]
        aligners = {run.id: runs.aligner_of(workspace.project, run) for run in chosen}

        def store(batch: runs.Batch) -> None:
            if batch.results:
                self.store(batch.results, batch.seconds)
            job.advance(batch.done, batch.total, batch.stage)

        def fail(error: Exception) -> None:
            for run in ids if new else ():
                self._results.discard_if_empty(run)
            workspace.announce()
            complete = {run.id for run in workspace.runs if run.aligned == workspace.size}
            self.failed.emit(error, [each for run, each in aligners.items() if run not in complete])

        job = Job(
            self,
            "Starting",
            partial(runs.fill, workspace.project.path, list(ids), focus=self._focus),
            in_child=True,
            on_report=store,
            on_error=fail,
        )
        self._jobs |= dict.fromkeys(ids, job)
        job.ended.connect(self.changed)
        workspace.job_started.emit(job)
        self.changed.emit()

    def stop(self, run: int) -> None:
        if job := self._jobs.pop(run, None):
            job.cancel()
        self._held = [result for result in self._held if result.run != run]

    def store(self, results: Sequence[Result], seconds: float = 0) -> None:
        """New suggestions for the pair on screen wait, so that it doesn't change under the user."""
        workspace = self._workspace
        watched = workspace.run and workspace.shown.prediction.heatmap and workspace.editable
        on_screen = (workspace.run.id, workspace.entry.id) if watched and workspace.run else None
        self._held += [r for r in results if (r.run, r.pair) == on_screen]
        self._results.store([r for r in results if (r.run, r.pair) != on_screen], seconds)
        workspace.announce(_changes(results))

    def release(self) -> None:
        held, self._held = self._held, []
        if held:
            self._results.store(held)
            self._workspace.announce(_changes(held))

    def _follow(self) -> None:
        self._focus.cell.value = self._workspace.entry.position
        self.release()

    def _stop_deleted(self) -> None:
        wanted = {
            self._jobs[run.id]
            for run in self._workspace.project.layers.runs
            if run.id in self._jobs
        }
        for job in set(self._jobs.values()) - wanted:
            job.cancel()
