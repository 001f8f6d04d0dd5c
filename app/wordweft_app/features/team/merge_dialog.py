"""Merging a colleague's copy: what would come in is shown first."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import (
    QCheckBox,
    QFileDialog,
    QGridLayout,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from wordweft.operations import merge
from wordweft.operations.merge import Merge, OfferedAnnotation
from wordweft.text.wording import counted
from wordweft_app.background.jobs import Request
from wordweft_app.widgets.basic import Dialog, column, label
from wordweft_app.widgets.places import suggested_path
from wordweft_app.workspace.workspace import Workspace

_KEPT = "Your version of each stays; theirs goes into a flagged note on the pair. "


def merge_copy(parent: QWidget, workspace: Workspace) -> None:
    path = workspace.project.path
    title, folder = "Merge a colleague's copy", str(Path(suggested_path(path, "")).parent)
    if chosen := QFileDialog.getOpenFileName(parent, title, folder, "Projects (*.weft)")[0]:
        request = Request("Reading the copy", merge.plan, (path, Path(chosen)))
        workspace.start(request, on_result=lambda plan: MergeDialog(parent, workspace, plan).open())


class MergeDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace, plan: Merge) -> None:
        super().__init__(parent, "Merge a colleague's copy", "Merge")
        self._workspace, self._plan = workspace, plan
        self.offers: list[tuple[QCheckBox, QLineEdit]] = []
        layout = column(label("Annotations", "heading"), self._offers(), margin=16)
        if also := self._extras():
            layout.addWidget(label(also, wrap=True))
        self.conflicts = QPlainTextEdit(readOnly=True)
        self.conflicts.setAccessibleName("Conflicts")
        self.heading, self._undo = label(role="heading"), label(role="muted", wrap=True)
        layout.addLayout(column(self.heading, self.conflicts, self._undo, self.buttons))
        self.setLayout(layout)
        self.setMinimumWidth(680)
        self._list_conflicts()

    def _list_conflicts(self) -> None:
        name, found = self._plan.colleague, self._plan.conflicts(self._chosen())
        lines = [f"{name} {notice}" for notice in self._plan.codes.notices]
        total = len(lines) + len(found)
        lines += [f"Pair {c.entry.position + 1:,}: {name} {c.text}" for c in found[:1000]]
        self.conflicts.setPlainText("\n".join(lines))
        self.conflicts.setVisible(bool(total))
        self.heading.setText(counted(total, "conflict") if total else "No conflicts")
        self._undo.setText(f"{_KEPT if found else ''}Undo takes the merge back.")

    def _offers(self) -> QGridLayout:
        grid = QGridLayout()
        for n, offer in enumerate(self._plan.offers):
            done = sum(work.done for work in offer.works.values())
            begun = (
                f" and {len(offer.works) - done:,} in progress" if len(offer.works) > done else ""
            )
            tick = QCheckBox(f"{counted(done, 'done pair')}{begun}, as")
            tick.setChecked(offer.theirs)
            tick.toggled.connect(self._list_conflicts)
            name, fate = QLineEdit(offer.name, maxLength=100), label(role="muted")
            name.setAccessibleName("Name of the annotation")
            name.textChanged.connect(lambda text, o=offer, f=fate: f.setText(self._fate(o, text)))
            fate.setText(self._fate(offer, offer.name))
            for at, part in enumerate((tick, name, fate)):
                grid.addWidget(part, n, at)
            self.offers.append((tick, name))
        if not self.offers:
            grid.addWidget(label("The copy has no links that this project lacks."))
        return grid

    def _extras(self) -> str:
        project, plan = self._workspace.project, self._plan
        counts = (
            (len(plan.added), "new pair"),
            (len(plan.remarks), "noted or flagged pair"),
            (len(plan.tags), "tagged or glossed sentence"),
            (plan.codes.taken, "code"),
        )
        extras = [counted(number, noun) for number, noun in counts if number]
        if merge.guidelines(project, plan) != project.guidelines:
            extras.append("their guidelines, which Undo leaves")
        return f"Also: {', '.join(extras)}." if extras else ""

    def _fate(self, offer: OfferedAnnotation, name: str) -> str:
        project = self._workspace.project
        if home := merge.home(project, self._plan, replace(offer, name=name.strip())):
            return f"brings “{home.name}” up to date"
        free = project.layers.free_name(name.strip())
        return "new" if free == name.strip() else f"new, as “{free}”"

    def _chosen(self) -> list[OfferedAnnotation]:
        return [
            replace(offer, name=name.text().strip() or offer.name)
            for offer, (tick, name) in zip(self._plan.offers, self.offers, strict=True)
            if tick.isChecked()
        ]

    def accept(self) -> None:
        workspace, plan, offers = self._workspace, self._plan, self._chosen()
        super().accept()
        done = workspace.perform(merge.carry_out, plan, offers)
        workspace.told.emit(f"Merged the work of {plan.colleague}. {done.notice}".strip())
