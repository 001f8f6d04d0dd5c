"""Interlinear text on screen, with the gestures of the diagram."""

from collections.abc import Iterable
from functools import reduce
from typing import cast

from PySide6.QtCore import QPointF, QRect, QRectF, QSizeF
from PySide6.QtGui import QPainter, QPixmap, QRegion, Qt

from wordweft.links import Link
from wordweft_app.drawing.canvas import ShownSource
from wordweft_app.drawing.interlinear import Interlinear, InterlinearStyle, lay_out_interlinear
from wordweft_app.drawing.interlinear_painter import draw_background, draw_text
from wordweft_app.drawing.word_canvas import WordCanvas
from wordweft_app.widgets import theme
from wordweft_app.widgets.preferences import preferences
from wordweft_app.workspace.shown import Shown
from wordweft_app.workspace.workspace import Workspace


class InterlinearView(WordCanvas):
    def __init__(self, workspace: Workspace, source: ShownSource | None = None) -> None:
        super().__init__(workspace, "Interlinear text", source)
        self.stacked: dict[str, Shown] = {}
        """Layers, by name, whose partners are shown in place of those of `shown`."""
        self._laid_out: tuple[object, ...] = ()
        self._places: Interlinear | None = None
        self._stale = True
        self._picture = QPixmap()
        self._pictured: Interlinear | None = None
        self._setting: tuple[object, ...] = ()

    def arrange(self) -> None:
        """Waits until the places are needed, since Done changes a pair only to leave it."""
        self._stale = True
        self.redraw()

    @property
    def places(self) -> Interlinear:
        if self._stale or not self._places:
            self._places, self._stale = self._lay_out(), False
            self.set_overflow(self._places.size - QSizeF(self.viewport().size()))
        return self._places

    def _lay_out(self) -> Interlinear:
        chosen, bar = preferences(), self.verticalScrollBar().sizeHint().width()
        # Room is always left for the scroll bar, whose coming would otherwise change the layout.
        room = QSizeF(self.maximumViewportSize()) - QSizeF(bar, 0)
        style = InterlinearStyle(chosen.partnered, chosen.rows, chosen.zoom, tuple(self.stacked))
        before, self._laid_out = self._laid_out, (self.shown.pair, room, style)
        earlier = self._places if before == self._laid_out else None
        return lay_out_interlinear(
            list(self.stacked.values()) or [self.shown], room, style, earlier
        )

    def links_at(self, point: QPointF) -> list[Link]:
        return self.places.links_at(point)

    def paint(self, painter: QPainter, area: QRectF) -> None:
        draw_background(
            painter, self.places, self.shown, self.workspace.selection, self.workspace.hover
        )
        painter.drawPixmap(self.offset, self._text())

    def _text(self) -> QPixmap:
        """Kept as a picture, since pointing changes only what is behind it, and an edit little."""
        text, size, ratio = self.places, self.viewport().size(), self.devicePixelRatioF()
        offset, unaligned = self.offset, self.shown.alignment.unaligned
        setting = self._laid_out, size, ratio, offset, theme.colors(), text.reach, unaligned
        stale = QRegion(self.viewport().rect())
        if setting != self._setting or not self._pictured:
            self._picture, self._setting = QPixmap(size * ratio), setting
            self._picture.setDevicePixelRatio(ratio)
            self._picture.fill(Qt.GlobalColor.transparent)
        elif text is self._pictured:
            return self._picture
        else:
            lines = {y - offset.y() for y, _ in text.ink ^ self._pictured.ink}
            bands = (QRectF(0, y - text.reach, size.width(), 2 * text.reach) for y in lines)
            stale &= reduce(QRegion.united, (x.toAlignedRect() for x in bands), QRegion())
        self._pictured = text
        with QPainter(self._picture) as painter:
            painter.translate(-offset)
            for band in cast(Iterable[QRect], stale):
                self._draw_again(painter, QRectF(band).translated(offset))
        return self._picture

    def _draw_again(self, painter: QPainter, area: QRectF) -> None:
        painter.setClipRect(area)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
        painter.fillRect(area, Qt.GlobalColor.transparent)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
        draw_text(painter, self.places, self.shown, area)
