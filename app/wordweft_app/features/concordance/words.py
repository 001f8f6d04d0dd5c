"""A table of words with their counts, in their own script or romanised."""

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QFrame, QHeaderView, QTableView

from wordweft.text.romanize import romanized
from wordweft_app.widgets.basic import plain_table, tooltip
from wordweft_app.widgets.rows import LazyTableModel, Role
from wordweft_app.widgets.text import directed, visible


class WordTable(QTableView):
    """Columns of words, and then columns of numbers that have these widths."""

    def __init__(self, name: str, header: tuple[str, ...], widths: tuple[int, ...]) -> None:
        super().__init__()
        self.in_latin = self._filling = False
        words = len(header) - len(widths)
        self._rows = LazyTableModel(self, header, self.cell, words)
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
