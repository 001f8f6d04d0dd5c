"""Running a function in a child process, which a job's thread watches.

Importing torch and loading a tokenizer each hold the GIL for up to half a second, which would
freeze the window. A child can also be ended at once, and its crash takes no work with it.
"""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from wordweft.errors import WordweftError

T = TypeVar("T")
Report = Callable[[Any], None]
_CONTEXT = multiprocessing.get_context("spawn")


class CancelledError(Exception):
    pass


class SharedNumber:
    """A number that a child can read by calling it, while the window changes it."""

    def __init__(self) -> None:
        self.cell = _CONTEXT.RawValue("q")

    def __call__(self) -> int:
        return int(self.cell.value)


def run_in_child(
    function: Callable[[Report], T], report: Report, cancelled: Callable[[], bool]
) -> T:
    receiver, sender = _CONTEXT.Pipe(duplex=False)
    child = _CONTEXT.Process(target=_serve, args=(function, sender), daemon=True)
    child.start()
    sender.close()
    try:
        while not cancelled():
            if not receiver.poll(0.05):
                continue
            kind, value = receiver.recv()
            if kind == "return":
                result: T = value
                return result
            if kind == "raise":
                raise value
            report(value)
        raise CancelledError
    except EOFError:
        raise WordweftError(
            "The background work stopped unexpectedly, perhaps for lack of memory. "
            "What it had finished is saved."
        ) from None
    finally:
        receiver.close()
        child.terminate()
        child.join(0.5)
        child.kill()
        child.join()


def _serve(function: Callable[[Report], object], sender: Connection) -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # lets the work remove its drafts
    if hasattr(os, "nice"):
        os.nice(10)  # the window comes first
    gc.set_threshold(100_000)  # importing torch otherwise spends much of its time collecting
    lock = threading.Lock()

    def send(kind: str, value: object) -> None:
        with lock:
            sender.send((kind, value))

    try:
        send("return", function(lambda value: send("report", value)))
    except WordweftError as error:
        send("raise", error)
    except Exception:
        send("raise", RuntimeError(traceback.format_exc()))
    finally:
        os._exit(0)  # unloading torch takes longer than anyone should wait
