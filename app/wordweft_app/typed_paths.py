"""Making Qt's own file dialog obey the first click after a path is typed.

While a name is typed, a list of completions is open, and Qt spends the next click on closing it.
The click on Open, Save or Choose is then lost. A system's native dialog is not concerned.
"""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QAbstractButton, QFileDialog, QLineEdit, QWidget


def mend_file_dialog(_: QWidget | None, focused: QWidget | None) -> None:
    """For QApplication.focusChanged, which tells of every file dialog, whoever opens it."""
    if not (isinstance(focused, QLineEdit) and isinstance(focused.window(), QFileDialog)):
        return
    completer = focused.completer()
    if completer and (popup := completer.popup()) and not focused.findChild(_ClickThrough):
        popup.installEventFilter(_ClickThrough(focused, popup))


class _ClickThrough(QObject):
    def __init__(self, field: QLineEdit, popup: QWidget) -> None:
        super().__init__(field)
        self._dialog, self._popup = field.window(), popup

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.MouseButtonPress or not isinstance(event, QMouseEvent):
            return False
        at = event.globalPosition().toPoint()
        under = self._dialog.childAt(self._dialog.mapFromGlobal(at))
        if self._popup.geometry().contains(at) or not isinstance(under, QAbstractButton):
            return False
        self._popup.hide()
        under.animateClick()
        return True
