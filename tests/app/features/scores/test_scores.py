from wordweft_app.workspace.shown import Mark


def test_a_correction_moves_the_annotations_scores_and_not_the_runs(user):
    user.open_aligned(gold=True)
    start = "85.7 85.7 85.7 14.3"
    assert user.scores() == {"My links": start, "Gold": "gold", "Weft": start}
    user.click("s0", "t0")
    assert user.scores() == {"My links": "100.0 85.7 92.3 7.7", "Gold": "gold", "Weft": start}
    user.metrics.this_pair.click()
    assert user.scores()["My links"] == "100.0 100.0 100.0 0.0"
    assert user.scores()["Weft"] == "66.7 100.0 80.0 20.0"


def test_possible_links_can_be_left_out(user):
    user.open_aligned(gold=True)
    user.click("s0", "t0", "s0", "t1")
    assert user.workspace.shown.marks[0, 1] is Mark.CORRECT
    assert user.scores()["My links"] == "100.0 85.7 92.3 7.1"
    user.metrics.possible.click()
    assert user.workspace.shown.marks[0, 1] is Mark.WRONG
    assert user.scores()["My links"] == "85.7 85.7 85.7 14.3"


def test_links_are_marked_correct_wrong_or_missed(user):
    user.open_aligned(gold=True)
    assert user.workspace.shown.marks[0, 0] is Mark.WRONG
    user.press("PgDown")
    marks = {(0, 0): Mark.CORRECT, (1, 2): Mark.CORRECT, (2, 1): Mark.MISSED}
    assert user.workspace.shown.marks == marks


def test_done_pairs_are_the_gold_and_the_panel_says_what_they_started_from(user):
    user.open_aligned()
    notes = user.metrics.notes
    assert "No gold yet" in notes.text()
    assert not user.pairs.score_heading.text()
    user.click("s0", "t0")
    assert user.scores()["Weft"] == "– – – –"
    user.press("Return")
    assert user.scores() == {"My links": "gold", "Weft": "66.7 100.0 80.0 20.0"}
    assert "1 done pair of" in notes.text()
    assert "“Weft” are too good, because the gold of 1 pair began as its" in notes.text()
    assert user.pairs.score_heading.text() == "Error rate of Weft"


def test_a_run_that_covers_only_some_gold_pairs_shows_how_many(user):
    user.open(gold=True, scores=[{(1, 0): 0.9}])
    assert user.scores()["Weft (1)"] == "100.0 50.0 66.7 33.3"


def test_the_threshold_changes_suggestions_and_scores_but_not_a_persons_work(user):
    user.open_aligned(gold=True)
    user.press("Return")
    user.metrics.threshold.slider.setValue(5)
    assert user.links == {(0, 0), (1, 2), (2, 1)}
    user.metrics.threshold.slider.setValue(60)
    assert user.scores()["Weft"] == "100.0 85.7 92.3 7.7"
    user.press("PgUp")
    assert (0, 0) in user.links
    user.reopen()
    assert user.metrics.threshold.value.value() == 0.6


def test_a_long_name_gets_a_taller_row(user):
    user.open_aligned(gold=True)
    name = "SimAlign Argmax, tagged, fine-tuned"
    user.workspace.project.results.add_run(name, "awesome", {"threshold": 0.1}, "")
    user.workspace.announce()
    table = user.metrics.table
    assert table.rowHeight(3) > table.rowHeight(2) == table.rowHeight(0)
