"""A user who tries every command, in any order, meets no unexpected error."""

import random
from contextlib import suppress

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QFileDialog,
    QInputDialog,
)

from wordweft import WordweftError
from wordweft.links import Side, Token
from wordweft_app.features.annotate import word_dialogs
from wordweft_app.workspace.selection import Selection

PAGES = ("Pair", "Runs", "Concordance", "Lexicon", "Report", "Translations", "Team")

LEFT_OUT = {"quit", "close", "learn", "copy-figure", "theme-light", "theme-dark", "theme-system"}
MENDING = ["cut", "join", "retype", "split-pair", "join-pairs", "shift-source", "undo", "link"]


@pytest.fixture(autouse=True)
def answers(monkeypatch):
    for name in ("getOpenFileName", "getOpenFileNames", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, name, lambda *_, **__: ("", ""))
    for name, answer in (("getText", "<b>Name"), ("getInt", 1), ("getItem", "NOUN")):
        monkeypatch.setattr(QInputDialog, name, lambda *_, answer=answer, **__: (answer, True))


def answer_dialogs(user, chance):
    for dialog in [each for each in user.window.findChildren(QDialog) if each.isVisible()]:
        if isinstance(dialog, word_dialogs.CutDialog):
            QTest.keyClick(dialog.cutter, " ")
        elif isinstance(dialog, word_dialogs.RetypeDialog | word_dialogs.GlossDialog):
            dialog.text.setText(chance.choice(["", "a b", "<i>ఇల్లు"]))
        if type(dialog).__module__ == word_dialogs.__name__:
            with suppress(WordweftError):
                dialog.accept()
        dialog.close()


@pytest.mark.parametrize("seed", range(2))
def test_commands_in_any_order(user, seed):
    user.open_aligned(gold=bool(seed % 2))
    chance, workspace, actions = random.Random(seed), user.workspace, user.window.menus.actions
    names = [name for name in actions if name not in LEFT_OUT] + MENDING * 8
    for name in chance.sample(names, len(names)):
        if chance.random() < 0.7:
            user.explorer.turn_to("Pair" if chance.random() < 0.9 else chance.choice([*PAGES]))
        shape = workspace.shown.pair.shape
        chosen = [Token(side, chance.randrange(shape[side])) for side in Side if shape[side]]
        workspace.select(Selection.of(*chance.sample(chosen, len(chosen))))
        if actions[name].isEnabled():
            actions[name].trigger()
        answer_dialogs(user, chance)
        QApplication.processEvents()
    history = workspace.project.history
    while history.undo_label:
        workspace.undo()
    assert [entry.pair.shape for entry in workspace.project.pairs] == [(3, 2), (3, 3), (2, 2)]
