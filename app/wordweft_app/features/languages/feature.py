"""What the languages feature adds to the window."""

from PySide6.QtWidgets import QWidget

from wordweft_app.widgets.actions import Action, ask
from wordweft_app.workspace.feature import Feature
from wordweft_app.workspace.workspace import Workspace


def feature(workspace: Workspace, parent: QWidget) -> Feature:
    dialog = ask(f"{__package__}.dialog:ProjectLanguagesDialog", parent, workspace)
    return Feature([Action("languages", "Languages…", "Text", dialog, separated=True)])
