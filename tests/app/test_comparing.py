import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QMessageBox

from wordweft.links import Side, Token
from wordweft_app.dialogs.align import AlignDialog
from wordweft_app.dialogs.combine import CombineDialog
from wordweft_app.shown import Mark
from wordweft_app.views.compare import MODES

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
        view = user.explorer.pair.compare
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


@pytest.mark.parametrize("mode", ["Diagrams", "Heatmaps"])
def test_each_chosen_layer_has_a_card_that_follows_the_pair(user, compare, mode):
    view = compare(mode)
    assert [card.layer.name for card in view.cards] == ["My links", "Gold", "Weft", "other"]
    view.menu.aboutToShow.emit()
    view.menu.actions()[1].trigger()
    user.workspace.go_to(2)
    QTest.qWait(20)
    straight, crossed = {(0, 0), (1, 1)}, {(0, 1), (1, 0)}
    assert [card.canvas.shown.alignment.sure for card in view.cards] == [straight] * 2 + [crossed]


def test_hover_in_one_diagram_reaches_them_all(user, compare):
    diagram, token = compare("Diagrams").cards[0].canvas, Token(Side.SOURCE, 1)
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
    compare("Diagrams").cards[3].take.click()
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
    user.pick(user.explorer.pairs.order, "Most disputed")
    user.idle()
    assert list(user.workspace.listing.order) == [2, 0, 1]
    view = compare("Difference")
    user.pick(view.a, "other")
    user.pick(view.b, "Weft")
    user.pick(user.explorer.pairs.order, "A beats B")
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
    user.pick(user.explorer.layer_bar.layer, "Dictionary")
    assert (2, 1) in user.links
    user.do("rerun")
    (again,) = user.dialog(AlignDialog).chosen()
    assert (again.id, again.settings.wordlist) == ("dictionary", str(words))


def test_taking_links_never_writes_into_an_imported_gold(user, compare):
    view = compare("Diagrams")
    user.pick(user.explorer.layer_bar.layer, "Gold")
    view.cards[2].take.click()
    assert user.workspace.layer.name == "My links"
    assert user.scores()["Weft"] == "85.7 85.7 85.7 14.3"
