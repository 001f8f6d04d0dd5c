"""How a command ends when its output can't be written, or when it is told to stop."""

import errno
import io
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any, BinaryIO

from wordweft.errors import WordweftError

_STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]
_READER_HAS_GONE = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)


class _Output(io.RawIOBase):
    """Standard output, with errors that can't be mistaken for those of another file."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return self._stream.isatty()

    def fileno(self) -> int:
        return self._stream.fileno()

    def write(self, data: Any) -> int:
        try:
            written = self._stream.write(data)
            self._stream.flush()
        except OSError as error:
            # Python would try the rest again when it exits, and complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())
            if error.errno in _READER_HAS_GONE:
                raise BrokenPipeError from None
            raise WordweftError(f"Standard output can't be written ({error.strerror}).") from None
        return written


@contextmanager
def checked_output() -> Iterator[None]:
    """Makes the output UTF-8 whatever the locale, and a failure to write it a plain error."""
    if sys.platform == "win32" and isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")
    if not isinstance(stream := sys.stdout, io.TextIOWrapper):
        yield
        return
    stream.flush()
    output = io.TextIOWrapper(
        io.BufferedWriter(_Output(stream.buffer)),
        encoding="utf-8",
        errors="surrogateescape",
        newline="",
        line_buffering=stream.line_buffering or stream.write_through,
    )
    try:
        with redirect_stdout(output):
            yield
    finally:
        output.flush()


@contextmanager
def tidy_when_killed() -> Iterator[None]:
    """Lets a command remove its drafts before `kill` or a closed terminal ends it."""
    received: list[int] = []

    def stop(number: int, _: object) -> None:
        received.append(number)
        signal.signal(number, signal.SIG_DFL)  # a second one ends it at once
        raise SystemExit(128 + number)

    can_handle = threading.current_thread() is threading.main_thread()
    handled = [x for x in _STOP_SIGNALS if can_handle and signal.getsignal(x) == signal.SIG_DFL]
    for number in handled:
        signal.signal(number, stop)
    try:
        yield
    finally:
        for number in handled:
            signal.signal(number, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])
