"""The key to the marks that are on screen."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from wordweft_app import theme
from wordweft_app.shown import Mark
from wordweft_app.views.canvas import Source
from wordweft_app.views.drawing import draw_doubt, draw_spot, pen
from wordweft_app.views.text import shaped
from wordweft_app.workspace import Workspace

_HEIGHT = 26


class Legend(QWidget):
    def __init__(self, workspace: Workspace, source: Source) -> None:
        super().__init__()
        self._source = source
        self.setFixedHeight(_HEIGHT)
        workspace.changed.connect(self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        shown, colors, y = self._source(), theme.colors(), _HEIGHT / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), colors.paper)

            def write(text: str, x: float) -> float:
                label = shaped(text, 9)
                painter.setPen(QColor(colors.muted))
                label.draw(painter, x, y)
                return x + label.width

            x = 14.0
            marks = list(shown.marks.values())
            for mark in filter(marks.__contains__, Mark):
                painter.setPen(pen(mark))
                painter.drawLine(QPointF(x, y), QPointF(x + 22, y))
                draw_spot(painter, QPointF(x + 30, y), 3.5, mark)
                x = write(f"{marks.count(mark)} {mark.value}", x + 40) + 16
            if shown.doubtful_words or shown.doubtful_links:
                draw_doubt(painter, QPointF(x + 7, y))
                x = write("doubtful (Tab)", x + 18) + 16
            if (heatmap := shown.prediction.heatmap) and (left := self.width() - 140) > x:
                bar = QRectF(write(f"{heatmap.low:.2f}", left) + 6, y - 4, 64, 8)
                scale = QLinearGradient(bar.topLeft(), bar.topRight())
                scale.setStops([(0, QColor(colors.chip)), (1, QColor(colors.heat))])
                painter.fillRect(bar, scale)
                write(f"{heatmap.high:.2f}", bar.right() + 6)
