"""The row of an import in which the user says how each side is cut into tokens."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from wordweft.formats.choices import WordRules
from wordweft_app.widgets.basic import label, row

_READINGS = {"As the text shows": None, "Already tokenised": True, "Raw text": False}


class WordsField(QWidget):
    changed = Signal()

    def __init__(self, side: str) -> None:
        super().__init__()
        self.reading = QComboBox()
        self.reading.setAccessibleName(f"{side} tokens")
        for text, tokenized in _READINGS.items():
            self.reading.addItem(text, tokenized)
        self.characters = QLineEdit(maxLength=40, placeholderText="such as ' : !")
        self.characters.setAccessibleName(f"{side} word characters")
        self.characters.setToolTip("These marks count as letters wherever they stand in raw text.")
        self.reading.currentIndexChanged.connect(self.changed)
        self.characters.textChanged.connect(self.changed)
        self.setLayout(
            row(label(f"{side} text"), self.reading, label("Word characters"), self.characters)
        )

    @property
    def words(self) -> WordRules:
        return WordRules(self.reading.currentData(), self.characters.text().strip())
