"""The plot of a training's losses."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt

from wordweft.tuning.recipe import OBJECTIVES
from wordweft.tuning.record import Losses
from wordweft_app import theme

_MOST_POINTS = 100


class LossPlot(pg.PlotWidget):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(enableMenu=False)
        self.setAccessibleName("Loss at each step of training")
        self.setMouseEnabled(x=False, y=False)
        self.hideButtons()
        self.getPlotItem().setContentsMargins(4, 10, 14, 4)
        self._key = self.addLegend(offset=(-2, 2), colCount=len(OBJECTIVES))

    def draw(self, losses: Sequence[Losses], steps: int) -> None:
        """A point is the mean of several steps, as one step's loss is mostly chance."""
        colors = theme.colors()
        self.clear()
        self.setBackground(colors.paper)
        self._key.setLabelTextColor(colors.text)
        for edge, title in (("left", "loss"), ("bottom", "steps")):
            axis = self.getAxis(edge)
            axis.setPen(colors.border)
            axis.setTextPen(colors.muted)
            axis.setLabel(title, color=colors.muted)
            axis.enableAutoSIPrefix(False)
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
                self.plot(
                    x, y, name=title, pen=pg.mkPen(color, width=2, style=style), antialias=True
                )
                highest = max(highest, y.max())
        self.setRange(xRange=(0, max(steps, 10)), yRange=(0, 1.2 * highest or 1), padding=0)
