"""What the models feature adds to the window."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from wordweft_app.widgets.actions import ask
from wordweft_app.workspace.feature import Feature
from wordweft_app.workspace.workspace import Workspace


def feature(workspace: Workspace, parent: QWidget) -> Feature:
    def fetch(owner: QWidget, model: str, then: Callable[[], None]) -> None:
        ask(f"{__package__}.transfers:ModelDialog", owner, model, then)()

    workspace.model_requested.connect(fetch)
    return Feature()
