"""Letting Weft learn from the done pairs in the background, and suggest with what it learned."""

from collections import Counter
from functools import partial

from PySide6.QtCore import QObject, Signal

from wordweft.aligners.learned import LearningResult
from wordweft.operations import learn
from wordweft.operations.changes import Changes
from wordweft.project.layers import Run
from wordweft.project.results import CurvePoint
from wordweft_app.background.jobs import Job, Request
from wordweft_app.features.align.runner import Runner
from wordweft_app.widgets.preferences import preferences
from wordweft_app.workspace.workspace import Workspace


class Learner(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace, runner: Runner) -> None:
        super().__init__(workspace)
        self._workspace, self._runner = workspace, runner
        self._job: Job | None = None
        self._tried = Counter[int]()
        """For each annotation, its done pairs at the last try, also if that was cancelled."""
        workspace.changed.connect(self._hear)
        runner.changed.connect(self._consider)
        self.changed.connect(workspace.abilities_changed)

    @property
    def running(self) -> bool:
        return bool(self._job and self._job.running)

    @property
    def curve(self) -> list[CurvePoint]:
        return self._workspace.project.results.curve(self._workspace.annotation.id)

    @property
    def summary(self) -> str:
        workspace = self._workspace
        if not self._rival:
            return "Align with Weft, and it will learn from the pairs that you mark done."
        annotation = workspace.annotation
        due = learn.due_at(workspace.project, annotation, self._tried[annotation.id])
        upcoming = f"Weft learns next at {due:,} done pairs."
        if self.running:
            upcoming = "Learning now…"
        elif not preferences().keep_learning or due > workspace.size:
            upcoming = ""
        elif annotation.done >= due:
            upcoming = "Choose Align, Learn now."
        claim = learn.last_claim(workspace.project, annotation.id)
        return f"{claim or 'Weft learns from the pairs that you mark done.'} {upcoming}"

    @property
    def _rival(self) -> Run | None:
        workspace = self._workspace
        return learn.run_to_beat(workspace.runs, workspace.annotation)

    def can_learn(self) -> bool:
        return not self.running and bool(self._rival)

    def learn(self) -> None:
        workspace, annotation = self._workspace, self._workspace.annotation
        if not (rival := self._rival):
            return
        learn.check_enough(annotation)
        self._tried[annotation.id] = annotation.done
        arguments = workspace.project.path, annotation.id, rival
        self._job = workspace.start(
            Request("Learning", learn.new_heads, arguments, warm=True),
            on_part=partial(self._take, annotation.id, rival),
        )
        self._job.ended.connect(self.changed)
        self._job.ended.connect(self._consider)
        self.changed.emit()

    def _hear(self, changes: Changes) -> None:
        if changes.by_person:
            self._consider()

    def _consider(self) -> None:
        workspace = self._workspace
        annotation, run = workspace.annotation, workspace.run
        if (
            preferences().keep_learning
            and workspace.is_open
            and run
            and run.id == annotation.base
            and (run.learns_from or not self._runner.is_running(run))
            and not self.running
            and learn.is_due(workspace.project, annotation, self._tried[annotation.id])
        ):
            self.learn()

    def _take(self, annotation: int, rival: Run, learned: LearningResult) -> None:
        workspace = self._workspace
        for old in workspace.runs:
            if learned.head and old.learns_from == annotation:
                self._runner.stop(old.id)  # the old head's results must not be stored as the new's
        run = workspace.perform(learn.record, annotation, rival, learned).first_layer
        self.changed.emit()
        workspace.told.emit(f"{learned.outcome} The Learning tab says more.")
        if run and workspace.project.layers.get(run):
            self._runner.fill([run])
