"""From two documents, pasted text or drifted lines to pairs, in the window."""

from itertools import zip_longest

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QMessageBox, QPushButton

from wordweft.links import Side
from wordweft.operations import changes
from wordweft.pairing.review import SentenceAt
from wordweft.predictions import Prediction
from wordweft.project.results import Result
from wordweft_app.features.import_export.import_dialog import ImportDialog
from wordweft_app.features.import_export.repair_dialog import RepairDialog

pytestmark = pytest.mark.usefixtures("no_model")


def reviewing(user, kind=ImportDialog):
    dialog = user.dialog(kind)
    user.wait(lambda: dialog.pane.review)
    dialog.activateWindow()
    user.wait(dialog.pane.view.hasFocus)
    return dialog


def rows(dialog, start, stop):
    return " ".join(str(g).replace(" ", "") for g in dialog.pane.review.groups[start:stop])


def texts(user):
    return [(e.pair.source.text, e.pair.target.text) for e in user.workspace.project.pairs]


def middle(view, side, place):
    boxes = {at: box for row in view.rows() for at, box in row.boxes.items()}
    return boxes[SentenceAt(side, place)].center().toPoint()


def click(parent, text):
    next(b for b in parent.findChildren(QPushButton) if b.text() == text and b.isVisible()).click()


def test_two_word_files_are_paired_corrected_and_imported(user, word_file, story):
    files = [
        word_file(f"{side}.docx", *(" ".join(p[side] for p in story[n : n + 4]) for n in (0, 4, 8)))
        for side in Side
    ]
    user.window.open_files(files)
    dialog = reviewing(user)
    view, plain = dialog.pane.view, rows(dialog, 0, 12)
    assert plain == " ".join(f"[{n}]:[{n}]" for n in range(12))

    user.press("Home", "Down", "Del")
    assert rows(dialog, 1, 2) == "[1,2]:[1,2]"
    user.press("Shift+Return")
    assert rows(dialog, 0, 12) == plain
    user.press("Down", "Right", "Shift+Up")
    assert rows(dialog, 1, 2) == "[1]:[1,2]"
    user.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Home", "Space", "Left", "Down", "Space")
    assert dialog.pane.review.groups[1].translated != dialog.pane.review.groups[0].translated
    user.press("Ctrl+Z", "Home")
    assert (rows(dialog, 0, 12), dialog.pane.review.can_undo) == (plain, False)

    user.drag(middle(view, Side.SOURCE, 1), middle(view, Side.SOURCE, 0), view=view)
    assert rows(dialog, 0, 1) == "[0,1]:[0]"
    user.drag(middle(view, Side.SOURCE, 1), middle(view, Side.TARGET, 1), view=view)
    assert rows(dialog, 0, 12) == plain

    user.press("End", "Shift+Return", "Esc")
    user.dialog(QMessageBox).reject()
    assert (dialog.text.isEnabled(), dialog.split.isEnabled()) == (False, False)
    dialog.swap.click()
    user.wait(dialog.main_button.isEnabled)
    dialog.main_button.click()
    user.wait(lambda: user.explorer)
    assert texts(user) == [*(p[::-1] for p in story[:11]), ("", story[11][0]), (story[11][1], "")]
    assert user.workspace.project.path == user.folder / "0-1.weft"
    assert user.workspace.project.languages[0] == "te"
    assert not user.workspace.runs


def test_uneven_lines_can_be_paired_and_tab_goes_to_each_doubtful_row(user):
    (source := user.folder / "a.en").write_text("All are alike.\n" * 60)
    (target := user.folder / "a.te").write_text("అన్నీ ఒకటే.\n" * 59, encoding="utf-8")
    user.window.open_files([source, target])
    dialog = user.dialog(ImportDialog)
    user.wait(dialog.mend_lines.isVisible)
    dialog.mend_lines.click()
    dialog.pane.stop.click()
    assert (dialog.pane.review, dialog.main_button.isEnabled()) == (None, False)
    dialog.pane.quickly.click()
    view, review = reviewing(user).pane.view, dialog.pane.review
    doubtful = [n for n, group in enumerate(review.groups) if group.doubtful]
    assert review.row_of(view.at) == doubtful[0]
    for row in doubtful[1:]:
        user.press("Tab")
        assert review.row_of(view.at) == row
        assert any(view.at in shown.boxes for shown in view.rows())
    user.press("Return")
    assert review.groups[doubtful[-1]] in review.fixed
    user.press("Ctrl+Return")
    user.wait(lambda: user.explorer)
    assert [" ".join(side).count(".") for side in zip(*texts(user), strict=True)] == [60, 59]


@pytest.mark.parametrize("count", [1, 3])
def test_pasted_text_becomes_a_project(user, story, count, monkeypatch):
    monkeypatch.setenv("XDG_DOCUMENTS_DIR", str(user.folder))
    monkeypatch.setenv("WIN_PD_OVERRIDE_PERSONAL", str(user.folder))
    start = user.window.start
    for side, box in enumerate(start.boxes):
        assert not start.use_pasted.isEnabled()
        box.setPlainText(" ".join(pair[side] for pair in story[:count]))
    start.use_pasted.click()
    if count > 1:
        reviewing(user).main_button.click()
    user.wait(lambda: user.explorer)
    assert texts(user) == story[:count]
    assert user.workspace.project.path == user.folder / "Pasted text.weft"


def test_a_project_with_shifted_lines_is_offered_a_repair_that_says_its_cost(user, story):
    sources, targets = zip(*story, strict=True)
    lines = zip_longest(sources, (*targets[:5], *targets[6:]), fillvalue="")
    user.open("".join(f"{source}\t{target}\n" for source, target in lines))
    workspace, before = user.workspace, texts(user)
    user.click("s0", "t0")
    run = workspace.project.results.add_run("Weft", "weft", {"threshold": 0.4}, "0")
    flagged = next(e for e in workspace.project.pairs if e.position > 5 and e.pair.shape[0] > 9)
    found = Prediction({}, warning="This may be no translation.")
    workspace.project.results.store([Result(run, flagged.id, 0, found)])
    workspace.project.results.suggest(workspace.annotation.id, run)
    workspace.announce(changes.Changes.to_everything(workspace.project))
    workspace.go_to(flagged.position)
    click(user.window, "Lines shifted? Pair the sentences again…")

    dialog = reviewing(user, RepairDialog)
    user.press("Home", "Shift+Return", "Ctrl+Return")
    question = user.dialog(QMessageBox)
    assert question.text().startswith("In “My links”, 1 link will be removed.")
    assert texts(user) == before
    click(question, dialog.windowTitle())
    user.wait(lambda: texts(user) != before)
    assert texts(user)[:2] == [(sources[0], ""), ("", targets[0])]
    assert texts(user)[-30:] == story[-30:]
    user.do("undo")
    assert (texts(user), workspace.project.layers.touched(workspace.annotation.id)) == (before, [0])


def test_a_second_file_that_is_dropped_is_the_translation_and_a_typed_language_stays(
    user, word_file, story
):
    source, target = (word_file(f"{side}.docx", story[0][side]) for side in Side)
    user.window.open_files([source])
    dialog = user.dialog(ImportDialog)
    user.wait(lambda: "give its translation as a second file" in dialog.message.text())
    dialog.languages[1].setEditText("Gondi")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(target)])
    plain = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    dialog.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *plain))
    dialog.form.swap_sides.click()
    user.wait(dialog.main_button.isEnabled)
    dialog.main_button.click()
    user.wait(lambda: user.explorer)
    assert texts(user) == [story[0][::-1]]
    assert user.workspace.project.languages == ("gon", "")
