"""What a view works out from the project in the background, kept up to date while it is seen."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QPushButton, QWidget

from wordweft.errors import WordweftError
from wordweft.operations.changes import Changes
from wordweft_app.background.jobs import Job, Request
from wordweft_app.widgets.basic import button
from wordweft_app.workspace.workspace import Workspace

T = TypeVar("T")
_QUIET_MS = 600  # longer than the gap between an aligner's batches


@dataclass(slots=True, eq=False)
class Answer(Generic[T]):
    request: Request[T]
    parts: list[T] = field(default_factory=list)
    """What the work has reported early, and lastly what it returned."""


class Derived(QObject, Generic[T]):
    """`ask` gives the request of the moment, or raises an error that says what is lacking.

    Equal requests have equal answers, until a change to the project is `outdated_by`.
    """

    changed = Signal()

    def __init__(
        self,
        view: QWidget,
        workspace: Workspace,
        ask: Callable[[], Request[T]],
        outdated_by: Callable[[Changes], bool] = lambda _: False,
        quiet_ms: int = _QUIET_MS,
    ) -> None:
        super().__init__(view)
        self._view, self._workspace, self._ask = view, workspace, ask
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
        workspace.listing.studied_changed.connect(self.update)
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
        if not self._answer or self.problem:
            return self.problem
        return self._answer.request.title + (" was stopped." if self.stopped else "…")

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
            request = self._ask()
        except WordweftError as error:
            self._drop()
            self.problem = str(error)
        else:
            if self._answer and self._answer.request == request:
                return
            self._drop()
            self._answer = Answer(request)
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
        answer = self._answer = Answer(self._answer.request)

        def hear(part: T) -> None:
            answer.parts.append(part)
            self.changed.emit()

        def finish(result: T) -> None:
            answer.parts.append(result)
            self.finished = answer
            self.changed.emit()

        self._job = self._workspace.start(
            answer.request, on_result=finish, on_part=hear, on_error=self._fail
        )
        self._job.ended.connect(self._ended, Qt.ConnectionType.QueuedConnection)  # after a result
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
