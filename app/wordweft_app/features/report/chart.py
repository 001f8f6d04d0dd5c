"""A bar chart or a matrix. It is a table view, for the keyboard and for screen readers.

No label is dropped for lack of room: a chart that doesn't fit scrolls.
"""

from dataclasses import replace

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QTableView, QWidget

from wordweft.analysis.report.tables import ReportTable
from wordweft_app.features.report.model import ChartModel, Choice
from wordweft_app.features.report.painter import PAD, ChartPainter, part_at
from wordweft_app.widgets.basic import plain_table
from wordweft_app.widgets.text import shaped

_WIDEST_LABEL, _NARROWEST_BAR, _WIDEST_CELL = 150, 130, 220
_OPENING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)


class Chart(QTableView):
    opened = Signal(object)
    """With a `Choice`."""
    reached = Signal(QPoint)
    """The keyboard moved to this point of the viewport."""

    def __init__(self, parent: QWidget, table: ReportTable, scale: float) -> None:
        super().__init__(parent)
        self._model = model = ChartModel(table, scale, self)
        self.setModel(model)
        self.setItemDelegate(ChartPainter(model))
        named = any(cell.name for cell in table.rows[0].cells.values())
        lines = 2.4 if named else 1.7 if table.percentages and not table.bar else 1
        plain_table(self, row_height=round(lines * (self.fontMetrics().height() + 5)))
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setAccessibleName(table.title)
        self.setAccessibleDescription(f"{table.caption} Enter opens the pairs behind a number.")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setMouseTracking(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCornerButtonEnabled(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setVisible(not table.bar)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionsClickable(False)
        self._tallest = 400
        self._least = [self._least_width(column) for column in range(model.columnCount())]
        self.setCurrentIndex(model.index(0, max(model.bar_column, 0)))
        self._fit()

    def _least_width(self, column: int) -> int:
        model, measure = self._model, self.fontMetrics().horizontalAdvance
        if column < model.bar_column:
            texts = (model.data(model.index(row, column)) or "" for row in range(model.rowCount()))
            widest = max(shaped(text, self.font().pointSizeF()).width for text in texts)
            width = min(round(widest), _WIDEST_LABEL) + 4
        elif column == model.bar_column:
            width = _NARROWEST_BAR
        else:
            name = model.table.columns[column - model.bar_column - 1]
            figures = (model.figure(row, name) for row in model.table.rows)
            width = measure(max("\n".join(figures).split("\n"), key=len))
        heading = str(model.headerData(column, Qt.Orientation.Horizontal))
        return max(width, *map(measure, heading.split("\n"))) + 2 * PAD + 2

    def _fit(self) -> None:
        model, widths = self._model, list(self._least)
        spare = self.viewport().width() - sum(widths)
        if model.table.bar:
            widths[model.bar_column] += max(spare, 0)
        elif (even := self.viewport().width() // len(widths)) >= max(widths):
            widths = [min(even, max(*widths, _WIDEST_CELL))] * len(widths)
        else:
            widths = [width + max(spare, 0) // len(widths) for width in widths]
        for column, width in enumerate(widths):
            self.setColumnWidth(column, width)
        height = self.horizontalHeader().sizeHint().height() + self.verticalHeader().length()
        if spare < 0:
            height += self.horizontalScrollBar().sizeHint().height()
        self.setFixedHeight(min(height, self._tallest))

    def limit(self, height: int) -> None:
        """A taller chart scrolls under its headings."""
        self._tallest = height
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _under(self, event: QMouseEvent) -> Choice | None:
        if not (index := self.indexAt(event.position().toPoint())).isValid():
            return None
        choice = self._model.choice(index)
        if index.column() == self._model.bar_column:
            part = part_at(self._model, choice.row, self.visualRect(index), event.position())
            choice = replace(choice, columns=(part,)) if part else choice
        return choice if choice.count else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        hand, arrow = Qt.CursorShape.PointingHandCursor, Qt.CursorShape.ArrowCursor
        self.viewport().setCursor(hand if self._under(event) else arrow)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and (choice := self._under(event)):
            self.opened.emit(choice)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in _OPENING_KEYS:
            super().keyPressEvent(event)
            self._reveal()
        elif (choice := self._model.choice(self.currentIndex())).count:
            self.opened.emit(choice)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self._reveal()

    def _reveal(self) -> None:
        self.reached.emit(self.visualRect(self.currentIndex()).center())
