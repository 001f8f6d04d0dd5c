"""Actions as records, which feed the menus, the toolbar and the sheet of keys."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Literal

from PySide6.QtWidgets import QDialog

from wordweft_app.widgets.preferences import preferences

MENUS = ("File", "Edit", "Links", "Text", "Go", "Layer", "Align", "Team", "View", "Help")


@dataclass(frozen=True, slots=True)
class Action:
    id: str
    text: str
    menu: str | None
    run: Callable[[], object]
    keys: tuple[str, ...] = ()
    enabled: Callable[[], object] = lambda: True
    checked: Callable[[], bool] | None = None
    group: str = ""
    """Of the actions in a group, one is checked."""
    in_pair: bool = False
    """Its keys work only in the pair and the list, and are left to text boxes elsewhere."""
    on_word: bool = False
    """It is also in the menu that a right click on a word opens."""
    separated: bool = False
    last: bool = False
    """It comes after the project's actions in its menu."""
    toolbar: Literal["first", "last"] | None = None
    sighted: bool = False
    """It is off in blind mode, in which what it makes could not be seen."""
    on_files: Callable[[Sequence[Path]], None] | None = None
    """What it does with files that are dropped on the window, and are not a project."""
    on_texts: Callable[[str, str], None] | None = None
    """What it does with a text and its translation that are pasted on the start page."""
    with_runs: Literal["chosen", "all"] | None = None
    """Whether it has a button above the table of runs, and which runs that acts on."""


def opened(make: Callable[..., object], *arguments: object) -> None:
    """Calls a function or a dialog's class, and opens the dialog if it gives one."""
    if isinstance(dialog := make(*arguments), QDialog):
        dialog.open()


def ask(name: str, *arguments: object) -> Callable[[], None]:
    """As `opened`, for something named as "module:name", which is imported only then."""
    return lambda: opened(resolve_name(name), *arguments)


def choice(setting: str, value: object, text: str, *keys: str, separated: bool = False) -> Action:
    return Action(
        f"{setting}-{value}",
        text,
        "View",
        partial(setattr, preferences(), setting, value),
        keys,
        checked=lambda: getattr(preferences(), setting) == value,
        group=setting,
        separated=separated,
        last=setting == "theme",
    )


def switch(setting: str, text: str, *keys: str, separated: bool = False) -> Action:
    run, checked = preferences().flip(setting), partial(getattr, preferences(), setting)
    return Action(setting, text, "View", run, keys, checked=checked, separated=separated)
