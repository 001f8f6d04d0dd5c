"""The preview of a figure, as it will be saved."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPaintEvent

from wordweft_app.drawing.canvas import ScrollView
from wordweft_app.drawing.images import Drawing
from wordweft_app.widgets import theme

_MARGIN = QSizeF(16, 16)
_SMALLEST, _LARGEST = 0.6, 1.5


class FigurePreview(ScrollView):
    def __init__(self) -> None:
        super().__init__()
        self.drawing: Drawing | None = None
        self.message = ""
        self._scale = 1.0
        self.setAccessibleName("Preview of the figure")
        self.setMinimumSize(360, 240)

    def show_drawing(self, drawing: Drawing | None, message: str = "") -> None:
        self.drawing, self.message = drawing, message
        self.arrange()

    def arrange(self) -> None:
        """Whole while its text stays legible, and otherwise it scrolls."""
        size = self.drawing.bounds.size() if self.drawing else QSizeF(1, 1)
        room = QSizeF(self.maximumViewportSize()) - _MARGIN * 2
        fitting = min(room.width() / size.width(), room.height() / size.height())
        self._scale = min(max(fitting, _SMALLEST), _LARGEST)
        overflow = size * self._scale + _MARGIN * 2 - QSizeF(self.viewport().size())
        self.set_overflow(overflow if fitting < _SMALLEST else QSizeF(0, 0))
        self.redraw()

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
            painter.translate(QPointF(corner.width(), corner.height()) - self.offset)
            painter.scale(self._scale, self._scale)
            area = painter.transform().inverted()[0].mapRect(QRectF(event.rect()))
            self.drawing.paint(painter, area)
