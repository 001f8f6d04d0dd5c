"""What the report feature adds to the window."""

from PySide6.QtWidgets import QWidget

from wordweft_app.workspace.feature import Feature, page
from wordweft_app.workspace.workspace import Workspace


def feature(workspace: Workspace, parent: QWidget) -> Feature:
    return Feature(parts=[page("Report", f"{__package__}.page:ReportPage", workspace)])
