"""Combining runs into a new one."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from wordweft.aligners.catalogue import Aligner
from wordweft.operations import derived_runs
from wordweft.project.layers import Run
from wordweft_app.widgets.basic import Dialog, column, label

_METHODS = {
    "vote": "Vote: links that more than half have",
    "intersection": "Intersection: links that all have",
    "union": "Union: links that any has",
}


class CombineDialog(Dialog):
    def __init__(
        self, parent: QWidget, runs: Sequence[Run], start: Callable[[list[Aligner]], None]
    ) -> None:
        super().__init__(parent, "Combine runs", "Combine")
        self._start = start
        self.ticks = [(run, QCheckBox(run.name.replace("&", "&&"))) for run in runs]
        self.method = QComboBox()
        self.method.setAccessibleName("How to combine")
        for name, text in _METHODS.items():
            self.method.addItem(text, name)
        for _, tick in self.ticks:
            tick.setChecked(True)
            tick.toggled.connect(self._refresh)
        ticks = (tick for _, tick in self.ticks)
        hint = label("Tick two or more finished runs.", "muted")
        self.setLayout(column(hint, *ticks, self.method, self.buttons, margin=16))

    def _chosen(self) -> list[Run]:
        return [run for run, tick in self.ticks if tick.isChecked()]

    def _refresh(self) -> None:
        self.main_button.setEnabled(len(self._chosen()) > 1)

    def accept(self) -> None:
        super().accept()
        self._start([derived_runs.combination(self._chosen(), self.method.currentData())])
