"""Choosing the layer that is shown, and the run that suggests an annotation's links."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from wordweft_app import layering
from wordweft_app.widgets import label, row
from wordweft_app.workspace import Workspace


class LayerBar(QWidget):
    used = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.layer, self.base = QComboBox(), QComboBox()
        for box, name in ((self.layer, "Layer shown"), (self.base, "Suggestions from")):
            box.setAccessibleName(name)
            box.setFixedWidth(200)
            box.activated.connect(self.used)
        self._base_label = label("  Suggestions from", "muted")
        self.setLayout(row(label("  Show", "muted"), self.layer, self._base_label, self.base, None))
        self.layer.activated.connect(lambda: workspace.show_layer(self.layer.currentData()))
        self.base.activated.connect(lambda: layering.start_from(workspace, self.base.currentData()))
        workspace.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        workspace = self._workspace
        _offer(self.layer, [(x.name, x.id) for x in workspace.layers], workspace.layer.id)
        runs = [("Nothing", None), *((run.name, run.id) for run in workspace.runs)]
        _offer(self.base, runs, workspace.run.id if workspace.run else None)
        for widget in (self._base_label, self.base):
            widget.setVisible(workspace.editable and bool(workspace.runs))


def _offer(box: QComboBox, choices: Sequence[tuple[str, int | None]], chosen: int | None) -> None:
    """Leaves the box alone if it is right already, since the user may have it open."""
    if choices != [(box.itemText(n), box.itemData(n)) for n in range(box.count())]:
        box.clear()
        for text, value in choices:
            box.addItem(text, value)
    if box.currentData() != chosen:
        box.setCurrentIndex([value for _, value in choices].index(chosen))
