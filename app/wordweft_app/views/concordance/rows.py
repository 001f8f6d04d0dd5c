"""Tables that ask for a cell only when it is on screen, so that their size costs nothing."""

from collections.abc import Callable

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QFrame, QHeaderView, QTableView

from wordweft.romanize import romanized
from wordweft_app.views.text import directed, visible
from wordweft_app.widgets import plain_table, tooltip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_TOP = QModelIndex()


class Rows(QAbstractTableModel):
    """`cell` answers for a row, a column and a role. Columns from `numbers` on are set right."""

    def __init__(
        self,
        parent: QObject,
        header: tuple[str, ...],
        cell: Callable[[int, int, int], object],
        numbers: int = 1,
    ) -> None:
        super().__init__(parent)
        self._header, self._cell, self._numbers, self._count = header, cell, numbers, 0

    def reset(self, count: int) -> None:
        self.beginResetModel()
        self._count = count
        self.endResetModel()

    def grow(self, count: int) -> None:
        """Keeps the selection and the place."""
        if count > self._count:
            self.beginInsertRows(_TOP, self._count, count - 1)
            self._count = count
            self.endInsertRows()

    def rowCount(self, parent: Index = _TOP) -> int:
        return self._count

    def columnCount(self, parent: Index = _TOP) -> int:
        return len(self._header)

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if role == Role.TextAlignmentRole:
            return self._alignment(index.column())
        return self._cell(index.row(), index.column(), role)

    def headerData(self, section: int, _: Qt.Orientation, role: int = Role.DisplayRole) -> object:
        if role == Role.TextAlignmentRole:
            return self._alignment(section)
        return self._header[section] if role == Role.DisplayRole else None

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        flags = Qt.AlignmentFlag
        side = flags.AlignRight if column >= self._numbers else flags.AlignLeft
        return side | flags.AlignVCenter


class WordTable(QTableView):
    """Columns of words, and then columns of numbers that have these widths."""

    def __init__(self, name: str, header: tuple[str, ...], widths: tuple[int, ...]) -> None:
        super().__init__()
        self.in_latin = self._filling = False
        words = len(header) - len(widths)
        self._rows = Rows(self, header, self.cell, words)
        self.setModel(self._rows)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        columns = plain_table(self, row_height=28).horizontalHeader()
        for column in range(words):
            columns.setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
        for column, width in enumerate(widths, words):
            columns.resizeSection(column, width)
        self.selectionModel().currentChanged.connect(self._moved)
        self.clicked.connect(self._moved)

    def cell(self, row: int, column: int, role: int) -> object:
        raise NotImplementedError

    def pick(self, index: QModelIndex) -> None:
        """The user has chosen a cell."""
        raise NotImplementedError

    def word(self, text: str, role: int) -> str | None:
        if role == Role.DisplayRole:
            return visible(romanized(text)) if self.in_latin else directed(visible(text), text)
        if role == Role.ToolTipRole:
            return tooltip("\n".join(dict.fromkeys((text, romanized(text)))))
        return None

    def show_rows(self, count: int, current: int) -> None:
        """Keeps the place that the user has scrolled to."""
        place, self._filling = self.verticalScrollBar().value(), True
        self._rows.reset(count)
        self.setCurrentIndex(self._rows.index(current, 0))
        self.updateGeometries()
        self.verticalScrollBar().setValue(place)
        self._filling = False

    def _moved(self, index: QModelIndex) -> None:
        if index.isValid() and not self._filling:
            self.pick(index)
