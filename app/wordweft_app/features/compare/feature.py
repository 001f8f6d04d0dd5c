"""What the compare feature adds to the window."""

from PySide6.QtWidgets import QWidget

from wordweft_app.features.compare.view import CompareView
from wordweft_app.widgets.actions import choice
from wordweft_app.workspace.feature import Feature, Part, Place
from wordweft_app.workspace.workspace import Workspace


def feature(workspace: Workspace, parent: QWidget) -> Feature:
    view = Part(Place.PAIR_VIEW, "Compare", lambda _: CompareView(workspace))
    return Feature([choice("views", "Compare", "Compare", "Ctrl+4")], [view])
