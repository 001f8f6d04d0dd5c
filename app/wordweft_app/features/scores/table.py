"""Every run in one sortable table, with its intervals, its p and its signature."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QColor, QGuiApplication, QShowEvent
from PySide6.QtWidgets import QComboBox, QFrame, QTableWidget, QTableWidgetItem, QWidget

from wordweft.aligners.catalogue import ALIGNERS
from wordweft.experiment.scores import Score, Scoreboard, signed
from wordweft.experiment.signature import chosen_settings
from wordweft.experiment.tables import HEADINGS, interval_text, p_text
from wordweft.project.layers import Run
from wordweft.scoring.explanations import MEANINGS
from wordweft.scoring.metrics import percent
from wordweft_app.background.jobs import Request
from wordweft_app.widgets import theme
from wordweft_app.widgets.basic import (
    button,
    column,
    label,
    offer_choices,
    plain_table,
    row,
    tooltip,
)
from wordweft_app.widgets.preferences import preferences
from wordweft_app.widgets.rows import alignment
from wordweft_app.workspace.derived import Derived
from wordweft_app.workspace.workspace import Workspace

_INTERVAL = "95% range"
_FIGURES = [name for heading in HEADINGS.values() for name in (heading, _INTERVAL)]
_COLUMNS = ("Run", *_FIGURES, "p-value", "Seconds", "Settings")
_HELP = {
    **MEANINGS,
    _INTERVAL: "With other pairs of this kind, the score on the left would probably be in this "
    "range. It is the 95% bootstrap interval.",
    "p-value": "How often chance would give so large a difference in AER from the baseline, "
    "corrected for all comparisons between these runs.",
    "Seconds": "Neural runs that were started together each show the time that they all took.",
}
_ABOUT_SIGNATURE = "One line that records the data and the settings of this score, for a paper."
_ID = Qt.ItemDataRole.UserRole
_WIDEST_NAME = 300


class _NumberItem(QTableWidgetItem):
    """Sorts as a number, with a missing one last."""

    def __init__(self, text: str, value: float | None, *, aside: bool = False) -> None:
        super().__init__(text)
        self.value = float("inf") if value is None else value
        if aside:
            self.setForeground(QColor(theme.colors().muted))
        else:
            self.setTextAlignment(alignment(right=True))

    def __lt__(self, other: QTableWidgetItem) -> bool:
        return isinstance(other, _NumberItem) and self.value < other.value


def _settings_text(run: Run) -> str:
    """What the user could choose, as the Align dialog names it."""
    settings = chosen_settings(run)
    offered = {"of": "of", "file": "file"}
    if aligner := ALIGNERS.get(run.aligner):
        options = {name: option.label.lower() for name, option in aligner.settings.options()}
        offered = {"model": "model", **options} if aligner.model else options
    chosen = {title: value for name, title in offered.items() if (value := settings.get(name))}
    return ", ".join(name if value is True else f"{name} {value}" for name, value in chosen.items())


class ScoresTable(QWidget):
    def __init__(self, workspace: Workspace, scoring: Derived[Scoreboard]) -> None:
        super().__init__()
        self._workspace, self._scoring = workspace, scoring
        self.table = plain_table(QTableWidget(0, len(_COLUMNS)), row_height=24)
        self.table.setAccessibleName("Runs")
        self.table.setFrameShape(QFrame.Shape.NoFrame)
        for at, heading in enumerate(_COLUMNS):
            self.table.setHorizontalHeaderItem(at, item := QTableWidgetItem(heading))
            item.setToolTip(tooltip(_HELP.get(heading, "")))
            item.setTextAlignment(alignment(right=heading not in ("Run", "Settings", _INTERVAL)))
        self.table.horizontalHeader().setStretchLastSection(True)
        self.table.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.table.itemSelectionChanged.connect(self._chosen)
        self.table.itemActivated.connect(self._browse)
        self.against = QComboBox(minimumContentsLength=18)
        self.against.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.against.setAccessibleName("Baseline")
        self.against.activated.connect(self._refresh)
        self.copy = button("Copy signature", self._copy)
        self.copy.setToolTip(tooltip(_ABOUT_SIGNATURE))
        self.browse = button("Show its links", self._browse)
        self.notes = label(role="muted", wrap=True)
        footer = row(label("Test against"), self.against, None, self.copy, self.browse)
        footer.setSpacing(8)
        self.setLayout(column(self.table, footer, self.notes))
        scoring.changed.connect(self._refresh)
        preferences().changed.connect(self._refresh)
        workspace.layer_shown.connect(self._select_shown)

    def baseline(self, board: Scoreboard) -> Score:
        return board.score(self.against.currentData()) or board.best

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if self.isVisible() and self._workspace.is_open:
            with QSignalBlocker(self.table):
                self._fill(self._scoring.result)
            self._select_shown()

    def _select_shown(self) -> None:
        table, board, shown = self.table, self._scoring.result, self._workspace.layer
        with QSignalBlocker(table):
            table.clearSelection()
            for n in range(table.rowCount()):
                if (item := table.item(n, 0)) and item.data(_ID) == shown.id:
                    table.selectRow(n)
        self.copy.setEnabled(bool(board and board.score(shown.id)))
        self.browse.setEnabled(isinstance(shown, Run))

    def _fill(self, board: Scoreboard | None) -> None:
        runs, table = self._workspace.runs, self.table
        choices = {None: "The best run"} | {run.id: run.name for run in runs}
        kept = self.against.currentData() if self.against.currentData() in choices else None
        offer_choices(self.against, [(name, id_) for id_, name in choices.items()], kept)
        self.notes.setText(" ".join(board.notes[:5]) if board else self._scoring.status)
        self.notes.setToolTip(tooltip("\n".join(board.notes) if board else ""))
        table.setSortingEnabled(False)
        table.setRowCount(len(runs))
        for n, run in enumerate(runs):
            for at, item in enumerate(self._items(run, board)):
                item.setData(_ID, run.id)
                table.setItem(n, at, item)
        table.resizeColumnsToContents()
        table.setColumnWidth(0, min(table.columnWidth(0), _WIDEST_NAME) + 12)
        table.setColumnWidth(len(_COLUMNS) - 1, 100)
        table.setSortingEnabled(True)

    def _items(self, run: Run, board: Scoreboard | None) -> list[QTableWidgetItem]:
        counts, score = self._workspace.counts(run), board.score(run.id) if board else None
        items = [_text(run.name)]
        for figure in HEADINGS:
            value, interval = getattr(counts, figure), interval_text(score, figure) if score else ""
            items += [_NumberItem(percent(value), value), _NumberItem(interval, value, aside=True)]
        base = self.baseline(board) if board and board.tests else None
        test = board.test(score, base) if board and score and base else None
        p = "baseline" if base and score is base else p_text(test)
        items.append(_NumberItem(p, test.p if test else None))
        return [*items, _NumberItem(f"{run.seconds:.1f}", run.seconds), _text(_settings_text(run))]

    def _chosen(self) -> None:
        if items := self.table.selectedItems():
            self._workspace.show_layer(items[0].data(_ID))

    def _browse(self) -> None:
        self._workspace.show_pair(self._workspace.entry.position)

    def _copy(self) -> None:
        """A signature needs all the text to be read, so it is made only when it is wanted."""
        workspace, board = self._workspace, self._scoring.result

        def copy(found: Scoreboard) -> None:
            QGuiApplication.clipboard().setText(found.scores[0].signature)
            workspace.told.emit("Copied the signature.")

        if board and (score := board.score(workspace.layer.id)):
            alone = replace(board, scores=[score])
            workspace.start(Request("Making the signature", signed, (alone,)), on_result=copy)


def _text(text: str) -> QTableWidgetItem:
    item = QTableWidgetItem(text)
    item.setToolTip(tooltip(text))
    return item
