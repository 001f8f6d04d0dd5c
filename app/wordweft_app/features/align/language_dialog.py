"""Asking for the language of a side that is typed in Latin letters."""

from collections.abc import Callable

from PySide6.QtWidgets import QFormLayout, QWidget

from wordweft.errors import UnclearLanguageError
from wordweft.links import Side
from wordweft.operations.languages import set_languages
from wordweft.text.deromanize.wordlists import SCRIPTS
from wordweft.text.languages import UNLISTED
from wordweft_app.widgets.basic import Dialog, column, label
from wordweft_app.widgets.language_box import LanguageSearchBox
from wordweft_app.workspace.workspace import Workspace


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
        self._workspace, self._then = workspace, then
        self._side = Side(error.side or 0)
        self.language = LanguageSearchBox(error.likeliest, offered=[*SCRIPTS, UNLISTED])
        advice = "If it is another language, type its name. Your text stays as you typed it."
        question = label(f"{error} {advice}", wrap=True)
        question.setMinimumWidth(420)
        form = QFormLayout()
        form.addRow(f"{self._side.name.title()} language", self.language)
        self.setLayout(column(question, form, self.buttons, margin=16))

    def accept(self) -> None:
        both = list(self._workspace.project.languages)
        both[self._side] = self.language.language
        self._workspace.perform(set_languages, both[0], both[1])
        super().accept()
        self._then()
