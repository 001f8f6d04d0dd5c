"""The window on a Mac's keyboard and on a small screen, and figures with the system's fonts."""

import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QLineEdit

from wordweft_app.widgets import keyboard


@pytest.fixture
def mac_user(monkeypatch, request):
    monkeypatch.setattr(keyboard, "ON_MAC", True)
    return request.getfixturevalue("user")


def test_on_a_mac_a_text_box_keeps_the_key_that_clears_the_pair(mac_user):
    (user := mac_user).open_aligned()
    links = user.links
    # As macOS's menu bar does, which knows nothing of where an action belongs.
    user.window.menus.actions["clear-pair"].setShortcutContext(Qt.ShortcutContext.WindowShortcut)
    (box := user.pairs.findChild(QLineEdit)).setFocus()
    box.insert("red")
    user.press("Ctrl+Backspace")
    assert (user.links, box.text()) == (links, "")
    user.pair.setFocus()
    user.press("Ctrl+Backspace")
    assert user.links == set() != links


def test_on_a_mac_the_help_names_the_keys_that_it_has(mac_user):
    mac_user.open()
    mac_user.do("keys")
    shown = {each.text() for each in mac_user.dialog().findChildren(QLabel)}
    assert {"⌘⌫", "⌘Return", "fn ↓", "⌘click, or ⇧click", "⌥1"} <= shown
    words = ("Ctrl", "Alt+", "Del", "Enter", "Pg", "Backspace")
    assert [text for text in shown if any(word in text for word in words)] == []
    mac_user.dialog().close()


def test_the_window_and_its_dialogs_fit_a_small_screen(user, monkeypatch):
    monkeypatch.setattr(QScreen, "availableSize", lambda _: QSize(960, 500))
    user.open_aligned(gold=True)
    for title in [*map(user.explorer.pages.tabText, range(user.explorer.pages.count())), "Pair"]:
        user.explorer.turn_to(title)
        user.idle()
        user.window.resize(960, 500)
        QApplication.processEvents()
        assert user.window.size() == QSize(960, 500)
    for part in (user.pair.main_button, user.layer_bar.base):
        assert part.visibleRegion().boundingRect() == part.rect()
    for action in ("align", "keys", "experiment"):
        user.do(action)
        dialog = user.dialog(QDialog)
        assert dialog.size().boundedTo(QSize(960, 500)) == dialog.size()
        if button := getattr(dialog, "main_button", None):
            assert button.visibleRegion().boundingRect() == button.rect()
        dialog.close()


def test_a_figure_can_use_the_fonts_of_the_system():
    code = (
        "from wordweft_app.features.figures import files; files._start_qt(); "
        "from PySide6.QtGui import QFontDatabase; print(len(QFontDatabase.families()))"
    )
    environment = {name: x for name, x in os.environ.items() if not name.startswith("QT_")}
    assert int(subprocess.check_output([sys.executable, "-c", code], env=environment)) > 0
