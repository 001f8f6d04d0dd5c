"""The one table of actions, which feeds the menus, the toolbar and the sheet of keys."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Literal

from wordweft_app.preferences import preferences

if TYPE_CHECKING:
    from wordweft_app.window import Window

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
    toolbar: bool = False
    with_runs: Literal["chosen", "all"] | None = None
    """Whether it has a button above the table of runs, and which runs that acts on."""


def ask(name: str, *arguments: object) -> Callable[[], None]:
    """Opens a dialog or calls a function, named as "module:name" in `dialogs` and imported then."""

    def run() -> None:
        if dialog := resolve_name(f"wordweft_app.dialogs.{name}")(*arguments):
            dialog.open()

    return run


def choice(setting: str, value: object, text: str, *, separated: bool = False) -> Action:
    return Action(
        f"{setting}-{value}",
        text,
        "View",
        partial(setattr, preferences(), setting, value),
        checked=lambda: getattr(preferences(), setting) == value,
        group=setting,
        separated=separated,
        last=setting == "theme",
    )


def switch(setting: str, text: str, *keys: str, separated: bool = False) -> Action:
    run, checked = preferences().flip(setting), partial(getattr, preferences(), setting)
    return Action(setting, text, "View", run, keys, checked=checked, separated=separated)


def window_actions(window: "Window") -> list[Action]:
    """The actions that need no project. The rest are in `project_actions`."""
    return [
        Action("open", "Open…", "File", window.choose_project, ("Ctrl+O",), toolbar=True),
        Action("import", "Import…", "File", window.choose_import, ("Ctrl+I",), toolbar=True),
        Action(
            "offline-models",
            "Offline models…",
            "File",
            ask("transfers:PackDialog", window),
            last=True,
            separated=True,
        ),
        Action("restore", "Restore a backup…", "File", window.restore, last=True),
        Action("quit", "Quit", "File", window.close, ("Ctrl+Q",), separated=True, last=True),
        choice("theme", "system", "Follow the system's colours", separated=True),
        choice("theme", "light", "Light"),
        choice("theme", "dark", "Dark"),
        Action(
            "palette", "Find a command…", "Help", window.show_palette, ("Ctrl+K", "Ctrl+Shift+P")
        ),
        Action("keys", "Keys and mouse", "Help", window.show_keys, ("F1",)),
        Action("about", "About Wordweft", "Help", ask("messages:show_about", window)),
    ]
