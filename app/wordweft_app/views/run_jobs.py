"""What the Runs page works out in the background, kept up to date only while it is in sight."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from wordweft.analysis import agreement
from wordweft.experiment.scores import Scoreboard, measure, signed
from wordweft.project.layers import Run
from wordweft_app.child import Report
from wordweft_app.jobs import Job
from wordweft_app.preferences import preferences
from wordweft_app.workspace import Workspace

T = TypeVar("T")


class _Derived(QObject, Generic[T]):
    """`result` is never stale: it is None from any change until the new one is ready.

    The work may report a first form of it, before it is `complete`.
    """

    changed = Signal()
    title: str

    def __init__(self, page: QWidget, workspace: Workspace) -> None:
        super().__init__(page)
        self.result: T | None = None
        self.complete = False
        self._page, self._workspace = page, workspace
        self._seen: object = None
        self._job: Job | None = None
        self._settled = QTimer(self, singleShot=True, interval=400)
        self._settled.timeout.connect(self._start)
        workspace.changed.connect(self._check)
        page.installEventFilter(self)

    @property
    def lacking(self) -> str:
        """What the user must do first, or ""."""
        raise NotImplementedError

    def _state(self) -> object:
        """Differs whenever the result would."""
        raise NotImplementedError

    def _work(self) -> tuple[Callable[[Report], T], int]:
        """With the number that its reports count up to."""
        raise NotImplementedError

    @property
    def status(self) -> str:
        """What to say while there is no result."""
        if self._job and not self._job.running:
            return "Stopped. Leave this page and come back to start again."
        return self.lacking or f"{self.title}…"

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self._check()
        elif event.type() == QEvent.Type.Hide and not self.complete:
            self._stop()
            self._seen = None
        return False

    def _check(self) -> None:
        if self._page.isVisible() and (state := self._state()) != self._seen:
            self._stop()
            self._seen, self.result, self.complete = state, None, False
            if not self.lacking:
                self._settled.start()
            self.changed.emit()

    def _stop(self) -> None:
        self._settled.stop()
        if job := self._job:
            self._job = None
            job.ended.disconnect(self.changed)
            job.cancel()

    def _start(self) -> None:
        if not self._workspace.is_open:
            return
        work, total = self._work()
        job = self._job = Job(
            self._workspace,
            self.title,
            work,
            in_child=True,
            on_report=lambda x: job.advance(x, total) if isinstance(x, int) else self._show(x),
            on_result=partial(self._show, complete=True),
        )
        job.ended.connect(self.changed)
        self._workspace.job_started.emit(job)

    def _show(self, result: Any, *, complete: bool = False) -> None:
        self.result, self.complete = result, complete
        if self._job and not complete:
            self._job.advance(0, 0)
        self.changed.emit()


def _score(path: Path, runs: Sequence[Run], sure_only: bool, report: Report) -> Scoreboard:
    report(board := measure(path, runs, report, sure_only=sure_only))
    return signed(board)


class Scoring(_Derived[Scoreboard]):
    title = "Working out intervals and tests"

    @property
    def lacking(self) -> str:
        workspace = self._workspace
        if workspace.blind:
            return "Runs are hidden while you annotate blind."
        if not workspace.runs:
            return "No runs yet. Press Align to make one, or import another tool's links."
        if not workspace.gold or not workspace.gold.done:
            return "Scores need gold: import pairs with links, or mark some pairs done."
        if workspace.project.tally.behind:
            return "Counting the links…"
        if not any(workspace.counts(run).pairs for run in workspace.runs):
            return "No run has reached a pair with gold yet."
        return ""

    def _state(self) -> object:
        return self._workspace.project.changes, preferences().count_possible

    def _work(self) -> tuple[Callable[[Report], Scoreboard], int]:
        path, runs = self._workspace.project.path, self._workspace.runs
        return partial(_score, path, runs, not preferences().count_possible), len(runs)


class Agreeing(_Derived[dict[frozenset[int], float]]):
    title = "Comparing"

    @property
    def lacking(self) -> str:
        return "Make two runs with Align to see how far they agree." * (
            len(self._workspace.runs) < 2
        )

    def _state(self) -> object:
        return self._workspace.runs, self._workspace.size

    def _work(self) -> tuple[Callable[[Report], dict[frozenset[int], float]], int]:
        workspace = self._workspace
        return partial(agreement.pairwise, workspace.project.path, workspace.runs), workspace.size
