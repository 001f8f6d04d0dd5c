"""What the scores feature adds to the window."""

from PySide6.QtWidgets import QWidget

from wordweft_app.features.scores.panel import MetricsPanel
from wordweft_app.workspace.feature import Feature, Offerings, Part, Place
from wordweft_app.workspace.workspace import Workspace


def feature(workspace: Workspace, parent: QWidget) -> Feature:
    def runs_page(offerings: Offerings) -> QWidget:
        from wordweft_app.features.scores.page import RunsPage

        return RunsPage(workspace, offerings.actions)

    panel = Part(Place.RIGHT, "Scores", lambda _: MetricsPanel(workspace))
    return Feature(parts=[panel, Part(Place.PAGE, "Runs", runs_page)])
