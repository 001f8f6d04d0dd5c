"""The editing keys go on working after a click elsewhere."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QInputDialog

from wordweft_app.features.concordance.page import ConcordancePage


@pytest.mark.parametrize("part", ["progress", "notes", "curve"])
def test_no_button_beside_the_pair_takes_the_keyboard_when_clicked(user, part):
    user.open_aligned()
    widget = user.explorer.progress if part == "progress" else getattr(user, part)
    buttons = widget.findChildren(QAbstractButton)
    assert {button.focusPolicy() for button in buttons} == {Qt.FocusPolicy.TabFocus}


def test_going_to_a_pair_shows_it_and_gives_it_the_keys(user, monkeypatch):
    user.open_aligned()
    user.do("page-Team")
    monkeypatch.setattr(QInputDialog, "getInt", lambda *_: (3, True))
    user.do("go-to")
    user.press("Return")
    assert user.workspace.status(user.workspace.project.pairs[2].id).value == "done"


def test_a_page_whose_tab_is_clicked_gets_the_keys(user):
    user.open_aligned()
    pages = user.explorer.pages
    QTest.mouseClick(
        pages.tabBar(), Qt.MouseButton.LeftButton, pos=pages.tabBar().tabRect(2).center()
    )
    assert user.window.focusWidget() is user.explorer.findChild(ConcordancePage).form.text


def test_opening_a_project_gives_the_pair_the_keys(user):
    user.open_aligned()
    assert user.pair.diagram.hasFocus()
    assert user.metrics.threshold.isVisible()


def test_only_the_chosen_view_of_the_pair_is_shown(user):
    user.open_aligned()
    assert (user.pair.diagram.isVisible(), user.compare.isVisible()) == (True, False)
    user.press("Ctrl+4")
    assert (user.pair.diagram.isVisible(), user.compare.isVisible()) == (False, True)
