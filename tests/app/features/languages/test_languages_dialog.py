import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from wordweft_app.features.languages.dialog import ProjectLanguagesDialog


@pytest.fixture
def dialog(user):
    user.open()
    user.workspace.project.remember(target_language="te")
    user.do("languages")
    return user.dialog(ProjectLanguagesDialog)


def press(box, *keys):
    for key in keys:
        QTest.keyClick(QApplication.activePopupWidget() or box, key)


def retype(box, text):
    box.setFocus()
    box.lineEdit().selectAll()
    press(box, Qt.Key.Key_Backspace, *text)


def suggestions(box):
    model = box.suggestions.model()
    return [model.item(row).text() for row in range(model.rowCount())]


def test_a_language_is_picked_by_keyboard_and_kept(user, dialog):
    box, changes = dialog.languages[1], []
    box.changed.connect(lambda: changes.append(box.language))
    assert box.currentText() == "Telugu"
    retype(box, "gond")
    assert suggestions(box)[0] == "Gondi · gon"
    press(box, Qt.Key.Key_Down, Qt.Key.Key_Return)
    assert (box.currentText(), changes) == ("Gondi", ["gon"])
    assert dialog.isVisible()
    press(box, Qt.Key.Key_Return)
    user.reopen()
    assert user.workspace.project.languages == ("", "gon")


def test_a_language_is_picked_by_mouse(user, dialog):
    box = dialog.languages[0]
    retype(box, "ambrym")
    popup = box.suggestions.popup()
    place = popup.visualRect(popup.model().index(1, 0)).center()
    QTest.mouseClick(popup.viewport(), Qt.MouseButton.LeftButton, pos=place)
    assert (box.currentText(), box.language) == ("Southeast Ambrym", "tvk")


@pytest.mark.parametrize(
    ("typed", "stored"),
    [("Vatlongos", "Vatlongos"), ("Telu", "Telu"), ("farsi", "fa"), ("tcy", "tcy"), ("", "")],
)
def test_what_is_typed_counts_without_a_pick(user, dialog, typed, stored):
    retype(dialog.languages[1], typed)
    dialog.accept()
    assert user.workspace.project.languages == ("", stored)


def test_an_own_name_is_offered_and_shown_again(user, dialog):
    retype(box := dialog.languages[0], "<b>Vatlongos")
    assert suggestions(box) == ["Use “<b>Vatlongos” as the name"]
    dialog.accept()
    user.do("languages")
    assert user.dialog(ProjectLanguagesDialog).languages[0].currentText() == "<b>Vatlongos"


def test_cancel_changes_nothing(user, dialog):
    user.pick(dialog.languages[1], "Tamil")
    assert dialog.languages[1].language == "ta"
    dialog.cancel_button.click()
    assert user.workspace.project.languages == ("", "te")
