"""Merging a colleague's copy: what would come in is shown first."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QFileDialog, QLineEdit, QPlainTextEdit, QWidget

from wordweft.errors import WordweftError
from wordweft.project import merging
from wordweft.project.merging import Merge, Offer
from wordweft_app.jobs import Job
from wordweft_app.widgets import Dialog, column, counted, label, row
from wordweft_app.workspace import Workspace


def merge_copy(parent: QWidget, workspace: Workspace) -> None:
    path = workspace.project.path
    title, folder = "Merge a colleague's copy", str(path.parent)
    if chosen := QFileDialog.getOpenFileName(parent, title, folder, "Projects (*.weft)")[0]:
        seen = workspace.project.pairs.ids()

        def read(merge: Merge) -> None:
            if workspace.project.pairs.ids() != seen:
                raise WordweftError(
                    "The pairs were mended while the copy was read; merge it again."
                )
            MergeDialog(parent, workspace, merge).open()

        job = Job(
            workspace,
            "Reading the copy",
            partial(merging.plan, path, Path(chosen)),
            on_report=lambda done: job.advance(done, max(done, workspace.size)),
            on_result=read,
        )
        workspace.job_started.emit(job)


class MergeDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace, merge: Merge) -> None:
        super().__init__(parent, "Merge a colleague's copy", "Merge")
        self._workspace, self._merge = workspace, merge
        self.offers: list[tuple[QCheckBox, QLineEdit]] = []
        layout = column(label("Annotations", "heading"), margin=16)
        for offer in merge.offers:
            done = sum(work.done for work in offer.works.values())
            tick = QCheckBox(f"{counted(done, 'done pair')}, {len(offer.works) - done:,} open, as")
            tick.setChecked(offer.theirs)
            name, fate = QLineEdit(offer.name, maxLength=100), label(role="muted")
            name.setAccessibleName("Name of the annotation")
            name.textChanged.connect(lambda text, o=offer, f=fate: f.setText(self._fate(o, text)))
            fate.setText(self._fate(offer, offer.name))
            layout.addLayout(row(tick, name, fate))
            self.offers.append((tick, name))
        if not merge.offers:
            layout.addWidget(label("The copy has no links that this project lacks."))
        extras = (
            (len(merge.added), "new pair"),
            (len(merge.remarks), "noted or flagged pair"),
            (len(merge.tags), "tagged or glossed sentence"),
        )
        if also := ", ".join(counted(number, noun) for number, noun in extras if number):
            layout.addWidget(label(f"Also: {also}."))
        lines = [
            f"Pair {c.entry.position + 1:,}: {merge.colleague} {c.text}" for c in merge.conflicts
        ]
        self.conflicts = QPlainTextEdit("\n".join(lines[:1000]), readOnly=True)
        self.conflicts.setAccessibleName("Conflicts")
        self.conflicts.setVisible(bool(lines))
        layout.addWidget(
            label(counted(len(lines), "conflict") if lines else "No conflicts", "heading")
        )
        layout.addWidget(self.conflicts)
        kept = "Your version of each stays; theirs goes into a flagged note on the pair. " * bool(
            lines
        )
        layout.addWidget(label(f"{kept}Undo takes the merge back.", "muted", wrap=True))
        layout.addWidget(self.buttons)
        self.setLayout(layout)
        self.setMinimumWidth(620)

    def _fate(self, offer: Offer, name: str) -> str:
        project = self._workspace.project
        if merging.home(project, replace(offer, name=name.strip())):
            return "brought up to date"
        free = project.layers.free_name(name.strip())
        return "new" if free == name.strip() else f"new, as “{free}”"

    def accept(self) -> None:
        workspace, merge = self._workspace, self._merge
        offers = [
            replace(offer, name=name.text().strip() or offer.name)
            for offer, (tick, name) in zip(merge.offers, self.offers, strict=True)
            if tick.isChecked()
        ]
        super().accept()
        workspace.project.remember(guidelines=merging.guidelines(workspace.project, merge))
        if (gesture := merging.gesture(workspace.project, merge, offers)).edits:
            workspace.apply(gesture)
        workspace.refresh_all()
        workspace.told.emit(f"Merged the work of {merge.colleague}.")
