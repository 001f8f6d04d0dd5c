"""Every run in one sortable table, and how far each two agree."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from wordweft.aligners.catalogue import ALIGNERS
from wordweft.analysis import agreement
from wordweft.metrics import percent
from wordweft.project.layers import Run
from wordweft_app import theme
from wordweft_app.jobs import Job
from wordweft_app.widgets import button, column, label, plain_table, put, row, tooltip
from wordweft_app.workspace import Workspace

_HEADINGS = ("Run", "P", "R", "F1", "AER", "Seconds", "Settings")
_ID = Qt.ItemDataRole.UserRole


class _Figure(QTableWidgetItem):
    """Sorts as a number, with a missing one last."""

    def __lt__(self, other: QTableWidgetItem) -> bool:
        mine, theirs = (float(item.text().replace("–", "inf")) for item in (self, other))
        return mine < theirs


def settings_text(run: Run) -> str:
    """What the user could choose, as the command line would name it."""
    settings = {**run.settings, "threshold": run.threshold}
    offered = ["of", "file"]
    if aligner := ALIGNERS.get(run.aligner):
        offered = ["model"] * bool(aligner.model) + [name for name, _ in aligner.settings.options()]
    chosen = {name: value for name in offered if (value := settings.get(name))}
    return ", ".join(name if value is True else f"{name} {value}" for name, value in chosen.items())


class RunsView(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._job: Job | None = None
        self._listed: list[tuple[object, ...]] | None = None
        self._compared: list[Run] | None = None
        self._settled = QTimer(self, singleShot=True, interval=400)
        self._settled.timeout.connect(self._compare)
        self.table = plain_table(QTableWidget(0, len(_HEADINGS)))
        self.table.setAccessibleName("Runs")
        self.table.setHorizontalHeaderLabels(_HEADINGS)
        header = self.table.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setStretchLastSection(True)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.table.itemClicked.connect(lambda item: workspace.show_layer(item.data(_ID)))
        self.table.itemActivated.connect(self.table.itemClicked)
        self.matrix = plain_table(QTableWidget())
        self.matrix.setAccessibleName("Agreement")
        self.matrix.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.matrix.verticalHeader().show()
        self.matrix.horizontalHeader().setDefaultSectionSize(52)
        for table in (self.table, self.matrix):
            table.setFrameShape(QFrame.Shape.NoFrame)
        self._buttons, self._about = row(None), label(role="muted", wrap=True)
        hint = label("Runs that shared a pass each show the time of the whole pass.", "muted")
        heading = label("Agreement", "heading")
        self.setLayout(
            column(self._buttons, self.table, hint, heading, self._about, self.matrix, margin=6)
        )
        self.setFocusProxy(self.table)
        workspace.changed.connect(self._refresh)

    def offer(self, action: QAction, *, on_chosen_run: bool) -> None:
        """Adds a button above the table."""
        made = button(action.text(), action.trigger)

        def refresh() -> None:
            made.setEnabled(action.isEnabled() and not (on_chosen_run and self._workspace.editable))

        action.enabledChanged.connect(refresh)
        self._workspace.changed.connect(refresh)
        refresh()
        self._buttons.insertWidget(self._buttons.count() - 1, made)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        workspace, table = self._workspace, self.table
        listed: list[tuple[object, ...]] = [(run, workspace.counts(run)) for run in workspace.runs]
        if listed != self._listed:
            self._listed = listed
            self._fill()
            self._settled.start()
        table.clearSelection()
        for n in range(table.rowCount()):
            if (item := table.item(n, 0)) and item.data(_ID) == workspace.layer.id:
                table.selectRow(n)

    def _fill(self) -> None:
        self.table.setSortingEnabled(False)
        self.table.setRowCount(len(self._workspace.runs))
        for n, run in enumerate(self._workspace.runs):
            c = self._workspace.counts(run)
            figures = [*map(percent, (c.precision, c.recall, c.f1, c.aer)), f"{run.seconds:.1f}"]
            items = [QTableWidgetItem(run.name), *map(_Figure, figures)]
            for at, item in enumerate([*items, QTableWidgetItem(settings_text(run))]):
                item.setData(_ID, run.id)
                item.setToolTip(tooltip(item.text()))
                self.table.setItem(n, at, item)
        self.table.setSortingEnabled(True)

    def _compare(self) -> None:
        workspace, runs = self._workspace, self._workspace.runs
        if runs == self._compared:
            return
        self._compared = runs
        if self._job:
            self._job.cancel()
        self.matrix.setRowCount(0)
        self.matrix.setColumnCount(0)
        if len(runs) < 2:
            self._about.setText("Make two runs with Align to see how far they agree.")
            return
        self._about.setText("The F1 of each run's links against each other's. It needs no gold.")
        job = self._job = Job(
            workspace,
            "Comparing",
            partial(agreement.pairwise, workspace.project.path, runs),
            in_child=True,
            on_report=lambda read: job.advance(read, workspace.size),
            on_result=partial(self._show_agreement, runs),
        )
        workspace.job_started.emit(job)

    def _show_agreement(self, runs: list[Run], found: dict[frozenset[int], float]) -> None:
        self.matrix.setRowCount(len(runs))
        self.matrix.setColumnCount(len(runs))
        self.matrix.setVerticalHeaderLabels([f"{n}  {x.name}" for n, x in enumerate(runs, 1)])
        for r, one in enumerate(runs):
            for c, other in enumerate(runs):
                f1 = found.get(frozenset((one.id, other.id)))
                item = put(self.matrix, (r, c), percent(f1) if r != c else "", right=True)
                item.setBackground(theme.faded(theme.colors().accent, 0.45 * (f1 or 0) ** 3))
