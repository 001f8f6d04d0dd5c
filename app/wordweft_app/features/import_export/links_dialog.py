"""Importing someone's links for the open project's pairs, as an annotation of its own."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QLineEdit, QWidget

from wordweft.corpus import Corpus
from wordweft.formats.choices import Choices, Tell
from wordweft.operations import add
from wordweft.text.wording import counted
from wordweft_app.features.import_export import additions
from wordweft_app.features.import_export.choices import ChoicesForm
from wordweft_app.features.import_export.preview_dialog import PreviewDialog
from wordweft_app.features.import_export.reader import ReadSummary, read_links, send_links
from wordweft_app.widgets.fields import FileField
from wordweft_app.widgets.forms import titled_form
from wordweft_app.workspace.workspace import Workspace

_TITLE = "Import an annotation"


def import_annotation(parent: QWidget, workspace: Workspace) -> None:
    if chosen := QFileDialog.getOpenFileName(parent, _TITLE, str(workspace.project.path.parent))[0]:
        LinksDialog(parent, workspace, Path(chosen)).open()


class LinksDialog(PreviewDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, path: Path) -> None:
        super().__init__(parent, _TITLE, "Import", ChoicesForm(links_only=True))
        self._workspace = workspace
        self.file = FileField("Links alone, or the project's text with its links")
        self.file.setText(str(path))
        self.file.textChanged.connect(self.file_changed)
        self.name = QLineEdit(maxLength=100)
        bottom = titled_form({"Name of the annotation": self.name})
        self.begin(titled_form({"Links": self.file}), bottom)

    def reader(self, choices: Choices) -> Callable[[Tell], Corpus] | None:
        path = self.file.path
        return partial(read_links, self._workspace.project.path, path, choices) if path else None

    def understood(self, summary: ReadSummary) -> list[str]:
        if self.file.path and not self.name.isModified():
            self.name.setText(self.file.path.stem)
        return [f"Links for {summary.linked:,} of {counted(summary.pairs, 'pair')}."]

    def accept(self) -> None:
        self.use(send_links, self._add)

    def _add(self) -> None:
        workspace, inputs = self._workspace, [self.file.path] if self.file.path else []
        addition = add.annotation(workspace.project, self.name.text(), self.alignments, inputs)
        additions.carry_out(workspace, "Adding links", addition, workspace.reveal)
