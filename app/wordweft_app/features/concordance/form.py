"""The form in which the user says what to look up."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QWidget

from wordweft.analysis.lookup import Lookup, ParsedLookup, Relation
from wordweft.analysis.patterns.notation import LONGEST_PATTERN, is_notation
from wordweft.analysis.patterns.tree import PatternError
from wordweft.links import Side
from wordweft_app.features.concordance.pattern_panel import PatternPanel
from wordweft_app.widgets.basic import button, column, label, row
from wordweft_app.widgets.romanized_box import RomanizedBox

_SIDES = {"Either side": None, "Source": Side.SOURCE, "Target": Side.TARGET}


class LookupForm(QWidget):
    """One row holds the lookup. The form and the notation under it are two more views of that."""

    asked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.text = QLineEdit(placeholderText="A word or phrase, in its script or romanised")
        self.translation = QLineEdit(placeholderText="any translation")
        self.side, self.relation = QComboBox(), QComboBox()
        self.side.addItems(list(_SIDES))
        self.relation.addItems([relation.value for relation in Relation])
        self.relation.setToolTip(
            "Narrows the search by a translation. “Beside” means\nin the same pair, linked or not."
        )
        self.done_only = QCheckBox("Done pairs only")
        self.romanized = RomanizedBox()
        self.more, self.panel = button("Pattern"), PatternPanel()
        self.more.setCheckable(True)
        self.more.setToolTip("Search by tag, gloss, morpheme or regular expression")
        self.problem = label(role="error", wrap=True)
        self._edited: Callable[[], None] = self._ask
        """Takes what was typed last."""
        self._typing = QTimer(self, singleShot=True, interval=200)
        self._typing.timeout.connect(lambda: self._edited())
        for field, name in ((self.text, "Word or phrase"), (self.translation, "Translation")):
            field.setAccessibleName(name)
            field.setClearButtonEnabled(True)
            field.setMaxLength(LONGEST_PATTERN)
            field.textEdited.connect(lambda: self._soon(self._ask))
            field.returnPressed.connect(self._ask)
        for box, name in ((self.side, "Side"), (self.relation, "Relation to the translation")):
            box.setAccessibleName(name)
            box.activated.connect(self._ask)
        self.done_only.clicked.connect(self._ask)
        self.romanized.clicked.connect(self._ask)
        self.more.toggled.connect(self._open_panel)
        self.panel.form_edited.connect(lambda: self._soon(self._from_form))
        self.panel.notation_edited.connect(lambda: self._soon(self._from_notation))
        self.top = row(self.side, self.text, self.more, self.relation, self.translation)
        """The first row, to which the page adds its own controls."""
        self.top.addWidget(self.romanized)
        self.top.addWidget(self.done_only)
        self.top.setStretchFactor(self.text, 3)
        self.top.setStretchFactor(self.translation, 2)
        self.setLayout(column(self.top, self.panel, self.problem))
        self.panel.hide()
        self.problem.hide()
        self.setFocusProxy(self.text)

    @property
    def lookup(self) -> Lookup:
        return Lookup(
            self.text.text(),
            _SIDES[self.side.currentText()],
            self.translation.text(),
            Relation(self.relation.currentText()),
            self.done_only.isChecked(),
            self.romanized.isChecked(),
        )

    @property
    def typing(self) -> bool:
        return self._typing.isActive()

    def ask(self, lookup: Lookup) -> None:
        self._show(lookup)
        self._ask()

    def complain(self, error: PatternError | None) -> None:
        self.problem.setText(str(error or ""))
        self.problem.setVisible(bool(error))
        self.panel.notation.point_at(error)

    def _show(self, lookup: Lookup) -> None:
        self.text.setText(lookup.text)
        self.side.setCurrentIndex(list(_SIDES.values()).index(lookup.side))
        self.translation.setText(lookup.translation)
        self.relation.setCurrentText(lookup.relation.value)
        self.done_only.setChecked(lookup.done_only)
        self.romanized.setChecked(lookup.romanized)

    def _soon(self, take: Callable[[], None]) -> None:
        self._edited = take
        self._typing.start()

    def _open_panel(self, opened: bool) -> None:
        self.panel.setVisible(opened)
        self._ask()

    def _ask(self) -> None:
        self._typing.stop()
        try:
            query = self.lookup.parsed()
        except PatternError as error:
            if is_notation(error.text):
                self.panel.show_in_notation(error.text)
            self._tell(error)
        else:
            if self.more.isChecked():
                self.panel.show_in_form(query)
                self.panel.show_in_notation(query.notation if query else "")
            self._tell(None)

    def _from_form(self) -> None:
        try:
            query = self.panel.from_form(self.lookup.side)
        except PatternError as error:
            self.complain(error)
        else:
            self.panel.show_in_notation(query.notation if query else "")
            self._take(query)

    def _from_notation(self) -> None:
        try:
            query = self.panel.from_notation()
        except PatternError as error:
            self.complain(error)
        else:
            self.panel.show_in_form(query)
            self._take(query)

    def _take(self, query: ParsedLookup | None) -> None:
        old, new = self.lookup, query.lookup if query else Lookup("", self.lookup.side)
        self._show(replace(new, done_only=old.done_only, romanized=old.romanized))
        for field in (self.text, self.translation):
            field.setCursorPosition(0)
        self._tell(None)

    def _tell(self, error: PatternError | None) -> None:
        self.translation.setEnabled(self.lookup.relation is not Relation.NOTHING)
        self.complain(error)
        self.asked.emit()
