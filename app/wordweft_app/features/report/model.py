"""A report's table as Qt's model, and what each of its places stands for."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil

from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from wordweft.analysis.report.tables import ReportCell, ReportRow, ReportTable
from wordweft.scoring.metrics import percent
from wordweft_app.widgets.basic import tooltip
from wordweft_app.widgets.rows import TOP, Index, Role
from wordweft_app.widgets.text import visible


@dataclass(frozen=True, slots=True)
class Choice:
    """A bar, a part of one or a cell: what the user can open."""

    table: ReportTable
    row: ReportRow
    columns: tuple[str, ...]

    @property
    def cells(self) -> list[ReportCell]:
        return [cell for column in self.columns if (cell := self.row.cells[column]).count]

    @property
    def count(self) -> int:
        return sum(cell.count for cell in self.cells)

    @property
    def name(self) -> str:
        labels = " – ".join(visible(label)[:60] for label in self.row.labels)
        return f"{labels}{', ' if self.table.bar else ' – '}{' or '.join(self.columns)}"

    @property
    def description(self) -> str:
        text, row = f"{self.name}: {self.count:,}", self.row
        if row.counts:
            figures = map(percent, (row.counts.precision, row.counts.recall, row.counts.aer))
            return "{}\nPrecision {}, recall {}, AER {}".format(text, *figures)
        if row.whole:
            return f"{text} of {row.whole:,} ({percent(self.count / row.whole)}%)"
        return text


def scale_for(table: ReportTable, neighbours: Iterable[ReportTable]) -> float:
    """The length of a bar that fills its track. Neighbours that show one measure share it."""
    alike = (other for other in neighbours if other.bar and other.rate == table.rate)
    longest = max((x.length(row) or 0 for x in alike for row in x.rows), default=0)
    if table.percentages:
        return 1
    if not table.rate:
        return longest
    return max(ceil(longest * 10), 1) / 10 if "wrong" in table.bar else 1


class ChartModel(QAbstractTableModel):
    """A matrix has only counts. A bar chart has its labels and its bar before them."""

    def __init__(self, table: ReportTable, scale: float, parent: QObject) -> None:
        super().__init__(parent)
        self.table, self.scale = table, scale
        self.bar_column = len(table.headings) if table.bar else -1
        self.largest = max(cell.count for row in table.rows for cell in row.cells.values())
        axis = f"{table.rate}, 0 to {self.scale:.0%}" if table.rate else ""
        self._headings = [*table.headings, axis, *table.columns] if table.bar else table.columns

    def choice(self, index: Index) -> Choice:
        """A row's labels stand for its whole bar."""
        counted = index.column() > self.bar_column
        columns = (self._headings[index.column()],) if counted else self.table.bar
        return Choice(self.table, self.table.rows[index.row()], columns)

    def rowCount(self, parent: Index = TOP) -> int:
        return len(self.table.rows)

    def columnCount(self, parent: Index = TOP) -> int:
        return len(self._headings)

    def data(self, index: Index, role: int = Role.DisplayRole) -> str | None:
        if role == Role.AccessibleTextRole:
            return self.choice(index).description
        if role == Role.ToolTipRole:
            return tooltip(self.choice(index).description)
        if role != Role.DisplayRole:
            return None
        row = self.table.rows[index.row()]
        if index.column() < self.bar_column:
            return visible(row.labels[index.column()])
        if index.column() == self.bar_column:
            return percent(self.table.length(row)) if self.table.rate else ""
        return self.figure(row, self._headings[index.column()])

    def figure(self, row: ReportRow, column: str) -> str:
        count = row.cells[column].count
        if not (self.table.percentages and count):
            return f"{count:,}"
        share = f"{percent(count / row.whole)}%"
        return f"{count:,} ({share})" if self.table.bar else f"{count:,}\n{share}"

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> object:
        across, align = orientation == Qt.Orientation.Horizontal, Qt.AlignmentFlag
        if role == Role.DisplayRole and across:
            return self._headings[section].replace("-to-", "-to-\n")  # so that all five shapes fit
        if role == Role.DisplayRole:
            return self.table.rows[section].labels[0]
        if role == Role.TextAlignmentRole and across and not self.table.bar:
            return align.AlignHCenter | align.AlignBottom
        if role == Role.TextAlignmentRole:
            left = across and section <= self.bar_column
            return (align.AlignLeft if left else align.AlignRight) | align.AlignVCenter
        return None
