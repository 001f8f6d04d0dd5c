"""Saving a copy of the project for a colleague."""

from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QComboBox, QFileDialog, QFormLayout, QWidget

from wordweft.operations.send import CopyChoices, save_copy
from wordweft_app.background.jobs import Request
from wordweft_app.widgets.basic import Dialog, column, label
from wordweft_app.widgets.places import suggested_path
from wordweft_app.workspace.workspace import Workspace

BLIND = "Blind: hide everyone else's links, and all suggestions"


class SendDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, "Save a copy to send", "Save…")
        self._workspace = workspace
        self.annotator = QComboBox(editable=True)
        others = (x.name for x in workspace.project.layers.annotations if x.id != workspace.own.id)
        self.annotator.addItems(["", *others])
        self.blind = QCheckBox(BLIND)
        self.runs = QCheckBox("Include the aligners' links")
        self.runs.setChecked(True)
        self.blind.setEnabled(False)
        self.annotator.editTextChanged.connect(lambda name: self.blind.setEnabled(bool(name)))
        form = QFormLayout()
        form.addRow("To be annotated by", self.annotator)
        hint = (
            "Your colleague works in an annotation of that name. Leave it empty to send your own "
            "work back for merging. Heatmaps are left out, to keep the file small."
        )
        note = label(hint, "muted", wrap=True)
        self.setLayout(column(form, note, self.blind, self.runs, self.buttons, margin=16))
        self.setMinimumWidth(480)

    def accept(self) -> None:
        workspace, name = self._workspace, self.annotator.currentText().strip()[:100]
        sending = CopyChoices(name, self.blind.isChecked(), self.runs.isChecked())
        whose = "".join(c for c in name or workspace.own.name if c not in '\\/:*?"<>|')
        project = workspace.project.path
        default = suggested_path(project, f" {'for' if name else 'from'} {whose}.weft")
        if not (chosen := QFileDialog.getSaveFileName(self, "Save a copy", default, "*.weft")[0]):
            return
        path = Path(chosen.removesuffix(".weft") + ".weft")

        def saved(_: object) -> None:
            workspace.told.emit(f"Saved {path} ({path.stat().st_size / 1e6:.1f} MB)")

        request = Request(
            "Saving a copy", lambda _: save_copy(project, path, sending), must_finish=True
        )
        workspace.start(request, on_result=saved)
        super().accept()
