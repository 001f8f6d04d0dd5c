"""Choosing a tagger."""

from functools import partial

from PySide6.QtWidgets import QComboBox, QFormLayout, QWidget

from wordweft.links import Side
from wordweft.operations.languages import set_languages
from wordweft.tagging.catalogue import TAGGERS
from wordweft.tagging.model import models_needed
from wordweft_app.features.align import tagger as tagging
from wordweft_app.widgets.basic import Dialog, column, label
from wordweft_app.widgets.fields import FileField
from wordweft_app.widgets.language_box import LanguageSearchBox
from wordweft_app.workspace.workspace import Workspace

_NETWORK = (
    "The first use downloads Trankit with its own copy of torch (up to several GB), and any "
    "pack that you give no folder for."
)


class TagDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, "Tag parts of speech", "Tag")
        self._owner, self._workspace = parent, workspace
        self.tagger = QComboBox()
        for tagger in TAGGERS.values():
            self.tagger.addItem(tagger.title, tagger.id)
        self.tagger.currentIndexChanged.connect(self._refresh)
        self._about = label(role="muted", wrap=True)
        self._about.setMinimumSize(480, 76)
        self.languages = [LanguageSearchBox(code) for code in self._workspace.project.languages]
        self.packs = [FileField("Download it", folder=True) for _ in Side]
        self._form = QFormLayout()
        self._form.addRow("Tagger", self.tagger)
        for side in Side:
            self._form.addRow(f"{side.name.title()} language", self.languages[side])
            self.packs[side].setAccessibleName(title := f"{side.name.title()} pack")
            self._form.addRow(title, self.packs[side].with_button())
        self.setLayout(column(self._form, self._about, self.buttons, margin=16))
        self._refresh()

    def _refresh(self) -> None:
        tagger = TAGGERS[self.tagger.currentData()]
        trankit = tagger.id == "trankit"
        for side in Side:
            self._form.setRowVisible(2 + 2 * side, trankit)  # its pack
        about = f"{tagger.summary} {_NETWORK}" if trankit else tagger.summary
        self._about.setText(f"{about} Tags that you corrected or projected stay as they are.")

    def accept(self) -> None:
        source, target = (box.language for box in self.languages)
        self._workspace.perform(set_languages, source, target)
        tagger = self.tagger.currentData()
        packs = {s: path for s in Side if tagger == "trankit" and (path := self.packs[s].path)}
        super().accept()
        start = partial(tagging.tag, self._owner, self._workspace, tagger, packs)
        self._workspace.with_models(self._owner, models_needed(tagger), start)
