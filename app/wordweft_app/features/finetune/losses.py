"""The plot of a training's losses."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import Qt

from wordweft.tuning.recipe import OBJECTIVES
from wordweft.tuning.record import Losses
from wordweft_app.widgets import theme
from wordweft_app.widgets.plot import Plot

_FEW_POINTS, _MOST_POINTS = 10, 100


class LossPlot(Plot):
    def __init__(self) -> None:
        super().__init__("Loss at each step of training", "steps", "loss")
        self.getPlotItem().setContentsMargins(4, 10, 14, 4)
        self.addLegend(offset=(-2, 2), colCount=len(OBJECTIVES))

    def draw(self, losses: Sequence[Losses], steps: int) -> None:
        """A point is the mean of several steps, as one step's loss is mostly chance."""
        colors = theme.colors()
        self.wipe()
        styles = (
            (colors.accent, Qt.PenStyle.SolidLine),
            (colors.wrong, Qt.PenStyle.DashLine),
            (colors.done, Qt.PenStyle.DashDotLine),
            (colors.missed, Qt.PenStyle.DotLine),
        )
        highest = 0.0
        for (name, title), (color, style) in zip(OBJECTIVES.items(), styles, strict=True):
            points = np.array([(n, each[name]) for n, each in enumerate(losses, 1) if name in each])
            if len(points):
                runs = np.array_split(points, min(len(points), _MOST_POINTS))
                x, y = np.transpose([run.mean(0) for run in runs])
                dots = {"symbolSize": 5, "symbolBrush": color, "symbolPen": None}
                self.line(x, y, color, style, name=title, **dots if len(x) < _FEW_POINTS else {})
                highest = max(highest, y.max())
        self.setRange(xRange=(0, max(steps, 10)), yRange=(0, 1.2 * highest or 1), padding=0)
