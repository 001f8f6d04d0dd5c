"""A pair's diagram, just to look at."""

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from wordweft.corpus import Pair
from wordweft.links import Alignment
from wordweft_app.drawing.geometry import Geometry, lay_out
from wordweft_app.drawing.painter import draw_pair
from wordweft_app.workspace.selection import Selection
from wordweft_app.workspace.shown import Shown

_MOST_TOKENS = 250  # a longer pair is slow to lay out, and shows nothing more


class Sketch(QAbstractScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Diagram of the chosen pair")
        self.setFixedHeight(190)
        self.horizontalScrollBar().setSingleStep(40)
        self.shown: Shown | None = None
        self._places: Geometry | None = None

    def show_pair(self, pair: Pair, alignment: Alignment | None) -> None:
        drawable = max(pair.shape) <= _MOST_TOKENS
        self.shown = Shown.of(pair, alignment or Alignment()) if drawable else None
        self.setVisible(drawable)
        self.horizontalScrollBar().setValue(0)
        self._arrange()

    def _arrange(self) -> None:
        room = QSizeF(self.maximumViewportSize()) - QSizeF(0, 10)
        self._places = lay_out(self.shown.pair, room, columns=False) if self.shown else None
        width = self._places.size.width() if self._places else 0
        self.horizontalScrollBar().setRange(0, round(width - room.width()))
        self.horizontalScrollBar().setPageStep(round(room.width()))
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.shown and self._places:
            with QPainter(self.viewport()) as painter:
                painter.translate(-(offset := self.horizontalScrollBar().value()), 0)
                area = QRectF(event.rect()).translated(offset, 0)
                draw_pair(painter, self._places, self.shown, area, Selection(), ())
