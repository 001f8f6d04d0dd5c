"""The warm worker: one process for the open project, which keeps torch and the models loaded.

Each request has a thread and a pipe of its own there, so that a long one holds up no other. One
that is cancelled stops at its next report. If it doesn't, the process is replaced.
"""

import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import reduction
from multiprocessing.connection import Connection
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from wordweft.aligners import catalogue
from wordweft.encoder import models
from wordweft.errors import WordweftError
from wordweft.progress import Report
from wordweft_app.background import child
from wordweft_app.background.child import BoundWork, CancelledError, CrashError

PAUSE_MS = 1500  # the opening of the project and the first gestures come first
IDLE_MS = 10 * 60_000
_SECONDS_TO_STOP = 10  # on a busy computer, the batch in hand can take several
_READ_AND_WRITE = 0xC000_0000  # Windows' GENERIC_READ and GENERIC_WRITE
_MODELS_KEPT = 3  # Weft's, the tagger's and one more


class _Process:
    def __init__(self) -> None:
        self.orders, theirs = child.CONTEXT.Pipe()
        self.child = child.spawn(_take_orders, theirs)
        self.requests = 0
        theirs.close()

    def do(self, chore: Callable[[], None]) -> None:
        """Before any later request, and with no answer."""
        with suppress(OSError):
            self.orders.send((chore, False))

    def start(self, work: BoundWork) -> Connection:
        ours, theirs = child.CONTEXT.Pipe()
        with theirs, suppress(OSError):  # if the process has died, `follow` says so
            self.orders.send((work, True))
            self._hand_over(theirs.fileno())
        return ours

    def _hand_over(self, handle: int) -> None:
        if sys.platform == "win32":  # where `send_handle` gives a copy that can't be read
            self.orders.send(reduction.DupHandle(handle, _READ_AND_WRITE, self.child.pid))
        else:
            reduction.send_handle(self.orders, handle, self.child.pid)

    def end(self) -> None:
        self.child.kill()
        self.child.join()
        self.orders.close()


class WarmWorker(QObject):
    _used = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._lock, self._closed = threading.Lock(), False
        self._current: _Process | None = None
        self._all: set[_Process] = set()
        """With those that have been replaced, but still serve a request."""
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(lambda: threading.Thread(target=self._warm_up).start())
        self._pause.start()
        self._idle = QTimer(self, singleShot=True, interval=IDLE_MS)
        self._idle.timeout.connect(self._rest)
        self._idle.start()
        self._used.connect(self._idle.start)

    def run(self, work: BoundWork, report: Report, cancelled: Callable[[], bool]) -> Any:
        """For a job's thread."""
        with self._lock:
            process = self._living()
            process.requests += 1
            connection = process.start(work)
        broken = False
        try:
            return child.follow(connection, report, cancelled)
        except CancelledError:
            broken = not _stops(connection)
            raise
        except WordweftError as error:
            broken = isinstance(error, CrashError)
            if self._closed:
                raise CancelledError from None
            raise
        finally:
            connection.close()
            self._leave(process, broken=broken)

    def close(self) -> None:
        self._pause.stop()
        with self._lock:
            self._closed, self._current = True, None
            while self._all:
                self._all.pop().end()

    def _living(self) -> _Process:
        if self._closed:
            raise CancelledError
        if not (self._current and self._current.child.is_alive()):
            self._current = _Process()
            self._all.add(self._current)
        return self._current

    def _leave(self, process: _Process, *, broken: bool) -> None:
        with self._lock:
            process.requests -= 1
            if lost := process is self._current and (broken or not process.child.is_alive()):
                self._current = None
            for old in [each for each in self._all if each is not self._current]:
                if not old.requests:
                    self._all.remove(old)
                    old.end()
        if lost:
            self._warm_up()
        self._used.emit()

    def _warm_up(self) -> None:
        """Not for the window's thread: the first search for a model imports the hub's library."""
        if models.is_here(catalogue.aligner().model):
            with self._lock:
                if not (self._current or self._closed):
                    self._living().do(_load_default_model)

    def _rest(self) -> None:
        with self._lock:
            if self._current and not self._current.requests:
                self._current.do(_keep_models_afresh)


def _stops(connection: Connection) -> bool:
    """Tells a request to stop, and says whether it has done so in time."""
    deadline = time.monotonic() + _SECONDS_TO_STOP
    try:
        connection.send(None)
        while connection.poll(max(deadline - time.monotonic(), 0)):
            connection.recv_bytes()
    except (EOFError, OSError):
        return True
    return False


# These run in the worker.


def _take_orders(orders: Connection) -> None:
    """Until the window closes the pipe, or dies."""
    _keep_models_afresh()
    while True:
        work, is_request = orders.recv()
        if is_request:
            connection = type(orders)(reduction.recv_handle(orders))
            threading.Thread(target=child.serve, args=(work, connection)).start()
        else:
            with suppress(WordweftError):  # a damaged model is reported when it is asked for
                work()


def _keep_models_afresh() -> None:
    from wordweft.encoder import kept

    kept.keep(_MODELS_KEPT)


def _load_default_model() -> None:
    from wordweft.operations import align, runs  # noqa: F401  (what a first request would import)

    align.warm_up()
