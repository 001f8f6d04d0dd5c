"""Exporting a layer."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtWidgets import QWidget

from wordweft.formats import writer
from wordweft.formats.writer import Detail, Item, details
from wordweft.progress import Report, reporting
from wordweft.project.layers import Layer, Run
from wordweft.project.project import Project, Scope
from wordweft.text.wording import counted
from wordweft_app.background.jobs import Job, Request, end_jobs, start
from wordweft_app.widgets.basic import Dialog, column, label
from wordweft_app.widgets.files import choose_output
from wordweft_app.widgets.forms import choice_box, titled_form
from wordweft_app.workspace.workspace import Workspace


@dataclass
class _Export:
    """Some of a layer's pairs, which a job goes through once."""

    project: Path
    layer: Layer
    scope: Scope
    morphemes: bool = False
    count: int = 0

    def survey(self, report: Report) -> tuple[int, Detail]:
        with Project.open(self.project) as project:
            found = details(self._items(project, 0, report))
        return self.count, found

    def write(self, path: Path, format: str, total: int, report: Report) -> int:
        with Project.open(self.project) as project:
            writer.write(self._items(project, total, report), path, format, project.languages)
        return self.count

    def _items(self, project: Project, total: int, report: Report) -> Iterator[Item]:
        items = project.export(self.layer, self.scope, self.morphemes)
        for item in reporting(items, report, total, every=1000):
            self.count += 1
            yield item


class ExportDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, "Export", "Export…")
        workspace.save_requested.emit()
        self._workspace, self._layers = workspace, list(workspace.layers)
        self._job: Job | None = None
        self._found: tuple[int, Detail] | None = None
        corrected = not workspace.editable and workspace.own.done  # a run lacks the corrections
        usual = workspace.own if corrected else workspace.layer
        self.layer = choice_box({x.id: x.name for x in workspace.layers}, usual.id)
        self.scope = choice_box({scope: scope.value for scope in Scope})
        self.format = choice_box({name: kind.title for name, kind in writer.FORMATS.items()})
        self.format.setMaxVisibleItems(self.format.count())
        self.unit = choice_box({False: "Whole words", True: "Morphemes, where words are cut"})
        self.note, self.losses = label(role="muted", wrap=True), label(role="error", wrap=True)
        self._form = titled_form(
            {"Layer": self.layer, "Pairs": self.scope, "Format": self.format, "Tokens": self.unit}
        )
        for box in (self.layer, self.scope):
            box.currentIndexChanged.connect(self._survey)
        for box in (self.format, self.unit):
            box.currentIndexChanged.connect(self._refresh)
        self.setLayout(column(self._form, self.note, self.losses, None, self.buttons, margin=16))
        self.setMinimumSize(560, 300)
        self._survey()

    @property
    def _export(self) -> _Export:
        layer, scope = self._layers[self.layer.currentIndex()], Scope(self.scope.currentText())
        return _Export(self._workspace.project.path, layer, scope)

    def _survey(self) -> None:
        """Looks through the pairs for what some formats would lose."""
        if self._job:
            self._job.cancel()
        self._job = start(self, Request("Checking", self._export.survey), on_result=self._surveyed)
        self._surveyed(None)

    def _surveyed(self, found: tuple[int, Detail] | None) -> None:
        self._found = found
        self._refresh()

    def _refresh(self) -> None:
        count, found = self._found or (0, Detail(0))
        self._form.setRowVisible(self.scope, not isinstance(self._export.layer, Run))
        self._form.setRowVisible(self.unit, Detail.CUTS in found)
        kept = found & ~Detail.CUTS if self.unit.currentIndex() else found
        self.losses.setText(" ".join(writer.losses(kept, self.format.currentData())))
        self.note.setText(" ".join(self._notes(count)) if self._found else "Checking the pairs…")
        self.main_button.setEnabled(count > 0)

    def _notes(self, count: int) -> Iterator[str]:
        layer, scope, size = self._export.layer, self._export.scope, self._workspace.size
        yield f"{counted(count, 'pair')} will be written."
        if isinstance(layer, Run):
            yield f"“{layer.name}” is an aligner's work, and has none of your corrections."
            if layer.aligned < size:
                yield f"{size - layer.aligned:,} are not aligned yet."
        else:
            yield f"{layer.done:,} of {size:,} pairs are done."
            if scope is Scope.SUGGESTED and layer.done < size:
                yield "The file won't show which links are yours."
        if not writer.FORMATS[self.format.currentData()].has_text:
            if count < size:
                yield "To keep the links in step with your text files, choose every pair."
            yield "The links count Wordweft's tokens, so export the text too."

    def accept(self) -> None:
        workspace, format = self._workspace, self.format.currentData()
        export = replace(self._export, morphemes=bool(self.unit.currentIndex()))
        project, suffix = workspace.project, writer.FORMATS[format].suffix
        name = "".join(c if c.isalnum() else "-" for c in export.layer.name.lower())
        path = choose_output(self, project, "Export", f"-{name}{suffix}", f"*{suffix};;*")
        if not path:
            return
        total = self._found[0] if self._found else workspace.size
        whole = not writer.FORMATS[format].dumper  # a spreadsheet is held whole in memory
        arguments = path, format, total
        workspace.start(
            Request("Exporting", export.write, arguments, in_worker=whole, must_finish=True),
            on_result=lambda n: workspace.told.emit(f"Exported {counted(n, 'pair')} to {path}"),
        )
        super().accept()

    def done(self, result: int) -> None:
        end_jobs(self)
        super().done(result)
