"""Shows one draft translation, above the entries that it used."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHeaderView, QPlainTextEdit, QTableWidget, QTableWidgetItem, QWidget

from wordweft.lexicon.pieces import DraftTranslation
from wordweft_app.features.lexicon.model import HEADER, figures
from wordweft_app.widgets import theme
from wordweft_app.widgets.basic import column, label, plain_table, put, tooltip
from wordweft_app.widgets.rows import alignment


class DraftView(QWidget):
    opened = Signal(object)
    """A piece that has an entry."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self._draft = DraftTranslation(())
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName(f"{title} draft")
        self.text.setFont(theme.font(12))
        self.text.setFixedHeight(86)
        self.pieces = plain_table(QTableWidget(0, 4), row_height=26)
        self.pieces.setAccessibleName(f"{title}: entries used")
        self.pieces.setFont(theme.font(10.5))
        for n, name in enumerate([*HEADER[:3], HEADER[-1]]):
            self.pieces.setHorizontalHeaderItem(n, item := QTableWidgetItem(name))
            item.setTextAlignment(alignment(right=n > 1))
        header = self.pieces.horizontalHeader()
        header.setFont(theme.font(9.5))
        for n in (0, 1):
            header.setSectionResizeMode(n, QHeaderView.ResizeMode.Stretch)
        header.resizeSection(2, 60)
        header.resizeSection(3, 170)
        self.pieces.activated.connect(lambda index: self._open(index.row()))
        self.setLayout(column(label(title, "heading"), self.text, self.pieces))

    def show_draft(self, draft: DraftTranslation) -> None:
        self._draft = draft
        self.text.setPlainText(draft.text)
        self.pieces.setRowCount(len(draft.pieces))
        for n, piece in enumerate(draft.pieces):
            count, _, backward = figures(piece.entry) if piece.entry else ("", "", piece.remark)
            for place, text in enumerate((piece.source, piece.target, count, backward)):
                put(self.pieces, (n, place), text, right=place > 1).setToolTip(tooltip(text))

    def _open(self, row: int) -> None:
        if (piece := self._draft.pieces[row]).entry:
            self.opened.emit(piece)
