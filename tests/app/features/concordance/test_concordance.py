from itertools import groupby

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from wordweft.analysis import word_index
from wordweft.analysis.fixes import Verb
from wordweft.analysis.lookup import Grouping
from wordweft.corpus import Sentence
from wordweft.edits import Status
from wordweft.links import Alignment, Side, Token
from wordweft_app.features.concordance import preview, slices
from wordweft_app.features.concordance.context import Context, WordRole
from wordweft_app.features.concordance.page import ConcordancePage
from wordweft_app.features.concordance.preview import FixDialog
from wordweft_app.widgets import theme
from wordweft_app.workspace import link_gestures

TEXT = (
    "the red house\tఎర్ర ఇల్లు\t1-0 2-1\n"
    "a tree\tఒక చెట్టు\t0-0 1-1\n"
    "a house\tఒక ఇల్లు\t0-0 1-1\n"
    "big house\tపెద్ద ఇల్లు\t0-0 1-0\n"
    "new house\tకొత్త ఇల్లు\t0-0\n"
)
SCORES = (
    {(1, 0): 0.9, (2, 1): 0.9},
    {(0, 0): 0.9, (1, 1): 0.9},
    {(0, 0): 0.9, (1, 1): 0.9},
    {(0, 0): 0.9, (1, 0): 0.9},
    {(0, 0): 0.9},
)
LEFT, SHIFT = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier


def opened(user, text=TEXT, **options):
    user.open(text, **options)
    page = user.explorer.turn_to("Concordance")
    QApplication.processEvents()
    return page


@pytest.fixture
def page(user):
    page = opened(user, scores=SCORES)
    QTest.keyClicks(page.form.text, "house\r")
    settle(user, page)
    return page


def settle(user, page):
    user.wait(lambda: not (page.searching or page.form.typing))


def cells(table, columns=2):
    model = table.model()
    return [[model.index(r, c).data() for c in range(columns)] for r in range(model.rowCount())]


def click(table, row, column=0, x=None, holding=Qt.KeyboardModifier.NoModifier):
    at = table.visualRect(table.model().index(row, column)).center()
    QTest.mouseClick(table.viewport(), LEFT, holding, QPoint(x or at.x(), at.y()))


def listed(page):
    return [each.position for each in page.results.lines.occurrences]


def ticked(page):
    return [each.position for each in page.results.ticked()()]


def previewed(user, page, verb):
    page.results.fixes[verb].click()
    dialog = user.dialog(FixDialog)
    user.wait(lambda: not dialog.planning)
    return dialog


def state(user):
    """Each pair's status and links in the annotation."""
    workspace, project, layer = user.workspace, user.workspace.project, user.workspace.annotation
    return [
        (workspace.status(pair), (project.layers.alignment(layer, pair) or Alignment()).links)
        for pair in project.pairs.ids()
    ]


def test_a_word_shows_its_translations_and_one_of_them_its_occurrences(page):
    expected = [["All", "4"], ["ఇల్లు", "2"], ["పెద్ద", "1"], ["No link", "1"]]
    assert cells(page.translations) == expected
    assert page.results.summary.text() == "4 occurrences in 4 pairs of “My links”"
    click(page.translations, 1)
    assert listed(page) == [0, 2]
    click(page.translations, 3)
    assert listed(page) == [4]
    page.in_latin.click()
    assert cells(page.translations)[1] == ["illu", "2"]
    click(page.translations, 1)
    assert page.translations.alternatives() == ["pedda", "illu"]


def test_an_english_word_finds_a_romanisation_only_when_asked(user):
    page = opened(user, "with him\tఅతని తో\ngo to it\tఅక్కడికి పో\n")
    QTest.keyClicks(page.form.text, "to\r")
    settle(user, page)
    assert listed(page) == [1]
    page.form.romanized.click()
    settle(user, page)
    assert listed(page) == [0, 1]


@pytest.mark.parametrize(("last", "expected"), [("go to it", [8]), ("go", list(range(8)))])
def test_a_romanisation_gives_way_to_an_english_word_that_comes_late(
    user, monkeypatch, last, expected
):
    monkeypatch.setattr(slices, "_SECONDS", 0)
    monkeypatch.setattr(word_index, "_STRETCH", 1)
    page = opened(user, "with him\tఅతని తో\n" * 8 + f"{last}\tపో\n")
    page.look_up("to")
    settle(user, page)
    assert (listed(page), page.results.lines.listed) == (expected, len(expected))


def test_one_click_turns_to_the_pair_with_the_words_selected(user, page):
    click(page.results.lines, 2)
    assert user.workspace.entry.position == 3
    assert user.workspace.selection.tokens == {Token(Side.SOURCE, 1), Token(Side.TARGET, 0)}


def test_ticks_by_mouse_and_keys_outlast_an_edit_but_not_another_list(user, page):
    lines = page.results.lines
    assert not page.results.fixes[Verb.LINK].isEnabled()
    click(lines, 1, x=15)
    click(lines, 3, x=15, holding=SHIFT)
    QTest.keyClick(lines, Qt.Key.Key_Up)
    QTest.keyClick(lines, Qt.Key.Key_Space)
    assert ticked(page) == [2, 4]
    link_gestures.toggle(user.workspace, [(2, 1)])
    settle(user, page)
    assert cells(page.translations)[1] == ["No link", "2"]
    assert (ticked(page), page.results.count.text()) == ([2, 4], "2 ticked")
    assert lines.currentIndex().row() == 2
    click(page.translations, 1)
    assert ticked(page) == []


def test_a_fix_is_previewed_and_is_one_step_of_undo(user, page):
    before = state(user)
    page.results.all.click()
    dialog = previewed(user, page, Verb.RELINK)
    assert dialog.translation.currentText() == "ఇల్లు"
    assert dialog.main_button.text() == "Relink 2 occurrences"
    assert dialog.skipped.text() == "Left alone: 2 already as you ask."
    said = dialog.lines.model().index(0, 0).data(Qt.ItemDataRole.AccessibleTextRole)
    assert said.startswith("Pair 4. house: ఇల్లు (to be linked), పెద్ద (to be unlinked)")
    assert state(user) == before
    dialog.main_button.click()
    settle(user, page)
    assert state(user) == before[:3] + [(Status.IN_PROGRESS, {(0, 0), (1, 1)})] * 2
    assert (cells(page.translations), ticked(page)) == ([["All", "4"], ["ఇల్లు", "4"]], [])
    user.workspace.undo()
    assert state(user) == before


def test_a_change_can_be_left_out_in_the_preview_and_cancel_changes_nothing(user, page):
    before = state(user)
    page.results.all.click()
    previewed(user, page, Verb.UNLINK).reject()
    assert state(user) == before
    dialog = previewed(user, page, Verb.UNLINK)
    dialog.translation.setEditText("illu")
    assert not dialog.main_button.isEnabled()
    user.wait(dialog.main_button.isEnabled)
    click(dialog.lines, 0)
    dialog.main_button.click()
    assert state(user) == [*before[:2], (Status.IN_PROGRESS, {(0, 0)}), *before[3:]]


def test_a_stale_preview_is_shown_again_and_not_applied(user, page):
    page.results.all.click()
    dialog = previewed(user, page, Verb.RELINK)
    user.workspace.go_to(4)
    link_gestures.toggle(user.workspace, [(0, 0)])
    edited = state(user)
    dialog.main_button.click()
    assert dialog.notice.isVisible()
    assert state(user) == edited
    user.wait(dialog.main_button.isEnabled)
    dialog.main_button.click()
    assert state(user)[4] == (Status.IN_PROGRESS, {(1, 1)})


def test_a_fix_from_a_run_goes_to_the_annotation(user, page):
    workspace, run = user.workspace, user.workspace.runs[0]
    workspace.show_layer(run.id)
    settle(user, page)
    assert "“Weft”" in page.results.summary.text()
    page.results.all.click()
    previewed(user, page, Verb.LINK).main_button.click()
    assert workspace.layer.id == workspace.own.id
    pair = workspace.project.pairs[4].id
    assert workspace.project.layers.work(workspace.own.id, pair).origin == run.id
    assert workspace.project.layers.alignment(run, pair).links == {(0, 0)}


def test_a_fix_that_is_too_large_says_so_and_can_be_repeated(user, page, monkeypatch):
    monkeypatch.setattr(preview, "MOST", 2)
    for more in (True, False):
        page.results.all.click()
        dialog = previewed(user, page, Verb.UNLINK)
        assert ("fix again" in dialog.summary.text()) == more
        dialog.main_button.click()
        settle(user, page)
    assert cells(page.translations) == [["All", "4"], ["No link", "4"]]


def test_the_consistency_check_leads_to_the_fix(user):
    page = opened(user, gold=True)
    user.workspace.show_layer(user.workspace.gold.id)
    page.tabs.setCurrentWidget(page.consistency)
    user.idle()
    table = page.consistency.table
    assert cells(table, 4) == [["house", "ఇల్లు", "2", "2"]]
    click(table, 0, 2)
    assert listed(page) == [0, 2]
    click(table, 0, 0)
    assert listed(page) == [3, 4]
    page.results.all.click()
    previewed(user, page, Verb.RELINK).main_button.click()
    user.idle()
    assert state(user)[3:] == [(Status.DONE, {(0, 0), (1, 1)})] * 2
    assert cells(table) == []
    assert "always or never" in page.consistency.notice.text()


def test_results_come_in_while_the_window_runs_and_wait_while_it_is_hidden(user, monkeypatch):
    monkeypatch.setattr(slices, "_SECONDS", 0)
    monkeypatch.setattr(word_index, "_STRETCH", 100)
    page = opened(user, "a b\tx\t0-0\n" * 300)
    page.look_up("a", Side.SOURCE)
    assert page.searching
    assert 0 < (first := len(listed(page))) < 300
    page.hide()
    QTest.qWait(20)
    assert len(listed(page)) == first
    page.show()
    settle(user, page)
    assert listed(page) == list(range(300))
    page.results.lines.verticalScrollBar().setValue(200)
    link_gestures.toggle(user.workspace, [(0, 0)])
    settle(user, page)
    assert page.results.lines.rowAt(0) == 200


def test_a_scrolled_list_is_replaced_under_the_mouse(user):
    """Qt asks the list about the row that scrolling brings under the mouse."""
    page = opened(user, "a\tx\t0-0\n" * 60 + "b\ty\t0-0\n")
    page.look_up("a", Side.SOURCE)
    settle(user, page)
    lines = page.results.lines
    lines.verticalScrollBar().setValue(30)
    away = QCursor.pos()
    QCursor.setPos(lines.viewport().mapToGlobal(lines.viewport().rect().center()))
    page.look_up("b", Side.SOURCE)
    QCursor.setPos(away)
    settle(user, page)
    assert listed(page) == [60]


def test_blind_mode_takes_the_suggestions_away_at_once(user, page):
    user.workspace.project.remember(blind=1)
    user.workspace.announce()
    settle(user, page)
    assert cells(page.translations) == [["All", "4"], ["(not aligned yet)", "4"]]
    page.results.all.click()
    dialog = previewed(user, page, Verb.LINK)
    dialog.translation.setEditText("illu")
    user.wait(dialog.main_button.isEnabled)
    dialog.main_button.click()
    assert state(user)[0] == (Status.IN_PROGRESS, {(2, 1)})


def test_the_selected_word_is_looked_up_from_its_pair(user):
    user.open(TEXT, scores=SCORES)
    user.click("t1")
    user.do("look-up")
    page = user.window.findChild(ConcordancePage)
    settle(user, page)
    assert page.isVisible()
    assert cells(page.translations) == [["All", "4"], ["house", "2"], ["No link", "2"]]


def test_markup_and_stars_stay_text(user):
    page = opened(
        user, "<b>a*</b> <b>ab</b>\t<unk> &amp;\t0-0 0-1\n", scores=[{(0, 0): 1, (0, 1): 1}]
    )
    page.look_up("<b>a*</b>", Side.SOURCE)
    assert cells(page.translations) == [["All", "1"], ["<unk> &amp;", "1"]]
    tip = page.results.lines.model().index(0, 0).data(Qt.ItemDataRole.ToolTipRole)
    assert "&lt;b&gt;a*&lt;/b&gt;" in tip


def test_nothing_found_says_what_to_try(page):
    page.look_up("hous", Side.SOURCE)
    assert not page.results.lines.isVisible()
    assert "end it with *" in page.results.notice.text()


def test_the_listed_occurrences_are_exported(user, page, monkeypatch):
    path = user.folder / "house.csv"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    click(page.translations, 2)
    page.results.export.click()
    user.idle()
    assert path.read_text("utf-8-sig").splitlines()[1:] == ["4,source,big,house,,పెద్ద,పెద్ద ఇల్లు"]


def test_the_export_names_each_listed_occurrences_group(user, page, monkeypatch):
    path = user.folder / "house.csv"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    page.groups.group_by(Grouping.SHAPE)
    settle(user, page)
    click(page.translations, 2)
    page.results.export.click()
    user.idle()
    header, row = path.read_text("utf-8-sig").splitlines()
    assert header.endswith(",facing,group")
    assert row == "4,source,big,house,,పెద్ద,పెద్ద ఇల్లు,One shared word"


def choose(box, text):
    box.setCurrentText(text)
    box.activated.emit(box.currentIndex())


def test_the_form_and_the_notation_follow_each_other(user, page):
    page.form.more.click()
    panel = page.form.panel
    assert panel.notation.toPlainText() == '[word="house"%c]'
    QTest.keyClicks(panel.sought.lines[0].value, ", tree")
    choose(panel.relation, "linked to nothing")
    settle(user, page)
    assert panel.notation.toPlainText() == '[word="house|tree"%c] linked to nothing'
    assert listed(page) == [4]
    panel.notation.setPlainText('source: "a" [word!="tree"] linked to [word="ఇ.*"]')
    settle(user, page)
    said = [(line.comparator.currentText(), line.value.text()) for line in panel.sought.lines]
    assert said == [("is", "a"), ("is not", "tree")]
    assert panel.translation.lines[0].comparator.currentText() == "begins with"
    assert (page.form.side.currentText(), listed(page)) == ("Source", [2])
    panel.sought.lines[1].remove.click()
    choose(panel.relation, "beside")
    settle(user, page)
    assert panel.notation.toPlainText() == 'source: [word="a"] beside [word="ఇ.*"]'
    panel.notation.setPlainText('@"house" | "a" "tree"')
    settle(user, page)
    assert "can't show" in panel.notice.text()


def test_a_bad_or_runaway_pattern_gets_a_message_and_the_next_search_works(user):
    page = opened(user, f"{'a' * 80} house\tx\n")
    page.form.more.click()
    page.form.panel.notation.setPlainText('[wrd="house"]')
    settle(user, page)
    assert "at character 2" in page.form.problem.text()
    assert [x.cursor.selectedText() for x in page.form.panel.notation.extraSelections()] == ["w"]
    page.form.panel.notation.setPlainText('[word="(a|aa)+b?(?<!a)"]')
    settle(user, page)
    assert "was stopped" in page.form.problem.text()
    page.form.panel.notation.setPlainText('[tag="NOUN"]')
    settle(user, page)
    assert not page.form.problem.isVisible()
    assert "no tags" in page.results.notice.text()
    page.look_up("house")
    assert listed(page) == [0]


def test_a_bar_opens_its_examples_and_the_chart_is_saved(user, page, monkeypatch):
    page.groups.group_by(Grouping.SHAPE)
    settle(user, page)
    shapes = [["One word of its own", "2", "50%"], ["One shared word", "1", "25%"]]
    assert cells(page.translations, 3)[1:3] == shapes
    click(page.translations, 2, 3)
    assert listed(page) == [3]
    for name in ("a.png", "a.svg", "a.pdf", "a.tsv"):
        monkeypatch.setattr(
            QFileDialog, "getSaveFileName", lambda *_, n=name: (user.folder / n, "")
        )
        page.groups.save.click()
        user.idle()
    assert (user.folder / "a.svg").read_text().count("<rect") == 4
    assert (user.folder / "a.pdf").read_bytes().startswith(b"%PDF")
    image = QImage(str(user.folder / "a.png"))
    bars = [image.pixelColor(image.width() // 2, y).name() for y in range(image.height())]
    assert [color for color, _ in groupby(bars)].count(theme.LIGHT.accent) == 2
    assert (user.folder / "a.tsv").read_text().splitlines()[-1] == "No link\t1\t25.0"


def test_partners_that_are_far_apart_are_drawn_close(application):
    sentence = Sentence.tokenized(" ".join(["word"] * 150))
    roles = {3: WordRole.ADDED, 140: WordRole.REMOVED}
    (first, _), (last, _) = Context(sentence, roles, 3, 10, in_latin=False).marks
    assert 0 < last[0] - first[1] < 50


@pytest.mark.parametrize(("text", "backwards"), [("😀 two three", False), ("هذا بيت كبير", True)])
def test_a_context_runs_in_its_scripts_direction(application, text, backwards):
    roles = dict.fromkeys(range(3), WordRole.PARTNER)
    context = Context(Sentence.tokenized(text), roles, 1, 10, in_latin=False)
    edges = [edge for extent, _ in context.marks[:: -1 if backwards else 1] for edge in extent]
    assert edges == sorted(set(edges))
