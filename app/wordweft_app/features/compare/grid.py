"""One grid for many layers: each cell shows which of them have that link."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from wordweft.links import Link, Token
from wordweft_app.drawing import legend
from wordweft_app.drawing.canvas import as_link
from wordweft_app.drawing.cell_painter import draw_layers, least_cell
from wordweft_app.drawing.cells import Cells
from wordweft_app.drawing.heatmap import HeatmapView
from wordweft_app.widgets import theme
from wordweft_app.workspace.shown import Shown
from wordweft_app.workspace.workspace import Workspace

_MARGIN = QPointF(14, 3)


class LayerGrid(HeatmapView):
    def __init__(self, workspace: Workspace) -> None:
        self._links: dict[str, frozenset[Link]] = {}
        super().__init__(workspace, self._read)
        self.setAccessibleName("Grid of layers")

    def holders(self, link: Link) -> list[str]:
        return [name for name, links in self._links.items() if link in links]

    def describe(self, tokens: tuple[Token, ...]) -> str:
        holders = self.holders(as_link(tokens)) if len(tokens) == 2 else []
        return "\n".join([super().describe(tokens), *holders])

    def paint_marks(self, painter: QPainter, cells: Cells) -> None:
        draw_layers(painter, cells, list(self._links.values()), cells.frame)

    def _read(self) -> Shown:
        workspace = self.workspace
        layers = workspace.comparison.shown(workspace.layers)
        self._links = {x.name: workspace.shown_in(x).alignment.links for x in layers}
        if (least := least_cell(len(layers))) != self.least_cell:
            self.least_cell = least
            self.arrange()
        self.redraw()
        return Shown(workspace.shown.pair)


class LayerKey(QWidget):
    """Names the layers of the grid, in as many lines as they need."""

    def __init__(self) -> None:
        super().__init__()
        self._entries: list[legend.LegendEntry] = []

    def show_names(self, names: list[str]) -> None:
        self._entries = legend.layer_entries(names)
        self.setAccessibleName(f"Key to the grid: {', '.join(names)}")
        self._fit()
        self.update()

    def _placed(self) -> list[tuple[QPointF, legend.LegendEntry]]:
        return legend.wrapped(self._entries, self.width() - 2 * _MARGIN.x())

    def _fit(self) -> None:
        last = max((corner.y() for corner, _ in self._placed()), default=0)
        self.setFixedHeight(int(last + legend.HEIGHT + 2 * _MARGIN.y()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colors().paper)
            for corner, entry in self._placed():
                legend.draw_entry(painter, corner + _MARGIN, entry)
