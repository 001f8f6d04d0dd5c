"""Importing someone's links for the open project's pairs, as an annotation of its own."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QFormLayout, QLineEdit, QWidget

from wordweft.corpus import Corpus
from wordweft.formats.choices import Choices, Tell
from wordweft.text.wording import counted
from wordweft_app.features.import_export import additions
from wordweft_app.features.import_export.choices import ChoicesForm
from wordweft_app.features.import_export.preview_dialog import PreviewDialog
from wordweft_app.features.import_export.reader import ReadSummary, read_links, send_links
from wordweft_app.widgets.basic import label, row
from wordweft_app.widgets.fields import FileField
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
        self.file.setAccessibleName("Links")
        self.file.setText(str(path))
        self.file.textChanged.connect(self.file_changed)
        self.name = QLineEdit(maxLength=100)
        self.name.setAccessibleName("Name of the annotation")
        top = QFormLayout()
        top.addRow("Links", self.file.with_button())
        self.begin(top, row(label("Name of the annotation"), self.name))

    def reader(self, choices: Choices) -> Callable[[Tell], Corpus] | None:
        path = self.file.path
        return partial(read_links, self._workspace.project.path, path, choices) if path else None

    def understood(self, summary: ReadSummary) -> list[str]:
        if self.file.path and not self.name.isModified():
            self.name.setText(self.file.path.stem)
        return [f"Links for {summary.linked:,} of {counted(summary.pairs, 'pair')}."]

    def accept(self) -> None:
        name = self.name.text().strip() or "Imported links"
        self.use(send_links, partial(self._add, name))

    def _add(self, name: str) -> None:
        self._workspace.project.add_inputs(filter(None, [self.file.path]))
        additions.add_annotation(self._workspace, name, self.alignments)
