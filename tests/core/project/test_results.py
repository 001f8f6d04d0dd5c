import numpy as np
import pytest

from wordweft import Alignment, Counts
from wordweft.edits import Gesture, SetLayer, SetWork, Work
from wordweft.predictions import Heatmap, Prediction
from wordweft.project.results import Result


def test_a_run_is_scored_on_the_pairs_that_have_gold(project, run):
    assert project.tally.total(run.id).counts == Counts(4, 3, 2, 3, pairs=2)
    assert project.tally.of_pair(run.id, project.pairs[1].id) == Counts(2, 1, 0, 1, pairs=1)
    assert project.tally.total(project.layers.gold.id).counts == Counts()


def test_a_new_threshold_changes_links_and_scores_from_what_is_stored(project, run):
    project.history.apply(Gesture("Threshold", (SetLayer(run.id, "threshold", 0.5, 0.7),)))
    shown = project.layers.alignment(project.layers.get(run.id), project.pairs[0].id)
    assert shown == Alignment(frozenset({(0, 0)}))
    assert project.tally.total(run.id).counts == Counts(3, 3, 1, 2, pairs=2)


def test_a_result_changes_suggestions_but_no_ones_work_and_is_no_step_of_undo(project, run):
    mine, (touched, untouched, _) = project.layers.annotations[0].id, project.pairs
    project.results.suggest(mine, run.id)
    project.history.apply(Gesture("Clear", (SetWork(mine, touched.id, None, Work(Alignment())),)))
    new = Prediction({(1, 0): 1})
    project.results.store([Result(run.id, entry.id, 0, new) for entry in (touched, untouched)])
    shown = [project.layers.alignment(project.layers.get(mine), e.id) for e in (touched, untouched)]
    assert shown == [Alignment(), Alignment(frozenset({(1, 0)}))]
    assert project.layers.work(mine, untouched.id) is None
    assert project.history.undo_label == "Clear"


def test_a_heatmap_comes_back_to_within_a_255th_of_its_range(project, run):
    matrix = np.array([[0.2, 0.7], [np.nan, 0.45]], np.float32)
    pair = project.pairs[0].id
    project.results.store([Result(run.id, pair, 0, Prediction(heatmap=Heatmap.of(matrix)))])
    heatmap = project.layers.prediction(run.id, pair, heatmap=True).heatmap
    cells = [heatmap[i, j] for i in (0, 1) for j in (0, 1)]
    assert cells == pytest.approx([0.2, 0.7, 0.2, 0.45], abs=0.5 / 255)


def test_a_new_head_keeps_the_old_results_but_makes_every_pair_pending(project, run):
    assert (run.aligned, project.results.pending(run)) == (3, {})
    project.results.set_head(run.id, b"weights")
    project.results.store([Result(run.id, project.pairs[1].id, 0, Prediction())])
    run = project.layers.get(run.id)
    assert (run.aligned, sorted(project.results.pending(run))) == (1, [0, 2])
    assert project.layers.alignment(run, project.pairs[2].id) == Alignment(frozenset({(1, 0)}))


def test_only_a_run_with_no_results_is_withdrawn(project, run):
    empty = project.results.add_run("Run", "awesome", {"threshold": 0.5}, "revision")
    assert [layer.name for layer in project.layers.runs] == ["Run", "Run 2"]
    project.results.discard_if_empty(empty)
    project.results.discard_if_empty(run.id)
    assert project.layers.runs == [run]
