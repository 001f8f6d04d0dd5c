"""Importing, reading, switching between and aligning several translations in the window."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QMessageBox

import wordweft
from wordweft.aligners import catalogue
from wordweft.links import Side
from wordweft.operations import annotate, mend
from wordweft.project.keeper import editing
from wordweft.project.project import Project
from wordweft_app.features.import_export.import_dialog import ImportDialog
from wordweft_app.features.import_export.set_dialog import SetDialog
from wordweft_app.features.sets.commands import SetCommands
from wordweft_app.features.sets.strip import TranslationStrip

TAMIL = "a tree\tஒரு மரம்\t0-0 1-1\nthe red house\tசிவப்பு வீடு\t1-0 2-1\n"
ODIA = "the red house\tଲାଲ ଘର\t1-0 2-1\nI drank water\tମୁଁ ପାଣି ପିଇଲି\t0-0 1-2 2-1\n"
TABLE = "English,Telugu,Tamil\nred house,ఎర్ర ఇల్లు,சிவப்பு வீடு\na tree,ఒక చెట్టు,ஒரு மரம்\n"


@pytest.fixture
def linked(user):
    user.open_aligned()
    user.window.close_project()
    for name, text in (("ta", TAMIL), ("or", ODIA)):
        (file := user.folder / f"{name}.tsv").write_text(text, encoding="utf-8")
        Project.create(file.with_suffix(".weft"), wordweft.read(file)).close()
    wordweft.link_set(*(user.folder / f"{name}.weft" for name in ("text", "ta", "or")))
    user.reopen()
    user.idle()
    return user


def strip(user):
    return user.explorer.findChild(TranslationStrip)


def notes(user):
    user.workspace.translations.look()
    user.idle()
    return [view.note for view in strip(user).views]


def click(user, *at):
    view = strip(user)
    QTest.mouseClick(
        view.viewport(), Qt.MouseButton.LeftButton, pos=view.box(*at).center().toPoint()
    )


def test_without_a_set_nothing_is_under_the_pair(user):
    user.open()
    assert not strip(user).isVisible()
    assert not user.window.menus.actions["next-translation"].isEnabled()


def test_a_word_in_any_language_lights_its_partners_in_all(linked):
    linked.click("t1")
    assert strip(linked).lit == {"Tamil": "வீடு", "Odia": "ଘର"}
    click(linked, 1, 0)
    assert strip(linked).lit == {"Tamil": "சிவப்பு", "Odia": "ଲାଲ"}
    before = linked.links
    linked.click("t1")  # which must not link it to the source word that was lit
    assert linked.links == before
    linked.workspace.go_to(1)
    assert notes(linked) == ["No pair is matched with this one.", ""]
    linked.do("other_translations")
    assert not strip(linked).isVisible()


def test_a_members_name_opens_it_at_the_same_pair_and_leads_back(linked):
    linked.click("s2")
    click(linked, 0)
    linked.wait(lambda: linked.workspace.project.path.name == "ta.weft")
    linked.idle()
    assert linked.workspace.entry.position == 1
    assert strip(linked).lit == {"text": "ఇల్లు", "Odia": "ଘର"}  # it has no language set
    linked.press("Ctrl+Shift+T")
    linked.wait(lambda: linked.workspace.project.path.name == "or.weft")
    assert linked.workspace.entry.position == 0


def test_mends_here_and_edits_in_another_window_are_followed(linked):
    workspace = linked.workspace
    workspace.perform(mend.carry_out, mend.retype(workspace.entry, Side.SOURCE, 1, "big"))
    assert notes(linked) == ["Its source reads: the red house"] * 2
    with editing(linked.folder / "ta.weft") as tamil:
        mend.carry_out(tamil, mend.retype(tamil.pairs[1], Side.SOURCE, 1, "big"))
        assert notes(linked)[0] == ""
        annotate.toggle_excluded(tamil, tamil.pairs[1].id)
        assert notes(linked)[0] == "This pair is excluded there."


def test_a_moved_member_is_reported_and_found_again(linked):
    (linked.folder / "ta.weft").rename(linked.folder / "tamil.weft")
    assert notes(linked) == ["ta.weft is missing; it was moved, renamed or deleted.", ""]
    linked.explorer.turn_to("Translations").members.seek.click()
    linked.wait(lambda: linked.workspace.translations.members[0].path.name == "tamil.weft")
    linked.explorer.turn_to("Pair")
    assert notes(linked) == ["", ""]


def test_a_replaced_member_is_not_opened_and_a_locked_one_comes_back(linked):
    with closing(sqlite3.connect(linked.folder / "or.weft")) as writer:
        writer.execute("BEGIN EXCLUSIVE")
        shutil.copy(linked.folder / "text.weft", linked.folder / "ta.weft")
        assert notes(linked) == [
            "ta.weft has been replaced by another project.",
            "or.weft is being saved by another program.",
        ]
    assert notes(linked)[1] == ""
    click(linked, 0)
    assert "ta.weft is not where it was" in linked.window.statusBar().currentMessage()


def test_an_old_member_is_linked_and_shown_without_being_changed(user, monkeypatch):
    released = Path(__file__).parents[3] / "core/project/version-1.weft"
    old = Path(shutil.copy(released, user.folder / "old.weft"))
    corpus = wordweft.read(old)
    Project.create(user.folder / "text.weft", corpus).close()
    user.reopen()
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(old)], ""))
    user.do("link-translations")
    user.wait(lambda: user.workspace.translations.companions)
    user.explorer.turn_to("Pair")
    assert strip(user).views[0].found.words == corpus.pairs[0].target.tokens
    (copy,) = (each.copy for each in user.workspace.translations.companions.values())
    user.do("next-translation")
    user.dialog(QMessageBox).close()  # it asks before it upgrades
    user.window.close_project()
    assert old.read_bytes() == released.read_bytes()
    assert not copy.exists()


def test_the_table_opens_its_examples_and_is_exported(linked, monkeypatch):
    page = linked.explorer.turn_to("Translations")
    linked.wait(lambda: page.counted.result)
    page.search.setText("tre")
    file = linked.folder / "words.tsv"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(file), ""))
    page.export.menu().actions()[0].trigger()
    linked.idle()
    assert file.read_text(encoding="utf-8").splitlines()[1:] == ["tree\t1\tచెట్టు 1\tமரம் 1\t"]
    page.words.details.selectRow(1)
    page.words.open.click()
    assert list(linked.workspace.listing.order) == [2]
    assert strip(linked).lit == {"Tamil": "மரம்"}


def test_a_spreadsheet_with_three_languages_is_imported_as_a_set_and_aligned(user):
    (file := user.folder / "words.csv").write_text(TABLE, encoding="utf-8")
    user.window.open_files([file])
    offered = user.dialog(ImportDialog).as_set
    assert not offered.isVisible()
    user.wait(offered.isVisible)
    offered.click()
    dialog = user.dialog(SetDialog)
    user.wait(dialog.main_button.isEnabled)
    assert dialog.message.text() == "This makes words-te.weft, words-ta.weft."
    dialog.align.setChecked(False)
    dialog.main_button.click()
    user.wait(lambda: user.explorer)
    assert notes(user) == ["It is not aligned yet."]
    user.explorer.findChild(SetCommands).align(catalogue.aligner("dictionary"))
    user.idle()
    assert notes(user) == [""]
    assert user.workspace.run.aligned == 2
    assert not user.window.findChildren(QMessageBox)


def test_three_files_are_offered_as_a_set_with_english_as_the_source(user):
    files = {"a.txt": "ఒక చెట్టు", "b.eng.txt": "a tree", "c.txt": "ஒரு மரம்"}
    for name, text in files.items():
        (user.folder / name).write_text(text, encoding="utf-8")
    user.window.open_files([user.folder / name for name in files])
    dialog = user.dialog(SetDialog)
    user.wait(dialog.main_button.isEnabled)
    assert dialog.plan.source.title == "b.eng.txt"
    assert [text.language for text in dialog.plan.translations] == ["te", "ta"]
    dialog.reject()


def test_the_concordance_shows_and_counts_every_translation(linked):
    page = linked.explorer.turn_to("Concordance")
    page.look_up("ఇల్లు")
    linked.wait(lambda: not page.searching)
    read_out = page.results.lines.model().index(0, 0).data(Qt.ItemDataRole.AccessibleTextRole)
    assert read_out.splitlines()[-2:] == ["Tamil: வீடு", "Odia: ଘର"]
    page.look_up("a tree")
    page.tabs.setCurrentWidget(page.others)
    linked.wait(lambda: page.others.counted.result)
    assert [(x.language, x.text) for x in page.others.table.renderings] == [("Tamil", "ஒரு மரம்")]
    page.others.open.click()
    assert linked.workspace.entry.position == 2
