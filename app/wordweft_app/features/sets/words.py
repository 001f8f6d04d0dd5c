"""The table of source words, beside all the renderings of the one that is chosen."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QHeaderView, QSplitter, QTableView, QWidget

from wordweft.analysis.grouping import NO_LINK
from wordweft.sets.renderings import RenderingsTable
from wordweft.text.romanize import romanized
from wordweft.text.wording import counted
from wordweft_app.widgets import theme
from wordweft_app.widgets.basic import button, column, label, plain_table, tooltip
from wordweft_app.widgets.preferences import preferences
from wordweft_app.widgets.rows import LazyTableModel, Role
from wordweft_app.widgets.text import visible
from wordweft_app.workspace.workspace import Workspace

_FIRST_COLUMNS = "Word", "Count"
_COMMONEST = 4
_DETAILS = "Language", "Rendering", "Count", "%"


class RenderingsView(QSplitter):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=1)
        self._workspace = workspace
        self.counts: RenderingsTable | None = None
        self.rows: Sequence[int] = ()
        self._listed: list[tuple[int, str, int, int]] = []
        """Each rendering's language, text and count, and the sum of that language's counts."""
        self._cell = lru_cache(maxsize=2048)(self._renderings_in)
        self.table, self.details = _table("Source words"), _table("Renderings of the word")
        self.table.setSelectionBehavior(QTableView.SelectionBehavior.SelectItems)
        self.table.setModel(words := LazyTableModel(self, _FIRST_COLUMNS, self._word_cell, 99))
        self.details.setModel(details := LazyTableModel(self, _DETAILS, self._detail_cell, 2))
        self._words, self._details = words, details
        for n, width in enumerate((80, 0, 60, 45)):
            self.details.setColumnWidth(n, width)
        self.details.horizontalHeader().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.open = button("Open the pairs", self._open)
        self._hint = label(
            "Click a language's cell to list all its renderings.", "muted", wrap=True
        )
        (side := QWidget()).setLayout(column(self.details, self._hint, self.open))
        side.setContentsMargins(8, 0, 0, 0)
        self.addWidget(self.table)
        self.addWidget(side)
        self.setStretchFactor(0, 1)
        self.setSizes([780, 340])
        self.table.selectionModel().currentChanged.connect(self._choose)
        self.details.selectionModel().currentRowChanged.connect(self._offer)
        for view in (self.table, self.details):
            view.activated.connect(self._open)
        preferences().changed.connect(self._redraw)

    def show_rows(self, counts: RenderingsTable, rows: Sequence[int]) -> None:
        """Stays on the word that was chosen, if it is still listed after a new count."""
        if counts is self.counts and rows == self.rows:
            return
        before = self.counts.words[self._row] if self.counts and self.rows else None
        recounted, self.counts, self.rows = counts is not self.counts, counts, rows
        self._cell.cache_clear()
        self._words.header = (*_FIRST_COLUMNS, *counts.languages)
        self._words.reset(len(rows))
        header, mode = self.table.horizontalHeader(), QHeaderView.ResizeMode
        header.setMinimumSectionSize(60)
        for n in range(len(self._words.header)):
            header.setSectionResizeMode(n, mode.Interactive if n < 2 else mode.Stretch)
        header.resizeSection(0, 110)
        header.resizeSection(1, 60)
        same = (n for n, row in enumerate(rows) if counts.words[row] == before)
        self.table.setCurrentIndex(self._words.index(next(same, 0) if recounted else 0, 0))

    @property
    def _row(self) -> int:
        return self.rows[max(self.table.currentIndex().row(), 0)]

    def _renderings_in(self, row: int, language: int) -> str:
        cell = self.counts.cell(row, language) if self.counts else []
        return "  ·  ".join(f"\u2068{_shown(text)}\u2069 {count:,}" for text, count in cell)

    def _word_cell(self, row: int, at: int, role: int) -> object:
        if not self.counts or role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        if at >= len(_FIRST_COLUMNS):
            text = self._cell(self.rows[row], at - len(_FIRST_COLUMNS))
        elif at:
            text = f"{self.counts.occurrences(self.rows[row]):,}"
        else:
            text = _shown(self.counts.words[self.rows[row]])
        return text if role == Role.DisplayRole else tooltip(text)

    def _detail_cell(self, row: int, at: int, role: int) -> object:
        if not self.counts or role != Role.DisplayRole:
            return None
        language, text, count, total = self._listed[row]
        name = self.counts.languages[language]
        percent = f"{100 * count / total:.0f}" if 100 * count >= total else "<1"
        return (name, _shown(text or NO_LINK), f"{count:,}", percent)[at]

    def _choose(self, index: QModelIndex) -> None:
        """A cell lists its language alone. The word lists each language's commonest first."""
        self._listed = []
        if self.counts and index.isValid():
            language = index.column() - len(_FIRST_COLUMNS)
            for n in [language] if language >= 0 else range(len(self.counts.languages)):
                counts = self.counts.counts(self._row, n)
                total = sum(count for _, count in counts)
                shown = counts if language >= 0 else counts[:_COMMONEST]
                self._listed += [(n, text, count, total) for text, count in shown]
        self._hint.setVisible(index.column() < len(_FIRST_COLUMNS))
        self._details.reset(len(self._listed))
        self.details.selectRow(0)
        self._offer()

    def _offer(self) -> None:
        row = self.details.currentIndex().row()
        self.open.setEnabled(row >= 0)
        count = counted(self._listed[row][2], "occurrence") if row >= 0 else "the occurrences"
        self.open.setText(f"Open {count}")

    def _open(self) -> None:
        if not self.counts or (row := self.details.currentIndex().row()) < 0:
            return
        language, text, _, _ = self._listed[row]
        found = next(x for x in self.counts.renderings(self._row, language) if x.text == text)
        title = f"“{self.counts.words[self._row]}” in {found.language}: {text or NO_LINK}"
        self._workspace.show_examples(title, found.positions.tolist(), found.places.tolist())

    def _redraw(self) -> None:
        self._cell.cache_clear()
        for view in (self.table, self.details):
            view.viewport().update()


def _table(name: str) -> QTableView:
    table = plain_table(QTableView(), row_height=28)
    table.setAccessibleName(name)
    table.setFont(theme.font(10))
    return table


def _shown(text: str) -> str:
    return visible(romanized(text[:200]) if preferences().roman else text[:200])
