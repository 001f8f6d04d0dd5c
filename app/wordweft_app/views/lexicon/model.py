"""Some of a table's entries, as rows that are spelled out when they come on screen."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from wordweft.lexicon.bitext import Numbers
from wordweft.lexicon.table import Entry, Table
from wordweft_app.widgets import tooltip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
TOP = QModelIndex()
MOST_ROWS = 100_000
"""Qt's header keeps a record for each row, so millions would stall the window."""
HEADER = ("Source", "Target", "Count", "P(target | source)", "P(source | target)")


def figures(entry: Entry) -> tuple[str, str, str]:
    return f"{entry.times:,}", f"{entry.forward:.3f}", f"{entry.backward:.3f}"


class EntriesModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.table: Table | None = None
        self.rows: Numbers = np.arange(0)
        self._marks: dict[int, str] = {}
        self._cells = lru_cache(maxsize=200)(self._read)

    def show(self, table: Table | None, rows: Numbers) -> None:
        self.beginResetModel()
        self.table, self.rows = table, rows
        self._cells.cache_clear()
        self.endResetModel()

    def mark_order(self, column: int, order: Qt.SortOrder) -> None:
        """The style's own arrow would be drawn over a title that is set right."""
        self._marks = {column: " ↓" if order is Qt.SortOrder.DescendingOrder else " ↑"}
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(HEADER) - 1)

    def _read(self, row: int) -> tuple[str, ...]:
        assert self.table
        entry = self.table[self.rows.item(row)]
        return entry.source, entry.target, *figures(entry)

    def rowCount(self, parent: Index = TOP) -> int:
        return min(len(self.rows), MOST_ROWS)

    def columnCount(self, parent: Index = TOP) -> int:
        return len(HEADER)

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if role == Role.DisplayRole:
            return self._cells(index.row())[index.column()]
        if role == Role.ToolTipRole and index.column() < 2:
            return tooltip(self._cells(index.row())[index.column()])
        return alignment(index.column()) if role == Role.TextAlignmentRole else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> object:
        if orientation is Qt.Orientation.Vertical:
            return None
        if role == Role.TextAlignmentRole:
            return alignment(section)
        if role == Role.InitialSortOrderRole and section >= 2:
            return Qt.SortOrder.DescendingOrder.value
        return HEADER[section] + self._marks.get(section, "") if role == Role.DisplayRole else None


def alignment(column: int) -> Qt.AlignmentFlag:
    side = Qt.AlignmentFlag.AlignLeft if column < 2 else Qt.AlignmentFlag.AlignRight
    return side | Qt.AlignmentFlag.AlignVCenter
