"""The threshold of the run on screen. It picks among stored scores, and never runs the model."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QSlider, QWidget

from wordweft.aligners.catalogue import ALIGNERS
from wordweft_app import layering
from wordweft_app.widgets import NumberBox, label, row
from wordweft_app.workspace import Workspace

_STEPS = 100
_LIVE_PAIRS = 300  # with more gold than this, the corpus is scored when the slider is let go


class Threshold(QWidget):
    entered = Signal()
    """A value was typed, and the keyboard should go back to the pair."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setRange(1, _STEPS - 1)
        self.slider.setAccessibleName("Threshold")
        self.slider.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.value = NumberBox(0, 0.99, step=0.01)
        self.value.setAccessibleName("Threshold")
        self.value.setKeyboardTracking(False)
        self.setLayout(row(label("Threshold"), self.slider, self.value))
        self.slider.valueChanged.connect(lambda step: self.value.setValue(step / _STEPS))
        self.slider.sliderReleased.connect(self._set)
        self.value.valueChanged.connect(self._set)
        self.value.returnPressed.connect(self.entered)
        workspace.changed.connect(self._refresh)
        self._refresh()

    def _set(self) -> None:
        gold = self._workspace.gold
        trial = self.slider.isSliderDown() and gold and gold.done > _LIVE_PAIRS
        change = layering.try_threshold if trial else layering.set_threshold
        change(self._workspace, self.value.value())

    def _refresh(self) -> None:
        run = self._workspace.run
        if self.parentWidget() or not run:  # shown without a parent, it would flash up as a window
            self.setVisible(bool(run))
        if run and not self.slider.isSliderDown():
            with QSignalBlocker(self.slider), QSignalBlocker(self.value):
                known = ALIGNERS.get(run.aligner)
                self.value.setMinimum(known.settings.lowest_threshold if known else 0)
                if self.value.value() != run.threshold:
                    self.value.setValue(run.threshold)
                self.slider.setValue(round(run.threshold * _STEPS))
