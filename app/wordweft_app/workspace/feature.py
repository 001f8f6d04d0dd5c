"""The record in which a feature tells the shell what it adds to the window."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from pkgutil import resolve_name

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from wordweft_app.widgets.actions import Action
from wordweft_app.workspace.workspace import Workspace


class Place(Enum):
    PAGE = auto()
    """A tab in the middle of the window. It is built when it is first shown."""
    PAIR_VIEW = auto()
    """One more way for the Pair page to show the pair."""
    UNDER_PAIR = auto()
    """Under whichever view of the pair is in sight. It hides itself when it has nothing to show."""
    LEFT = auto()
    RIGHT = auto()
    RIGHT_TAB = auto()
    TOOLBAR = auto()
    STATUS_BAR = auto()


class OtherView(QWidget):
    """What a part in `Place.PAIR_VIEW` is."""

    runs_down = False
    """Whether it shows the sentences down the screen, so that the arrow keys turn with them."""

    def arrange(self, columns: bool) -> None:
        """Called when it is shown, and when the pair turns between two rows and two columns."""


@dataclass(frozen=True, slots=True)
class Part:
    place: Place
    title: str
    build: Callable[["Offerings"], QWidget]


@dataclass(frozen=True, slots=True)
class Offerings:
    """What all the features have listed, for a part that shows some of it."""

    actions: Mapping[Action, QAction]
    parts: Sequence[Part]

    def at(self, place: Place) -> list[Part]:
        return [part for part in self.parts if part.place is place]


@dataclass(frozen=True, slots=True)
class Feature:
    actions: Sequence[Action] = ()
    parts: Sequence[Part] = ()


def page(title: str, name: str, workspace: Workspace) -> Part:
    """A page whose class, named as "module:name", is imported when it is first shown."""
    return Part(Place.PAGE, title, lambda _: resolve_name(name)(workspace))
