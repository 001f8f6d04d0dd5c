"""Choosing the language of each side."""

from PySide6.QtWidgets import QFormLayout, QWidget

from wordweft.links import Side
from wordweft.operations.languages import set_languages
from wordweft_app.widgets.basic import Dialog, column, label
from wordweft_app.widgets.language_box import LanguageSearchBox
from wordweft_app.workspace.workspace import Workspace

_ABOUT = (
    "Type a language's name or code, or a name of your own. Exports and reports use it, and so "
    "does the next run or tagging. Your words, tags and links stay as they are."
)


class ProjectLanguagesDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, "Languages", "Save")
        self._workspace = workspace
        self.languages = [LanguageSearchBox(language) for language in workspace.project.languages]
        form = QFormLayout()
        for side in Side:
            form.addRow(f"{side.name.title()} language", self.languages[side])
        about = label(_ABOUT, "muted", wrap=True)
        about.setMinimumWidth(420)
        self.setLayout(column(form, about, self.buttons, margin=16))

    def accept(self) -> None:
        source, target = (box.language for box in self.languages)
        self._workspace.perform(set_languages, source, target)
        super().accept()
