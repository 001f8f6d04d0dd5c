"""Removing what was projected, or read from files of spans."""

from PySide6.QtWidgets import QWidget

from wordweft.operations import label as labelling
from wordweft.operations import projection
from wordweft.operations.projection import Cargo
from wordweft_app.widgets.basic import Dialog, column, label
from wordweft_app.widgets.forms import tick_box
from wordweft_app.workspace.workspace import Workspace

_HINT = (
    "Your own tags and spans stay, and a tagger's tags show again. This is no step of Undo. "
    "To get them back, project again."
)


class RemovalDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, "Remove projected tags or spans", "Remove")
        self._workspace = workspace
        self.ticks = {cargo: tick_box(f"Projected {cargo.value}", True) for cargo in Cargo}
        self.files = tick_box("Spans that were read from files", False)
        ticks, note = (*self.ticks.values(), self.files), label(_HINT, "muted", wrap=True)
        self.setLayout(column(*ticks, note, self.buttons, margin=16))
        self.setMinimumWidth(440)

    def accept(self) -> None:
        for cargo, tick in self.ticks.items():
            if tick.isChecked():
                self._workspace.perform(projection.remove, cargo)
        if self.files.isChecked():
            self._workspace.perform(labelling.forget_files)
        super().accept()
