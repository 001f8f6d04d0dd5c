"""A figure as it will be saved. Only the part in sight is painted, so any size is quick."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from wordweft_app.features.figures.composition import Drawing
from wordweft_app.widgets import theme

_MARGIN = QSizeF(16, 16)
_SMALLEST, _LARGEST = 0.6, 1.5


class FigurePreview(QAbstractScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.drawing: Drawing | None = None
        self.message = ""
        self._scale = 1.0
        self.setAccessibleName("Preview of the figure")
        self.setMinimumSize(360, 240)

    def show_drawing(self, drawing: Drawing | None, message: str = "") -> None:
        self.drawing, self.message = drawing, message
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """Whole while its text stays legible, and otherwise it scrolls."""
        size = self.drawing.bounds.size() if self.drawing else QSizeF(1, 1)
        room = QSizeF(self.maximumViewportSize()) - _MARGIN * 2
        fitting = min(room.width() / size.width(), room.height() / size.height())
        self._scale = min(max(fitting, _SMALLEST), _LARGEST)
        overflow = size * self._scale + _MARGIN * 2 - QSizeF(self.viewport().size())
        for bar, extra, page in (
            (self.horizontalScrollBar(), overflow.width(), room.width()),
            (self.verticalScrollBar(), overflow.height(), room.height()),
        ):
            bar.setRange(0, int(extra) if fitting < _SMALLEST and extra > 0 else 0)
            bar.setPageStep(int(page))
            bar.setSingleStep(24)
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        viewport, colors = self.viewport(), theme.colors()
        with QPainter(viewport) as painter:
            painter.fillRect(event.rect(), colors.border if self.drawing else colors.paper)
            if not self.drawing:
                painter.setPen(colors.muted)
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(viewport.rect(), flags, self.message)
                return
            spare = QSizeF(viewport.size()) - self.drawing.bounds.size() * self._scale
            corner = (spare / 2).expandedTo(_MARGIN).toSize()
            offset = QPointF(self.horizontalScrollBar().value(), self.verticalScrollBar().value())
            painter.translate(QPointF(corner.width(), corner.height()) - offset)
            painter.scale(self._scale, self._scale)
            area = painter.transform().inverted()[0].mapRect(QRectF(event.rect()))
            self.drawing.paint(painter, area)
