"""Long reading on the window's thread, a few milliseconds at a time.

A child process takes longer to start than most searches take to finish, and a thread would hold
the GIL while the results are painted.
"""

import time
from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, QTimer

T = TypeVar("T")
_SECONDS = 0.03


class Slices(QObject, Generic[T]):
    """Gives `take` what the steps have yielded in each slice. `running` is false for the last."""

    def __init__(self, parent: QObject, take: Callable[[list[T]], None]) -> None:
        super().__init__(parent)
        self._take = take
        self._steps: Iterator[T] | None = None
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self.go_on)

    @property
    def running(self) -> bool:
        return self._steps is not None

    def start(self, steps: Iterator[T]) -> None:
        """Drops the work before. The first slice is done at once."""
        self._steps = steps
        self.go_on()

    def start_later(self, steps: Iterator[T]) -> None:
        self._steps = steps
        self._timer.start()

    def pause(self) -> None:
        self._timer.stop()

    def stop(self) -> None:
        self._steps = None

    def go_on(self) -> None:
        steps, self._steps = self._steps, None  # so that an error ends the work
        if steps is None:
            return
        taken, end = [], time.perf_counter() + _SECONDS
        for step in steps:
            taken.append(step)
            if time.perf_counter() > end:
                self._steps = steps
                self._timer.start()
                break
        self._take(taken)
