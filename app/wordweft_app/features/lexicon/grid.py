"""A heatmap that shows its numbers, with the pair's words along its edges."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QObject, QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from wordweft.lexicon.em import EmGrid
from wordweft_app.widgets import theme
from wordweft_app.widgets.basic import plain_table
from wordweft_app.widgets.rows import Index, LazyTableModel, Role
from wordweft_app.widgets.text import Label, shaped

_POINTS = 9.5
_WIDEST_WORD = 110
_NARROWEST, _WIDEST, _LOWEST, _HIGHEST = 31, 110, 19, 40
_SLANT = 0.71  # the sine and cosine of 45°


def brief(value: float) -> str:
    """In four characters, which is what a small cell holds."""
    if value >= 999.5:
        return f"{value / 1000:.0f}k"
    if value >= 0.995:
        return f"{value:.{0 if value >= 9.95 else 1}f}"
    return f"{value:.{2 if value >= 0.0095 else 3}f}"[1:]


class GridModel(LazyTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, (), self._number)
        self.words: dict[Qt.Orientation, Sequence[str]] = dict.fromkeys(Qt.Orientation, ())
        self.values: EmGrid = np.zeros((0, 0))
        self.highest = 1.0

    def _number(self, row: int, column: int, role: int) -> str | None:
        return brief(self.values[row, column]) if role == Role.DisplayRole else None

    def headerData(
        self, section: int, edge: Qt.Orientation, role: int = Role.DisplayRole
    ) -> object:
        return self.words[edge][section] if role == Role.AccessibleTextRole else None


class NumberGrid(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self.cells = GridModel(self)
        self._top, self._left = (_WordHeader(edge, self) for edge in Qt.Orientation)
        self.setHorizontalHeader(self._top)
        self.setVerticalHeader(self._left)
        plain_table(self).setSelectionBehavior(QTableView.SelectionBehavior.SelectItems)
        self._left.show()
        self.setModel(self.cells)
        self._cell = _HeatPainter(self.cells)
        self.setItemDelegate(self._cell)
        self.setCornerButtonEnabled(False)
        self.setStyleSheet("QTableCornerButton::section { border: 0; background: palette(base); }")

    def set_words(self, rows: Sequence[str], columns: Sequence[str]) -> None:
        self.cells.words = {Qt.Orientation.Vertical: rows, Qt.Orientation.Horizontal: columns}
        self.cells.values = np.zeros((len(rows), len(columns)))
        for edge, words in ((self._left, rows), (self._top, columns)):
            edge.labels = [shaped(word, _POINTS, _WIDEST_WORD) for word in words]
        self.cells.header = tuple(columns)
        self.cells.reset(len(rows))
        self._fit()

    def set_values(self, values: EmGrid, highest: float) -> None:
        self.cells.values, self.cells.highest = values, highest
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        """The whole pair is on screen when its numbers can still be read."""
        rows, columns = (max(n, 1) for n in self.cells.values.shape)
        width = (self.width() - self._left.sizeHint().width() - 40) // columns
        self._top.setDefaultSectionSize(min(max(width, _NARROWEST), _WIDEST))
        height = (self.height() - self._top.sizeHint().height() - 14) // rows
        self._left.setDefaultSectionSize(min(max(height, _LOWEST), _HIGHEST))
        self._cell.font = theme.font(10 if width > 45 else 8)
        self.updateGeometries()


class _WordHeader(QHeaderView):
    def __init__(self, orientation: Qt.Orientation, parent: QTableView) -> None:
        super().__init__(orientation, parent)
        self.labels: list[Label] = []
        self.setMinimumSectionSize(1)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    @property
    def _widest(self) -> float:
        return max((label.width for label in self.labels), default=0)

    @property
    def _slanted(self) -> bool:
        return self._widest + 4 > self.defaultSectionSize()

    def sizeHint(self) -> QSize:
        rise = int(_SLANT * self._widest) if self._slanted else 0
        return QSize(int(self._widest) + 14, rise + 24)

    def paintEvent(self, event: QPaintEvent) -> None:
        size, room, slanted = self.defaultSectionSize(), self.viewport().rect(), self._slanted
        with QPainter(self.viewport()) as painter:
            painter.fillRect(room, theme.colors().paper)
            painter.setPen(QColor(theme.colors().text))
            for n, label in enumerate(self.labels):
                middle = self.sectionViewportPosition(n) + size / 2
                if not -_WIDEST_WORD < middle < max(room.width(), room.height()) + size:
                    continue
                painter.resetTransform()
                if self.orientation() is Qt.Orientation.Vertical:
                    label.draw(painter, room.width() - label.width - 7, middle)
                elif slanted:
                    painter.translate(middle - 4, room.height() - 7)
                    painter.rotate(-45)
                    label.draw(painter, 0, 0)
                else:
                    label.draw(painter, middle - label.width / 2, room.height() / 2)


class _HeatPainter(QStyledItemDelegate):
    def __init__(self, cells: GridModel) -> None:
        super().__init__(cells)
        self._cells, self.font = cells, theme.font(8)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colors, box = theme.colors(), QRect(option.rect)
        value = self._cells.values.item(index.row(), index.column())
        heat = (value / self._cells.highest) ** 0.5  # so that the small values differ too
        painter.fillRect(box, colors.paper)
        painter.fillRect(box.adjusted(0, 0, -1, -1), theme.faded(colors.heat, heat))
        ink = colors.paper if heat > 0.6 else colors.text if heat > 0.15 else colors.muted
        painter.setPen(QColor(ink))
        painter.setFont(self.font)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, brief(value))
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(QColor(colors.wrong))
            painter.drawRects([box.adjusted(0, 0, -1, -1), box.adjusted(1, 1, -2, -2)])
