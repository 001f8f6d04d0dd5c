"""Asking for the language of a side that is typed in Latin letters."""

from collections.abc import Callable

from PySide6.QtWidgets import QComboBox, QFormLayout, QWidget

from wordweft.errors import UnclearLanguageError
from wordweft.links import Side
from wordweft.text import languages
from wordweft.text.deromanize.wordlists import SCRIPTS
from wordweft_app.widgets.basic import Dialog, column, label
from wordweft_app.workspace.workspace import Workspace

_UNLISTED = "mis"
"""ISO's code for a language that has no code of its own."""


class LanguageDialog(Dialog):
    """The project keeps the answer, and `then` starts the work again."""

    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        error: UnclearLanguageError,
        then: Callable[[], None],
    ) -> None:
        super().__init__(parent, "Which language is this?", "Continue")
        self._project, self._then = workspace.project, then
        self._side = Side(error.side or 0).name
        self.language = QComboBox()
        for code in sorted(SCRIPTS, key=languages.name):
            self.language.addItem(languages.name(code), code)
        self.language.addItem("Another language: read it as typed", _UNLISTED)
        self.language.setCurrentIndex(self.language.findData(error.likeliest))
        question = label(f"{error} Your text stays as you typed it.", wrap=True)
        question.setMinimumWidth(420)
        form = QFormLayout()
        form.addRow(f"{self._side.title()} language", self.language)
        self.setLayout(column(question, form, self.buttons, margin=16))

    def accept(self) -> None:
        self._project.remember(**{f"{self._side.lower()}_language": self.language.currentData()})
        super().accept()
        self._then()
