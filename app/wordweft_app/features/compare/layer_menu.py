"""Choosing the layers to compare."""

from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QMenu, QWidget, QWidgetAction

from wordweft_app.widgets.basic import button, row
from wordweft_app.workspace.workspace import Workspace


class LayerMenu(QMenu):
    """Holds widgets, because a menu closes at each click on an item of its own."""

    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.ticks: dict[int, QCheckBox] = {}
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        self.clear()
        shortcuts = QWidget()
        every = button("All", lambda: self._tick_all(ticked=True), "flat")
        none = button("None", lambda: self._tick_all(ticked=False), "flat")
        shortcuts.setLayout(row(every, none, None))
        self.ticks = {x.id: QCheckBox(x.name.replace("&", "&&")) for x in self._workspace.layers}
        for layer, tick in self.ticks.items():
            tick.setChecked(layer not in self._workspace.comparison.hidden)
            tick.clicked.connect(self._choose)
        for widget in (shortcuts, *self.ticks.values()):
            action = QWidgetAction(self)
            action.setDefaultWidget(widget)
            self.addAction(action)

    def _tick_all(self, *, ticked: bool) -> None:
        for tick in self.ticks.values():
            tick.setChecked(ticked)
        self._choose()

    def _choose(self) -> None:
        hidden = frozenset(layer for layer, tick in self.ticks.items() if not tick.isChecked())
        self._workspace.compare(replace(self._workspace.comparison, hidden=hidden))
