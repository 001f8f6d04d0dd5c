"""Choosing an experiment's language pairs, a tab each: text with gold, and more to train on."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from wordweft.errors import WordweftError
from wordweft_app.features.experiment.runner import Sources
from wordweft_app.widgets.basic import button
from wordweft_app.widgets.fields import FileField
from wordweft_app.widgets.forms import titled_form

_FIELDS = {
    "Pairs with gold": "A project, or a file with links",
    "Extra text": "Optional: more pairs to train on",
    "Its translation": "If that is in a second file",
}


class LanguagePairTabs(QTabWidget):
    changed = Signal()

    def __init__(self, sources: Sources) -> None:
        super().__init__()
        self.setAccessibleName("Language pairs")
        self.add = button("Add a language pair", lambda: self._add(()), "flat")
        self.setCornerWidget(self.add)
        self.tabCloseRequested.connect(self._remove)
        for source in sources:
            self._add(source)
        self.setCurrentIndex(0)

    def fields(self, tab: int) -> list[FileField]:
        page = self.widget(tab)
        return page.findChildren(FileField) if page else []

    def sources(self) -> Sources:
        given = [[each.path for each in self.fields(tab)] for tab in range(self.count())]
        if not all(gold for gold, *_ in given):
            raise WordweftError("Choose the pairs with gold for each language pair.")
        return [[path.resolve() for path in paths if path] for paths in given]

    def _add(self, source: Sequence[Path]) -> None:
        fields = {title: FileField(placeholder) for title, placeholder in _FIELDS.items()}
        for n, file in enumerate(fields.values()):
            file.setText(str(source[n]) if n < len(source) else "")
            file.textChanged.connect(self._refresh)
        page = QWidget()
        page.setLayout(titled_form(fields))
        self.setCurrentIndex(self.addTab(page, ""))
        self._refresh()

    def _remove(self, tab: int) -> None:
        if page := self.widget(tab):
            self.removeTab(tab)
            page.deleteLater()
        self._refresh()

    def _refresh(self) -> None:
        for tab in range(self.count()):
            gold = self.fields(tab)[0].path
            self.setTabText(tab, gold.stem[:20].replace("&", "&&") if gold else "New")
        self.setTabsClosable(self.count() > 1)
        self.changed.emit()
