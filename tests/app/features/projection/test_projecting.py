"""Projecting in the window, and exporting the pairs in the list."""

import csv
from concurrent import futures

import pytest
from PySide6.QtWidgets import QFileDialog, QMessageBox

import wordweft
from wordweft.corpus import Tags
from wordweft.links import Side, Token
from wordweft.operations import annotate, layers, mend
from wordweft.project import project as projects
from wordweft.project.queries import Query
from wordweft_app.drawing.small_rows import USUAL, small_rows
from wordweft_app.features.import_export.export_dialog import ExportDialog
from wordweft_app.features.projection.dialog import ProjectionDialog
from wordweft_app.features.projection.removal_dialog import RemovalDialog
from wordweft_app.features.projection.span_dialog import SpanDialog
from wordweft_app.workspace.selection import Selection

TAGS = "DET ADJ NOUN", "PRON VERB NOUN", "DET NOUN"


def rows(user):
    return [" ".join(row) for row in small_rows(user.workspace.shown.pair.target, USUAL)]


def cells(table):
    return [[table.item(r, c).text() for c in range(4)] for r in range(table.rowCount())]


@pytest.fixture
def dialog(user):
    user.open_aligned()
    pairs = user.workspace.project.pairs
    tags = [Tags(tuple(text.split()), "UPOS", "builtin") for text in TAGS]
    pairs.store_tags(Side.SOURCE, list(zip(pairs.ids(), tags, strict=True)))
    user.workspace.announce()
    user.do("project")
    return user.dialog(ProjectionDialog)


def test_a_study_from_the_rule_to_the_corrections(user, dialog):
    (file := user.folder / "names.bio").write_text("The O\nred B-LOC\nhouse I-LOC\n")
    dialog.file.setText(str(file))
    user.wait(lambda: cells(dialog.table)[0][3])
    assert cells(dialog.table) == [
        ["ఎర్ర", "the DET,  ▸ red ADJ [LOC]", "~ADJ", "~[LOC"],
        ["ఇల్లు", "house NOUN [LOC]", "~NOUN", "~LOC]"],
    ]
    rule = next(iter(dialog.rules.values()))
    user.pick(rule, "The first partner's tag")
    assert cells(dialog.table)[0][1:3] == ["▸ the DET,  red ADJ [LOC]", "~DET"]
    dialog.accept()
    box = user.dialog(QMessageBox)
    assert "6 of 7 words got a tag" in box.text()
    box.accept()
    assert rows(user) == ["~DET ~NOUN", "~[LOC ~LOC]"]

    user.workspace.select(Selection.of(Token(Side.TARGET, 0)))
    assert user.word_panel.origins.text().splitlines() == [
        "The tag DET is projected from “the”, and not from “red” ADJ. "
        "Rule: the first partner's tag.",
        "The span LOC is projected from “red house”. Rule: the linked words, without strays.",
    ]
    user.workspace.select(Selection())
    user.click("s0", "t0")  # takes the link away
    user.wait(lambda: rows(user)[0] == "~ADJ ~NOUN")
    user.do("undo")
    user.wait(lambda: rows(user)[0] == "~DET ~NOUN")

    user.workspace.select(Selection.of(Token(Side.TARGET, 1)))
    user.do("label-span")
    span = user.dialog(SpanDialog)
    assert span.label.currentText() == "LOC"
    span.label.setCurrentText("HOME")
    span.accept()
    assert rows(user)[1] == " [HOME]"
    user.do("reset-spans")
    assert rows(user)[1] == "~[LOC ~LOC]"
    user.do("label-span")
    user.dialog(SpanDialog).remove.click()
    assert rows(user) == ["~DET ~NOUN"]
    user.do("unproject")
    user.dialog(RemovalDialog).accept()
    assert rows(user) == []


def test_tags_follow_a_new_threshold_and_are_never_exported_out_of_date(user, dialog):
    def exported():
        wordweft.export(
            user.folder / "text.weft", file := user.folder / "a.csv", format="link-table"
        )
        return "NOUN,NOUN" in file.read_text("utf-8").splitlines()[3]

    dialog.accept()
    user.dialog(QMessageBox).accept()
    assert exported()
    user.workspace.perform(layers.set_threshold, user.workspace.run, 0.96)
    with pytest.raises(wordweft.WordweftError, match="links have changed since"):
        exported()
    user.reopen()  # before it could catch up
    user.wait(lambda: rows(user) == ["– ~NOUN"])
    user.idle()
    assert exported()
    user.do("undo")
    user.wait(lambda: rows(user) == ["~ADJ ~NOUN"])


def test_a_bad_file_is_named_in_the_dialog(user, dialog):
    dialog.file.setText(str(user.folder / "text.tsv"))
    user.wait(dialog.error.text)
    assert "no column of labels" in dialog.error.text()
    assert not dialog.main_button.isEnabled()
    dialog.reject()


def test_the_link_table_of_the_pairs_in_the_list(user, monkeypatch):
    user.open_aligned()
    user.workspace.listing.ask(Query("tree"))
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (user.folder / "a.csv", ""))
    user.do("export")
    dialog = user.dialog(ExportDialog)
    user.pick(dialog.format, "Link table: a row for each link, as CSV")
    dialog.listed.click()
    user.wait(lambda: dialog.note.text().startswith("1 pair will be written."))
    dialog.accept()
    user.idle()
    with (user.folder / "a.csv").open(encoding="utf-8-sig") as file:
        found = [(x["pair"], x["source"], x["score"], x["made_by"]) for x in csv.DictReader(file)]
    assert found == [("3", "a", "0.99", "machine"), ("3", "tree", "0.99", "machine")]


@pytest.mark.full
def test_untagged_text_is_tagged_first(user, real_models):
    user.open_aligned()
    user.do("project")
    dialog = user.dialog(ProjectionDialog)
    assert "will tag it first" in dialog.note.text()
    dialog.accept()
    user.dialog(QMessageBox).accept()
    assert rows(user) == ["~ADJ ~NOUN"]


def test_a_correction_just_before_a_long_step_is_projected_after_it(user, dialog, monkeypatch):
    dialog.accept()
    user.dialog(QMessageBox).accept()
    workspace, wait = user.workspace, futures.wait
    monkeypatch.setattr(projects, "LONG", 1)
    monkeypatch.setattr(futures, "wait", lambda work, _: wait(work, 0))
    workspace.perform(annotate.set_tag, workspace.entry, Side.SOURCE, [2], "PROPN")
    workspace.perform(mend.carry_out, mend.split(workspace.project.pairs[1], (1, 1)))
    workspace.go_to(0)
    user.wait(lambda: rows(user) == ["~ADJ ~PROPN"])
