"""The Runs page: every run's scores, which differences are significant, and how far runs agree."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFileDialog, QMenu, QTabWidget, QWidget

from wordweft.experiment import tables
from wordweft.files import check_writable
from wordweft_app.jobs import Job
from wordweft_app.places import suggested_path
from wordweft_app.views.run_grids import AgreementGrid, SignificanceGrid
from wordweft_app.views.run_jobs import Scoring
from wordweft_app.views.run_scores import ScoresTable
from wordweft_app.widgets import button, column, row
from wordweft_app.workspace import Workspace

_FORMATS = {"Markdown": ".md", "CSV": ".csv", "LaTeX": ".tex"}


class RunsView(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.scoring = Scoring(self, workspace)
        self.scores = ScoresTable(workspace, self.scoring)
        self.significance = SignificanceGrid(self.scoring)
        self.agreement = AgreementGrid(workspace)
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.setAccessibleName("What to show of the runs")
        self.tabs.tabBar().setDrawBase(False)
        self.tabs.addTab(self.scores, "Scores")
        self.tabs.addTab(self.significance, "Significance")
        self.tabs.addTab(self.agreement, "Agreement")
        self.exports = QMenu(self)
        for title, suffix in _FORMATS.items():
            self.exports.addAction(f"Results as {title}…", partial(self._export, suffix))
        self.exports.addAction("Every test as CSV…", partial(self._export, ".csv", tests=True))
        self.export = button("Export the table", role="primary")
        self.export.setMenu(self.exports)
        self._buttons = row(None, self.export)
        self.setLayout(column(self._buttons, self.tabs, margin=6))
        self.setFocusProxy(self.scores.table)
        self.scoring.changed.connect(self._refresh)
        self._refresh()

    def offer(self, action: QAction, *, on_chosen_run: bool) -> None:
        """Adds a button above the table."""
        made = button(action.text(), action.trigger)

        def refresh() -> None:
            made.setEnabled(action.isEnabled() and not (on_chosen_run and self._workspace.editable))

        action.enabledChanged.connect(refresh)
        self._workspace.changed.connect(refresh)
        refresh()
        self._buttons.insertWidget(self._buttons.count() - 2, made)

    def _refresh(self) -> None:
        self.export.setEnabled(self.scoring.complete)

    def _export(self, suffix: str, *, tests: bool = False) -> None:
        workspace, project = self._workspace, self._workspace.project
        if not (board := self.scoring.result):
            return
        baseline = self.scores.baseline(board).run.name
        default = suggested_path(project.path, f"-{'significance' if tests else 'results'}{suffix}")
        if not (chosen := QFileDialog.getSaveFileName(self, "Export", default, f"*{suffix}")[0]):
            return
        path = Path(chosen if Path(chosen).suffix else chosen + suffix)
        check_writable(path, [project.path, *project.inputs])
        write = tables.write_tests if tests else partial(tables.write_results, baseline=baseline)
        Job(
            workspace,
            "Exporting",
            lambda _: write(path, [board]),
            must_finish=True,
            on_result=lambda _: workspace.told.emit(f"Exported the table to {path}"),
        )
