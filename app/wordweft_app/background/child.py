"""Running work in a child process, which a job's thread watches.

Importing torch and loading a tokenizer each hold the GIL for up to half a second, which would
freeze the window. A child can also be ended at once, and its crash takes no work with it.
"""

import ctypes
import gc
import logging
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

from wordweft.errors import WordweftError
from wordweft.progress import Report

BoundWork = Callable[[Report], Any]
CONTEXT = multiprocessing.get_context("spawn")
_on_screen = CONTEXT.RawValue("q")
"""Memory that the window shares with every child."""


class CancelledError(Exception):
    pass


class CrashError(WordweftError):
    """The child's pipe closed with no answer. A dying child may still seem alive for a moment."""


def set_position_on_screen(position: int) -> None:
    _on_screen.value = position


def position_on_screen() -> int:
    """Work in a child can ask this at any time, to begin where the user is."""
    return int(_on_screen.value)


def run_in_child(work: BoundWork, report: Report, cancelled: Callable[[], bool]) -> Any:
    """In a process of its own, which ends with it."""
    ours, theirs = CONTEXT.Pipe()
    child = spawn(serve, work, theirs)
    theirs.close()
    try:
        return follow(ours, report, cancelled)
    finally:
        ours.close()
        child.terminate()
        child.join(0.5)
        child.kill()
        child.join()


def follow(connection: Connection, report: Report, cancelled: Callable[[], bool]) -> Any:
    """The window's end of `serve`: passes on the reports, and returns the result."""
    while not cancelled():
        try:
            if not connection.poll(0.05):
                continue
            kind, value = connection.recv()
        except (EOFError, OSError):
            raise CrashError(
                "The background work stopped unexpectedly, perhaps for lack of memory. "
                "What it had finished is saved."
            ) from None
        if kind == "return":
            return value
        if kind == "raise":
            raise value
        if kind == "log":
            logging.getLogger(value.name).handle(value)
        else:
            report(value)
    raise CancelledError


def serve(work: BoundWork, connection: Connection) -> None:
    """The child's end. Anything that the window sends means that the work is to stop."""
    lock = threading.Lock()

    def send(kind: str, value: object) -> None:
        with lock:
            if connection.poll():
                raise CancelledError
            connection.send((kind, value))

    with connection, suppress(CancelledError, OSError), _logging_to(partial(send, "log")):
        try:
            send("return", work(partial(send, "report")))
        except WordweftError as error:
            send("raise", error)
        except Exception:
            send("raise", RuntimeError(traceback.format_exc()))


@contextmanager
def _logging_to(send: Callable[[logging.LogRecord], None]) -> Iterator[None]:
    """Passes on what the core logs, such as the failure of a GPU."""

    class Forwarder(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            with suppress(CancelledError, OSError):  # the record may be another request's
                send(record)

    (log := logging.getLogger("wordweft")).addHandler(forwarder := Forwarder())
    try:
        yield
    finally:
        log.removeHandler(forwarder)


def spawn(main: Callable[..., None], *arguments: object) -> BaseProcess:
    child = CONTEXT.Process(target=_start, args=(_on_screen, main, arguments), daemon=True)
    child.start()
    return child


def _start(on_screen: Any, main: Callable[..., None], arguments: tuple[object, ...]) -> None:
    global _on_screen
    _on_screen = on_screen
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # lets the work remove its drafts
    _let_the_window_come_first()
    gc.set_threshold(100_000)  # importing torch otherwise spends much of its time collecting
    try:
        main(*arguments)
    finally:
        os._exit(0)  # unloading torch takes longer than anyone should wait


def _let_the_window_come_first() -> None:
    if sys.platform == "win32":
        this_process = ctypes.c_void_p(-1)
        priority = subprocess.BELOW_NORMAL_PRIORITY_CLASS
        ctypes.windll.kernel32.SetPriorityClass(this_process, priority)
    else:
        os.nice(10)
