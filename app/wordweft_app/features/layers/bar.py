"""Choosing the layer that is shown, and the run that suggests an annotation's links."""

from PySide6.QtWidgets import QComboBox, QWidget

from wordweft_app.widgets.basic import label, offer_choices, row
from wordweft_app.workspace import link_gestures
from wordweft_app.workspace.workspace import Workspace


class LayerBar(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.layer, self.base = QComboBox(), QComboBox()
        for box, name in ((self.layer, "Layer shown"), (self.base, "Suggestions from")):
            box.setAccessibleName(name)
            box.setFixedWidth(175)  # so that the toolbar fits a screen of 960 points
            box.activated.connect(workspace.give_keys_back)
        self._base_label = label("  Suggestions from", "muted")
        self.setLayout(row(label("  Show", "muted"), self.layer, self._base_label, self.base, None))
        self.layer.activated.connect(lambda: workspace.show_layer(self.layer.currentData()))
        self.base.activated.connect(
            lambda: link_gestures.start_from(workspace, self.base.currentData())
        )
        workspace.layers_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        workspace = self._workspace
        offer_choices(self.layer, [(x.name, x.id) for x in workspace.layers], workspace.layer.id)
        runs = [("Nothing", None), *((run.name, run.id) for run in workspace.runs)]
        offer_choices(self.base, runs, workspace.run.id if workspace.run else None)
        for widget in (self._base_label, self.base):
            widget.setVisible(workspace.editable and bool(workspace.runs))
