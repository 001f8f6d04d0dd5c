"""Making Qt's own file dialog obey the first click after a path is typed.

While a name is typed, a list of completions is open, and Qt spends the next click on closing it.
The click on Open, Save or Choose is then lost. A system's native dialog is not concerned.
"""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLineEdit, QWidget


class ClickThrough(QObject):
    """Holds on to no part of a dialog, since PySide takes those for deleted while they live."""

    def __init__(self, application: QApplication) -> None:
        super().__init__(application)
        application.focusChanged.connect(self._attach)  # it tells of a dialog, whoever opens it

    def _attach(self) -> None:
        focused = QApplication.focusWidget()
        if isinstance(focused, QLineEdit) and isinstance(focused.window(), QFileDialog):
            completer = focused.completer()
            if completer and (popup := completer.popup()):
                popup.installEventFilter(self)

    def eventFilter(self, popup: QObject, event: QEvent) -> bool:
        pressed = event.type() == QEvent.Type.MouseButtonPress
        if not (pressed and isinstance(event, QMouseEvent) and isinstance(popup, QWidget)):
            return False
        under = QApplication.widgetAt(event.globalPosition().toPoint())
        if not (isinstance(under, QAbstractButton) and isinstance(under.window(), QFileDialog)):
            return False
        popup.hide()
        under.animateClick()
        return True
