"""Telling the user about an error, and asking a question."""

import logging
import traceback
from collections.abc import Callable, Mapping
from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QPushButton, QWidget

from wordweft.errors import WordweftError


def _box(parent: QWidget | None, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(icon, "Wordweft", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def show_error(parent: QWidget, error: BaseException) -> None:
    expected = isinstance(error, WordweftError)
    text = str(error) if expected else "Something went wrong. Your work so far is saved."
    if not expected:
        logging.getLogger("wordweft").error("Unexpected error", exc_info=error)
    if any(box.isVisible() and box.text() == text for box in parent.findChildren(QMessageBox)):
        return  # an error in painting would otherwise open boxes without end
    box = _box(parent, QMessageBox.Icon.Warning, text)
    if not expected:
        box.setDetailedText("".join(traceback.format_exception(error)))
    box.open()


def offer(parent: QWidget, text: str, choices: Mapping[str, Callable[[], None]]) -> None:
    """The first choice is the default, and Cancel is always there."""
    box = _box(parent, QMessageBox.Icon.Question, text)
    box.addButton(QMessageBox.StandardButton.Cancel)
    buttons = {box.addButton(name, QMessageBox.ButtonRole.AcceptRole): name for name in choices}
    box.setDefaultButton(next(iter(buttons)))
    box.accepted.connect(lambda: choices[buttons[cast(QPushButton, box.clickedButton())]]())
    box.open()
