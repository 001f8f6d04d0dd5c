from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from wordweft.links import Side, Token
from wordweft_app.features.annotate.word_dialogs import (
    CutDialog,
    GlossDialog,
    RetypeDialog,
    SplitDialog,
)
from wordweft_app.shell.palette import Palette
from wordweft_app.workspace.shown import Mark
from wordweft_app.workspace.waiting import WaitingDialog


def rows(user, word):
    token = Token(Side("st".index(word[0])), int(word[1:]))
    return [label.text for label in user.pair.diagram.places.under[token]]


def cut(user, word, place):
    user.click(word)
    user.press("Ctrl+M")
    dialog = user.dialog(CutDialog)
    QTest.mouseClick(
        dialog.cutter, Qt.MouseButton.LeftButton, pos=dialog.cutter.gap(place).toPoint()
    )
    dialog.accept()


def test_cutting_a_word_keeps_its_link_and_its_score(user):
    user.open_aligned(gold=True)
    before = user.scores()
    cut(user, "t1", 1)
    assert user.workspace.shown.pair.target.tokens == ("ఎర్ర", "ఇ", "ల్లు")
    assert user.links == {(0, 0), (1, 0), (2, 1)}
    assert user.workspace.shown.marks[2, 1] is Mark.CORRECT
    assert user.workspace.shown.prediction.heatmap.levels.shape == (3, 3)
    assert user.scores() == before
    user.press("Ctrl+J")
    assert user.links == {(0, 0), (1, 0), (2, 1)}


def test_editing_a_word_keeps_the_links_and_undo_restores_the_text(user):
    user.open_aligned()
    user.click("s1")
    user.press("F3")
    (dialog := user.dialog(RetypeDialog)).text.setText("big red")
    dialog.accept()
    assert user.links == {(0, 0), (2, 0), (3, 1)}
    user.click("s3")
    user.do("undo")
    assert user.workspace.shown.pair.source.text == "the red house"
    assert user.links == {(0, 0), (1, 0), (2, 1)}


def test_morphemes_are_glossed_one_after_another_and_romanised(user):
    user.open_aligned()
    cut(user, "t1", 1)
    user.press("F5")
    dialog = user.dialog(GlossDialog)
    for gloss in ("house", "NOM"):
        dialog.text.setText(gloss)
        dialog.accept()
    user.do("roman")
    assert user.workspace.entry.pair.target.glosses == ("", "house-NOM")
    assert (rows(user, "t2"), rows(user, "s0")) == (["llu", "NOM"], [])


def test_the_pairing_is_mended_and_the_list_follows(user):
    user.open_aligned()
    user.do("join-pairs")
    assert (user.workspace.size, user.pairs.summary.text()) == (2, "2 pairs")
    user.do("split-pair")
    dialog = user.dialog(SplitDialog)
    for box, start in zip(dialog.starts, (3, 2), strict=True):
        box.setCurrentIndex(start)
    dialog.accept()
    assert user.links == {(0, 0), (1, 0), (2, 1)}
    user.do("shift-target")
    assert [entry.pair.shape for entry in user.workspace.project.pairs] == [
        (3, 0),
        (3, 2),
        (2, 3),
        (0, 2),
    ]
    user.workspace.go_to(3)
    user.do("undo")
    assert list(user.workspace.listing.order) == [0, 1, 2]


def test_a_long_shift_that_is_cancelled_changes_nothing(user, monkeypatch):
    user.open("".join(f"s{n}\tt{n}\n" for n in range(450)))
    report = WaitingDialog.report

    def cancel_late(dialog, progress):
        dialog.cancelled = progress.done == 400
        report(dialog, progress)

    monkeypatch.setattr(WaitingDialog, "report", cancel_late)
    user.do("shift-target")
    project = user.workspace.project
    assert [entry.pair.target.text for entry in project.pairs] == [f"t{n}" for n in range(450)]
    assert project.history.undo_label is None


def test_a_note_is_saved_with_its_own_pair_and_can_be_searched_for(user):
    user.open()
    user.press("F7", "F8")
    QTest.keyClicks(user.notes.note, "<b>ask</b>")
    user.do("next")
    assert user.notes.note.toPlainText() == ""
    QTest.keyClicks(user.notes.note, "last words")
    user.reopen()
    remarks = [entry.pair.remark for entry in user.workspace.project.pairs]
    assert [(r.note, r.flagged) for r in remarks[:2]] == [
        ("<b>ask</b>", True),
        ("last words", False),
    ]
    for text, found in (("ask", [0]), ("nīḷḷu", [1]), ("cettu", [2])):
        user.pairs.search.setText(text)
        user.wait(lambda text=text: user.workspace.listing.query.text == text)
        assert list(user.workspace.listing.order) == found


def test_leaving_a_note_brings_the_candidates_back(user):
    user.open()
    user.press("F8", "Esc")
    assert user.explorer.tabs.currentWidget() is user.word_panel


def test_the_palette_runs_a_command_by_a_part_of_its_name(user):
    user.open()
    user.press("Ctrl+K")
    (palette := user.dialog(Palette)).activateWindow()
    user.wait(palette.search.hasFocus)
    QTest.keyClicks(palette.search, "bad transl")
    QTest.keyClick(palette.search, Qt.Key.Key_Return)
    assert user.workspace.entry.pair.remark.excluded
    assert user.explorer.progress.done.text() == "0 of 2 done"


def test_a_screen_reader_hears_the_word_at_the_cursor(user):
    user.open_aligned()
    user.click("s2")
    name = user.pair.diagram.accessibleName()
    assert name == "house, source word 3 of 3, linked to ఇల్లు"


def test_the_layout_is_remembered(user):
    user.open()
    user.explorer.setSizes([330, 700, 330])
    sizes = user.explorer.sizes()
    user.reopen()
    assert user.explorer.sizes() == sizes


def test_a_mend_that_costs_something_asks_first(user):
    user.open(gold=True)
    user.do("shift-target")
    box = user.dialog(QMessageBox)
    assert "In “Gold”, 3 links will be removed and 1 pair will no longer be done." in box.text()
    box.reject()
    assert user.workspace.project.history.undo_label is None
    user.do("shift-target")
    user.dialog(QMessageBox).defaultButton().click()
    assert (user.workspace.size, user.workspace.gold.done) == (4, 2)
