"""What an import understood: a diagram of one pair, every pair's tokens, and the reader's notes."""

from collections.abc import Callable, Sequence
from itertools import zip_longest

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHeaderView, QProgressBar, QScrollArea, QTableView, QWidget

from wordweft.corpus import Corpus, Pair, Sentence
from wordweft.formats import pharaoh
from wordweft.links import Alignment
from wordweft_app.features.import_export.sketch import Sketch
from wordweft_app.widgets import theme
from wordweft_app.widgets.basic import column, label, plain_table
from wordweft_app.widgets.rows import LazyTableModel, Role
from wordweft_app.widgets.text import directed, visible

_COLUMNS: dict[str, Callable[[Pair, Alignment | None], str | None]] = {
    "Id": lambda pair, _: pair.label,
    "Paragraph": lambda pair, _: pair.paragraph,
    "Source tokens": lambda pair, _: _tokens(pair.source),
    "Target tokens": lambda pair, _: _tokens(pair.target),
    "Links": lambda _, links: (pharaoh.dump(links) or pharaoh.NONE) if links else None,
    "Note": lambda pair, _: pair.remark.note,
}
_NARROW = {"Id": 70, "Paragraph": 80, "Note": 110}
"""Their first widths. The other columns share the rest."""


def _tokens(sentence: Sentence) -> str:
    tags = [f" [{tag}]" for tag in sentence.tags.values[:60]] if sentence.tags else []
    tagged = zip_longest(map(visible, sentence.tokens[:60]), tags, fillvalue="")
    return directed(" · ".join(word + tag for word, tag in tagged), sentence.text) or " "


class ImportPreview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.sketch, self.table = Sketch(), plain_table(QTableView(), row_height=30)
        self.table.setAccessibleName("Preview")
        self.table.setAlternatingRowColors(True)
        self.table.setFont(theme.font(10.5))
        self.table.verticalHeader().show()
        self.message = label(wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        notes = QScrollArea(widgetResizable=True)
        notes.setFrameShape(QFrame.Shape.NoFrame)
        notes.setAccessibleName("What was understood")
        notes.setWidget(self.message)
        notes.setFixedHeight(4 * self.fontMetrics().lineSpacing() + 4)
        self._busy = QProgressBar(maximum=0, textVisible=False)
        self._busy.setAccessibleName("Working")
        self._lines: list[tuple[str, str]] = []
        self.setLayout(column(self.sketch, self.table, self._busy, notes))

    def say(self, text: str, *, error: bool = False, busy: bool = False) -> None:
        self._busy.setVisible(busy)
        self.message.setText(text)
        self.message.setProperty("role", "error" if error else "")
        self.message.style().polish(self.message)

    def show_pairs(self, corpus: Corpus | None) -> None:
        """The diagram starts on the first pair that has two sides, and follows the selection."""
        items = list(zip(corpus.pairs, corpus.alignments, strict=True)) if corpus else []
        used = [name for name, cell in _COLUMNS.items() if any(cell(*item) for item in items)]
        self._lines = []
        self._show(used, len(items), lambda row, at: _COLUMNS[used[at]](*items[row]) or "")
        self.sketch.hide()
        self.table.selectionModel().currentRowChanged.connect(
            lambda index: self.sketch.show_pair(*items[index.row()])
        )
        self.table.selectRow(next((n for n, (p, _) in enumerate(items) if all(p.shape)), 0))

    def add_lines(self, rows: list[tuple[str, str]]) -> None:
        """Two uneven files, in which the user can scroll to where they part."""
        if not self._lines:
            self._show(["Source lines", "Target lines"], 0, lambda row, at: self._lines[row][at])
        self._lines += rows
        self._rows.grow(len(self._lines))

    def _show(self, headings: Sequence[str], rows: int, cell: Callable[[int, int], str]) -> None:
        def text(row: int, at: int, role: int) -> str | None:
            return cell(row, at)[:300] if role == Role.DisplayRole else None

        old, self._rows = (
            self.table.model(),
            LazyTableModel(self, tuple(headings), text, len(headings)),
        )
        self._rows.reset(rows)
        self.table.setModel(self._rows)
        if old:
            old.deleteLater()
        header, mode = self.table.horizontalHeader(), QHeaderView.ResizeMode
        for n, name in enumerate(headings):
            header.setSectionResizeMode(n, mode.Interactive if name in _NARROW else mode.Stretch)
            if name in _NARROW:
                header.resizeSection(n, _NARROW[name])
