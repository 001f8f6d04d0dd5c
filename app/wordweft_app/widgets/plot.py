"""A line chart that stays still, in the theme's colours."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from wordweft_app.widgets import theme


class Plot(pg.PlotWidget):  # type: ignore[misc]
    def __init__(self, name: str, across: str, up: str, parent: QWidget | None = None) -> None:
        super().__init__(parent, enableMenu=False)
        self._titles = {"bottom": across, "left": up}
        self.setAccessibleName(name)
        self.setMouseEnabled(x=False, y=False)
        self.hideButtons()

    def wipe(self) -> None:
        """Begins each drawing, since the theme may have changed."""
        colors = theme.colors()
        self.clear()
        self.setBackground(colors.paper)
        if (legend := self.getPlotItem().legend) is not None:
            legend.setLabelTextColor(colors.text)
        for edge, title in self._titles.items():
            axis = self.getAxis(edge)
            axis.setPen(colors.border)
            axis.setTextPen(colors.muted)
            axis.setLabel(title, color=colors.muted)
            axis.enableAutoSIPrefix(False)

    def line(
        self, x: Any, y: Any, color: str, style: Qt.PenStyle = Qt.PenStyle.SolidLine, **more: Any
    ) -> None:
        width = 2 * self.devicePixelRatioF()  # its pens are in the screen's own pixels
        self.plot(x, y, pen=pg.mkPen(color, width=width, style=style), antialias=True, **more)
