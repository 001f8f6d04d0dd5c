"""Steps that are too long for the window's thread."""

import threading

import pytest
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QMessageBox

from wordweft import WordweftError
from wordweft.operations import annotate, mend
from wordweft.project import project as projects
from wordweft.project.history import History
from wordweft.project.project import Project
from wordweft_app.background.jobs import Request
from wordweft_app.shell.palette import Palette
from wordweft_app.widgets.messages import offer
from wordweft_app.workspace import waiting


@pytest.fixture
def workspace(user, monkeypatch):
    """Every step that moves a pair is long."""
    user.open_aligned(gold=True)
    monkeypatch.setattr(projects, "LONG", 1)
    monkeypatch.setattr(waiting, "_UNSEEN_SECONDS", 0)
    return user.workspace


def split(workspace):
    return workspace.perform(mend.carry_out, mend.split(workspace.entry, (2, 1)))


def state(project):
    totals = [project.tally.total(layer.id) for layer in project.layers]
    return [entry.pair for entry in project.pairs], list(project.layers), totals


def test_a_deputy_splits_undoes_and_redoes_and_the_log_has_all_of_it(user, workspace, monkeypatch):
    threads, perform, project = set(), History._perform, workspace.project

    def noted(*arguments):
        threads.add(threading.current_thread())
        perform(*arguments)

    monkeypatch.setattr(History, "_perform", noted)
    before, changes = state(project), project.changes
    split(workspace)
    after = state(project)
    assert (workspace.size, project.changes > changes) == (4, True)
    workspace.undo()
    assert state(project) == before
    workspace.redo()
    assert threads
    assert threading.current_thread() not in threads
    project.remember(blind=0)  # the window is the writer again
    lost = []
    user.window.guard.lost.disconnect()
    user.window.guard.lost.connect(lambda _, rescued: lost.append(rescued))
    project.path.write_bytes(b"something else")
    assert user.window.guard.look()
    with Project.open(lost[0].path) as rescued:
        assert state(rescued) == after


def test_the_window_lives_on_but_nothing_else_writes_meanwhile(user, workspace, monkeypatch):
    heard, looked, store = [], threading.Event(), mend.store

    def look():
        if not isinstance(dialog := QApplication.activeModalWidget(), waiting.WaitingDialog):
            return
        dialog.close()
        with pytest.raises(WordweftError):
            workspace.project.remember(blind=0)
        heard.append(dialog.isVisible())
        outside.stop()
        looked.set()

    monkeypatch.setattr(mend, "store", lambda *given: looked.wait(20) and store(*given))
    (outside := QTimer(interval=5)).timeout.connect(look)
    outside.start()
    (timer := QTimer(workspace, singleShot=True)).timeout.connect(
        lambda: heard.append(workspace.size)
    )
    timer.start(0)
    workspace.start(Request("", lambda _: 0), on_result=lambda _: heard.append(workspace.size))
    split(workspace)
    user.wait(lambda: len(heard) == 3)
    assert heard == [True, 4, 4]


def test_a_dialog_that_has_closed_outlives_the_long_step_that_it_began(user, workspace):
    offer(user.window, "Go ahead?", {"Split": lambda: split(workspace)})
    box = user.dialog(QMessageBox)
    box.defaultButton().click()
    assert (workspace.size, box.isVisible()) == (4, False)
    user.press("Ctrl+K")
    (palette := user.dialog(Palette)).activateWindow()
    user.wait(palette.search.hasFocus)
    QTest.keyClicks(palette.search, "undo")
    QTest.keyClick(palette.search, Qt.Key.Key_Return)
    assert (workspace.size, palette.isVisible()) == (3, False)
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not user.window.findChildren(QDialog)


def test_a_long_step_that_fails_changes_nothing(workspace, monkeypatch):
    def fail(*_):
        raise WordweftError("The disk is full.")

    before = state(workspace.project)
    with monkeypatch.context() as patch:
        patch.setattr("wordweft.project.edit_codec.dump_edits", fail)
        with pytest.raises(WordweftError, match="disk is full"):
            split(workspace)
    assert (state(workspace.project), workspace.project.pairs.parents()) == (before, {})
    assert workspace.perform(annotate.toggle_flag, workspace.entry.id)
