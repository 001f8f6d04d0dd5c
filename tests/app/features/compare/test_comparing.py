import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QMessageBox, QPushButton

from wordweft.links import Side, Token
from wordweft.predictions import Prediction
from wordweft.project.results import Result
from wordweft_app.features.align.combine_dialog import CombineDialog
from wordweft_app.features.align.dialog import AlignDialog
from wordweft_app.features.compare.deck import LayerCard
from wordweft_app.features.compare.view import MODES
from wordweft_app.workspace.shown import Mark

OTHER = "1-0 2-1\n0-0 1-2 2-1\n0-1 1-0\n"


def import_run(user, monkeypatch, text, name="other"):
    (path := user.folder / f"{name}.links").write_text(text, encoding="utf-8")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    user.do("import-run")
    user.idle()


@pytest.fixture
def compare(user, monkeypatch):
    """Shows the Compare view of a project with gold, Weft's run and another tool's."""
    user.open_aligned(gold=True)
    import_run(user, monkeypatch, OTHER)
    user.do("views-Compare")

    def show(mode):
        view = user.compare
        view.modes.setCurrentIndex(MODES.index(mode))
        QTest.qWait(20)
        return view

    return show


def test_another_tools_links_become_a_scored_run(user, compare):
    assert user.scores()["other"] == "71.4 71.4 71.4 28.6"


def test_imported_tokens_must_be_the_projects(user, monkeypatch):
    user.open()
    import_run(user, monkeypatch, "the red car\tఎర్ర కారు\t1-0\nI\tనేను\t0-0\na\tఒక\t0-0\n")
    assert "pair 1: the tokens differ" in user.dialog(QMessageBox).text()
    assert user.workspace.runs == []


def test_imported_links_that_are_target_first_can_be_turned_round(user, monkeypatch):
    user.open()
    import_run(user, monkeypatch, "0-1 1-2\n0-0\n0-0\n")
    user.dialog(QMessageBox).defaultButton().click()
    user.idle()
    assert (user.workspace.run.name, user.links) == ("other", {(1, 0), (2, 1)})


def titles(view):
    return [card.title.text() for card in view.deck.cards]


def test_layers_that_agree_on_the_pair_share_a_card(user, compare):
    view = compare("Diagrams")
    assert titles(view) == ["My links = Weft", "Gold", "other"]
    user.workspace.go_to(2)
    assert titles(view) == ["My links = Gold = Weft", "other"]
    straight, crossed = {(0, 0), (1, 1)}, {(0, 1), (1, 0)}
    assert [card.canvas.shown.alignment.sure for card in view.deck.cards] == [straight, crossed]


def test_stacked_partners_are_marked_only_where_they_differ_from_the_first_row(user, compare):
    stack = compare("Interlinear").stack
    assert list(stack.stacked) == ["My links = Weft", "Gold", "other"]
    text = stack.places
    marked = [
        [x.partner.text for x in text.partners if box.contains(x.box.center())]
        for box in text.differences
    ]
    assert marked == [["red"], ["red"], ["(the)", "house"]]
    assert [note.label.text for note in text.notes].count("″") == 1


def test_a_click_on_another_layers_partner_takes_that_link(user, compare):
    stack = compare("Interlinear").stack
    user.workspace.go_to(1)
    drank = next(x for x in stack.places.partners if x.partner.text == "water")
    user.drag(drank.box.center().toPoint(), drank.box.center().toPoint(), view=stack)
    assert (user.workspace.layer.name, user.links) == ("My links", {(0, 0), (1, 2), (2, 1)})


def test_heatmaps_share_a_card_only_if_their_scores_agree_too(user, compare):
    view = compare("Heatmaps")
    user.workspace.go_to(2)
    assert titles(view) == ["My links = Weft", "Gold", "other"]


def test_an_edit_moves_no_card_from_under_the_mouse(user, compare):
    view = compare("Diagrams")
    view.deck.cards[2].take.click()
    names = [[layer.name for layer in group.layers] for group in view.deck.groups]
    assert names == [["My links"], ["Gold"], ["other"], ["Weft"]]


def test_layers_are_chosen_in_a_menu_and_none_says_what_to_do(user, compare):
    view = compare("Diagrams")
    view.menu.aboutToShow.emit()
    view.menu.ticks[user.workspace.gold.id].click()
    assert titles(view) == ["My links = Weft", "other"]
    every, none = view.menu.findChildren(QPushButton)
    none.click()
    assert "Tick some" in view.pages.currentWidget().text()
    every.click()
    assert len(titles(view)) == 3


@pytest.fixture
def crowd(user):
    """Shows 20 layers of a 150-word pair, in which run N links each word to the one N further."""
    sides = (" ".join(f"{word}{n}" for n in range(150)) for word in ("ఇల్లు", "வீட்டுக்கு"))
    user.open("\t".join(sides))
    project = user.workspace.project
    for n in range(19):
        run = project.results.add_run(f"Run {n}", "awesome", {"threshold": 0.5}, "")
        scores = {(word, (word + n) % 150): 1.0 for word in range(150)}
        project.results.store([Result(run, user.workspace.entry.id, 0, Prediction(scores))])
    user.reopen()
    user.do("views-Compare")
    assert user.workspace.comparison.mode == "Interlinear"
    user.compare.modes.setCurrentIndex(MODES.index("Diagrams"))
    QTest.qWait(20)
    return user.compare


def test_twenty_layers_scroll_through_three_whole_cards(user, crowd):
    assert titles(crowd) == ["My links", "Run 0", "Run 1"]
    assert crowd.out_of_sight.text() == "Scroll for 17 more"
    assert not any(card.canvas.horizontalScrollBar().maximum() for card in crowd.deck.cards)
    crowd.deck.cards[0].canvas.verticalScrollBar().setValue(500)
    crowd.deck.bar.setValue(crowd.deck.bar.maximum())
    assert titles(crowd) == ["Run 16", "Run 17", "Run 18"]
    assert (0, 18) in crowd.deck.cards[2].canvas.shown.marks
    assert {card.canvas.offset.y() for card in crowd.deck.cards} == {500}
    assert len(crowd.findChildren(LayerCard)) == 3


def test_the_grid_of_twenty_layers_has_larger_cells_and_fits_the_window(user, crowd):
    crowd.modes.setCurrentIndex(MODES.index("Grid"))
    QTest.qWait(20)
    assert crowd.grid.cell((0, 0)).width() >= 30
    assert crowd.grid.holders((0, 18)) == ["Run 18"]
    assert user.window.size().toTuple() == (1366, 740)


def test_hover_in_one_diagram_reaches_them_all(user, compare):
    diagram, token = compare("Diagrams").deck.cards[0].canvas, Token(Side.SOURCE, 1)
    QTest.mouseMove(diagram.viewport(), diagram.places.boxes[token].center().toPoint())
    assert user.workspace.hover == (token,)


def test_the_grid_names_the_layers_in_a_cell_and_a_click_takes_the_link(user, compare):
    grid = compare("Grid").grid
    user.workspace.go_to(1)
    assert grid.holders((2, 1)) == ["Gold", "other"]
    cell = grid.cell((2, 1)).center().toPoint()
    user.drag(cell, cell, view=grid)
    assert (user.workspace.layer.name, user.links) == ("My links", {(0, 0), (1, 2), (2, 1)})
    assert grid.holders((2, 1)) == ["My links", "Gold", "other"]


def test_a_whole_pair_is_taken_in_one_undoable_step(user, compare):
    compare("Diagrams").deck.cards[2].take.click()
    assert (user.workspace.layer.name, user.links) == ("My links", {(1, 0), (2, 1)})
    user.do("undo")
    assert user.links == {(0, 0), (1, 0), (2, 1)}


def test_the_difference_of_two_layers(user, compare):
    view = compare("Difference")
    assert view.difference.shown.marks == {
        (0, 0): Mark.ONLY_A,
        (1, 0): Mark.BOTH,
        (2, 1): Mark.BOTH,
    }
    user.pick(view.a, "other")
    user.pick(view.b, "Weft")
    assert view.difference.shown.marks[0, 0] is Mark.ONLY_B


def test_the_list_sorts_by_disagreement_and_by_where_a_beats_b(user, compare):
    user.pick(user.pairs.order, "Most disputed")
    user.idle()
    assert list(user.workspace.listing.order) == [2, 0, 1]
    view = compare("Difference")
    user.pick(view.a, "other")
    user.pick(view.b, "Weft")
    user.pick(user.pairs.order, "A beats B")
    assert list(user.workspace.listing.order)[-1] == 2


@pytest.mark.parametrize(
    ("method", "links"),
    [(0, {(1, 0), (2, 1)}), (1, {(1, 0)}), (2, {(0, 0), (0, 1), (1, 0), (2, 1)})],
)
def test_runs_combine_by_vote_intersection_or_union(user, compare, monkeypatch, method, links):
    import_run(user, monkeypatch, "0-1 1-0\n0-0\n0-0\n", "third")
    user.do("combine")
    dialog = user.dialog(CombineDialog)
    dialog.method.setCurrentIndex(method)
    dialog.accept()
    user.idle()
    assert user.workspace.layer.name.endswith(" of 3")
    assert user.links == links


def test_statistical_and_dictionary_runs_need_no_model_and_can_be_run_again(user):
    user.open()
    (words := user.folder / "words.csv").write_text("house,ఇల్లు\n", encoding="utf-8")
    user.do("align")
    dialog = user.dialog(AlignDialog)
    for id_, tick in dialog.ticks.items():
        tick.setChecked(id_ in ("ibm1", "dictionary"))
    dialog.fields["dictionary"]["wordlist"].editor.setText(str(words))
    dialog.accept()
    user.idle()
    assert [run.aligned for run in user.workspace.runs] == [3, 3]
    user.pick(user.layer_bar.layer, "Dictionary")
    assert (2, 1) in user.links
    user.do("rerun")
    (again,) = user.dialog(AlignDialog).chosen()
    assert (again.id, again.settings.wordlist) == ("dictionary", str(words))


def test_taking_links_never_writes_into_an_imported_gold(user, compare):
    view = compare("Diagrams")
    user.pick(user.layer_bar.layer, "Gold")
    view.deck.cards[2].take.click()
    assert user.workspace.layer.name == "My links"
    assert user.scores()["Weft"] == "85.7 85.7 85.7 14.3"
