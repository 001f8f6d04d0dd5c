"""The commands that need one short answer first."""

from functools import partial

from PySide6.QtWidgets import QInputDialog, QWidget

from wordweft_app import layering
from wordweft_app.dialogs.messages import offer
from wordweft_app.workspace import Workspace


def add_annotation(parent: QWidget, workspace: Workspace) -> None:
    if name := _ask_name(parent, "New annotation", "Annotation"):
        layering.add_annotation(workspace, name)


def rename_layer(parent: QWidget, workspace: Workspace) -> None:
    if name := _ask_name(parent, "Rename layer", workspace.layer.name):
        layering.rename(workspace, name)


def delete_layer(parent: QWidget, workspace: Workspace) -> None:
    delete = partial(layering.delete, workspace)
    if workspace.editable:
        text = f"Delete the annotation “{workspace.layer.name}” and all its links?"
        offer(parent, text, {"Delete": delete})
    else:
        delete()


def go_to_pair(parent: QWidget, workspace: Workspace) -> None:
    number, accepted = QInputDialog.getInt(
        parent, "Go to pair", "Pair number", workspace.entry.position + 1, 1, workspace.size
    )
    if accepted:
        workspace.show_pair(number - 1)


def _ask_name(parent: QWidget, title: str, default: str) -> str:
    name, accepted = QInputDialog.getText(parent, title, "Name", text=default)
    return name.strip()[:100] if accepted else ""
