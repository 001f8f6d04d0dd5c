"""Space, the digits, and the suggestions that follow a correction."""

import sys

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from wordweft.edits import Status
from wordweft.links import Side, Token

TEXT = "he has gone home\tवह घर गया है\nthe red house\tలాల్ ఇల్లు\n"
SCORES = (
    {(0, 0): 0.99, (1, 3): 0.97, (1, 2): 0.1, (2, 2): 0.99, (2, 3): 0.2, (3, 0): 0.5, (3, 1): 0.3},
    {(0, 0): 0.5, (1, 0): 0.99, (2, 1): 0.99},
)
START = {(0, 0), (1, 3), (2, 2), (3, 0)}
HOME = Token(Side.SOURCE, 3)
KEYS = Qt.KeyboardModifier
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="The scan codes are those of X11")


def type_key(text, modifiers=KEYS.NoModifier, code=0):
    event = QKeyEvent(QEvent.Type.KeyPress, ord(text), modifiers, code, 0, 0, text)
    QApplication.sendEvent(QApplication.focusWidget(), event)


@pytest.fixture
def user(user):
    user.open(TEXT, scores=SCORES)
    return user


@pytest.mark.parametrize(
    "key",
    [
        ("2",),
        ("2", KEYS.KeypadModifier, 88),
        ("२",),
        ("௨", KEYS.ControlModifier | KEYS.AltModifier),
        ("2", KEYS.ShiftModifier, 11),
        pytest.param(("é", KEYS.NoModifier, 11), marks=on_linux),
    ],
    ids=["plain", "keypad", "Devanagari", "Tamil by AltGr", "AZERTY with Shift", "AZERTY"],
)
def test_a_digit_chooses_a_candidate_on_any_layout(user, key):
    user.press("Tab")
    assert user.workspace.selection.cursor == HOME
    assert user.workspace.candidates[Token(Side.TARGET, 1)] == 2
    type_key(*key)
    assert user.links == START - {(3, 0)} | {(3, 1)}
    assert "No doubtful words are left" in user.window.statusBar().currentMessage()


@on_linux
def test_shift_adds_and_removes_candidates_that_keep_their_numbers_and_its_release_goes_on(user):
    user.press("Right", "Right", "Right")
    numbers = user.workspace.candidates
    type_key("@", KEYS.ShiftModifier, 11)
    type_key("!", KEYS.ShiftModifier, 10)
    assert {link for link in user.links if link[0] == 2} == {(2, 3)}
    assert user.workspace.candidates == numbers
    QTest.keyRelease(QApplication.focusWidget(), Qt.Key.Key_Shift)
    assert user.workspace.selection.cursor == HOME


def test_a_plus_before_a_digit_adds_the_candidate_and_the_rest_of_the_block_follows(user):
    user.press("Right", "Right", "Right")
    type_key("+")
    type_key("2")
    assert user.links == START | {(2, 3), (1, 2)}
    assert "1 suggested link" in user.window.statusBar().currentMessage()
    assert (1, 2) in user.workspace.shown.doubtful_links
    user.do("undo")
    assert (user.links, user.workspace.shown.status) == (START, Status.UNTOUCHED)


def test_an_accepted_word_keeps_its_links_even_after_a_restart(user):
    user.press("Right", "Right", "Space")
    assert (user.links, user.workspace.selection.cursor) == (START, HOME)
    user.reopen()
    user.click("s2", "t3")
    assert user.links == START | {(2, 3)}


def test_accepting_ends_the_doubt_and_undo_brings_it_back(user):
    user.press("Tab", "Space")
    assert (user.workspace.shown.doubtful_words, user.workspace.annotation.done) == ([], 0)
    user.do("undo")
    assert user.workspace.shown.doubtful_words == [HOME]
    user.do("redo")
    assert user.workspace.shown.doubtful_words == []


def test_enter_leads_to_the_next_pairs_doubt_and_a_click_does_not_link_to_it(user):
    user.press("Return")
    assert user.workspace.selection.cursor == Token(Side.SOURCE, 0)
    user.click("t1")
    assert user.workspace.shown.status is Status.UNTOUCHED
    user.press("Tab")
    type_key("0")
    assert user.links == {(1, 0), (2, 1)}


def test_crossing_lands_on_the_partner_whatever_was_selected_there(user):
    user.press("Right", "Down", "Right", "Right", "Up")
    assert user.workspace.selection.cursor == Token(Side.SOURCE, 2)
    user.press("Left", "Down")
    assert user.workspace.selection.cursor == Token(Side.TARGET, 3)
    user.press("Ctrl+Right", "Up")  # घर has no link, so this is its best candidate
    assert user.workspace.selection.cursor == HOME


def test_a_digit_changes_nothing_in_a_run_or_without_a_word(user):
    type_key("1")
    user.pick(user.layer_bar.layer, "Weft")
    user.pair.setFocus()
    user.press("Tab")
    type_key("2")
    assert (user.links, user.workspace.project.history.undo_label) == (START, None)
