"""Waiting for a long change to the project, without freezing the window."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import TypeVar

from PySide6.QtCore import QEventLoop, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QProgressBar, QWidget
from shiboken6 import isValid

from wordweft.progress import Progress, Report
from wordweft_app.background.child import CancelledError
from wordweft_app.background.jobs import Job
from wordweft_app.widgets.basic import button, column, label, row

T = TypeVar("T")
_LOOK_MS, _UNSEEN_MS = 10, 400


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


def wait(workspace: QObject, title: str, work: Callable[[Report], T]) -> T:
    """Keys and clicks wait for short work. Longer work shows a dialog, which takes them."""
    with ExitStack() as stack:
        stack.enter_context(_at_rest(workspace))
        dialog = WaitingDialog(QApplication.activeWindow(), title)
        stack.callback(dialog.deleteLater)
        stack.callback(dialog.hide)
        future = stack.enter_context(ThreadPoolExecutor(1)).submit(work, dialog.report)
        loop, look, unseen = QEventLoop(), QTimer(interval=_LOOK_MS), QTimer(singleShot=True)
        look.timeout.connect(lambda: loop.quit() if future.done() else dialog.follow())
        unseen.timeout.connect(loop.quit)
        look.start()
        unseen.start(_UNSEEN_MS)
        loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        unseen.stop()
        if not future.done():
            dialog.setUpdatesEnabled(True)
            dialog.show()
            loop.exec()
        look.stop()
        return future.result()


@contextmanager
def _at_rest(workspace: QObject) -> Iterator[None]:
    """No timer, job or painting touches the project, until the window has heard of the change."""
    windows = [each for each in QApplication.topLevelWidgets() if each.isVisible()]
    owners = [workspace, *windows]
    timers = {x for owner in owners for x in owner.findChildren(QTimer) if x.isActive()}
    jobs = {job for owner in owners for job in owner.findChildren(Job)}
    for timer in timers:
        timer.stop()
    for window in windows:
        window.setUpdatesEnabled(False)
    for job in jobs:
        job.hold()
    try:
        yield
    finally:  # a dialog that had just closed is deleted by now, with all that it owned
        for timer in filter(isValid, timers):
            timer.start()
        for window in filter(isValid, windows):
            window.setUpdatesEnabled(True)
        for job in filter(isValid, jobs):
            job.go_on()
