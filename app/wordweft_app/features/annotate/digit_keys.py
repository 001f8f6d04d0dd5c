"""The digits, which choose among a word's candidates on any keyboard layout."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from wordweft_app.widgets.digits import COMMAND_KEYS, pressed_digit, typed_digit
from wordweft_app.workspace import quick_gestures
from wordweft_app.workspace.workspace import Workspace


class DigitKeys(QObject):
    """Hears the keys that nothing in the pair has used. Shortcuts can't name a key by its place.

    A digit chooses a candidate. With Shift it adds or removes one, and letting go of Shift goes on.
    Where Shift is needed to type a digit, as on AZERTY, a plus before the digit does that instead.
    """

    def __init__(self, workspace: Workspace, view: QWidget) -> None:
        super().__init__(view)
        self._workspace = workspace
        self._after_plus = self._shifting = False
        workspace.selected.connect(self._forget)
        workspace.moved.connect(self._forget)
        view.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.isAutoRepeat():
            return False
        if event.type() == QEvent.Type.KeyPress:
            return self._pressed(event)
        released = event.type() == QEvent.Type.KeyRelease and event.key() == Qt.Key.Key_Shift
        if released and self._shifting:
            self._forget()
            quick_gestures.go_on(self._workspace)
        return False

    def _pressed(self, event: QKeyEvent) -> bool:
        typed, modifiers = typed_digit(event), event.modifiers()
        if modifiers & COMMAND_KEYS and typed is None:
            return False
        number = pressed_digit(event)
        if number is None:
            self._after_plus |= event.text() == "+"
            return event.text() == "+"
        shifted = typed is None and bool(modifiers & Qt.KeyboardModifier.ShiftModifier)
        after_plus, self._after_plus = self._after_plus, False
        if number and (shifted or after_plus):
            self._shifting |= quick_gestures.toggle_candidate(self._workspace, number) and shifted
        else:
            quick_gestures.choose(self._workspace, number)
        return True

    def _forget(self) -> None:
        self._after_plus = self._shifting = False
