"""What a view works out from the project in the background, kept up to date while it is seen."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QPushButton, QWidget

from wordweft.errors import WordweftError
from wordweft.operations.changes import Changes
from wordweft_app.background.jobs import Job
from wordweft_app.widgets.basic import button
from wordweft_app.workspace.workspace import Workspace

T = TypeVar("T")
_QUIET_MS = 600  # longer than the gap between an aligner's batches


@dataclass(frozen=True, slots=True)
class Question(Generic[T]):
    """`work(*arguments, report)`. Equal questions have equal answers, until the project changes.

    The work reports whole numbers up to `total`, and may report parts of its answer early.
    """

    work: Callable[..., T]
    arguments: tuple[Any, ...]
    total: int = 0
    """With none, the status bar doesn't show the work."""
    in_child: bool = True


@dataclass(slots=True)
class Answer(Generic[T]):
    question: Question[T]
    parts: list[T] = field(default_factory=list)
    """What the work has reported early, and lastly what it returned."""


class Derived(QObject, Generic[T]):
    """`ask` gives the question of the moment, or raises an error that says what is lacking.

    `outdated_by` says which changes to the project make an answer out of date.
    """

    changed = Signal()

    def __init__(
        self,
        view: QWidget,
        workspace: Workspace,
        title: str,
        ask: Callable[[], Question[T]],
        outdated_by: Callable[[Changes], bool] = lambda _: False,
        quiet_ms: int = _QUIET_MS,
    ) -> None:
        super().__init__(view)
        self._view, self._workspace, self._title, self._ask = view, workspace, title, ask
        self._answer: Answer[T] | None = None
        self._job: Job | None = None
        self.finished: Answer[T] | None = None
        """The last whole answer, which may be out of date."""
        self.problem = ""
        self._outdated_by = outdated_by
        self._quiet = QTimer(self, singleShot=True, interval=quiet_ms)
        self._quiet.timeout.connect(self._start)
        workspace.shown_changed.connect(self.update_soon)
        workspace.changed.connect(self._changed)
        view.installEventFilter(self)

    @property
    def result(self) -> T | None:
        """Never out of date, but perhaps an early part."""
        return self._answer.parts[-1] if self._answer and self._answer.parts else None

    @property
    def complete(self) -> bool:
        return self._answer is not None and self._answer is self.finished

    @property
    def busy(self) -> bool:
        return self._quiet.isActive() or bool(self._job and self._job.running)

    @property
    def stopped(self) -> bool:
        return bool(self._answer) and not (self.complete or self.busy or self.problem)

    @property
    def status(self) -> str:
        """What to say while there is no result."""
        return self.problem or f"{self._title}{' was stopped.' if self.stopped else '…'}"

    def restart_button(self) -> QPushButton:
        """Shows only after the user has cancelled the work."""
        made = button("Start again", self._start)
        made.hide()
        self.changed.connect(lambda: made.setVisible(self.stopped))
        return made

    def update(self) -> None:
        self.update_soon()
        if self._quiet.isActive():
            self._start()

    def update_soon(self) -> None:
        """Waits for a pause in the changes."""
        if not (self._view.isVisible() and self._workspace.is_open):
            return
        try:
            question = self._ask()
        except WordweftError as error:
            self._drop()
            self.problem = str(error)
        else:
            if self._answer and self._answer.question == question:
                return
            self._drop()
            self._answer = Answer(question)
            self._quiet.start()
        self.changed.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self.update()
        elif event.type() == QEvent.Type.Hide and not (event.spontaneous() or self.complete):
            self._drop()
        return False

    def _changed(self, changes: Changes) -> None:
        if self._outdated_by(changes):
            self._drop()
        if changes.by_person:
            self.update()
        else:
            self.update_soon()

    def _drop(self) -> None:
        self._answer, self.problem = None, ""
        self._quiet.stop()
        if self._job:
            self._job.cancel()

    def _start(self) -> None:
        self._quiet.stop()
        if not (self._answer and self._workspace.is_open):
            return
        question = self._answer.question
        answer = self._answer = Answer(question)

        def hear(report: int | T) -> None:
            if isinstance(report, int):
                job.advance(report, question.total)
            else:
                answer.parts.append(report)
                job.advance(0, 0)
                self.changed.emit()

        def finish(result: T) -> None:
            answer.parts.append(result)
            self.finished = answer
            self.changed.emit()

        job = self._job = Job(
            self._workspace,
            self._title,
            partial(question.work, *question.arguments),
            in_child=question.in_child,
            on_report=hear,
            on_result=finish,
            on_error=self._fail,
        )
        job.ended.connect(self._ended, Qt.ConnectionType.QueuedConnection)  # after any result
        if question.total:
            self._workspace.job_started.emit(job)
        self.changed.emit()

    def _ended(self) -> None:
        if self.stopped and self._workspace.is_open:
            self.changed.emit()

    def _fail(self, error: Exception) -> None:
        self.problem = explained(error)
        self.changed.emit()


def explained(error: Exception) -> str:
    """An error that is no fault of the input goes on to the window's message box."""
    if not isinstance(error, WordweftError):
        raise error
    return str(error)
