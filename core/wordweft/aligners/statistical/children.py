"""Training directions side by side, each in a child process that can be ended at once.

They are plain subprocesses: multiprocessing would run the caller's script again in each, and
allows a daemonic process no children.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from tempfile import TemporaryFile
from typing import IO

from wordweft.aligners.statistical.direction import Direction, DirectionTask
from wordweft.errors import WordweftError
from wordweft.progress import Progress, Report

_COMMAND = (sys.executable, "-P", "-m", "wordweft.aligners.statistical.training")
_STEPS = 100


def train_all(tasks: Sequence[DirectionTask], report: Report) -> list[Direction]:
    """Reports ten times a second, on this thread. No child outlives the call."""
    with ThreadPoolExecutor(len(tasks)) as pool, ExitStack() as stack:
        children = []
        for _ in tasks:
            children.append(child := _Child(stack.enter_context(TemporaryFile())))
            stack.callback(child.end)
        results = [pool.submit(c.train, task) for c, task in zip(children, tasks, strict=True)]
        running = set(results)
        while running:
            share = sum(child.done for child in children) / len(children)
            report(Progress(int(_STEPS * share), _STEPS))
            finished, running = wait(running, 0.1, FIRST_EXCEPTION)
            for result in finished:
                result.result()
    report(Progress(_STEPS, _STEPS))
    return [result.result() for result in results]


class _Child:
    def __init__(self, log: IO[bytes]) -> None:
        self.done = 0.0
        self._log = log
        path = os.pathsep.join(map(str, sys.path))
        self._process = subprocess.Popen(
            _COMMAND,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            # Threads would add up Thot's counts in a different order each time.
            env=os.environ | {"OMP_NUM_THREADS": "1", "PYTHONPATH": path},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )

    def train(self, task: DirectionTask) -> Direction:
        requests, replies = self._process.stdin, self._process.stdout
        assert requests is not None
        assert replies is not None
        with replies, suppress(OSError, EOFError, pickle.UnpicklingError):
            with requests:
                pickle.dump(task, requests)
            while not isinstance(message := pickle.load(replies), Direction):
                self.done = message.done / message.total
            return message
        raise WordweftError(f"Training stopped unexpectedly{self._cause()}.")

    def end(self) -> None:
        self._process.kill()
        self._process.wait()

    def _cause(self) -> str:
        self.end()
        self._log.seek(0)
        lines = self._log.read().decode(errors="replace").strip().splitlines()
        return f" ({lines[-1].strip()})" if lines else ", perhaps for lack of memory"
