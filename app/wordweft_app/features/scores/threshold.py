"""The threshold of the run on screen. It picks among stored scores, and never runs the model."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSlider, QWidget

from wordweft.aligners.catalogue import ALIGNERS
from wordweft.operations import layers
from wordweft_app.widgets.basic import NumberBox, label, row
from wordweft_app.workspace.workspace import Workspace

_STEPS = 100
_LIVE_PAIRS = 300  # with more gold than this, the corpus is scored when the slider is let go


class Threshold(QWidget):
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
        self.setToolTip(
            "A link's score must be above this. Move it to the right for fewer\n"
            "links, of which more are correct. Your own links do not change."
        )
        self.slider.valueChanged.connect(lambda step: self.value.setValue(step / _STEPS))
        self.slider.sliderReleased.connect(self._set)
        self.value.valueChanged.connect(self._set)
        self.value.returnPressed.connect(workspace.give_keys_back)
        workspace.layers_changed.connect(self._refresh)
        self._refresh()

    def _set(self) -> None:
        workspace, gold, threshold = self._workspace, self._workspace.gold, self.value.value()
        trial = self.slider.isSliderDown() and gold and gold.done > _LIVE_PAIRS
        workspace.trial_threshold = threshold if trial else None
        run = workspace.run
        if trial or not (run and workspace.perform(layers.set_threshold, run, threshold)):
            workspace.refresh()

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
