"""The sheet of keys and mouse gestures."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from wordweft_app.widgets import button, label

_MOUSE = (
    ("Link or unlink two words", "Click both, or drag between them"),
    ("Link or unlink directly", "Click a line or a heatmap cell"),
    ("Link two phrases", "Drag along one, then along the other"),
    ("Add to the selection", "Ctrl+click, or Shift+click"),
    ("Link as possible", "Right-click a line or a cell"),
    ("Zoom", "Ctrl+wheel"),
    ("Move between words", "Arrow keys; with Shift, select a phrase"),
)


def show_keys(parent: QWidget, actions: Iterable[QAction]) -> None:
    native = QKeySequence.SequenceFormat.NativeText
    lines = [*_MOUSE, *((a.iconText(), a.shortcut().toString(native)) for a in actions)]
    lines = [(text, keys) for text, keys in lines if keys]
    dialog = QDialog(parent)
    dialog.setWindowTitle("Keys and mouse")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    grid = QGridLayout(dialog)
    grid.setHorizontalSpacing(22)
    grid.setContentsMargins(18, 18, 18, 18)
    for n, (text, keys) in enumerate(lines):
        block, at = divmod(n, (len(lines) + 1) // 2)
        grid.addWidget(label(text), at, 2 * block)
        grid.addWidget(label(keys, "muted"), at, 2 * block + 1)
    grid.addWidget(button("Close", dialog.close), grid.rowCount(), 3, Qt.AlignmentFlag.AlignRight)
    dialog.show()
