"""Using a second core for work on arrays. Threads are enough, since numpy lets go of the GIL."""

from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")
_THREADS = 2  # more would each need their own memory
_AHEAD = 3


def side_by_side(function: Callable[[T], R], items: Iterable[T]) -> list[R]:
    with ThreadPoolExecutor(_THREADS) as pool:
        return list(pool.map(function, items))


def meanwhile(function: Callable[[T], object], items: Iterable[T]) -> None:
    """Calls the function for each item in turn, while the caller's thread makes the next items."""
    waiting: deque[Future[object]] = deque()
    with ThreadPoolExecutor(1) as pool:
        for item in items:
            waiting.append(pool.submit(function, item))
            if len(waiting) > _AHEAD:
                waiting.popleft().result()
        for call in waiting:
            call.result()
