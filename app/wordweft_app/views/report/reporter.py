"""Keeping a report in step with the project, in the background."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, Signal

from wordweft.analysis.report import Report
from wordweft.analysis.report.building import of_project
from wordweft.project.layers import Layer
from wordweft_app.jobs import Job
from wordweft_app.workspace import Workspace


@dataclass(frozen=True, slots=True)
class Question:
    """Two questions are equal only if their reports would be."""

    layer: Layer
    gold: Layer | None
    sure_only: bool
    size: int
    changes: int

    @property
    def subject(self) -> tuple[int, int | None, int]:
        """While this stays the same, an older report can stand in until a new one is ready."""
        return self.layer.id, self.gold.id if self.gold else None, self.size


class Reporter(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._job: Job | None = None
        self.asked: Question | None = None
        self.answer: tuple[Question, Report] | None = None

    @property
    def working(self) -> bool:
        return bool(self._job and self._job.running)

    def ask(self, question: Question) -> None:
        self.stop()
        workspace, self.asked = self._workspace, question
        job = self._job = Job(
            workspace,
            "Making the report",
            partial(
                of_project,
                workspace.project.path,
                question.layer,
                question.gold,
                question.sure_only,
            ),
            in_child=True,
            on_report=lambda read: job.advance(read, question.size),
            on_result=partial(self._keep, question),
        )
        job.ended.connect(self.changed)
        workspace.job_started.emit(job)

    def stop(self) -> None:
        job, self._job, self.asked = self._job, None, None
        if job and job.running:
            job.ended.disconnect(self.changed)
            job.cancel()

    def _keep(self, question: Question, report: Report) -> None:
        self.answer = question, report
        self.changed.emit()
