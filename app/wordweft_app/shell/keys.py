"""The sheet of keys and mouse gestures."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from wordweft_app.widgets.actions import MENUS, Action
from wordweft_app.widgets.basic import button, column, label, row
from wordweft_app.widgets.keyboard import key_names
from wordweft_app.widgets.small_screen import fit_to_screen

_MOUSE = (
    ("Link or unlink two words", "Click both, or drag between them"),
    ("Link or unlink directly", "Click a line, a partner or a cell"),
    ("Link two phrases", "Drag along one, then along the other"),
    ("Add to the selection", "Ctrl+click, or Shift+click"),
    ("Link as possible", "Right-click one of those"),
    ("Zoom", "Ctrl+wheel"),
    ("Move between words", "Arrow keys; with Shift, select a phrase"),
    ("Choose a candidate and go on", "1 to 9; 0 for no link"),
    ("Add or remove a candidate", "Shift+digit, or + and a digit"),
)


def show_keys(parent: QWidget, actions: Mapping[Action, QAction]) -> None:
    gestures = [(text, key_names(how)) for text, how in _MOUSE]
    columns: list[list[tuple[str, str]]] = [[("Mouse, arrows and digits", ""), *gestures], [], []]
    sections = [
        [(menu, ""), *((made.iconText(), key_text(made)) for made in own)]
        for menu in MENUS
        if (own := [made for a, made in actions.items() if a.menu == menu and a.keys])
    ]
    for section in sorted(sections, key=len, reverse=True):  # so that the columns come out even
        min(columns, key=len).extend(section)
    dialog = QDialog(parent)
    dialog.setWindowTitle("Keys and mouse")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    body = row(*(column(_grid(lines), None) for lines in columns))
    body.setSpacing(32)
    (buttons := QWidget()).setLayout(row(None, button("Close", dialog.close)))
    dialog.setLayout(column(body, buttons, margin=14))
    dialog.resize(dialog.sizeHint())
    fit_to_screen(dialog, buttons)
    dialog.show()


def key_text(action: QAction) -> str:
    return key_names(action.shortcut().toString())


def _grid(lines: Sequence[tuple[str, str]]) -> QGridLayout:
    """A line without keys is a heading."""
    grid = QGridLayout()
    grid.setHorizontalSpacing(16)
    grid.setVerticalSpacing(2)
    for n, (text, keys) in enumerate(lines):
        name = label(text, "" if keys else "heading")
        name.setContentsMargins(0, 10 if n and not keys else 0, 0, 0)
        grid.addWidget(name, n, 0)
        grid.addWidget(label(keys, "muted"), n, 1)
    return grid
