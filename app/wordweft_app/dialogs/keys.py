"""The sheet of keys and mouse gestures."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from wordweft_app.actions import MENUS, Action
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


def show_keys(parent: QWidget, actions: Mapping[Action, QAction]) -> None:
    native = QKeySequence.SequenceFormat.NativeText
    lines = [("Mouse", ""), *_MOUSE]
    for menu in MENUS:
        own = [(a, made) for a, made in actions.items() if a.menu == menu and a.keys]
        lines += [(menu, "")] * bool(own)
        lines += [(made.iconText(), made.shortcut().toString(native)) for _, made in own]
    dialog = QDialog(parent)
    dialog.setWindowTitle("Keys and mouse")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    grid = QGridLayout(dialog)
    grid.setHorizontalSpacing(20)
    grid.setVerticalSpacing(3)
    grid.setContentsMargins(18, 14, 18, 14)
    for n, (text, keys) in enumerate(lines):
        block, at = divmod(n, max(len(lines) // 3 + 1, 20))
        grid.addWidget(label(text, "" if keys else "heading"), at, 2 * block)
        grid.addWidget(label(keys, "muted"), at, 2 * block + 1)
    corner = grid.rowCount(), grid.columnCount() - 1
    grid.addWidget(button("Close", dialog.close), *corner, Qt.AlignmentFlag.AlignRight)
    dialog.show()
