"""The chart of precision against recall, with a point for each threshold."""

from collections.abc import Sequence

import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from wordweft.analysis.report.tables import ReportTable
from wordweft_app.features.report.model import Choice
from wordweft_app.widgets import theme
from wordweft_app.widgets.plot import Plot


class Curve(Plot):
    """The table beside it names every point, and is the way to them by keyboard."""

    opened = Signal(object)

    def __init__(self, parent: QWidget, table: ReportTable, threshold: str) -> None:
        super().__init__("Precision against recall", "recall, %", "precision, %", parent)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFixedHeight(400)
        self.wipe()
        self.showGrid(x=True, y=True, alpha=0.25)
        for edge in ("left", "bottom"):
            self.getAxis(edge).setStyle(maxTickLevel=0)
        colors = theme.colors()
        self._choices = [Choice(table, row, table.bar) for row in table.rows]
        counts = [row.counts for row in table.rows if row.counts]
        self._x = [100 * (each.recall or 0) for each in counts]
        self._y = [100 * (each.precision or 0) for each in counts]
        self.line(self._x, self._y, colors.accent)
        self.points = pg.ScatterPlotItem(
            *(self._x, self._y),
            data=list(range(len(counts))),
            size=9,
            brush=colors.accent,
            pen=colors.paper,
            antialias=True,
            hoverable=True,
            hoverSize=14,
            tip=lambda x, y, data: f"Threshold {self._choices[data].description}",
        )
        self.points.sigClicked.connect(self._open)
        self.addItem(self.points)
        labels = [row.labels[0] for row in table.rows]
        best = min(range(len(counts)), key=lambda n: counts[n].aer or 0)
        self.addLegend(offset=(10, -10), labelTextColor=colors.text).setEnabled(False)
        if threshold in labels:
            self._mark(labels.index(threshold), f"the run's threshold, {threshold}", "o")
        self._mark(best, f"the lowest AER, at {labels[best]}", "s")
        self.getViewBox().setDefaultPadding(0.08)

    def _mark(self, point: int, name: str, symbol: str) -> None:
        place, color = ([self._x[point]], [self._y[point]]), theme.colors().text
        ring = pg.ScatterPlotItem(
            *place, name=name, symbol=symbol, size=17, brush=None, pen=color, antialias=True
        )
        ring.setZValue(-1)  # under the point, which takes the click
        self.addItem(ring)

    def _open(self, _: object, points: Sequence[pg.SpotItem]) -> None:
        if (choice := self._choices[points[0].data()]).count:
            self.opened.emit(choice)
