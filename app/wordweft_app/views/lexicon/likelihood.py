"""EM's likelihood, iteration by iteration."""

from collections.abc import Sequence

import pyqtgraph as pg

from wordweft_app import theme


def likelihood_plot() -> pg.PlotWidget:
    plot = pg.PlotWidget(enableMenu=False)
    plot.setAccessibleName("Log-likelihood after each iteration")
    plot.setMouseEnabled(x=False, y=False)
    plot.hideButtons()
    plot.setMinimumHeight(130)
    return plot


def draw(plot: pg.PlotWidget, values: Sequence[float], current: int) -> None:
    colors = theme.colors()
    plot.clear()
    plot.setBackground(colors.paper)
    for edge in ("left", "bottom"):
        plot.getAxis(edge).setPen(colors.border)
        plot.getAxis(edge).setTextPen(colors.muted)
    plot.getAxis("bottom").setLabel("iteration", color=colors.muted)
    plot.getAxis("bottom").setTickSpacing(levels=[(max(len(values) // 5, 1), 0)])
    plot.plot(values, pen=pg.mkPen(colors.accent, width=2), antialias=True)
    plot.plot([current], [values[current]], symbolSize=10, symbolBrush=colors.wrong, symbolPen=None)
