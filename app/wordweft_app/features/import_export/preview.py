"""Showing what an import understood: one pair's diagram, each pair's tokens, and any notes."""

from collections.abc import Callable, Sequence
from itertools import zip_longest

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QProgressBar, QScrollArea, QTableView, QWidget

from wordweft.corpus import Corpus, Pair, Sentence
from wordweft.formats import pharaoh
from wordweft.links import Alignment
from wordweft_app.drawing.canvas import ScrollView
from wordweft_app.drawing.geometry import Geometry, lay_out
from wordweft_app.drawing.painter import draw_pair
from wordweft_app.widgets import theme
from wordweft_app.widgets.basic import column, label, plain_table
from wordweft_app.widgets.rows import LazyTableModel, Role
from wordweft_app.widgets.text import directed, visible
from wordweft_app.workspace.shown import Shown

_COLUMNS: dict[str, Callable[[Pair, Alignment | None], str | None]] = {
    "Id": lambda pair, _: pair.label,
    "Paragraph": lambda pair, _: pair.paragraph,
    "Source tokens": lambda pair, _: _tokens(pair.source),
    "Target tokens": lambda pair, _: _tokens(pair.target),
    "Links": lambda _, links: (pharaoh.dump(links) or pharaoh.NONE) if links else None,
    "Note": lambda pair, _: pair.remark.note,
}
_MOST_TOKENS = 250  # a longer pair is slow to lay out, and shows nothing more
_NARROW = {"Id": 70, "Paragraph": 80, "Note": 110}
"""Their first widths. The other columns share the rest."""


def _tokens(sentence: Sentence) -> str:
    tags = [f" [{tag}]" for tag in sentence.tags.values[:60]] if sentence.tags else []
    tagged = zip_longest(map(visible, sentence.tokens[:60]), tags, fillvalue="")
    return directed(" · ".join(word + tag for word, tag in tagged), sentence.text) or " "


class Sketch(ScrollView):
    """A pair's diagram, just to look at."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Diagram of the chosen pair")
        self.setFixedHeight(190)
        self.shown: Shown | None = None
        self._places: Geometry | None = None

    def show_pair(self, pair: Pair, alignment: Alignment | None) -> None:
        drawable = max(pair.shape) <= _MOST_TOKENS
        self.shown = Shown.of(pair, alignment or Alignment()) if drawable else None
        self.setVisible(drawable)
        self.horizontalScrollBar().setValue(0)
        self.arrange()

    def arrange(self) -> None:
        if self.shown:
            room = QSizeF(self.maximumViewportSize()) - QSizeF(0, 10)
            self._places = lay_out(self.shown.pair, room, columns=False)
            self.set_overflow(QSizeF(self._places.size.width() - room.width(), 0))
            self.redraw()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.shown and self._places:
            with QPainter(self.viewport()) as painter:
                painter.translate(-self.offset)
                area = QRectF(event.rect()).translated(self.offset)
                draw_pair(painter, self._places, self.shown, area)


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
