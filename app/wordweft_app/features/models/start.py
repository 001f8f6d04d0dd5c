"""Packing models, which needs no open project."""

from PySide6.QtWidgets import QWidget

from wordweft_app.widgets.actions import Action, ask


def actions(parent: QWidget, open_project: object) -> list[Action]:
    dialog = ask(f"{__package__}.transfers:PackDialog", parent)
    return [Action("offline-models", "Offline models…", "File", dialog, last=True, separated=True)]
