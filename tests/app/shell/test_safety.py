"""Nothing is lost: to a kill, a full disk, a sync client, a second window or an error."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from wordweft import Corpus, Pair, WordweftError, adjudicate
from wordweft.links import Side, Token
from wordweft.project import backups
from wordweft.project.project import Project
from wordweft_app.features.annotate import mend_gestures
from wordweft_app.features.import_export import additions
from wordweft_app.shell.restore import RestoreDialog
from wordweft_app.shell.window import Window
from wordweft_app.widgets.messages import show_error
from wordweft_app.widgets.places import log_file
from wordweft_app.widgets.typed_text import TypedText
from wordweft_app.workspace import link_gestures

TESTS = Path(__file__).parents[2]


def choose(user, text):
    box = user.dialog(QMessageBox)
    next(button for button in box.buttons() if button.text().startswith(text)).click()


@pytest.mark.skipif(sys.platform != "linux", reason="the script forks")
def test_every_edit_that_was_shown_survives_a_kill():
    script = [sys.executable, TESTS.parent / "benchmarks/kills.py", "5"]
    assert "every project opened" in subprocess.check_output(script, text=True, timeout=300)


@pytest.mark.parametrize(
    ("pragma", "cause"), [("max_page_count = 1", "disk is full"), ("query_only = ON", "read-only")]
)
def test_an_edit_that_cannot_be_saved_never_looks_saved(user, pragma, cause):
    user.open(f"{'a ' * 60}\t{'b ' * 60}\n")
    user.workspace.project.database.run(f"PRAGMA {pragma}")
    with pytest.raises(WordweftError, match=f"Nothing was saved to .*{cause}"):
        link_gestures.toggle(user.workspace, [(i, j) for i in range(60) for j in range(60)])
    assert (user.links, user.workspace.project.history.undo_label) == (set(), None)
    user.reopen()
    user.click("s0", "t0")
    assert user.links == {(0, 0)}


def test_a_second_window_on_the_project_is_refused_until_the_first_lets_go(user):
    user.open()
    second, path = Window(), user.folder / "text.weft"
    with pytest.raises(WordweftError, match="open in another window"):
        second.open_project(path)
    with pytest.raises(WordweftError, match="open in another window"):
        adjudicate(path)
    user.window.close_project()
    second.open_project(path)
    assert second.explorer.workspace.size == 3
    second.close()
    second.deleteLater()


@pytest.mark.skipif(sys.platform == "win32", reason="an open file can't be replaced there")
def test_work_that_a_sync_client_replaces_is_rescued(user):
    user.open()
    older = shutil.copy(path := user.folder / "text.weft", user.folder / "older")
    user.click("s0", "t0")
    older.replace(path)
    content = path.read_bytes()
    with pytest.raises(WordweftError, match="replaced by another program"):
        link_gestures.toggle(user.workspace, [(1, 1)])
    user.window.guard.look()
    assert path.read_bytes() == content
    choose(user, "Open it as it is now")
    assert user.links == set()
    (backup,) = (backup for backup in backups.found_in(backups.usual_home()) if backup.rescued)
    with Project.open(backup.path) as rescued:
        assert rescued.layers.alignment(rescued.own, rescued.pairs[0].id).sure == {(0, 0)}


@pytest.mark.parametrize("noticed_by", ["the watch", "an edit", "closing", "quitting"])
@pytest.mark.parametrize("other", ["older", "garbage"])
@pytest.mark.qt_no_exception_capture
def test_all_that_was_shown_is_offered_after_an_overwrite(user, monkeypatch, other, noticed_by):
    monkeypatch.setattr(sys, "excepthook", lambda _, error, __: user.window.explain(error))
    user.open()
    path = user.folder / "text.weft"
    content = path.read_bytes() if other == "older" else b"garbage" * 9000
    user.click("s0", "t0")
    mend_gestures.retype(user.explorer, user.workspace, Token(Side.SOURCE, 1), "blue")
    additions.add_pairs(user.workspace, Corpus((Pair.tokenized("a", "b"),), (None,)), [])
    user.idle()
    user.workspace.go_to(0)
    note = next(x for x in user.explorer.findChildren(TypedText) if x.accessibleName() == "Note")
    note.insertPlainText("Still being typed")
    path.write_bytes(content)
    if noticed_by == "an edit":
        with pytest.raises((WordweftError, LookupError)) as refused:
            note.save()
        user.window.explain(refused.value)
    elif noticed_by == "closing":
        user.window.close_project()
    elif noticed_by == "quitting":
        assert not user.window.close()
    choose(user, "Open my rescued work")
    user.wait(lambda: user.explorer)
    pair = user.workspace.entry.pair
    assert (user.links, user.workspace.size) == ({(0, 0)}, 4)
    assert (pair.source.tokens[1], pair.remark.note) == ("blue", "Still being typed")
    for _ in range(4):
        user.do("undo")
    assert (user.links, user.workspace.size, path.read_bytes()) == (set(), 3, content)
    assert not any(box.isVisible() for box in user.window.findChildren(QMessageBox))


def test_an_overwritten_project_is_not_written_to_but_a_touched_one_is(user):
    user.open()
    older = (path := user.folder / "text.weft").read_bytes()
    os.utime(path, (1, 1))
    user.click("s0", "t0")
    assert user.links == {(0, 0)}
    path.write_bytes(older)
    with pytest.raises(WordweftError, match="changed or replaced"):
        link_gestures.toggle(user.workspace, [(1, 1)])
    user.window.close_project()
    assert path.read_bytes() == older


def test_a_damaged_project_is_refused_untouched_and_its_backup_restored(user, monkeypatch):
    user.open()
    user.click("s0", "t0")
    user.window.guard.back_up()
    user.idle()
    user.window.close_project()
    content = (path := user.folder / "text.weft").read_bytes()
    path.write_bytes(damaged := content[:-4096] + b"\xff" * 4096)
    user.window.open_project(path)
    choose(user, "Restore")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *given, **_: (given[2], ""))
    user.dialog(RestoreDialog).accept()
    user.wait(lambda: user.explorer)
    assert (user.links, path.read_bytes()) == ({(0, 0)}, damaged)


def test_an_older_project_is_backed_up_before_it_is_upgraded(user):
    user.window.open_project(Path(shutil.copy(TESTS / "core/project/version-1.weft", user.folder)))
    user.do("undo")
    backup = backups.found_in(backups.usual_home())[-1]
    assert backup.path.stat().st_size == (TESTS / "core/project/version-1.weft").stat().st_size
    assert backup.path.read_bytes()[60:64] == (1).to_bytes(4)  # its format version


def test_added_pairs_come_in_as_one_step(user):
    user.open()
    additions.add_pairs(
        user.workspace, Corpus((Pair.tokenized("a", "b"),) * 450, (None,) * 450), []
    )
    user.idle()
    assert (len(user.workspace.listing.order), user.workspace.entry.position) == (453, 3)
    user.do("undo")
    assert (len(user.workspace.listing.order), user.workspace.entry.position) == (3, 2)


def test_an_unexpected_error_is_logged_and_can_be_copied_and_work_goes_on(user):
    user.open()
    with pytest.raises(KeyError) as raised:
        {}[user.workspace.entry.pair.source.tokens[2]]
    show_error(user.window, raised.value)
    choose(user, "Copy")
    details = QApplication.clipboard().text()
    assert details.endswith("can_be_copied_and_work_goes_on\nKeyError")
    assert details in log_file().read_text(encoding="utf-8")
    assert "house" not in log_file().read_text(encoding="utf-8")
    user.click("s0", "t0")
    assert user.links == {(0, 0)}
