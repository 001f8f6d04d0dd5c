"""The lexicon or the phrase table: to search, sort, export and follow back to the pairs."""

from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QSpinBox,
    QSplitter,
    QTableView,
    QWidget,
)

from wordweft.aligners.catalogue import aligner
from wordweft.analysis.spans import IntArray
from wordweft.lexicon import printing
from wordweft.lexicon.export import write_word_list
from wordweft.lexicon.search import COLUMNS, Search, find
from wordweft.lexicon.table import EntryTable
from wordweft.project.layers import Annotation
from wordweft.text.wording import counted
from wordweft_app.background.jobs import Job, Request
from wordweft_app.features.lexicon.counter import LexiconCounter
from wordweft_app.features.lexicon.examples import Examples
from wordweft_app.features.lexicon.model import HEADER, MOST_ROWS, EntriesModel
from wordweft_app.widgets import theme
from wordweft_app.widgets.basic import ElidedLabel, button, column, plain_table, row
from wordweft_app.widgets.places import suggested_path
from wordweft_app.widgets.preferences import preferences
from wordweft_app.workspace import save_dialog
from wordweft_app.workspace.workspace import PAIR_PAGE, Workspace

# What each choice shows: a table, and whether only its entries of several words.
_WORDS = {
    "All entries": ("words", False),
    "Multi-word entries": ("words", True),
    "Link by link": ("links", False),
}
_PHRASES = {"Several words": ("phrases", True), "All phrases": ("phrases", False)}


class EntriesView(QWidget):
    def __init__(self, workspace: Workspace, counter: LexiconCounter, *, phrases: bool) -> None:
        super().__init__()
        self._workspace, self._counter = workspace, counter
        self._name, self._kinds = ("phrases", _PHRASES) if phrases else ("lexicon", _WORDS)
        self._job: Job | None = None
        self._due = True
        self.search = QLineEdit(placeholderText="Search entries", clearButtonEnabled=True)
        self.search.setAccessibleName("Search entries")
        self.kind = QComboBox()
        self.kind.setAccessibleName("Entries shown")
        self.kind.addItems(list(self._kinds))
        self.least = QSpinBox(prefix="Count ≥ ", minimum=1, maximum=99_999)
        self.least.setAccessibleName("Least count")
        self.punctuation = QCheckBox("Punctuation")
        self.model = EntriesModel(self)
        self.table = _table_view(self.model)
        self.examples = Examples(workspace)
        self.found = ElidedLabel("muted")
        self.export = button("Export…", self._export)
        self.use = button("Align with this word list", self._use)
        self.use.setToolTip("Runs the dictionary aligner with the surer of the entries shown.")
        both = QSplitter(childrenCollapsible=False)
        both.setStyleSheet("QSplitter::handle { background: transparent; }")
        both.addWidget(self.table)
        both.addWidget(self.examples)
        both.setSizes([7400, 3600])
        tools = row(
            self.search, self.kind, self.least, self.punctuation, self.found, self.use, self.export
        )
        self.search.setFixedWidth(200)
        self.setLayout(layout := column(tools, both))
        layout.setStretchFactor(both, 1)
        self._typing = QTimer(self, singleShot=True, interval=120)
        self._typing.timeout.connect(self._find)
        self.search.textChanged.connect(lambda: self._typing.start())
        self.kind.activated.connect(self._find)
        self.punctuation.toggled.connect(self._find)
        self.least.valueChanged.connect(self._find)
        self.table.horizontalHeader().sortIndicatorChanged.connect(self._find)
        self.table.selectionModel().currentRowChanged.connect(self._show_examples)
        self.table.activated.connect(lambda: self._open(0))
        self.examples.opened.connect(self._open)
        counter.replaced.connect(self._replace)
        preferences().changed.connect(self._show_examples)
        preferences().changed.connect(self.table.doItemsLayout)
        self.setFocusProxy(self.search)

    def showEvent(self, event: QShowEvent) -> None:
        if self._due:
            self._find()

    def _replace(self) -> None:
        if not (self._counter.filled and self.isVisible()):
            self._show(None, np.arange(0))
        self._find()

    def _find(self) -> None:
        if self._job:
            self._job.cancel()
        found = self._counter.filled
        self._due = not (found and self.isVisible() and self._workspace.is_open)
        if self._due or not found:
            return
        name, multiword = self._kinds[self.kind.currentText()]
        table, header = found.lexicon.table(name), self.table.horizontalHeader()
        search = Search(
            self.search.text(),
            self.least.value(),
            multiword,
            self.punctuation.isChecked(),
            COLUMNS[header.sortIndicatorSection()],
            header.sortIndicatorOrder() is Qt.SortOrder.DescendingOrder,
        )
        self.found.setText("Searching…")
        request = Request("Searching", lambda _: find(table, search), shown=False)
        self._job = self._workspace.start(request, on_result=partial(self._show, table))

    def _show(self, table: EntryTable | None, rows: IntArray) -> None:
        self.model.show(table, rows)
        self.table.selectRow(0)
        self._show_examples()
        self.export.setEnabled(len(rows) > 0)
        self.use.setEnabled(len(rows) > 0 and not self._workspace.blind)
        total = len(table or ())
        text = f"{len(rows):,} of {total:,}" if len(rows) < total else f"{total:,} in all"
        if len(rows) > MOST_ROWS:
            text += f", {MOST_ROWS:,} listed"
        self.found.setText(text if len(rows) else "No match: change the search.")

    @property
    def _row(self) -> int | None:
        index = self.table.currentIndex()
        return self.model.rows.item(index.row()) if index.isValid() else None

    def _show_examples(self) -> None:
        if self._workspace.is_open:
            row = self._row
            self.examples.show_entry(None if row is None else self.model.table, row or 0)

    def _open(self, example: int) -> None:
        if self.model.table and self._row is not None:
            self._counter.open_pairs(self.model.table, self._row, example)

    def _export(self) -> None:
        found, table, rows = self._counter.filled, self.model.table, self.model.rows
        if not (found and table):
            return
        unchecked = found.origin.suggestions and isinstance(found.origin.layer, Annotation)
        ending = f"-{self._name}-with-suggestions.xlsx" if unchecked else f"-{self._name}.xlsx"
        if path := save_dialog.choose_file(self, self._workspace, ending):
            write = partial(printing.write, path, table, rows)
            save_dialog.export(self._workspace, counted(len(rows), "row"), path, write)

    def _use(self) -> None:
        wanted = Path(suggested_path(self._workspace.project.path, "-word-list.tsv"))
        arguments = self.model.table, self.model.rows, wanted
        request = Request("Writing the word list", write_word_list, arguments, must_finish=True)
        self._workspace.start(request, on_result=lambda written: self._align_with(*written))

    def _align_with(self, path: Path, rows: int) -> None:
        self._workspace.align_requested.emit([aligner("dictionary", wordlist=str(path))])
        self._workspace.page_requested.emit(PAIR_PAGE)
        self._workspace.told.emit(f"Aligning with a word list of {counted(rows, 'row')}: {path}")


words_view = partial(EntriesView, phrases=False)
phrases_view = partial(EntriesView, phrases=True)


def _table_view(model: EntriesModel) -> QTableView:
    view = plain_table(QTableView(), row_height=28)
    view.setAccessibleName("Entries")
    view.setModel(model)
    view.setFont(theme.font(11))
    header = view.horizontalHeader()
    header.setFont(theme.font(9.5))
    header.sortIndicatorChanged.connect(model.mark_order)
    header.setSortIndicator(COLUMNS.index("count"), Qt.SortOrder.DescendingOrder)
    for n, title in enumerate(HEADER):
        if n < 2:
            header.setSectionResizeMode(n, QHeaderView.ResizeMode.Stretch)
        else:
            header.resizeSection(n, header.fontMetrics().horizontalAdvance(title) + 34)
    return view
