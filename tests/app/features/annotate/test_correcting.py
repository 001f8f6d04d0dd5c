import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from wordweft.edits import Status
from wordweft.errors import WordweftError
from wordweft.links import Side, Token
from wordweft.project.project import Project
from wordweft_app.widgets.preferences import preferences
from wordweft_app.workspace import link_gestures
from wordweft_app.workspace.workspace import Workspace

ALT = Qt.KeyboardModifier.AltModifier
CTRL = Qt.KeyboardModifier.ControlModifier


def test_clicking_a_word_on_each_side_links_them_and_doing_it_again_unlinks(user):
    user.open()
    user.click("s1", "t0")
    assert user.links == {(1, 0)}
    user.click("t0", "s1")
    assert user.links == set()


def test_clicking_another_word_on_the_same_side_only_moves_the_selection(user):
    user.open()
    user.click("s0", "s2", "t1")
    assert user.links == {(2, 1)}


def test_dragging_links_and_alt_makes_the_link_possible(user):
    user.open()
    user.drag("s2", "t1")
    user.drag("t1", "s0", holding=ALT)
    assert user.links == {(2, 1)}
    assert user.workspace.shown.alignment.possible == {(0, 1)}


def test_dragging_along_both_sides_links_two_phrases_as_one_undo_step(user):
    user.open()
    user.drag("s1", "s2")
    user.drag("t1", "t0")
    assert user.links == {(1, 0), (1, 1), (2, 0), (2, 1)}
    user.do("undo")
    assert user.workspace.shown.status is Status.UNTOUCHED


def test_ctrl_click_gathers_words_that_are_apart(user):
    user.open()
    user.click("s0", "s2", holding=CTRL)
    user.click("t1")
    assert user.links == {(0, 1), (2, 1)}


def test_clicking_a_line_removes_it(user):
    user.open_aligned()
    middle = user.pair.diagram.places.curve((2, 1)).pointAtPercent(0.5).toPoint()
    user.click(middle)
    assert user.links == {(0, 0), (1, 0)}


def test_a_heatmap_cell_toggles_its_link_and_a_drag_links_a_block(user):
    user.open()
    heatmap = user.pair.heatmap
    at = {link: heatmap.cell(link).center().toPoint() for link in [(2, 1), (0, 0), (1, 1)]}
    user.drag(at[2, 1], at[2, 1], view=heatmap)
    assert user.links == {(2, 1)}
    user.drag(at[1, 1], at[0, 0], view=heatmap)
    assert user.links == {(2, 1), (0, 0), (0, 1), (1, 0), (1, 1)}


@pytest.mark.parametrize(
    ("layout", "along", "over", "back"),
    [("rows", "Right", "Down", "Up"), ("columns", "Down", "Right", "Left")],
)
def test_a_pair_can_be_linked_with_the_keyboard_alone(user, layout, along, over, back):
    preferences().layout = layout
    user.open()
    user.press(along, "Shift+Del")
    user.press(along, over, "Space")
    user.press(along, back, along, "Shift+Space")
    alignment = user.workspace.shown.alignment
    assert (alignment.sure, alignment.possible) == ({(1, 0)}, {(2, 1)})
    assert alignment.unaligned == {Token(Side.SOURCE, 0)}
    user.press("Return")
    assert user.workspace.entry.position == 1
    assert user.explorer.progress.done.text() == "1 of 3 done"


def test_shift_and_arrows_select_a_phrase_and_shrink_it_again(user):
    user.open()
    user.press("Right", "Shift+Right", "Shift+Right", "Shift+Left", "Down", "Space")
    assert user.links == {(0, 0), (1, 0)}


def test_arrows_follow_the_eye_in_right_to_left_text(user):
    user.open("گھر بڑا ہے\tthe house is big\n")
    assert user.word("s0").x() > user.word("s2").x()
    user.press("Left", "Left")
    assert user.workspace.selection.cursor == Token(Side.SOURCE, 1)


def test_delete_clears_a_word_and_ctrl_delete_the_pair(user):
    user.open_aligned()
    user.click("t0")
    user.press("Del")
    assert user.links == {(2, 1)}
    user.press("Ctrl+Del")
    assert (user.links, user.workspace.shown.status) == (set(), Status.IN_PROGRESS)
    user.do("reset-pair")
    assert user.links == {(0, 0), (1, 0), (2, 1)}


def test_enter_on_a_pair_without_links_does_not_make_it_gold(user):
    user.open()
    user.press("Return")
    assert (user.workspace.annotation.done, user.workspace.entry.position) == (0, 0)


def test_typing_in_the_search_box_edits_no_links(user):
    user.open_aligned()
    user.click("s1")
    user.press("Ctrl+F", "Space", "Backspace", "Del", "Return")
    assert user.workspace.shown.status is Status.UNTOUCHED


def test_tab_visits_the_doubtful_words_until_they_are_corrected(user):
    user.open_aligned()
    user.press("Tab")
    assert user.workspace.selection.cursor == Token(Side.SOURCE, 0)
    assert user.workspace.shown.doubtful_links == {(0, 0)}
    user.press("Tab", "Del")
    assert user.workspace.shown.doubtful_words == []


def test_a_candidate_replaces_the_words_links_in_two_clicks(user):
    user.open_aligned()
    user.click("t0")
    table = user.word_panel.candidates
    assert [[table.item(r, c).text() for c in range(4)] for r in range(2)] == [
        ["1", "red", "linked", "0.95"],
        ["2", "the", "linked", "0.50"],
    ]
    table.cellClicked.emit(0, 0)
    assert user.links == {(1, 0), (2, 1)}


def test_candidates_that_are_spelled_alike_are_numbered(user):
    user.open("the\tdie und die\n", scores=[{(0, 2): 0.9, (0, 0): 0.5}])
    user.click("s0")
    assert [user.word_panel.candidates.item(n, 1).text() for n in range(2)] == ["die₂", "die₁"]


def test_a_message_about_a_pair_goes_with_it(user):
    user.open_aligned()
    user.click("s0", "t1")
    user.do("undo")
    assert user.window.statusBar().currentMessage()
    user.do("next")
    assert not user.window.statusBar().currentMessage()


def test_each_edit_is_in_the_file_at_once(user):
    user.open()
    user.click("s1", "t0")
    with Project.open(user.folder / "text.weft") as copy:
        work = copy.layers.work(copy.layers.annotations[0].id, copy.pairs[0].id)
    assert work.alignment.sure == {(1, 0)}


def test_undo_and_redo_survive_a_restart_and_show_their_pair(user):
    user.open()
    user.click("s1", "t0", "s2", "t1")
    user.press("Ctrl+Z", "PgDown")
    user.reopen()
    assert user.workspace.entry.position == 1
    user.do("redo")
    assert (user.workspace.entry.position, user.links) == (0, {(1, 0), (2, 1)})
    user.do("undo")
    user.do("undo")
    assert user.links == set()
    assert not user.window.menus.actions["undo"].isEnabled()


def test_a_run_is_read_only_until_the_user_starts_from_it(user):
    user.open_aligned()
    user.pick(user.layer_bar.base, "Nothing")
    assert user.links == set()
    user.pick(user.layer_bar.layer, "Weft")
    user.click("s0", "t0")
    assert (0, 0) in user.links
    assert "Correct this run" in user.window.statusBar().currentMessage()
    user.pair.main_button.click()
    user.click("s0", "t0")
    assert (user.workspace.layer.name, user.links) == ("My links", {(1, 0), (2, 1)})


def test_an_edit_over_another_windows_is_refused_and_shows_theirs(user):
    user.open()
    other = Workspace(Project.open(user.folder / "text.weft"))
    link_gestures.toggle(other, [(2, 1)])
    other.close()
    with pytest.raises(WordweftError, match="another program"):
        link_gestures.toggle(user.workspace, [(1, 0)])
    assert user.links == {(2, 1)}


def test_deleting_a_layer_can_be_undone(user):
    user.open_aligned(gold=True)
    user.pick(user.layer_bar.layer, "Gold")
    user.do("delete")
    user.dialog(QMessageBox).defaultButton().click()
    assert user.scores() == {"My links": "gold", "Weft": "– – – –"}
    user.do("undo")
    assert user.scores()["Weft"] == "85.7 85.7 85.7 14.3"
    assert user.workspace.layer.name == "Gold"


def test_a_drag_that_outlives_its_pair_links_nothing(user):
    user.open()
    viewport = user.pair.diagram.viewport()
    QTest.mousePress(viewport, Qt.MouseButton.LeftButton, pos=user.word("s2"))
    user.workspace.go_to(2)
    QTest.mouseRelease(viewport, Qt.MouseButton.LeftButton, pos=user.word("t0"))
    assert user.workspace.shown.status is Status.UNTOUCHED


def test_a_glance_at_a_run_keeps_the_place_in_a_filtered_list(user):
    user.open_aligned()
    user.pick(user.pairs.filter, "Untouched")
    user.press("PgDown")
    user.click("s2", "t1")
    for layer in ("Weft", "My links"):
        user.pick(user.layer_bar.layer, layer)
    user.press("Return")
    assert user.workspace.entry.position == 2


def test_a_wrong_link_is_replaced_in_three_keys_or_by_the_next_candidate_in_one(user):
    user.open_aligned()
    user.press("Tab", "Down", "Right", "Ctrl+Return")
    assert user.links == {(0, 1), (1, 0), (2, 1)}
    user.press("PgDown")
    user.click("s2")
    user.press("Ctrl+Down")
    assert user.links == {(0, 0), (1, 2), (2, 1)}
