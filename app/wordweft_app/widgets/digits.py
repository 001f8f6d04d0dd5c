"""Which digit a key stands for, on any keyboard layout."""

import sys
import unicodedata

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

_ROW = (1, 2, 3, 4, 5, 6, 7, 8, 9, 0)
_MAC_KEYS = dict(zip((18, 19, 20, 21, 23, 22, 26, 28, 25, 29), _ROW, strict=True))
_SCAN_CODES = dict(enumerate(_ROW, 2 if sys.platform == "win32" else 10))
COMMAND_KEYS = (
    Qt.KeyboardModifier.ControlModifier
    | Qt.KeyboardModifier.AltModifier
    | Qt.KeyboardModifier.MetaModifier
)


def typed_digit(event: QKeyEvent) -> int | None:
    """The digit that the key types, in any script."""
    return unicodedata.decimal(event.text(), None) if len(event.text()) == 1 else None


def _engraved(event: QKeyEvent) -> int | None:
    """The digit of a key in the top row, whatever the layout makes of it."""
    if sys.platform == "darwin":
        return _MAC_KEYS.get(event.nativeVirtualKey())
    return _SCAN_CODES.get(event.nativeScanCode())


def pressed_digit(event: QKeyEvent) -> int | None:
    if (typed := typed_digit(event)) is not None:  # some layouts type their digits with AltGr
        return typed
    return None if event.modifiers() & COMMAND_KEYS else _engraved(event)
