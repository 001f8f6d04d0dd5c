"""Running aligners in the background, and storing their results as they come."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from wordweft.aligners.catalogue import Aligner
from wordweft.operations import runs
from wordweft.operations.changes import Changes
from wordweft.operations.runs import ResultBatch
from wordweft.project.layers import Run
from wordweft.project.results import Result
from wordweft_app.background import child
from wordweft_app.background.jobs import Job, Request
from wordweft_app.workspace.derived import explained
from wordweft_app.workspace.workspace import Workspace

if TYPE_CHECKING:
    from wordweft.encoder.reading import Reading


class Runner(QObject):
    failed = Signal(object, object)
    """The error, and the aligners that met it."""
    changed = Signal()
    """A run has started or stopped."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._project = workspace, workspace.project
        self._jobs: dict[int, Job] = {}
        self._mending: list[tuple[int, Job]] = []
        """Both by run."""
        self._held: list[Result] = []
        self._follow()
        workspace.moved.connect(self._follow)
        workspace.changed.connect(self._align_mended)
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
        running = [run for run, job in self._jobs.items() if job.running]
        started = self._workspace.perform(runs.start, aligners, running)
        self._workspace.reveal(started)
        self.fill(started.whole_layers, new=True)

    def resume(self) -> None:
        self.fill([run.id for run in self.unfinished])

    def fill(self, ids: Collection[int], *, new: bool = False) -> None:
        """Aligns the pairs that these runs lack."""
        workspace, project = self._workspace, self._project
        chosen = [run for run in workspace.runs if run.id in ids]
        aligners = {run.id: runs.aligner_of(project, run) for run in chosen}

        def fail(error: Exception) -> None:
            for run in aligners if new else ():
                project.results.discard_if_empty(run)
            workspace.announce()
            complete = {run.id for run in workspace.runs if run.aligned == workspace.size}
            self.failed.emit(error, [each for run, each in aligners.items() if run not in complete])

        request = Request(
            "Starting",
            partial(runs.fill, focus=child.position_on_screen),
            (project.path, list(aligners)),
            in_worker=True,
            warm=any(aligner.model for aligner in aligners.values()),
        )
        job = workspace.start(request, on_part=self._hear, on_error=fail)
        self._jobs |= dict.fromkeys(aligners, job)
        job.ended.connect(self.changed)
        self.changed.emit()

    def stop(self, run: int) -> None:
        for own, job in [*self._jobs.items(), *self._mending]:
            if own == run:
                job.cancel()
        self._held = [result for result in self._held if result.run != run]

    def _hear(self, part: "ResultBatch | Reading") -> None:
        if isinstance(part, ResultBatch):
            self.store(part)
        else:
            self._workspace.told.emit(" ".join(part.notes))

    def store(self, batch: ResultBatch) -> None:
        """New suggestions for the pair on screen wait, so that it doesn't change under the user."""
        workspace = self._workspace
        watched = workspace.run and workspace.shown.prediction.heatmap and workspace.editable
        on_screen = (workspace.run.id, workspace.entry.id) if watched and workspace.run else None
        self._held += [r for r in batch.results if (r.run, r.pair) == on_screen]
        others = [r for r in batch.results if (r.run, r.pair) != on_screen]
        workspace.perform(runs.store, replace(batch, results=others))

    def release(self) -> None:
        held, self._held = self._held, []
        if held:
            self._workspace.perform(runs.store, ResultBatch(held))

    def _align_mended(self, changes: Changes) -> None:
        """The run on screen goes first, and the others follow one by one."""
        shown = self._workspace.run
        wanted = runs.to_align_again(self._project, changes)
        self._align_again(sorted(wanted, key=lambda each: each[0] != shown))

    def _align_again(self, wanted: Sequence[tuple[Run, list[int]]]) -> None:
        if not (wanted and self._workspace.is_open):
            return
        (run, pairs), *rest = wanted
        arguments = self._project.path, run.id, pairs
        request = Request("Aligning again", runs.align_again, arguments, warm=True, shown=False)
        # If it fails, the pair keeps the links that the mend carried over.
        job = self._workspace.start(
            request, on_result=self.store, on_part=self.store, on_error=explained
        )
        job.ended.connect(partial(self._align_again, rest))
        self._mending = [each for each in self._mending if each[1].running] + [(run.id, job)]

    def _follow(self) -> None:
        child.set_position_on_screen(self._workspace.entry.position)
        self.release()

    def _stop_deleted(self) -> None:
        kept = (run.id for run in self._project.layers.runs)
        wanted = {self._jobs[run] for run in kept if run in self._jobs}
        for job in set(self._jobs.values()) - wanted:
            job.cancel()
