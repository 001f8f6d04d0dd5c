"""The page for an open project: the pairs, the pair on screen, and the scores."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSplitter, QTabWidget

from wordweft.project.project import Project
from wordweft_app.actions import Action
from wordweft_app.aligning import Aligning
from wordweft_app.learning import Learning
from wordweft_app.panels.curve import LearningPanel
from wordweft_app.panels.layers import LayerBar
from wordweft_app.panels.metrics import MetricsPanel
from wordweft_app.panels.pairs import PairsPanel
from wordweft_app.panels.progress import ProgressBar
from wordweft_app.panels.word import WordPanel
from wordweft_app.views.pair import PairView
from wordweft_app.workspace import Workspace


class Explorer(QSplitter):
    def __init__(self, project: Project) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=1)
        self.workspace = workspace = Workspace(project, self)
        self.aligning = Aligning(workspace)
        self.learning = Learning(workspace, self.aligning)
        self.pairs, self.pair = PairsPanel(workspace), PairView(workspace)
        self.metrics, self.word = MetricsPanel(workspace), WordPanel(workspace)
        self.curve = LearningPanel(workspace, self.learning)
        self.layer_bar = LayerBar(workspace)
        """For the toolbar."""
        self.progress = ProgressBar(workspace, self.aligning)
        """For the status bar."""
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.tabBar().setDrawBase(False)
        self.tabs.addTab(self.word, "Words")
        self.tabs.addTab(self.curve, "Learning")
        side = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        side.addWidget(self.metrics)
        side.addWidget(self.tabs)
        side.setSizes([4000, 2800])
        for stretch, part in ((0, self.pairs), (1, self.pair), (0, side)):
            self.addWidget(part)
            self.setStretchFactor(self.count() - 1, stretch)
        self.setSizes([225, 825, 315])
        for signal in (self.pairs.left, self.layer_bar.used, self.metrics.threshold.entered):
            signal.connect(self.pair.setFocus)

    def take_actions(self, actions: Mapping[Action, QAction]) -> None:
        """The editing keys work in the pair and in the list, which keeps Up and Down."""
        for action, made in actions.items():
            if action.with_runs:
                self.pair.runs.offer(made, on_chosen_run=action.with_runs == "chosen")
            if not action.in_pair:
                continue
            self.pair.addAction(made)
            made.triggered.connect(self.pair.setFocus)
            if not action.id.endswith(("Up", "Down")):
                self.pairs.table.addAction(made)
            if action.menu == "Links":
                self.pair.diagram.menu.addAction(made)
                self.pair.heatmap.menu.addAction(made)

    def shut(self) -> None:
        try:
            self.aligning.release()
        finally:
            self.workspace.close()
            for widget in (self.layer_bar, self.progress, self):
                widget.hide()
                widget.deleteLater()
