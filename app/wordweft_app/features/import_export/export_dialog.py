"""Exporting a layer."""

from collections.abc import Iterator
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from wordweft.formats import writer
from wordweft.formats.writer import Detail
from wordweft.operations.export import Export
from wordweft.project.layers import Run
from wordweft.project.project import Scope
from wordweft.text.wording import counted
from wordweft_app.background.jobs import Job, Request, end_jobs, start
from wordweft_app.widgets.basic import Dialog, column, label
from wordweft_app.widgets.files import choose_output
from wordweft_app.widgets.forms import choice_box, tick_box, titled_form
from wordweft_app.workspace.workspace import Workspace

_SELF_EXPLAINING = (
    *writer.LINK_TABLES,
    "bio-source",
    "bio-target",
    "conllu-source",
    "conllu-target",
)
"""These formats say whose their links are, or have none, so they start with every pair."""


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
        self._listed, self._scope_chosen = workspace.listing.order, False
        studied = workspace.listing.studied
        same = bool(studied) and studied == tuple(sorted(self._listed))
        self.listed = tick_box(f"Only the pairs in the list ({len(self._listed):,})", same)
        self.listed.setEnabled(self._listed != range(workspace.size))
        self.format = choice_box({name: kind.title for name, kind in writer.FORMATS.items()})
        self.format.setMaxVisibleItems(self.format.count())
        self.unit = choice_box({False: "Whole words", True: "Morphemes, where words are cut"})
        self.note, self.losses = label(role="muted", wrap=True), label(role="error", wrap=True)
        self._form = titled_form(
            {"Layer": self.layer, "Pairs": self.scope, "Format": self.format, "Tokens": self.unit}
        )
        self._form.insertRow(2, "", self.listed)
        self.listed.toggled.connect(self._survey)
        self.scope.activated.connect(lambda: setattr(self, "_scope_chosen", True))
        self.format.activated.connect(self._suggest_scope)
        for box in (self.layer, self.scope):
            box.currentIndexChanged.connect(self._survey)
        for box in (self.format, self.unit):
            box.currentIndexChanged.connect(self._refresh)
        self.setLayout(column(self._form, self.note, self.losses, None, self.buttons, margin=16))
        self.setMinimumSize(560, 300)
        self._survey()

    @property
    def _export(self) -> Export:
        layer, scope = self._layers[self.layer.currentIndex()], Scope(self.scope.currentText())
        positions = self._listed if self.listed.isChecked() else None
        return Export(self._workspace.project.path, layer, scope, positions)

    def _suggest_scope(self) -> None:
        if not self._scope_chosen:
            scope = Scope.SUGGESTED if self.format.currentData() in _SELF_EXPLAINING else Scope.DONE
            self.scope.setCurrentText(scope.value)

    def _survey(self) -> None:
        """Looks through the pairs for what some formats would lose."""
        if self._job:
            self._job.cancel()
        request = Request("Checking", self._export.survey, (None,))
        self._job = start(self, request, on_result=self._surveyed)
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
        format = self.format.currentData()
        yield f"{counted(count, 'pair')} will be written."
        if isinstance(layer, Run):
            yield f"“{layer.name}” is an aligner's work, and has none of your corrections."
            if layer.aligned < size:
                yield f"{size - layer.aligned:,} are not aligned yet."
        else:
            yield f"{layer.done:,} of {size:,} pairs are done."
            if scope is Scope.SUGGESTED and layer.done < size and format not in _SELF_EXPLAINING:
                yield "The file won't show which links are yours."
        if format in writer.LINK_TABLES:
            yield "Each link and each unlinked word gets a row, which says who made it."
        if not writer.FORMATS[format].has_text:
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
        whole = not writer.FORMATS[format].dumper  # a spreadsheet is long work in Python
        arguments = path, format, total
        workspace.start(
            Request("Exporting", export.write, arguments, in_worker=whole, must_finish=True),
            on_result=lambda n: workspace.told.emit(f"Exported {counted(n, 'pair')} to {path}"),
        )
        super().accept()

    def done(self, result: int) -> None:
        end_jobs(self)
        super().done(result)
