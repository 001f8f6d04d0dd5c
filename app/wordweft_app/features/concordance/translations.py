"""A word's translations with their counts. Choosing one lists just its occurrences."""

from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtGui import QColor

from wordweft.analysis.concordance import Concordance
from wordweft.analysis.phrases import exactly, spelling
from wordweft.text.romanize import romanized
from wordweft_app.features.concordance.words import WordTable
from wordweft_app.widgets import theme
from wordweft_app.widgets.rows import Role

_MOST = 5000  # rows; the rarer translations are found by typing them
_OFFERED = 20


class TranslationsTable(WordTable):
    picked = Signal()

    def __init__(self) -> None:
        super().__init__("Translations", ("Translation", "Count", "Share"), (62, 52))
        self.chosen: str | None = None
        """None is all of them, and "" the occurrences that have no link."""
        self._counts: list[tuple[str | None, int]] = []

    def show_counts(self, concordance: Concordance) -> None:
        total = len(concordance.occurrences)
        self._counts = [(None, total), *concordance.translations(_MOST)] if total else []
        keys = [text and spelling(text) for text, _ in self._counts]
        key = self.chosen and spelling(self.chosen)
        self.show_rows(len(keys), keys.index(key) if key in keys else -1)

    def alternatives(self) -> list[str]:
        """The commonest, as phrases in the script that is shown. The chosen one comes last."""
        texts = [text for text, _ in self._counts[:_OFFERED] if text]
        texts.sort(key=lambda text: text == self.chosen)
        return [exactly(romanized(text) if self.in_latin else text) for text in texts]

    def pick(self, index: QModelIndex) -> None:
        if (text := self._counts[index.row()][0]) != self.chosen:
            self.chosen = text
            self.picked.emit()

    def cell(self, row: int, column: int, role: int) -> object:
        text, count = self._counts[row]
        if role == Role.ForegroundRole and (column == 2 or (text == "" and not column)):
            return QColor(theme.colors().muted)
        if text and not column:
            return self.word(text, role)
        if role == Role.DisplayRole:
            share = count / self._counts[0][1]
            name = "All" if text is None else "No link"
            return (name, f"{count:,}", f"{share:.0%}" if share >= 0.01 else "<1%")[column]
        return None
