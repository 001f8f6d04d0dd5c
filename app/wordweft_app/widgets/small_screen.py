"""Scroll bars for what does not fit, so that a window is never larger than a small screen."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QDialog, QFrame, QScrollArea, QVBoxLayout, QWidget

_FRAME = QSize(16, 40)
"""What the system draws around a dialog."""


class Overflow(QScrollArea):
    """Gives a widget all its room, and scrolls only if that is less than the least it needs.

    Qt's own resizing would also scroll for the height that wrapped text would merely like.
    `spare` is the height to allow for such text.
    """

    def __init__(self, content: QWidget, spare: int = 0) -> None:
        super().__init__()
        self._content, self._spare = content, QSize(0, spare)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(content)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Show):
            self._fit()
        return super().viewportEvent(event)

    def _fit(self) -> None:
        least, room = self._content.minimumSizeHint() + self._spare, self.maximumViewportSize()
        if least.height() > room.height():
            room -= QSize(self.verticalScrollBar().sizeHint().width(), 0)
        if least.width() > room.width():
            room -= QSize(0, self.horizontalScrollBar().sizeHint().height())
        self._content.resize(room.expandedTo(least))


def fit_to_screen(dialog: QDialog, buttons: QWidget) -> None:
    """The buttons stay in sight if the rest has to scroll."""
    room = dialog.screen().availableSize() - _FRAME
    if parent := dialog.parentWidget():
        room = room.expandedTo(parent.window().size() - _FRAME)
    wanted, least = dialog.size(), dialog.minimumSizeHint().expandedTo(dialog.minimumSize())
    if least.boundedTo(room) != least:
        dialog.setMinimumSize(0, 0)
        if layout := dialog.layout():
            (body := QWidget()).setLayout(layout)
            outer = QVBoxLayout(dialog)
            outer.setContentsMargins(8, 0, 8, 8)
            layout.setContentsMargins(4, 8, 4, 0)
            outer.addWidget(scroller := Overflow(body))
            outer.addWidget(buttons)
            scroller.show()
            buttons.show()
    if wanted.boundedTo(room) != wanted:
        dialog.resize(wanted.boundedTo(room))
