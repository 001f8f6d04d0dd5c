"""What the figures feature adds to the window."""

from PySide6.QtWidgets import QWidget

from wordweft_app.widgets.actions import Action, ask
from wordweft_app.workspace.feature import Feature
from wordweft_app.workspace.workspace import Workspace


def feature(workspace: Workspace, parent: QWidget) -> Feature:
    export = ask(f"{__package__}.dialog:FigureDialog", parent, workspace)
    copy = ask(f"{__package__}.export:copy_figure", workspace)
    actions = [
        Action("figure", "Export a figure…", "File", export, ("Ctrl+Shift+E",)),
        Action("copy-figure", "Copy as a figure", "Edit", copy, ("Ctrl+Shift+C",)),
    ]
    return Feature(actions)
