"""Cutting inside a syllable, saying it once, and copying an example."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from wordweft.edits import Status
from wordweft.links import Side, Token
from wordweft_app.features.annotate.proposal_bar import ProposalBar
from wordweft_app.features.annotate.word_dialogs import CutDialog, GlossDialog

TEXT = "in the house\tவீட்டில்\nin the house\tவீட்டில்\nin a forest\tகாட்டில்\n"
SCORES = [{(0, 0): 0.9, (2, 0): 0.99}] * 3


def cut_and_gloss(user, *glosses):
    user.open(TEXT, scores=SCORES)
    user.click("t0")
    user.press("Ctrl+M")
    dialog = user.dialog(CutDialog)
    QTest.mouseClick(dialog.cutter, Qt.MouseButton.LeftButton, pos=dialog.cutter.gap(5).toPoint())
    assert dialog.parts.text() == "வீட்ட் + இல்\nvīṭṭ + il"
    dialog.accept()
    user.press("F5")
    dialog = user.dialog(GlossDialog)
    for gloss in glosses:
        dialog.text.setText(gloss)
        dialog.accept()
    return user.window.findChildren(ProposalBar)[-1]


def test_a_new_parts_links_are_doubtful_until_accepted_and_the_example_can_be_copied(user):
    cut_and_gloss(user, "house", "LOC")
    assert user.links == user.workspace.shown.doubtful_links == {(2, 0), (0, 1)}
    user.press("Space", "Space", "Ctrl+C")
    assert user.workspace.shown.doubtful_words == []
    data = QApplication.clipboard().mimeData()
    assert data.text() == "வீட்டில்\nvīṭṭ-il\nhouse-LOC\n‘in the house’\n"
    assert 'small-caps">loc<' in data.html()
    QApplication.clipboard().clear()


def test_a_cut_and_a_gloss_are_offered_again_until_undone(user):
    bar = cut_and_gloss(user, "<b>house", "LOC")
    assert not bar.isVisible()
    user.press("PgDown")
    assert bar.isVisible()
    assert "&lt;b&gt;house-" in bar.text.text()
    assert user.workspace.shown.status is Status.UNTOUCHED
    user.press("Shift+F5", "Shift+F5")
    assert user.workspace.shown.pair.target.glosses == ("<b>house", "LOC")
    assert not bar.isVisible()
    for _ in range(4):
        user.do("undo")
    user.press("PgDown")
    assert not bar.isVisible()


def test_after_a_restart_the_dialogs_start_with_a_known_suffix(user):
    cut_and_gloss(user, "house", "LOC")
    user.workspace.go_to(2)
    user.reopen()
    user.wait(user.window.findChildren(ProposalBar)[-1].isVisible)
    user.click("t0")
    user.press("Ctrl+M")
    user.dialog(CutDialog).accept()
    assert user.workspace.shown.pair.target.tokens == ("காட்ட்", "இல்")
    user.press("Right", "F5")
    assert user.workspace.selection.cursor == Token(Side.TARGET, 1)
    dialog = user.dialog(GlossDialog)
    assert dialog.text.text() == "LOC"
    dialog.reject()
    assert user.workspace.entry.pair.target.glosses == ()
