"""The frame around a chart, with its title, its key and its caption."""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from wordweft_app.features.report.painter import draw_swatch
from wordweft_app.widgets.basic import button, column, label, row


class ChartCard(QFrame):
    def __init__(self, parent: QWidget, title: str, caption: str) -> None:
        super().__init__(parent)
        self._title, self._top = title, row(label(title, "heading"), None)
        self._top.addStrut(28)
        self._layout = column(self._top, None)
        self._layout.setContentsMargins(13, 5, 13, 7)
        self._layout.setSpacing(3)
        self.setLayout(self._layout)
        if caption:
            self.say(caption)

    def add(self, part: QWidget) -> None:
        self._layout.insertWidget(self._layout.count() - 1, part)

    def say(self, text: str) -> None:
        self.add(label(text, "muted", wrap=True))

    def add_key(self, column: str) -> None:
        self._top.addWidget(_Swatch(column))
        self._top.addWidget(label(column, "muted"))

    def offer_export(self, export: Callable[[], object]) -> None:
        self._top.addWidget(saving := button("Export…", export, "flat"))
        saving.setAccessibleName(f"Export “{self._title}”")


class _Swatch(QWidget):
    def __init__(self, column: str) -> None:
        super().__init__()
        self._column = column
        self.setFixedSize(22, 12)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_swatch(painter, QRectF(6, 0, 16, 12), self._column)
