"""Suggesting links in a project that has just been made from documents, without being asked."""

from PySide6.QtCore import QTimer

from wordweft.aligners import catalogue
from wordweft_app.workspace.workspace import Workspace

ALIGN_AT_ONCE = "align_at_once"
"""A setting of the project, which holds until it is first opened."""


def start(workspace: Workspace) -> None:
    def align() -> None:
        if workspace.is_open:
            workspace.project.remember(**{ALIGN_AT_ONCE: False})
            workspace.align_requested.emit([catalogue.aligner()])

    if workspace.project.setting(ALIGN_AT_ONCE):
        QTimer.singleShot(0, workspace, align)
