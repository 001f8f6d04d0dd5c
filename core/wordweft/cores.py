"""Using a second core. Threads are enough, since numpy, SQLite and files let go of the GIL."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def side_by_side(function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """The results in order, from two threads. More would each need their own memory."""
    return _mapped(function, items, threads=2, ahead=20)


def meanwhile(function: Callable[[T], object], items: Iterable[T]) -> None:
    """Calls the function for each item in turn, while the caller's thread makes the next items."""
    for _ in _mapped(function, items, threads=1, ahead=3):
        pass


def _mapped(
    function: Callable[[T], R], items: Iterable[T], threads: int, ahead: int
) -> Iterator[R]:
    pool, waiting = ThreadPoolExecutor(threads), deque[Future[R]]()
    try:
        for item in items:
            waiting.append(pool.submit(function, item))
            if len(waiting) > ahead:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
