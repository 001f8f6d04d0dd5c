"""The form in which the user says what to look up."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QWidget

from wordweft.analysis.concordance import Lookup, Relation
from wordweft.links import Side
from wordweft_app.widgets.basic import row
from wordweft_app.widgets.romanized_box import RomanizedBox

_SIDES = {"Either side": None, "Source": Side.SOURCE, "Target": Side.TARGET}


class LookupForm(QWidget):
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
        self._typing = QTimer(self, singleShot=True, interval=200)
        self._typing.timeout.connect(self._ask)
        for field, name in ((self.text, "Word or phrase"), (self.translation, "Translation")):
            field.setAccessibleName(name)
            field.setClearButtonEnabled(True)
            field.setMaxLength(500)
            field.textEdited.connect(lambda: self._typing.start())
            field.returnPressed.connect(self._ask)
        for box, name in ((self.side, "Side"), (self.relation, "Relation to the translation")):
            box.setAccessibleName(name)
            box.activated.connect(self._ask)
        self.done_only.clicked.connect(self._ask)
        self.romanized.clicked.connect(self._ask)
        layout = row(
            self.side, self.text, self.romanized, self.relation, self.translation, self.done_only
        )
        layout.setStretchFactor(self.text, 3)
        layout.setStretchFactor(self.translation, 2)
        self.setLayout(layout)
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

    def ask(self, lookup: Lookup) -> None:
        self.text.setText(lookup.text)
        self.side.setCurrentIndex(list(_SIDES.values()).index(lookup.side))
        self.translation.setText(lookup.translation)
        self.relation.setCurrentText(lookup.relation.value)
        self.done_only.setChecked(lookup.done_only)
        self.romanized.setChecked(lookup.romanized)
        self._ask()

    def _ask(self) -> None:
        self._typing.stop()
        self.asked.emit()
