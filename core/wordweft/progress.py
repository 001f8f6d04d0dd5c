"""How long work says how far it has come, to the window, the command line or a program."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Progress:
    done: int
    total: int
    """Zero where it is not known."""
    stage: str = ""


Report = Callable[[Any], None]
"""Takes a `Progress`, or else a part of the result. It raises an error to cancel the work."""


def ignore(_: object) -> None:
    """The `Report` for work that nobody watches."""


def reporting(items: Iterable[T], report: Report, total: int, every: int = 1) -> Iterator[T]:
    """The items, with a report of how many have been taken."""
    for done, item in enumerate(items):
        if done % every == 0:
            report(Progress(done, total))
        yield item
