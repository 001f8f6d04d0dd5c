"""The Runs page: its three tabs, the commands for runs, and the export of its table."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QTabWidget, QWidget

from wordweft.errors import WordweftError
from wordweft.experiment import tables
from wordweft.experiment.scores import Scoreboard, measure, signed
from wordweft.progress import Report
from wordweft_app.background.jobs import Request
from wordweft_app.features.scores.grids import AgreementGrid, SignificanceGrid
from wordweft_app.features.scores.table import ScoresTable
from wordweft_app.widgets.actions import Action
from wordweft_app.widgets.basic import button, column, row
from wordweft_app.widgets.notice import NoticeOr
from wordweft_app.widgets.preferences import preferences
from wordweft_app.workspace import save_dialog
from wordweft_app.workspace.derived import Derived
from wordweft_app.workspace.workspace import Workspace

_FORMATS = {"Markdown": ".md", "CSV": ".csv", "LaTeX": ".tex"}
_NO_RUNS = "No runs yet. Press Align to make one, or import another tool's links."
_NO_GOLD = "Scores need gold: import pairs with links, or mark some pairs done."


class RunsPage(QWidget):
    def __init__(self, workspace: Workspace, actions: Mapping[Action, QAction]) -> None:
        super().__init__()
        self._workspace = workspace
        self.scoring = Derived(self, workspace, self._request, outdated_by=bool)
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
        self._buttons, self.notice = row(), NoticeOr(self.tabs)
        top = row(self._buttons, None, self.scoring.restart_button(), self.export)
        self.setLayout(column(top, self.notice, margin=8))
        self.setFocusProxy(self.scores.table)
        for action, made in actions.items():
            if action.with_runs:
                self._offer(made, on_chosen_run=action.with_runs == "chosen")
        self.scoring.changed.connect(self._refresh)
        self._refresh()

    def _request(self) -> Request[Scoreboard]:
        workspace, runs, gold = self._workspace, self._workspace.runs, self._workspace.gold
        if not (runs and gold and gold.done):
            raise WordweftError(_NO_GOLD)
        if workspace.project.tally.behind:
            raise WordweftError("Counting the links…")
        if not any(workspace.counts(run).pairs for run in runs):
            raise WordweftError("No run has reached a pair with gold yet.")
        arguments = workspace.project.path, runs, not preferences().count_possible
        return Request("Working out intervals and tests", measure, arguments, in_worker=True)

    def _offer(self, action: QAction, *, on_chosen_run: bool) -> None:
        """Adds a button above the table."""
        made = button(action.text(), action.trigger)

        def refresh() -> None:
            made.setEnabled(action.isEnabled() and not (on_chosen_run and self._workspace.editable))

        action.enabledChanged.connect(refresh)
        self._workspace.layers_changed.connect(refresh)
        refresh()
        self._buttons.addWidget(made)

    def _refresh(self) -> None:
        self.export.setEnabled(self.scoring.complete)
        if self._workspace.blind:
            self.notice.say("Runs are hidden while you annotate blind.")
        else:
            self.notice.say("" if self._workspace.runs else _NO_RUNS)

    def _export(self, suffix: str, *, tests: bool = False) -> None:
        if not (board := self.scoring.result):
            return
        baseline = self.scores.baseline(board).run.name
        ending = f"-{'significance' if tests else 'results'}{suffix}"
        if not (path := save_dialog.choose_file(self, self._workspace, ending, [suffix])):
            return

        def write(report: Report) -> None:
            if tests:
                tables.write_tests(path, [board])
            else:
                tables.write_results(path, [signed(board, report)], baseline=baseline)

        save_dialog.export(self._workspace, "the table", path, write)
