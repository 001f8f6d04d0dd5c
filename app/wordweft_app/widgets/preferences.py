"""What this user has chosen, across projects."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, Generic, TypeVar, cast

from PySide6.QtCore import QByteArray, QObject, QSettings, Signal

T = TypeVar("T")
_MOST_RECENT = 8
_ROWS = ("roman", "morphemes", "gloss", "tags")


class _Setting(Generic[T]):
    def __init__(self, default: T) -> None:
        self._default = default

    def __set_name__(self, _: type, name: str) -> None:
        self._name = name

    def __get__(self, owner: "Preferences", _: type) -> T:
        return cast(T, owner.settings.value(self._name, self._default, type(self._default)))

    def __set__(self, owner: "Preferences", value: T) -> None:
        owner.settings.setValue(self._name, value)
        owner.changed.emit(self._name)


class Preferences(QObject):
    changed = Signal(str)

    theme = _Setting("system")
    layout = _Setting("auto")
    views = _Setting("Auto")
    partnered = _Setting("target")
    zoom = _Setting(1.0)
    tags = _Setting(True)
    roman = _Setting(False)
    morphemes = _Setting(True)
    gloss = _Setting(True)
    other_translations = _Setting(True)
    compare_with_gold = _Setting(True)
    count_possible = _Setting(True)
    keep_learning = _Setting(True)
    figure_format = _Setting(".pdf")
    recent = _Setting[list[Any]]([])
    window = _Setting(QByteArray())
    panes = _Setting(QByteArray())
    side_tab = _Setting(0)

    def __init__(self) -> None:
        super().__init__()
        ini, user = QSettings.Format.IniFormat, QSettings.Scope.UserScope
        self.settings = QSettings(ini, user, "wordweft", "wordweft")

    @property
    def rows(self) -> frozenset[str]:
        """What is shown under each word."""
        return frozenset(row for row in _ROWS if getattr(self, row))

    def flip(self, name: str) -> Callable[[], None]:
        return lambda: setattr(self, name, not getattr(self, name))

    def add_recent(self, path: Path) -> None:
        self.recent = list(dict.fromkeys([str(path.resolve()), *self.recent]))[:_MOST_RECENT]

    def zoom_by(self, steps: float) -> None:
        self.zoom = min(max(self.zoom * 1.15**steps, 0.7), 4.0)


@cache
def preferences() -> Preferences:
    return Preferences()
