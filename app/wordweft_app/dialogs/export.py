"""Exporting a layer."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QFileDialog, QFormLayout, QWidget

from wordweft.api import check_not_project
from wordweft.files import check_writable
from wordweft.formats import writer
from wordweft.project.layers import Layer, Run
from wordweft.project.project import Project, Scope
from wordweft_app.child import Report
from wordweft_app.jobs import Job
from wordweft_app.places import suggested_path
from wordweft_app.widgets import Dialog, column, counted, label
from wordweft_app.workspace import Workspace


def _export(
    project: Path, layer: Layer, scope: Scope, format: str, path: Path, report: Report
) -> int:
    written = 0

    def counting(item: writer.Item) -> writer.Item:
        nonlocal written
        if (written := written + 1) % 1000 == 0:
            report(written)
        return item

    with Project.open(project) as own:
        writer.write(map(counting, own.export(layer, scope)), path, format)
    return written


class ExportDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, "Export", "Export…")
        self._workspace, self._layers = workspace, list(workspace.layers)
        self.layer, self.format, self.scope = QComboBox(), QComboBox(), QComboBox()
        self.layer.addItems([layer.name for layer in self._layers])
        self.layer.setCurrentIndex(self._layers.index(workspace.layer))
        for name, format in writer.FORMATS.items():
            self.format.addItem(format.title, name)
        self.scope.addItems([scope.value for scope in Scope])
        self.note = label(role="muted", wrap=True)
        self.note.setMinimumHeight(56)
        self._form = QFormLayout()
        for title, box in (("Layer", self.layer), ("Format", self.format), ("Pairs", self.scope)):
            self._form.addRow(title, box)
            box.currentIndexChanged.connect(self._refresh)
        self.setLayout(column(self._form, self.note, self.buttons, margin=16))
        self.setMinimumWidth(540)
        self._refresh()

    @property
    def _layer(self) -> Layer:
        return self._layers[self.layer.currentIndex()]

    def _refresh(self) -> None:
        layer, size, scope = self._layer, self._workspace.size, Scope(self.scope.currentText())
        self._form.setRowVisible(self.scope, not isinstance(layer, Run))
        if isinstance(layer, Run):
            lines = size
            notes = [f"{size - layer.aligned:,} are not aligned yet."] * (layer.aligned < size)
        else:
            lines = layer.done if scope is Scope.DONE else size
            notes = [f"{layer.done:,} of {size:,} pairs are done."]
            if scope is Scope.SUGGESTED and layer.done < size:
                notes.append("The file won't show which links are yours.")
        if lines < size and self.format.currentData() == "pharaoh":
            notes.append("To keep the lines in step with your text files, choose every pair.")
        self.note.setText(" ".join([f"{counted(lines, 'line')} will be written.", *notes]))
        self.main_button.setEnabled(lines > 0)

    def accept(self) -> None:
        workspace, format = self._workspace, self.format.currentData()
        project, suffix = workspace.project, writer.FORMATS[format].suffix
        name = "".join(c if c.isalnum() else "-" for c in self._layer.name.lower())
        default = suggested_path(project.path, f"-{name}{suffix}")
        chosen, _ = QFileDialog.getSaveFileName(self, "Export", default, f"*{suffix};;*")
        if not chosen:
            return
        path, scope = Path(chosen), Scope(self.scope.currentText())
        check_writable(path, [project.path, *project.inputs])
        check_not_project(path)
        job = Job(
            workspace,
            "Exporting",
            partial(_export, project.path, self._layer, scope, format, path),
            must_finish=True,
            on_report=lambda written: job.advance(written, workspace.size),
            on_result=lambda n: workspace.told.emit(f"Exported {counted(n, 'pair')} to {path}"),
        )
        workspace.job_started.emit(job)
        super().accept()
