"""The log of a running window, which is left behind only if the window vanishes."""

import faulthandler
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path

from PySide6.QtCore import QLockFile

from wordweft_app.widgets import log_text

_MOST_BYTES = 64 << 10
_LOGGING_OUT = "The desktop is closing."


class CrashLog:
    """Each window has its own, and holds its lock while it lives. It works even if unwritable."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / f"{time.time_ns()}-{os.getpid()}.log"
        self._lock, self._last = _lock_of(self._path), ""
        self._file = None
        self._ending = ExitStack()
        if self._lock.tryLock(0):
            self._ending.callback(self._lock.unlock)
            with suppress(OSError):
                self._ending.callback(self._path.unlink, missing_ok=True)
                self._file = self._ending.enter_context(self._path.open("ab", buffering=0))
                faulthandler.enable(self._file)
                self._ending.callback(faulthandler.disable)
        self.add("The window is starting.")

    def add(self, line: str) -> None:
        """The line must hold none of the user's text."""
        if self._file and line != self._last:
            self._last = line
            with suppress(OSError):
                if self._file.tell() > _MOST_BYTES:
                    self._file.truncate(0)
                self._file.write(f"{time.asctime()} {line}\n".encode())

    def note_logging_out(self) -> None:
        self.add(_LOGGING_OUT)

    def close(self) -> None:
        self._file = None
        with suppress(OSError):
            self._ending.close()


def collect(folder: Path) -> str:
    """Takes away the logs of the windows that have vanished, and gives the latest three."""
    return log_text.without_folders("\n".join(list(_abandoned(folder))[-3:]))


def _abandoned(folder: Path) -> Iterator[str]:
    for path in sorted(folder.glob("*.log")):
        if (lock := _lock_of(path)).tryLock(0):
            with suppress(OSError):
                text = path.read_text(encoding="utf-8", errors="replace")
                path.unlink()
                if _LOGGING_OUT not in text or "fatal" in text.lower():
                    yield text
            lock.unlock()


def _lock_of(log: Path) -> QLockFile:
    lock = QLockFile(str(log.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # it is stale when its process has gone, however old it is
    return lock
