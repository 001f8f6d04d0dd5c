"""Sparing work on a whole corpus: values made on demand or only once, and no collecting."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import MISSING
from typing import Any, TypeVar, cast

K = TypeVar("K")
T = TypeVar("T")


class _OnDemand:
    def __init__(self, make: Callable[[Any], object], default: object) -> None:
        self._make, self._default = make, default

    def __set_name__(self, _: type, name: str) -> None:
        self._name = name

    def __get__(self, owner: object, _: type) -> object:
        if owner is None:  # which is how a dataclass asks for a field's default
            return self._default
        object.__setattr__(owner, self._name, value := self._make(owner))
        return value


def on_demand(make: Callable[[Any], T], default: object = MISSING) -> T:
    """An attribute of a frozen dataclass. An object that lacks it gets it from `make`."""
    return cast(T, _OnDemand(make, default))


class Memo(dict[K, T]):
    """The results of a function. `map(memo.__getitem__, keys)` is twice as quick as `lru_cache`."""

    def __init__(self, function: Callable[[K], T], most: int = 1 << 16) -> None:
        self._function, self._most = function, most

    def __missing__(self, key: K) -> T:
        if len(self) >= self._most:
            self.clear()
        self[key] = value = self._function(key)
        return value


@contextmanager
def without_collector() -> Iterator[None]:
    """For work that makes millions of objects and no cycles, which the collector only slows."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()
