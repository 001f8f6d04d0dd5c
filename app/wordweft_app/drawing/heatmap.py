"""The heatmap of an aligner's scores. A long pair scrolls, and its words stay in sight."""

import math
from dataclasses import replace
from functools import cache, lru_cache

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent

from wordweft.links import Link, Side, Token
from wordweft_app.drawing.canvas import Canvas, ShownSource
from wordweft_app.drawing.cell_painter import draw_marks, draw_rules, draw_words
from wordweft_app.drawing.cells import Cells, fit_cells, whole_cells
from wordweft_app.drawing.painter import LEAST_READABLE, draw_magnified, draw_spot
from wordweft_app.widgets import theme
from wordweft_app.widgets.preferences import preferences
from wordweft_app.workspace.selection import Selection
from wordweft_app.workspace.shown import Mark
from wordweft_app.workspace.workspace import Workspace


@cache
def _lookup_table(colors: theme.Colors) -> NDArray[np.uint8]:
    return np.array([(c.red(), c.green(), c.blue()) for c in theme.heat_scale(colors)], np.uint8)


@lru_cache(maxsize=64)
def _stamp(colors: theme.Colors, ratio: float, radius: float, mark: Mark) -> QImage:
    middle = math.ceil(2 * radius) + 0.5
    side = math.ceil(2 * middle * ratio)
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(0)
    with theme.using(colors), QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_spot(painter, QPointF(middle, middle), radius, mark)
    return image


class HeatmapView(Canvas):
    def __init__(self, workspace: Workspace, source: ShownSource | None = None) -> None:
        super().__init__(workspace, "Heatmap", source)
        self.image = pg.ImageItem(axisOrder="row-major")
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.least_cell = 0
        self._picture = QImage()
        self._cells = whole_cells(self.shown.pair)

    @property
    def cells(self) -> Cells:
        return replace(self._cells, offset=self.offset)

    def arrange(self) -> None:
        bar = self.verticalScrollBar().sizeHint().width()
        room = QSizeF(self.maximumViewportSize()) - QSizeF(bar, bar)
        self._cells = fit_cells(self.shown.pair, room, preferences().zoom, self.least_cell)
        self.set_overflow(self._cells.whole.size() - self._cells.frame.size())
        heatmap = self.shown.prediction.heatmap
        levels = heatmap.levels if heatmap else np.zeros((1, 1), np.uint8)
        self.image.setImage(_lookup_table(theme.colors())[levels], autoLevels=False)
        self.image.render()
        self._picture = self.image.qimage.convertToFormat(QImage.Format.Format_RGB32)
        self.redraw()

    def cell(self, link: Link) -> QRectF:
        return self.cells.cell(link)

    def reveal(self, token: Token) -> None:
        cell, frame = self.cell((token.place, token.place)), self._cells.frame
        under, over = cell.topLeft() - frame.topLeft(), cell.bottomRight() - frame.bottomRight()
        if token.side is Side.SOURCE:
            bar, shift = self.verticalScrollBar(), min(under.y(), 0) + max(over.y(), 0)
        else:
            bar, shift = self.horizontalScrollBar(), min(under.x(), 0) + max(over.x(), 0)
        bar.setValue(round(bar.value() + shift))

    def under(self, point: QPointF) -> tuple[Token, ...]:
        return self.cells.under(point) if all(self.shown.pair.shape) else ()

    def paintEvent(self, event: QPaintEvent) -> None:
        cells, colors = self.cells, theme.colors()
        lit = self.workspace.selection.tokens.union(self.workspace.hover)
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), colors.paper)
            if not all(self.shown.pair.shape):
                return
            draw_words(painter, cells, lit)
            painter.setClipRect(cells.frame.toRect().adjusted(0, 0, 1, 1))
            painter.drawImage(cells.whole, self._picture)
            draw_rules(painter, cells)
            painter.setPen(colors.accent)
            painter.drawRects([cells.band(token) for token in lit])
            self.paint_marks(painter, cells)
            painter.setClipping(False)
            for token in self.in_hand:
                if (label := cells.labels[token.side][token.place]).points < LEAST_READABLE:
                    place, area = cells.word_place(token), QRectF(self.viewport().rect())
                    draw_magnified(painter, label.text, place, area)

    def paint_marks(self, painter: QPainter, cells: Cells) -> None:
        draw_marks(painter, cells, self.shown.marks, cells.frame, self._stamp_spot)

    def _stamp_spot(self, painter: QPainter, centre: QPointF, radius: float, mark: Mark) -> None:
        """Copying a spot is several times quicker than drawing its curves."""
        stamp = _stamp(theme.colors(), self.devicePixelRatioF(), radius, mark)
        half = stamp.deviceIndependentSize().width() / 2
        painter.drawImage(centre - QPointF(half, half), stamp)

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
