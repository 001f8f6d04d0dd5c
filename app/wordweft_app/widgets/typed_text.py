"""A text box that saves itself."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QPlainTextEdit


class TypedText(QPlainTextEdit):
    """Saves when the typing pauses, when the focus leaves, and before it shows another text."""

    left = Signal()
    """Esc was pressed."""

    def __init__(self, name: str, hint: str) -> None:
        super().__init__(placeholderText=hint, tabChangesFocus=True)
        self.setAccessibleName(name)
        self._subject: object = None
        self._saved = ""
        self._store: Callable[[str], object] = lambda _: None
        self._pause = QTimer(self, singleShot=True, interval=700)
        self._pause.timeout.connect(self.save)
        self.textChanged.connect(lambda: self._pause.start())

    def present(self, subject: object, text: str, store: Callable[[str], object]) -> None:
        """What is being typed stays, unless the subject or its saved text has changed."""
        if subject != self._subject:
            self.save()
        elif text == self._saved:
            return
        self._subject, self._saved, self._store = subject, text, store
        if text != self.toPlainText():
            with QSignalBlocker(self):
                self.setPlainText(text)

    def save(self) -> None:
        if not self.document().isModified():
            return
        self.document().setModified(False)
        try:
            self._store(self.toPlainText())
        except Exception:  # what wasn't saved must not look saved
            self._mark(unsaved=True)
            raise
        self._mark(unsaved=False)

    def _mark(self, *, unsaved: bool) -> None:
        self.setStyleSheet("QPlainTextEdit { border: 2px solid red }" if unsaved else "")
        self.setToolTip("This could not be saved. Copy it, to keep it." if unsaved else "")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.save()
