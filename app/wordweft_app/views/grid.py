"""One grid for many layers: each cell shows which of them have that link."""

import math

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from wordweft.links import Link, Token
from wordweft_app import theme
from wordweft_app.shown import Shown
from wordweft_app.views.canvas import as_link
from wordweft_app.views.heatmap import Heatmap
from wordweft_app.workspace import Workspace


def draw_slot(painter: QPainter, cell: QRectF, place: int, count: int) -> None:
    """Each layer has a place of its own in a cell as well as a colour."""
    across = math.ceil(math.sqrt(count))
    row, column = divmod(place, across)
    inset = cell.height() * 0.12
    room = cell.adjusted(inset + 1, inset + 1, 1 - inset, 1 - inset)
    width, height = room.width() / across, room.height() / math.ceil(count / across)
    slot = QRectF(room.left() + column * width, room.top() + row * height, width, height)
    color = theme.LAYER_COLORS[place % len(theme.LAYER_COLORS)]
    painter.fillRect(slot.adjusted(0, 0, -1, -1), color)


class LayerGrid(Heatmap):
    def __init__(self, workspace: Workspace) -> None:
        self._links: dict[str, frozenset[Link]] = {}
        super().__init__(workspace, self._read)
        self.setAccessibleName("Grid of layers")

    def holders(self, link: Link) -> list[str]:
        return [name for name, links in self._links.items() if link in links]

    def describe(self, tokens: tuple[Token, ...]) -> str:
        holders = self.holders(as_link(tokens)) if len(tokens) == 2 else []
        return "\n".join([super().describe(tokens), *holders])

    def paint_marks(self, painter: QPainter) -> None:
        for link in frozenset[Link]().union(*self._links.values()):
            painter.fillRect(self.cell(link).adjusted(1, 1, 0, 0), theme.colors().border)
        for place, links in enumerate(self._links.values()):
            for link in links:
                draw_slot(painter, self.cell(link), place, len(self._links))

    def _read(self) -> Shown:
        workspace = self.workspace
        layers = workspace.comparison.shown(workspace.layers)
        self._links = {x.name: workspace.shown_in(x).alignment.links for x in layers}
        self.redraw()
        return Shown(workspace.shown.pair)
