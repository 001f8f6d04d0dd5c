"""A box in which a language is found by typing its name."""

import threading
from collections.abc import Iterable

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QFocusEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QComboBox, QCompleter, QLineEdit

from wordweft.text import languages
from wordweft.text.language_search import search

_NAME = Qt.ItemDataRole.UserRole


class LanguageSearchBox(QComboBox):
    """Takes any language's name or code, or a name of the user's own. Empty means not set.

    Its arrow lists the `offered` languages. `language` is what a project or a corpus stores.
    """

    changed = Signal()
    """The user has chosen another language. `choose` doesn't send it."""

    def __init__(self, language: str = "", offered: Iterable[str] = languages.NAMES) -> None:
        super().__init__(insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self._text = QLineEdit(placeholderText="Type a name", maxLength=languages.LONGEST_NAME)
        self.setLineEdit(self._text)
        self._text.setStyleSheet("padding: 0; border: none")  # the box has its own frame
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(14)
        self.addItems(sorted(map(languages.name, offered)))

        self._found = QStandardItemModel(self)
        self.suggestions = QCompleter(self._found, self)
        self.suggestions.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.suggestions.setCompletionRole(_NAME)
        self.suggestions.setMaxVisibleItems(10)
        self.setCompleter(None)  # type: ignore[arg-type]  # Qt's own would finish an own name
        self.suggestions.setWidget(self)
        self.suggestions.highlighted.connect(self._show)
        self.suggestions.activated.connect(self._take)

        self._text.textEdited.connect(self._suggest)
        self._text.editingFinished.connect(self._settle)
        self.activated.connect(self._settle)
        self.choose(language)

    @property
    def language(self) -> str:
        text = self.currentText()
        return self._settled if text == languages.name(self._settled) else languages.given(text)

    def choose(self, language: str) -> None:
        self._settled, name = language, languages.name(language)
        self.setCurrentIndex(self.findText(name))
        self.setEditText(name)
        self._text.setCursorPosition(0)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Loading the names takes several frames, so it starts before the first key."""
        super().focusInEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            threading.Thread(target=search, args=("load",), daemon=True).start()

    def _suggest(self, text: str) -> None:
        self._found.clear()
        for found in search(text):
            name = languages.name(found.code)
            self._add(name, " · ".join(filter(None, (name, found.other_name, found.code))))
        if (own := languages.given(text)) and not languages.code(text):
            self._add(own, f"Use “{languages.name(own)}” as the name")
        popup = self.suggestions.popup()
        assert popup
        if not self._found.rowCount():
            popup.hide()
            return
        popup.setMinimumWidth(min(popup.sizeHintForColumn(0) + 30, 480))
        self.suggestions.complete()
        popup.setCurrentIndex(QModelIndex())

    def _add(self, name: str, text: str) -> None:
        item = QStandardItem(text)
        item.setData(name, _NAME)
        self._found.appendRow(item)

    def _show(self, name: str) -> None:
        if name:
            self.setEditText(name)

    def _take(self, name: str) -> None:
        self._show(name)
        self._settle()

    def _settle(self) -> None:
        """Shows the usual name of what was typed, so that the user sees how it is understood."""
        before = self._settled
        self.choose(self.language)
        if self._settled != before:
            self.changed.emit()
