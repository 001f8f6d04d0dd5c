"""Typing a full path in a file dialog, and clicking its button once."""

import sys

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialogButtonBox, QFileDialog, QLineEdit

from wordweft_app.features.import_export.import_dialog import ImportDialog

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows shows its own dialog")


def type_and_click(user, path):
    """Answers the next file dialog. An open list of completions is what gets a click."""

    def answer():
        dialog = QApplication.activeModalWidget()
        try:
            field = dialog.findChild(QLineEdit, "fileNameEdit")
            user.wait(field.hasFocus)
            field.clear()
            QTest.keyClicks(field, str(path))
            user.wait((popup := field.completer().popup()).isVisible)
            buttons = dialog.findChild(QDialogButtonBox)
            button = next(x for x in buttons.buttons() if "Cancel" not in x.text())
            at = popup.mapFromGlobal(button.mapToGlobal(button.rect().center()))
            QTest.mousePress(popup, Qt.MouseButton.LeftButton, pos=at)
            QTest.mouseRelease(popup, Qt.MouseButton.LeftButton, pos=at)
        finally:
            give_up = QTimer(dialog, interval=2000, singleShot=True)
            give_up.timeout.connect(dialog.reject)
            give_up.start()

    QTimer.singleShot(0, answer)


def test_a_typed_project_is_opened_and_a_typed_text_is_imported(user):
    user.open()
    user.window.close_project()
    type_and_click(user, user.folder / "text.weft")
    user.do("open")
    assert user.workspace.size == 3
    type_and_click(user, user.folder / "text.tsv")
    user.do("open")
    user.dialog(ImportDialog).reject()


@pytest.mark.parametrize("ask", ["getSaveFileName", "getExistingDirectory"])
def test_the_other_kinds_of_dialog_take_the_first_click_too(user, ask):
    (user.folder / "out of it").mkdir()
    type_and_click(user, path := user.folder / ("out" if "Save" in ask else "out of it"))
    chosen = getattr(QFileDialog, ask)(user.window)
    assert str(path) in (chosen, *chosen[:1])
