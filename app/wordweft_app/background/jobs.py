"""The one way to do long work: describe it as a `Request`, and `start` it.

    def count_words(path: Path, report: Report) -> int:  # in core, with no Qt
        ...
        report(Progress(done, total))  # moves the bar
        report(words_so_far)  # anything else goes to `on_part`
        return words

    request = Request("Counting", count_words, (project.path,), in_worker=True)
    job = workspace.start(request, on_result=show, on_part=show_early)

Work with a model asks for `warm=True` in place of `in_worker`: see `warm.py`.
Where there is no workspace, `start(owner, request, ...)` does the same without the status bar.
A dialog with a bar of its own reads `job.progress` when `job.changed` is sent.
"""

import threading
import time
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace
from functools import partial
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QCoreApplication, QEventLoop, QObject, Qt, Signal

from wordweft.progress import Progress, Report, ignore
from wordweft_app.background.child import BoundWork, CancelledError, run_in_child
from wordweft_app.background.warm import WarmWorker

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Request(Generic[T]):
    """`work(*arguments, report)`, which must touch no widget and no open project."""

    title: str
    work: Callable[..., T]
    arguments: tuple[Any, ...] = ()
    _: KW_ONLY
    in_worker: bool = False
    """In a process of its own, for work that would hold the GIL; or else on a thread."""
    warm: bool = False
    """In the project's warm worker, for work with a model that may be loaded there already."""
    must_finish: bool = False
    """Closing the project waits for it."""
    shown: bool = True
    """In the status bar, with a Cancel button."""

    def __call__(self, report: Report) -> T:
        return self.work(*self.arguments, report)


def unhandled(error: Exception) -> None:
    raise error


class Job(QObject):
    """A request under way. Its thread does the work, or watches the process that does."""

    changed = Signal()
    ended = Signal()
    _posted = Signal(object)

    def __init__(
        self, owner: QObject, request: Request[Any], worker: WarmWorker | None, *callbacks: Any
    ) -> None:
        super().__init__(owner)
        self.must_finish, self.progress = request.must_finish, Progress(0, 0, request.title)
        self._first: tuple[float, int] | None = None
        self._held: list[object] | None = None
        self._cancelled = threading.Event()
        self._room = threading.Semaphore()
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        work: BoundWork = request
        if request.warm and worker:
            work = partial(worker.run, request, cancelled=self._cancelled.is_set)
        elif request.warm or request.in_worker:
            work = partial(run_in_child, request, cancelled=self._cancelled.is_set)
        self._thread = threading.Thread(target=self._run, args=(work, *callbacks))
        self._thread.start()

    @property
    def running(self) -> bool:
        return not self._cancelled.is_set()

    def cancel(self) -> None:
        if self.running:
            self._cancelled.set()
            self._room.release(2)
            self.ended.emit()

    def wait(self) -> None:
        self._thread.join()

    def hold(self) -> None:
        """No callback runs until `go_on`."""
        self._held = []

    def go_on(self) -> None:
        held, self._held = self._held or [], None
        for message in held:
            self._posted.emit(message)

    def advance(self, progress: Progress) -> None:
        """A new stage is timed by itself. With none, the last one goes on."""
        stage = progress.stage or self.progress.stage
        if stage != self.progress.stage or not self._first:
            self._first = time.monotonic(), progress.done
        self.progress = replace(progress, stage=stage)
        self.changed.emit()

    @property
    def time_left(self) -> str:
        """Timed from the first result, so that loading a model doesn't distort it."""
        if not self._first or (elapsed := time.monotonic() - self._first[0]) < 1:
            return ""
        done, total = self.progress.done, self.progress.total
        seconds = elapsed * (total - done) / max(done - self._first[1], 1)
        return f"{seconds:.0f} s left" if seconds < 90 else f"{seconds / 60:.0f} min left"

    def _run(self, work: BoundWork, on_part: Report, on_result: Report, on_error: Report) -> None:
        def report(value: object) -> None:
            # One report at a time, so that a fast job can't crowd the user's input out.
            self._room.acquire()
            if not self.running:
                raise CancelledError
            hear = self.advance if isinstance(value, Progress) else on_part
            self._posted.emit((hear, value, False))

        try:
            self._posted.emit((on_result, work(report), True))
        except CancelledError:
            self._posted.emit((ignore, None, True))
        except Exception as error:
            self._posted.emit((on_error, error, True))

    def _deliver(self, message: tuple[Report, object, bool]) -> None:
        if self._held is not None:
            self._held.append(message)
            return
        callback, value, last = message
        wanted = self.running
        if last:
            self.wait()
            self.cancel()
            self.setParent(None)
        if wanted:
            try:
                callback(value)
            except Exception:  # such as a full disk: more results could not be kept either
                self.cancel()
                raise
        self._room.release()


def start(
    owner: QObject,
    request: Request[T],
    *,
    on_result: Callable[[T], object] = ignore,
    on_part: Callable[[Any], object] = ignore,
    on_error: Callable[[Exception], object] = unhandled,
    worker: WarmWorker | None = None,
) -> Job:
    """The callbacks run on the window's thread, and never after the job is cancelled."""
    return Job(owner, request, worker, on_part, on_result, on_error)


def end_jobs(owner: QObject) -> None:
    """Ends every job under `owner`: by cancelling it, unless it must finish."""
    while any(job.running and job.must_finish for job in owner.findChildren(Job)):
        QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        time.sleep(0.005)
    jobs = owner.findChildren(Job)
    for job in jobs:
        job.cancel()
    for job in jobs:
        job.wait()
