"""Timing a piece of work in the window, and a command."""

import multiprocessing
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path

from common import seconds
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from wordweft_app.background.jobs import Job
from wordweft_app.features.concordance.page import ConcordancePage
from wordweft_app.shell.explorer import Explorer


def settle(explorer: Explorer) -> None:
    def busy() -> bool:
        return (
            any(job.running for job in explorer.findChildren(Job))
            or any(page.searching for page in explorer.findChildren(ConcordancePage))
            or bool(explorer.workspace.project.tally.behind)
        )

    QApplication.processEvents()
    while busy():
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    QApplication.processEvents()


def stalled(explorer: Explorer, work: Callable[[], object]) -> str:
    """Until it is finished, and the longest gap between the ticks of a 5 ms timer meanwhile."""
    ticks, clock = [time.perf_counter()], QTimer(interval=5, timerType=Qt.TimerType.PreciseTimer)
    clock.timeout.connect(lambda: ticks.append(time.perf_counter()))
    clock.start()
    work()
    settle(explorer)
    ticks.append(time.perf_counter())
    return f"{ticks[-1] - ticks[0]:.2f} ({1000 * max(b - a for a, b in pairwise(ticks)):.0f})"


def command(*words: str | Path) -> float:
    """Its seconds, with the start of Python."""
    program = Path(sys.executable).with_name("wordweft")
    quiet = subprocess.DEVNULL
    return seconds(
        partial(subprocess.run, [program, *words], check=True, stdout=quiet, stderr=quiet)
    )


def in_new_process(work: Callable[..., None], *arguments: object) -> None:
    """So that it finds nothing loaded or remembered."""
    child = multiprocessing.get_context("spawn").Process(target=work, args=arguments)
    child.start()
    child.join()
