"""The page for an open project: the pairs, the pair on screen, and the scores."""

from collections.abc import Mapping
from functools import partial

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
from wordweft_app.panels.notes import NotesPanel
from wordweft_app.panels.pairs import PairsPanel
from wordweft_app.panels.progress import ProgressBar
from wordweft_app.panels.word import WordPanel
from wordweft_app.preferences import preferences
from wordweft_app.views.pages import Pages
from wordweft_app.views.pair import PairView
from wordweft_app.workspace import Workspace


class Explorer(QSplitter):
    def __init__(self, project: Project) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=1)
        self.workspace = workspace = Workspace(project, self)
        self.aligning = Aligning(workspace)
        self.learning = Learning(workspace, self.aligning)
        self.pairs, self.pages = PairsPanel(workspace), Pages(workspace)
        self.pair: PairView = self.pages.page("Pair")
        self.notes = NotesPanel(workspace)
        self.metrics, self.word = MetricsPanel(workspace), WordPanel(workspace)
        self.curve = LearningPanel(workspace, self.learning)
        self.layer_bar = LayerBar(workspace)
        """For the toolbar."""
        self.progress = ProgressBar(workspace, self.aligning)
        """For the status bar."""
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.tabBar().setDrawBase(False)
        self.tabs.addTab(self.word, "Words")
        self.tabs.addTab(self.notes, "Notes")
        self.tabs.addTab(self.curve, "Learning")
        self.tabs.setCurrentIndex(preferences().side_tab)
        self._side = side = QSplitter(
            Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1
        )
        side.addWidget(self.metrics)
        side.addWidget(self.tabs)
        side.setSizes([4000, 2800])
        for stretch, part in ((0, self.pairs), (1, self.pages), (0, side)):
            self.addWidget(part)
            self.setStretchFactor(self.count() - 1, stretch)
        self.setSizes([225, 825, 315])
        self.restoreState(preferences().panes)
        side.restoreState(preferences().side_panes)
        self.pages.currentChanged.connect(lambda: side.setVisible(self.on_pair))
        workspace.pair_requested.connect(lambda: self.pages.turn_to("Pair"))
        self.pairs.table.doubleClicked.connect(workspace.pair_requested)
        for signal in (
            self.pairs.left,
            self.layer_bar.used,
            self.metrics.threshold.entered,
            self.notes.note.left,
        ):
            signal.connect(lambda: self.pages.turn_to(self.pages.name))

    @property
    def on_pair(self) -> bool:
        return self.pages.name == "Pair"

    def write_note(self) -> None:
        """Leaving the note brings back the tab that it covered, which no other key would."""
        back = partial(self.tabs.setCurrentIndex, self.tabs.currentIndex())
        self.notes.note.left.connect(back, Qt.ConnectionType.SingleShotConnection)
        self.tabs.setCurrentWidget(self.notes)
        self.notes.note.setFocus()

    def take_actions(self, actions: Mapping[Action, QAction]) -> None:
        """The editing keys work in the pair and in the list, which keeps Up and Down."""

        def offer_with_runs(page: str) -> None:
            for action, made in actions.items():
                if page == "Runs" and action.with_runs:
                    self.pages.page(page).offer(made, on_chosen_run=action.with_runs == "chosen")

        self.pages.built.connect(offer_with_runs)
        for action, made in actions.items():
            if not action.in_pair:
                continue
            self.pair.addAction(made)
            if action.menu != "Text":
                made.triggered.connect(self.pair.setFocus)
            if not action.id.endswith(("Up", "Down")):
                self.pairs.table.addAction(made)
            for view in (self.pair.diagram, self.pair.heatmap) if action.on_word else ():
                if action.separated:
                    view.menu.addSeparator()
                view.menu.addAction(made)

    def shut(self) -> None:
        chosen = preferences()
        self._side.show()
        chosen.panes, chosen.side_panes = self.saveState(), self._side.saveState()
        chosen.side_tab = self.tabs.currentIndex()
        try:
            self.workspace.closing.emit()
            self.aligning.release()
        finally:
            self.workspace.close()
            for widget in (self.layer_bar, self.progress, self):
                widget.hide()
                widget.deleteLater()
