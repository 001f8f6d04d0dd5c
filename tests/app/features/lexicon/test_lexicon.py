import gc

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from wordweft.edits import SetWork, Work
from wordweft.links import Alignment, Side, Token
from wordweft.operations import changes, mend
from wordweft_app.background.jobs import Job
from wordweft_app.features.lexicon import counter
from wordweft_app.features.lexicon.grid import brief
from wordweft_app.widgets.preferences import preferences

TEXT = (
    "the red house\tఎర్ర ఇల్లు\t1-0 2-1 0?1\n"
    "a tree ,\tఒక చెట్టు ,\t0-0 1-1 2-2\n"
    "so that <b>a</b> house\tతద్వారా &amp; ఇల్లు\t0-0 1-0 2-1 3-2\n"
)


def opened(user):
    page = user.explorer.turn_to("Lexicon")
    user.idle()
    return page


@pytest.fixture
def page(user):
    user.open(TEXT, gold=True)
    user.workspace.show_layer(user.workspace.gold.id)
    return opened(user)


def listed(view, columns=2):
    model = view.model
    return [
        tuple(model.index(row, column).data() for column in range(columns))
        for row in range(model.rowCount())
    ]


def choose(page, title):
    page.tabs.setCurrentIndex([*map(page.tabs.tabText, range(page.tabs.count()))].index(title))


def finish_first_pair(workspace, *links):
    work = Work(Alignment(frozenset(links)), done=True)
    before = workspace.project.layers.work(workspace.annotation.id, workspace.entry.id)
    edit = SetWork(workspace.annotation.id, workspace.entry.id, before, work)
    workspace.perform(changes.apply, "Done", edit)


def test_entries_are_searched_sorted_and_followed_to_their_pairs(user, page):
    view = page.view("Words")
    assert listed(view, 5)[0] == ("house", "ఇల్లు", "2", "1.000", "0.667")
    assert view.found.text() == "7 of 8"
    header = view.table.horizontalHeader()
    QTest.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=header.rect().topLeft())
    user.idle()
    assert listed(view)[0] == ("<b>a</b>", "&amp;")
    assert "<b>a</b>" in view.examples.text.toPlainText()
    user.pick(view.kind, "Multi-word entries")
    user.idle()
    assert listed(view) == [("so that", "తద్వారా")]
    choose(page, "Phrases")
    page.view("Phrases").search.setText("RED")
    user.wait(lambda: listed(page.view("Phrases")) == [("the red house", "ఎర్ర ఇల్లు")])
    choose(page, "Words")
    user.pick(view.kind, "All entries")
    view.search.setText("house")
    user.wait(lambda: listed(view) == [("house", "ఇల్లు")])
    view.table.setFocus()
    user.press("Return")
    assert user.workspace.page == "Pair"
    assert list(user.workspace.listing.order) == [0, 2]
    assert set(user.workspace.selection.tokens) == {Token(Side.SOURCE, 2), Token(Side.TARGET, 1)}


def test_entries_are_romanised_with_the_pair(page):
    preferences().roman = True
    assert listed(page.view("Words"))[0] == ("house", "ఇల్లు   illu")


def test_it_follows_edits_but_not_while_it_is_hidden(user):
    user.open_aligned()
    page = opened(user)
    assert page.summary.text() == "From 3 pairs of “My links”, 0 done"
    first = page.counter.counted.folder
    user.explorer.turn_to("Pair")
    finish_first_pair(user.workspace, (0, 1))
    page.counter.follow()
    assert not user.window.findChildren(Job)
    opened(user)
    assert ("the", "ఇల్లు") in listed(page.view("Words"))
    page.suggestions.click()
    user.idle()
    assert listed(page.view("Words")) == [("the", "ఇల్లు")]
    gc.collect()
    assert not first.exists()


def test_a_large_project_is_counted_again_on_request(user, page, monkeypatch):
    monkeypatch.setattr(counter, "_BY_ITSELF", 2)
    finish_first_pair(user.workspace, (0, 0))
    page.counter.follow()
    assert page.summary.text().endswith("before the last changes")
    assert page.recount.isVisible()
    page.recount.click()
    user.idle()
    assert ("the", "ఎర్ర") in listed(page.view("Words"))
    assert not page.recount.isVisible()


def test_entries_go_at_once_when_their_pairs_move(user, page):
    user.workspace.perform(mend.carry_out, mend.join(user.workspace.project, user.workspace.entry))
    assert listed(page.view("Words")) == []
    user.wait(lambda: listed(page.view("Words")))
    assert ("house", "ఇల్లు") in listed(page.view("Words"))


def test_blind_mode_shows_no_machine_links(user):
    user.open_aligned()
    page = opened(user)
    user.workspace.project.remember(blind=1)
    user.workspace.announce()
    assert listed(page.view("Words")) == []
    user.wait(lambda: "has no links to count yet" in page.notice.text())
    choose(page, "EM step by step")
    assert "blind mode" in page.view("EM step by step").notice.text()


def test_it_is_exported_and_used_as_a_word_list(user, page, monkeypatch):
    path = user.folder / "out.csv"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    page.view("Words").export.click()
    user.idle()
    assert path.read_text("utf-8-sig").splitlines()[1] == "house,ఇల్లు,2,1.0,0.6667"
    (earlier := user.folder / "text-word-list.tsv").write_text("mine")
    page.view("Words").use.click()
    user.wait(lambda: user.workspace.runs and user.workspace.runs[0].aligned == 3)
    (run,) = user.workspace.runs
    assert run.settings["wordlist"].endswith("text-word-list-2.tsv")
    assert {(1, 0), (2, 1)} <= user.workspace.shown_in(run).alignment.sure
    assert earlier.read_text() == "mine"


def test_em_steps_from_the_uniform_start_and_follows_the_pair(user):
    user.open("a b\tx y\na c\tx z\n\tx\n")
    page = user.explorer.turn_to("Lexicon")
    choose(page, "EM step by step")
    view = page.view("EM step by step")
    user.wait(lambda: view.trace)

    def first_column():
        return [view.grid.cells.index(row, 0).data() for row in range(3)]

    assert (view.title.text(), first_column()) == (
        "At the start, all words are equally likely",
        [".33"] * 3,
    )
    view.next.click()
    view.next.click()
    assert (view.title.text(), first_column()) == ("After iteration 2", [".37", ".26", ".37"])
    assert view.cell.text() == "b → y"
    user.pick(view.shown, "Probabilities t(target | source)")
    assert first_column() == [".57", ".40", ".57"]
    user.workspace.go_to(2)
    user.wait(lambda: "words on both sides" in view.notice.text())
    assert not view.next.isEnabled()


def test_a_sentence_is_drafted_and_leaves_no_work_running(user, page):
    choose(page, "Try a sentence")
    view = page.view("Try a sentence")
    words, phrases = view.drafts
    view.sentence.setText("so that tree cat")
    user.wait(phrases.text.toPlainText)
    assert phrases.text.toPlainText() == "తద్వారా చెట్టు cat"
    assert words.pieces.item(3, 3).text() == "no entry: copied"
    view.sentence.setText("a " * 1001)
    user.wait(lambda: "1,001 tokens" in view.status.text())
    view.check.click()
    user.wait(lambda: "too few" in view.scores.text())
    view.take.click()
    user.wait(lambda: words.pieces.rowCount() == 3)
    words.pieces.activated.emit(words.pieces.model().index(2, 0))
    assert list(user.workspace.listing.order) == [0, 2]
    assert not any(job.running for job in user.window.findChildren(Job))


@pytest.mark.parametrize(
    ("value", "text"),
    [(0, ".000"), (0.0042, ".004"), (0.994, ".99"), (0.996, "1.0"), (12.3, "12"), (4321, "4k")],
)
def test_a_cell_holds_its_number_in_four_characters(value, text):
    assert brief(value) == text
