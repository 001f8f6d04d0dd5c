"""The import dialog's table: each pair's tokens, or two uneven files side by side."""

from collections.abc import Callable, Sequence
from itertools import zip_longest

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QHeaderView, QTableView

from wordweft.corpus import Corpus
from wordweft.formats import pharaoh
from wordweft.links import Side
from wordweft_app import theme
from wordweft_app.views.text import directed, visible
from wordweft_app.widgets import plain_table

Index = QModelIndex | QPersistentModelIndex
_TOP = QModelIndex()
_DISPLAY = Qt.ItemDataRole.DisplayRole


class _Cells(QAbstractTableModel):
    def __init__(self, headings: Sequence[str], rows: int, cell: Callable[[int, int], str]) -> None:
        super().__init__()
        self._headings, self._rows, self._cell = headings, rows, cell

    def rowCount(self, parent: Index = _TOP) -> int:
        return self._rows

    def columnCount(self, parent: Index = _TOP) -> int:
        return len(self._headings)

    def data(self, index: Index, role: int = _DISPLAY) -> str | None:
        return self._cell(index.row(), index.column())[:300] if role == _DISPLAY else None

    def headerData(self, section: int, direction: Qt.Orientation, role: int = _DISPLAY) -> object:
        if role != _DISPLAY:
            return None
        return self._headings[section] if direction is Qt.Orientation.Horizontal else section + 1


class Preview(QTableView):
    def __init__(self) -> None:
        super().__init__()
        plain_table(self, row_height=30)
        self.setAccessibleName("Preview")
        self.setAlternatingRowColors(True)
        self.setFont(theme.font(10.5))
        self.verticalHeader().show()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)

    def show_corpus(self, corpus: Corpus | None) -> None:
        pairs, alignments = (corpus.pairs, corpus.alignments) if corpus else ((), ())

        def cell(row: int, column: int) -> str:
            if column < len(Side):
                sentence = pairs[row].side(Side(column))
                tags = [f" [{tag}]" for tag in sentence.tags.values] if sentence.tags else []
                tagged = zip_longest(map(visible, sentence.tokens[:60]), tags[:60], fillvalue="")
                return directed(" · ".join(word + tag for word, tag in tagged), sentence.text)
            return pharaoh.dump(links) if (links := alignments[row]) else ""

        headings = ["Source tokens", "Target tokens", *["Links"] * any(alignments)]
        self._show(_Cells(headings, len(pairs), cell))

    def show_lines(self, *files: list[str]) -> None:
        """Lets the user scroll to where the files part."""

        def cell(row: int, column: int) -> str:
            return files[column][row] if row < len(files[column]) else "(no line)"

        self._show(_Cells(["Source lines", "Target lines"], max(map(len, files)), cell))

    def _show(self, cells: _Cells) -> None:
        self.setModel(cells)
        self._cells = cells
