"""Some of a table's entries, as rows that are spelled out when they come on screen."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QObject, Qt

from wordweft.analysis.spans import IntArray
from wordweft.lexicon.table import EntryTable, LexiconEntry
from wordweft.text.romanize import romanized
from wordweft_app.widgets.basic import tooltip
from wordweft_app.widgets.preferences import preferences
from wordweft_app.widgets.rows import LazyTableModel, Role

MOST_ROWS = 100_000
"""Qt's header keeps a record for each row, so millions would stall the window."""
HEADER = ("Source", "Target", "Count", "P(target | source)", "P(source | target)")
_WORDS = 2  # columns
_EXPLAINED = (
    *("", "", "How often the two are linked."),
    "The share of this source's links that go to this target.",
    "The share of this target's links that go to this source.",
)


def figures(entry: LexiconEntry) -> tuple[str, str, str]:
    return f"{entry.times:,}", f"{entry.forward:.3f}", f"{entry.backward:.3f}"


class EntriesModel(LazyTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, HEADER, self._entry_cell, _WORDS)
        self.table: EntryTable | None = None
        self.rows: IntArray = np.arange(0)
        self._texts = lru_cache(maxsize=200)(self._read)

    def show(self, table: EntryTable | None, rows: IntArray) -> None:
        self.table, self.rows = table, rows
        self._texts.cache_clear()
        self.reset(min(len(rows), MOST_ROWS))

    def mark_order(self, column: int, order: Qt.SortOrder) -> None:
        """The style's own arrow would be drawn over a title that is set right."""
        mark = " ↓" if order is Qt.SortOrder.DescendingOrder else " ↑"
        self.header = tuple(name + mark if n == column else name for n, name in enumerate(HEADER))
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(HEADER) - 1)

    def headerData(
        self, section: int, edge: Qt.Orientation, role: int = Role.DisplayRole
    ) -> object:
        if role == Role.InitialSortOrderRole and section >= _WORDS:
            return Qt.SortOrder.DescendingOrder.value
        if role == Role.ToolTipRole and edge is Qt.Orientation.Horizontal:
            return _EXPLAINED[section]
        return super().headerData(section, edge, role)

    def _read(self, row: int) -> tuple[str, ...]:
        assert self.table
        entry = self.table[self.rows.item(row)]
        return entry.source, entry.target, *figures(entry)

    def _entry_cell(self, row: int, column: int, role: int) -> str | None:
        if role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        text = self._texts(row)[column]
        if column < _WORDS and preferences().roman:
            text = "   ".join(dict.fromkeys((text, romanized(text))))
        return text if role == Role.DisplayRole else tooltip(text)
