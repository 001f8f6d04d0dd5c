"""How a grid looks: its words, and the scores, links or layers in its cells."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import product

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from wordweft.links import Link, Side, Token
from wordweft.predictions import Heatmap
from wordweft_app.drawing.cells import LEAN, PAD, RISE, SLANT, Cells
from wordweft_app.drawing.painter import draw_spot
from wordweft_app.widgets import theme
from wordweft_app.workspace.shown import Mark

_LEAST_SLOT = 5


def draw_words(painter: QPainter, cells: Cells, lit: Collection[Token] = ()) -> None:
    colors, frame, (source, target) = theme.colors(), cells.frame, cells.labels
    left, top, right, bottom = frame.left(), frame.top(), frame.right(), frame.bottom()
    pens = QPen(QColor(colors.text)), QPen(QColor(colors.accent))
    for row, y in cells.middles(Side.SOURCE, frame).items():
        if top <= y <= bottom:
            painter.setPen(pens[(Side.SOURCE, row) in lit])
            source[row].draw(painter, left - PAD - source[row].width, y)
    painter.save()
    painter.translate(0, top - PAD / 2)
    painter.rotate(-SLANT)
    for column, x in cells.middles(Side.TARGET, frame).items():
        if left <= x <= right:
            painter.setPen(pens[(Side.TARGET, column) in lit])
            target[column].draw(painter, x * LEAN + 2, x * RISE)
    painter.restore()


def draw_frame(painter: QPainter, cells: Cells, heatmap: Heatmap | None, area: QRectF) -> None:
    """Words and scores for a figure: cell by cell, as other programs would blur a picture."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    draw_words(painter, cells)
    scale = theme.heat_scale(theme.colors())
    painter.fillRect(cells.whole, scale[0])
    if heatmap:
        levels = heatmap.levels
        for link in product(*cells.within(area)):
            if level := levels[link]:
                painter.fillRect(cells.cell(link), scale[level])
    draw_rules(painter, cells)


def draw_rules(painter: QPainter, cells: Cells) -> None:
    paper, (rows, columns) = QColor(theme.colors().paper), cells.within(cells.frame)
    whole, step = cells.whole, cells.step
    across = QRectF(whole.left(), whole.top(), whole.width(), 1)
    down = QRectF(whole.left(), whole.top(), 1, whole.height())
    for row in rows:
        painter.fillRect(across.translated(0, row * step.height()), paper)
    for column in columns:
        painter.fillRect(down.translated(column * step.width(), 0), paper)


def draw_marks(
    painter: QPainter,
    cells: Cells,
    marks: Mapping[Link, Mark],
    area: QRectF,
    spot: Callable[[QPainter, QPointF, float, Mark], None] = draw_spot,
) -> None:
    radius = min(cells.step.width(), cells.step.height(), 28) * 0.19
    rows, columns = (cells.middles(side, area) for side in Side)
    for (row, column), mark in marks.items():
        if row in rows and column in columns:
            spot(painter, QPointF(columns[column] + 0.5, rows[row] + 0.5), radius, mark)


def draw_layers(
    painter: QPainter, cells: Cells, layers: Sequence[Collection[Link]], area: QRectF
) -> None:
    rows, columns = cells.within(area)
    for link in set[Link]().union(*layers):
        if link[0] in rows and link[1] in columns:
            places = [place for place, links in enumerate(layers) if link in links]
            draw_slots(painter, cells.cell(link).adjusted(1, 1, 0, 0), places, len(layers))


def draw_slots(painter: QPainter, cell: QRectF, places: Collection[int], count: int) -> None:
    """Each of `count` layers has a place of its own in a cell as well as a colour."""
    painter.fillRect(cell, theme.colors().border)
    across, inset = _across(count), cell.height() * 0.12
    room = cell.adjusted(inset, inset, 1 - inset, 1 - inset)
    width, height = room.width() / across, room.height() / math.ceil(count / across)
    for place in places:
        row, column = divmod(place, across)
        slot = QRectF(room.left() + column * width, room.top() + row * height, width, height)
        color = theme.LAYER_COLORS[place % len(theme.LAYER_COLORS)]
        painter.fillRect(slot.adjusted(0, 0, -1, -1), color)


def least_cell(layers: int) -> int:
    """The smallest cell in which the places of so many layers can be told apart."""
    return (_across(layers) + 1) * _LEAST_SLOT


def _across(count: int) -> int:
    return math.ceil(math.sqrt(count))
