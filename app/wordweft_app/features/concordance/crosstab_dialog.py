"""The cross-table of the codes. It stays open beside the list, which shows a cell's examples."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QModelIndex
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QComboBox, QDialog, QTableView, QWidget

from wordweft.analysis.crosstab import TOTAL, CrossAxis, CrossTable, PercentOf, cross_table
from wordweft.analysis.grouping import TranslationGroup
from wordweft.analysis.lookup import Grouping
from wordweft.analysis.saved_queries import SavedQuery
from wordweft.codes import Definition
from wordweft.errors import WordweftError
from wordweft.formats.sheets import write_table
from wordweft.operations.changes import Changes
from wordweft.progress import Report
from wordweft.project.layers import Layer
from wordweft.project.project import Project
from wordweft.text.romanize import romanized
from wordweft_app.background.jobs import Request
from wordweft_app.features.concordance.bar_figure import IMAGES, save_chart
from wordweft_app.features.concordance.subset import OccurrenceSubset
from wordweft_app.widgets import theme
from wordweft_app.widgets.basic import button, column, label, plain_table, row
from wordweft_app.widgets.notice import NoticeOr
from wordweft_app.widgets.rows import LazyTableModel, Role
from wordweft_app.workspace import save_dialog
from wordweft_app.workspace.derived import Derived
from wordweft_app.workspace.workspace import Workspace

_FITTED = 30  # columns


def _count(
    path: Path,
    layer: Layer,
    query: SavedQuery,
    axes: Sequence[CrossAxis],
    among: Sequence[int] | None,
    report: Report,
) -> CrossTable:
    with Project.open(path) as project:
        return cross_table(project, layer, query, axes, among, report)


class CrossTableDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        query: Callable[[], SavedQuery],
        subset: OccurrenceSubset,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Cross-table")
        self._workspace, self._query, self._subset = workspace, query, subset
        self._axes: list[CrossAxis] = []
        self._in_latin = False
        self.counted = CrossTable("", [], [], {}, 0)
        self.rows, self.columns, self.percent = QComboBox(), QComboBox(), QComboBox()
        self.percent.addItems([f"Percent of {each.value}" for each in PercentOf])
        self.table, self._model = plain_table(QTableView()), LazyTableModel(self, (), self._cell)
        self.table.setModel(self._model)
        self.table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectItems)
        names = "Rows", "Columns", "Percentages", "Counts"
        for part, name in zip(
            (self.rows, self.columns, self.percent, self.table), names, strict=True
        ):
            part.setAccessibleName(name)
        self.notice, self.summary = NoticeOr(self.table), label(role="muted", wrap=True)
        self.export = button("Export…", self._export)
        self.chart = button("Save chart…", self._save_chart)
        self.chart.setToolTip("A bar for each row, as PNG, SVG or PDF")
        top = row(self.rows, label("against"), self.columns, None, self.percent)
        bottom = row(self.summary, self.chart, self.export, button("Close", self.close))
        bottom.setStretchFactor(self.summary, 1)
        self.setLayout(column(top, self.notice, bottom, margin=14))
        self.resize(604, 400)
        workspace.changed.connect(self._changed)
        self._read_axes()
        self.derived = Derived(self, workspace, self._ask, bool)
        self.derived.changed.connect(self._show)
        for box in (self.rows, self.columns):
            box.activated.connect(self.derived.update)
        self.percent.activated.connect(self._show)
        self.table.clicked.connect(self._open)
        self.table.activated.connect(self._open)

    @property
    def _percent_of(self) -> str:
        return list(PercentOf)[self.percent.currentIndex()].value

    def romanize(self, in_latin: bool) -> None:
        self._in_latin = in_latin
        self._show()

    def _spelled(self, name: str) -> str:
        return romanized(name) if self._in_latin else name

    def _changed(self, changes: Changes) -> None:
        if changes.codes:
            self._read_axes()

    def _read_axes(self) -> None:
        """At first, it offers the first two columns, or the translations against the only one."""
        columns = self._workspace.project.codebook.columns
        if (axes := [*columns, *Grouping]) == self._axes:
            return
        had_columns, self._axes = len(self._axes) > len(Grouping), axes
        names = [x.name for x in columns] + [f"Translation, by {x.value}" for x in Grouping]
        down, across = (
            names[:2] if columns[1:] else (f"Translation, by {self._query().by.value}", names[0])
        )
        for box, more, first in ((self.rows, [], down), (self.columns, ["Nothing"], across)):
            chosen = box.currentText()
            box.clear()
            box.addItems(names + more)
            box.setCurrentText(chosen if had_columns and chosen in names + more else first)

    def _ask(self) -> Request[CrossTable]:
        workspace, query = self._workspace, self._query()
        if not isinstance(self._axes[0], Definition):
            raise WordweftError("Add a column and code some occurrences, to count them here.")
        if not query.lookup.parsed():
            raise WordweftError("Look a word up, and its codes are counted here.")
        chosen = (box.currentIndex() for box in (self.rows, self.columns))
        axes = [self._axes[n] for n in chosen if n < len(self._axes)]
        arguments = workspace.project.path, workspace.layer, query, axes, workspace.listing.studied
        return Request("Counting", _count, arguments)

    def _show(self) -> None:
        """The last table stays in sight while the next is counted."""
        found = self.derived.result
        self.export.setEnabled(found is not None)
        self.chart.setEnabled(bool(found and found.cells))
        if not found:
            if self.derived.problem or not self.counted.cells:
                self.notice.say(self.derived.status)
            self.summary.setText("" if self.notice.text() else self.derived.status)
            return
        self.counted = found
        self._model.header = found.title, *map(self._spelled, found.columns), TOTAL
        self._model.reset(len(found.rows) + 1)
        for n in range(min(len(self._model.header), _FITTED)):
            self.table.resizeColumnToContents(n)
            self.table.setColumnWidth(n, self.table.columnWidth(n) + 14)
        self.percent.setEnabled(bool(found.columns))
        self.notice.say("" if found.cells else "None of these occurrences is coded yet.")
        self.summary.setText(f"{found.summary} Click a cell to list its examples.")

    def _names(self, line: int, place: int) -> tuple[str | None, str | None]:
        rows, columns = self.counted.rows, self.counted.columns
        return (
            rows[line] if line < len(rows) else None,
            columns[place - 1] if 0 < place <= len(columns) else None,
        )

    def _cell(self, line: int, place: int, role: int) -> object:
        counted, (name, other) = self.counted, self._names(line, place)
        count = counted.count(name, other)
        if role == Role.ForegroundRole and place and not count:
            return QColor(theme.colors().muted)
        if role != Role.DisplayRole:
            return None
        if not place:
            return self._spelled(name or TOTAL)
        return (
            f"{count:,} ({counted.percent(name, other, self._percent_of):.1f}%)" if count else "0"
        )

    def _open(self, index: QModelIndex) -> None:
        names = self._names(index.row(), index.column())
        if self.derived.result and (words := self.counted.examples(*names)):
            self._subset.show_cell(" × ".join(filter(None, names)) or "Coded", words)

    def _save_chart(self) -> None:
        table, total = self.counted, self.counted.count()
        rows = [TranslationGroup(x, table.count(x), table.count(x) / total) for x in table.rows]
        if path := save_dialog.choose_file(self, self._workspace, "-chart.png", IMAGES):
            save_chart(self._workspace, path, rows, in_latin=self._in_latin)

    def _export(self) -> None:
        if path := save_dialog.choose_file(self, self._workspace, "-cross-table.xlsx"):
            table = self.counted.table(self._percent_of)
            save_dialog.export(
                self._workspace, "the cross-table", path, lambda _: write_table(path, *table)
            )
