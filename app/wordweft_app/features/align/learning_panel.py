"""The learning curve: what the user's corrections have bought."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from wordweft_app.features.align.learner import Learner
from wordweft_app.widgets import theme
from wordweft_app.widgets.basic import column, keep_keys_on_pair, label
from wordweft_app.widgets.plot import Plot
from wordweft_app.widgets.preferences import preferences
from wordweft_app.workspace.workspace import Workspace


class LearningPanel(QWidget):
    def __init__(self, workspace: Workspace, learner: Learner) -> None:
        super().__init__()
        self._workspace, self._learner = workspace, learner
        self.plot = Plot("Learning curve", "done pairs", "AER")
        self.plot.setMinimumHeight(110)
        self.plot.addLegend(offset=(-2, -2), colCount=2, verSpacing=-8)
        self.summary = label(role="muted", wrap=True)
        automatic = QCheckBox("Learn as I mark pairs done")
        keep_keys_on_pair(automatic, self.plot)
        automatic.setChecked(preferences().keep_learning)
        automatic.toggled.connect(lambda on: setattr(preferences(), "keep_learning", on))
        layout = column(self.plot, self.summary, None, automatic, margin=6)
        layout.setStretchFactor(self.plot, 100)
        self.setLayout(layout)
        self._drawn: tuple[object, ...] = ()
        for signal in (workspace.layers_changed, learner.changed, preferences().changed):
            signal.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        curve, colors = self._learner.curve, theme.colors()
        self.summary.setText(self._learner.summary)
        self.plot.setVisible(bool(curve))
        if (curve, colors) == self._drawn or not curve:
            return
        self._drawn = (curve, colors)
        self.plot.wipe()
        pairs = [point.pairs for point in curve]
        for name, values, color, style in (
            ("before learning", [p.before for p in curve], colors.muted, Qt.PenStyle.DashLine),
            ("after", [p.after for p in curve], colors.accent, Qt.PenStyle.SolidLine),
        ):
            self.plot.line(
                pairs,
                [100 * value for value in values],
                color,
                style,
                name=name,
                symbolSize=6,
                symbolBrush=color,
                symbolPen=None,
            )
        highest = max(max(point.before, point.after) for point in curve)
        self.plot.setRange(xRange=(0, pairs[-1] * 1.1), yRange=(0, max(110 * highest, 1)))
