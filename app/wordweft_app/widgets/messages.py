"""Message boxes: an error, a question, and what this program is."""

import logging
import time
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from importlib.metadata import version
from logging.handlers import RotatingFileHandler
from platform import platform
from traceback import print_exception
from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox, QPushButton, QWidget

from wordweft.errors import WordweftError
from wordweft_app.widgets import log_text
from wordweft_app.widgets.places import log_file


def _box(parent: QWidget | None, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(icon, "Wordweft", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def _log(account: str) -> str:
    """Returns the entry. It must hold none of the user's text, since it is meant to be sent."""
    entry = f"Wordweft {version('wordweft')} on {platform()}\n{account}"
    with (
        suppress(OSError),  # the dialog matters more than the log
        closing(RotatingFileHandler(log_file(), "a", 1 << 20, 1, "utf-8")) as file,
    ):
        file.emit(logging.makeLogRecord({"msg": f"{time.asctime()} {entry}"}))
    return entry


def _offer_details(box: QMessageBox, details: str) -> None:
    box.setInformativeText(
        "The details help to find the cause, and hold none of your text. They are also in "
        f"{log_file()}"
    )
    box.setDetailedText(details)
    box.setEscapeButton(QMessageBox.StandardButton.Ok)
    copy = box.addButton("Copy the details", QMessageBox.ButtonRole.ActionRole)
    copy.clicked.connect(lambda: QGuiApplication.clipboard().setText(details))


def show_error(parent: QWidget, error: BaseException) -> None:
    text, details = str(error), ""
    if not isinstance(error, WordweftError):
        print_exception(error)
        text = "Something went wrong. Your work so far is saved."
        details = _log(log_text.traceback(error))
    if any(box.isVisible() and box.text() == text for box in parent.findChildren(QMessageBox)):
        return  # an error in painting would otherwise open boxes without end
    box = _box(parent, QMessageBox.Icon.Warning, text)
    box.addButton(QMessageBox.StandardButton.Ok)
    if details:
        _offer_details(box, details)
    box.open()


def show_note(parent: QWidget, text: str) -> None:
    """For an outcome that is too long for the status bar."""
    box = _box(parent, QMessageBox.Icon.Information, text)
    box.addButton(QMessageBox.StandardButton.Ok)
    box.open()


def show_crash(parent: QWidget, log: str) -> None:
    text = "Wordweft closed unexpectedly last time. Every edit that was shown is saved."
    box = _box(parent, QMessageBox.Icon.Information, text)
    box.addButton(QMessageBox.StandardButton.Ok)
    _offer_details(box, _log(f"The window vanished. Its log:\n{log}"))
    box.open()


def show_about(parent: QWidget) -> None:
    box = _box(parent, QMessageBox.Icon.NoIcon, f"Wordweft {version('wordweft')}")
    box.setIconPixmap(box.windowIcon().pixmap(64))
    box.setInformativeText(
        "See, correct and score word alignments. MIT licence.\n\n"
        f"Backups and the error log are in\n{log_file().parent}"
    )
    box.open()


def offer(parent: QWidget, text: str, choices: Mapping[str, Callable[[], None]]) -> None:
    """The first choice is the default, and the user can always decline."""
    box = _box(parent, QMessageBox.Icon.Question, text)
    standard = QMessageBox.StandardButton
    box.addButton(standard.Cancel if text.endswith("?") else standard.Close)
    buttons = {box.addButton(name, QMessageBox.ButtonRole.AcceptRole): name for name in choices}
    box.setDefaultButton(next(iter(buttons)))
    box.accepted.connect(lambda: choices[buttons[cast(QPushButton, box.clickedButton())]]())
    box.open()
