"""A table model that asks for a cell only when it is on screen, so that its size costs nothing."""

from collections.abc import Callable

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
TOP = QModelIndex()
PLAIN_HEADERS = """QHeaderView, QHeaderView::section:vertical, QTableCornerButton::section {
    border: 0; background: palette(base); color: palette(text); }"""
"""A style sheet for a table with names down its side."""


class LazyTableModel(QAbstractTableModel):
    """`cell` answers for a row, a column and a role. Columns from `numbers` on are set right."""

    def __init__(
        self,
        parent: QObject,
        header: tuple[str, ...],
        cell: Callable[[int, int, int], object],
        numbers: int = 1,
    ) -> None:
        super().__init__(parent)
        self.header, self._cell, self._numbers, self._count = header, cell, numbers, 0

    def reset(self, count: int) -> None:
        self.beginResetModel()
        self._count = count
        self.endResetModel()

    def grow(self, count: int) -> None:
        """Keeps the selection and the place."""
        if count > self._count:
            self.beginInsertRows(TOP, self._count, count - 1)
            self._count = count
            self.endInsertRows()

    def rowCount(self, parent: Index = TOP) -> int:
        return self._count

    def columnCount(self, parent: Index = TOP) -> int:
        return len(self.header)

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if role == Role.TextAlignmentRole:
            return alignment(right=index.column() >= self._numbers)
        if role == Role.StatusTipRole:  # Qt asks at any scroll, even while the rows are replaced
            return None
        return self._cell(index.row(), index.column(), role)

    def headerData(
        self, section: int, edge: Qt.Orientation, role: int = Role.DisplayRole
    ) -> object:
        if edge is Qt.Orientation.Vertical:
            return section + 1 if role == Role.DisplayRole else None
        if role == Role.TextAlignmentRole:
            return alignment(right=section >= self._numbers)
        return self.header[section] if role == Role.DisplayRole else None


def alignment(*, right: bool) -> Qt.AlignmentFlag:
    flags = Qt.AlignmentFlag
    return (flags.AlignRight if right else flags.AlignLeft) | flags.AlignVCenter
