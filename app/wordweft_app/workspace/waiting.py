"""Waiting for a long change to the project, without freezing the window."""

import time
from collections.abc import Callable, Iterable, Iterator
from concurrent import futures
from contextlib import ExitStack, contextmanager
from typing import TypeVar

from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QProgressBar, QWidget
from shiboken6 import delete, isValid

from wordweft.progress import Progress, Report
from wordweft_app.background.child import CancelledError
from wordweft_app.background.jobs import Job
from wordweft_app.widgets.basic import button, column, label, row

T = TypeVar("T")
_LOOK_SECONDS, _UNSEEN_SECONDS = 0.005, 0.4


class WaitingDialog(QDialog):
    """Work can be cancelled for as long as it reports progress."""

    def __init__(self, parent: QWidget | None, title: str) -> None:
        super().__init__(parent, modal=True)
        self.setWindowTitle(title)
        self.setMinimumWidth(360)
        self._progress, self.cancelled = Progress(0, 0), False
        self._bar, self.cancel_button = (
            QProgressBar(textVisible=False),
            button("Cancel", self.reject),
        )
        self._bar.setAccessibleName("Progress")
        self.cancel_button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(
            column(label(f"{title}…"), self._bar, row(None, self.cancel_button), margin=16)
        )
        self.setFocus()  # or a Space that was meant for the pair would cancel

    def report(self, progress: Progress) -> None:
        """On the work's thread."""
        if self.cancelled:
            raise CancelledError
        self._progress = progress

    def follow(self) -> None:
        done, total = self._progress.done, self._progress.total
        self._bar.setRange(0, total if done < total else 0)
        self._bar.setValue(done)
        self.cancel_button.setEnabled(done < total and not self.cancelled)

    def reject(self) -> None:
        """It stays open until the work has ended."""
        self.cancelled = True


class _Reprieve(QObject):
    """A dialog that has closed may be what asked for the work, and must outlive its own handler."""

    def __init__(self, dialogs: Iterable[QDialog]) -> None:
        super().__init__()
        self._spared: list[QDialog] = []
        for dialog in dialogs:
            dialog.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DeferredDelete and isinstance(watched, QDialog):
            self._spared.append(watched)
            return True
        return False

    def end(self) -> None:
        """Qt takes `deleteLater` only once, so each now goes with a new parent."""
        for dialog in filter(isValid, self._spared):
            dialog.setParent(holder := QWidget(dialog.parentWidget()))
            holder.deleteLater()
        delete(self)


def wait(workspace: QObject, title: str, work: Callable[[Report], T]) -> T:
    """Keys and clicks wait for short work. Longer work shows a dialog, which takes them."""
    with ExitStack() as stack:
        stack.enter_context(_at_rest(workspace))
        owner = workspace.parent()
        dialog = WaitingDialog(owner if isinstance(owner, QWidget) else None, title)
        stack.callback(dialog.deleteLater)
        stack.callback(dialog.hide)
        future = stack.enter_context(futures.ThreadPoolExecutor(1)).submit(work, dialog.report)
        due, events = time.monotonic() + _UNSEEN_SECONDS, QEventLoop.ProcessEventsFlag
        while not futures.wait([future], _LOOK_SECONDS).done:
            dialog.follow()
            if seen := time.monotonic() > due:
                dialog.setUpdatesEnabled(True)
                dialog.show()
            QApplication.processEvents(events.AllEvents if seen else events.ExcludeUserInputEvents)
        return future.result()


@contextmanager
def _at_rest(workspace: QObject) -> Iterator[None]:
    """No timer, job or painting touches the project, until the window has heard of the change."""
    windows = [each for each in QApplication.topLevelWidgets() if each.isVisible()]
    owners = [workspace, *windows]
    timers = {x for owner in owners for x in owner.findChildren(QTimer) if x.isActive()}
    jobs = {job for owner in owners for job in owner.findChildren(Job)}
    reprieve = _Reprieve(dialog for window in windows for dialog in window.findChildren(QDialog))
    for timer in timers:
        timer.stop()
    for window in windows:
        window.setUpdatesEnabled(False)
    for job in jobs:
        job.hold()
    try:
        yield
    finally:
        reprieve.end()
        for timer in filter(isValid, timers):
            timer.start()
        for window in filter(isValid, windows):
            window.setUpdatesEnabled(True)
        for job in filter(isValid, jobs):
            job.go_on()
