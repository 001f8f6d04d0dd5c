"""The heatmap of an aligner's scores, with source words down the side and target words on top.

Cells never shrink below the height of their labels. A long pair scrolls, and the labels stay.
"""

import math

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent

from wordweft.links import Link, Side, Token
from wordweft_app import theme
from wordweft_app.preferences import preferences
from wordweft_app.selection import Selection
from wordweft_app.views.canvas import Canvas, Source
from wordweft_app.views.drawing import draw_spot
from wordweft_app.views.text import Label, directed, shaped
from wordweft_app.workspace import Workspace

_SLANT = 60
_POINTS = 9.5
_PAD = 8


class Heatmap(Canvas):
    def __init__(self, workspace: Workspace, source: Source | None = None) -> None:
        super().__init__(workspace, "Heatmap", source)
        self.image = pg.ImageItem(axisOrder="row-major")
        self._picture = QImage()
        self._labels: list[list[Label]] = [[], []]
        self._cell = QSizeF(1, 1)
        self._grid = QRectF()
        """The part of the viewport in which cells are seen."""

    def arrange(self) -> None:
        shown, zoom = self.shown, preferences().zoom
        bar = self.verticalScrollBar().sizeHint().width()
        room = QSizeF(self.maximumViewportSize()) - QSizeF(bar, bar)
        rows, columns = (max(count, 1) for count in shown.pair.shape)
        roomy = min(room.width() / (columns + 5), room.height() / (rows + 4)) > 32
        points = (12 if roomy else _POINTS) * zoom
        self._labels = [
            [shaped(directed(token, side.text), points, limit) for token in side.tokens]
            for side, limit in (
                (shown.pair.source, 0.3 * room.width()),
                (shown.pair.target, 0.36 * room.height()),
            )
        ]
        widest = [max((label.width for label in side), default=0) for side in self._labels]
        rise, lean = (f(math.radians(_SLANT)) * widest[1] for f in (math.sin, math.cos))
        left, top = widest[0] + 2 * _PAD, rise + 2 * _PAD + points / 2
        free = room - QSizeF(left + lean / 3, top)
        # Whole pixels, or the picture's cells and the lines between them would part by one.
        self._cell = QSizeF(
            int(max(min(free.width() / columns, 48) * zoom, points * 1.8)),
            int(max(min(free.height() / rows, 40) * zoom, points * 1.7)),
        )
        whole = QSizeF(self._cell.width() * columns, self._cell.height() * rows)
        spare = (free - whole).expandedTo(QSizeF(0, 0)) / 2
        corner = QPointF(int(left + spare.width()), int(top + spare.height()))
        self._grid = QRectF(corner, whole.boundedTo(free))
        self.set_overflow(whole - free)
        self._color_cells()
        self.redraw()

    def _color_cells(self) -> None:
        heatmap, colors = self.shown.prediction.heatmap, theme.colors()
        levels = heatmap.levels if heatmap else np.zeros((1, 1), np.uint8)
        scale = pg.ColorMap([0, 1], [colors.chip, colors.heat]).getLookupTable(nPts=256)
        self.image.setImage(levels, levels=(0, 255), lut=scale)
        self.image.render()
        self._picture = self.image.qimage.convertToFormat(QImage.Format.Format_RGB32)

    def cell(self, link: Link) -> QRectF:
        corner = QPointF(link[1] * self._cell.width(), link[0] * self._cell.height())
        return QRectF(self._grid.topLeft() + corner - self.offset, self._cell)

    def reveal(self, token: Token) -> None:
        cell, grid = self.cell((token.place, token.place)), self._grid
        under, over = cell.topLeft() - grid.topLeft(), cell.bottomRight() - grid.bottomRight()
        if token.side is Side.SOURCE:
            bar, shift = self.verticalScrollBar(), min(under.y(), 0) + max(over.y(), 0)
        else:
            bar, shift = self.horizontalScrollBar(), min(under.x(), 0) + max(over.x(), 0)
        bar.setValue(round(bar.value() + shift))

    def under(self, point: QPointF) -> tuple[Token, ...]:
        grid = self._grid
        if point.y() < grid.top():  # follow the slant of the labels down to their column
            point = point - QPointF((grid.top() - point.y()) / math.tan(math.radians(_SLANT)), 0)
        inside = point - grid.topLeft() + self.offset
        found = (
            (
                Side.SOURCE,
                grid.top() <= point.y() < grid.bottom(),
                inside.y() / self._cell.height(),
            ),
            (Side.TARGET, grid.left() <= point.x() < grid.right(), inside.x() / self._cell.width()),
        )
        if point.x() >= grid.right() or point.y() >= grid.bottom():
            return ()
        shape = self.shown.pair.shape
        return tuple(Token(side, int(at)) for side, hit, at in found if hit and at < shape[side])

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), theme.colors().paper)
            if all(self.shown.pair.shape):
                self._paint_labels(painter)
                painter.setClipRect(self._grid.toRect().adjusted(0, 0, 1, 1))
                self._paint_cells(painter)
                self.paint_marks(painter)

    def _paint_labels(self, painter: QPainter) -> None:
        workspace, colors, grid = self.workspace, theme.colors(), self._grid
        lit = workspace.selection.tokens.union(workspace.hover)
        for side in Side:
            for place, label in enumerate(self._labels[side]):
                centre = self.cell((place, place)).center()
                painter.setPen(QColor(colors.accent if (side, place) in lit else colors.text))
                if side is Side.SOURCE and grid.top() <= centre.y() <= grid.bottom():
                    label.draw(painter, grid.left() - _PAD - label.width, centre.y())
                elif side is Side.TARGET and grid.left() <= centre.x() <= grid.right():
                    painter.translate(centre.x(), grid.top() - _PAD / 2)
                    painter.rotate(-_SLANT)
                    label.draw(painter, 2, 0)
                    painter.resetTransform()

    def _paint_cells(self, painter: QPainter) -> None:
        workspace, colors = self.workspace, theme.colors()
        rows, columns = self.shown.pair.shape
        whole = self.cell((0, 0)) | self.cell((rows - 1, columns - 1))
        painter.drawImage(whole, self._picture)
        for n in range(1, max(rows, columns)):
            corner = self.cell((n, n)).topLeft()
            painter.fillRect(QRectF(whole.left(), corner.y(), whole.width(), 1), colors.paper)
            painter.fillRect(QRectF(corner.x(), whole.top(), 1, whole.height()), colors.paper)
        for token in workspace.selection.tokens.union(workspace.hover):
            band = self.cell(token.link_to(0)) | self.cell(token.link_to(max(rows, columns)))
            painter.setPen(QColor(colors.accent))
            painter.drawRect(band)

    def paint_marks(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        radius = min(self._cell.width(), self._cell.height(), 28) * 0.19
        for link, mark in self.shown.marks.items():
            if (cell := self.cell(link)).intersects(self._grid):
                draw_spot(painter, cell.center() + QPointF(0.5, 0.5), radius, mark)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        left = event.button() == Qt.MouseButton.LeftButton
        self.pressed = self.under(event.position()) if left else ()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.point(event.position())
        if len(self.pressed) == len(self.workspace.hover) == 2:
            self.workspace.select(self._block(self.workspace.hover))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """A click toggles a cell, and a drag a block of cells. A label selects its word."""
        if event.button() != Qt.MouseButton.LeftButton:
            return
        released = self.under(event.position())
        links = self._block(released).links if len(self.pressed) == len(released) == 2 else None
        self.pressed = ()
        self.workspace.select(Selection() if len(released) == 2 else Selection.of(*released))
        if links:
            sure = not event.modifiers() & Qt.KeyboardModifier.AltModifier
            self.toggle(links, sure=sure)

    def _block(self, corner: tuple[Token, ...]) -> Selection:
        return Selection.of(*self.pressed).extended_to(corner[0]).extended_to(corner[1])
