"""Learning in a project, from a person who links every word to every other."""

import shutil
from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest

import wordweft
from wordweft import Alignment, Corpus, Pair, api
from wordweft.aligners import catalogue
from wordweft.aligners.learned import LearningResult
from wordweft.aligners.weft import corrections, learning
from wordweft.aligners.weft.aligner import unpack
from wordweft.aligners.weft.descent import descend
from wordweft.aligners.weft.head import shipped as shipped_head
from wordweft.edits import Gesture, SetWork, Work
from wordweft.links import Side
from wordweft.operations import learn, mend, runs
from wordweft.project.project import Project

WORDS = ["ab", "cd", "ef", "gh", "ij", "kl", "mn"]
PAIRS = tuple(Pair.tokenized(*[" ".join(both)] * 2) for both in combinations(WORDS, 2))[:16]
GOLD = Alignment(frozenset(product((0, 1), repeat=2)))
DONE, IN_PROGRESS, UNTOUCHED = range(12), 12, range(13, 16)


def brief_descent(*arguments, **options):
    """A budget of cells that suits real sentences is far more than this habit needs."""
    return descend(*arguments, **options | {"cells": 25_000})


@pytest.fixture(scope="module", autouse=True)
def short_descents():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(learning, "descend", brief_descent)
        yield


@pytest.fixture(scope="module")
def weft(tiny_labse):
    return catalogue.aligner("weft", model=tiny_labse, exact=True)


@pytest.fixture(scope="module")
def prepared(tmp_path_factory, weft):
    """A project's file before any learning is recorded in it, and what was learned."""
    path = tmp_path_factory.mktemp("learning") / "a.weft"
    with Project.create(path, Corpus(PAIRS, (None,) * len(PAIRS))) as project:
        annotation, run = project.layers.gold.id, runs.add_run(project, weft)
        project.results.suggest(annotation, run)
        fill(project, run)
        work = {n: Work(GOLD, done=True) for n in DONE} | {IN_PROGRESS: Work(Alignment())}
        edits = (SetWork(annotation, project.pairs[n].id, None, own) for n, own in work.items())
        project.history.apply(Gesture("Link", tuple(edits)))
        news = []
        learn.new_heads(path, annotation, project.layers.get(run), news.append)
        return path, news[-1]


@pytest.fixture
def learned(prepared):
    return prepared[1]


@pytest.fixture
def project(prepared, tmp_path):
    with Project.open(shutil.copy(prepared[0], tmp_path / "a.weft")) as copy:
        yield copy


def fill(project, run):
    runs.complete(project, [run])


def record(project, learned):
    return learn.record(
        project, project.layers.gold.id, project.layers.runs[-1], learned
    ).first_layer


def scores(project, run, positions):
    found = (project.layers.prediction(run, project.pairs[n].id) for n in positions)
    return [pytest.approx(prediction.scores, abs=1e-4) for prediction in found]


def test_learning_changes_the_suggestions_and_never_a_touched_pair(project, learned):
    fill(project, new_run := record(project, learned))
    mine = project.layers.gold
    shown = [project.layers.alignment(mine, entry.id) for entry in project.pairs]
    assert (mine.base, shown) == (new_run, [*[GOLD] * 12, Alignment(), *[GOLD] * 3])
    assert project.history.undo_label == "Link"


def test_the_claim_says_what_was_measured_on_which_pairs_with_an_interval(project, learned):
    assert learn.last_claim(project, project.layers.gold.id) == ""
    record(project, learned)
    low, high = learned.gain
    assert 0 < low <= learned.before.aer - learned.after.aer + 1e-9 <= high + 1e-6
    measured = (
        f"On those pairs, each held out in turn, AER goes from {100 * learned.before.aer:.1f} to "
        f"0.0 (95% interval of the gain: {100 * low:.1f} to {100 * high:.1f}). "
        "Other pairs were not measured, and may gain less."
    )
    assert learned.summary == f"Weft learned from 12 pairs. {measured}"
    claim = learn.last_claim(project, project.layers.gold.id)
    assert claim == f"Weft learned from 12 done pairs. {measured}"


def test_a_pair_that_was_learned_from_shows_its_held_out_links(project, learned):
    fill(project, new_run := record(project, learned))
    assert scores(project, new_run, DONE) == [learned.held_out[PAIRS[n].words].scores for n in DONE]
    assert project.tally.total(new_run).counts == learned.after


def test_a_head_reused_elsewhere_never_predicts_a_pair_that_it_learned_from(project, learned, weft):
    fill(project, reused := runs.add_run(project, weft.with_head(learned.head)))
    shipped, run = project.layers.runs
    assert run.name == "Weft, tiny-labse, learned elsewhere"
    own = [project.layers.prediction(reused, entry.id).scores for entry in project.pairs]
    assert own[:12] == scores(project, shipped.id, DONE)
    assert [Alignment.above(own[n], run.threshold) for n in UNTOUCHED] == [GOLD] * 3


def test_a_learned_pair_is_recognised_in_other_capitals_and_spacing(learned, weft):
    pairs = [Pair.tokenized("AB  CD", "ab cd")]
    own, shipped = (next(api.predict(pairs, one)) for one in (weft.with_head(learned.head), weft))
    assert own == shipped


def test_a_second_head_goes_to_the_same_run(project, learned):
    new_run = record(project, learned)
    assert record(project, learned) == new_run
    assert [run.generation for run in project.layers.runs] == [0, 2]
    assert sorted(project.results.pending(project.layers.get(new_run))) == [12, 13, 14, 15]


def test_learning_without_a_head_only_adds_to_the_curve(project, learned):
    assert record(project, replace(learned, head=None, held_out={})) is None
    (point,) = project.results.curve(project.layers.gold.id)
    assert (len(project.layers.runs), point.pairs, point.kept) == (1, 12, False)


def test_learning_is_due_less_and_less_often_and_must_beat_the_last_head(project, learned):
    gold, (shipped,) = project.layers.gold, project.layers.runs
    assert (learn.run_to_beat([shipped], gold), learn.is_due(project, gold)) == (shipped, True)
    new_run = record(project, learned)
    gold = project.layers.gold
    assert learn.run_to_beat(project.layers.runs, gold).id == new_run
    assert [learn.due_at(project, gold, tried) for tried in (0, 100)] == [22, 125]
    assert not learn.is_due(project, gold)


def test_a_head_does_not_align_a_mended_pair_that_it_learned_from(project, learned):
    fill(project, new_run := record(project, learned))
    shipped = project.layers.runs[0].id
    for position, expected in ((0, [shipped]), (15, [shipped, new_run])):
        changes = mend.carry_out(project, mend.retype(project.pairs[position], Side.SOURCE, 0, "z"))
        assert [run.id for run, _ in runs.to_align_again(project, changes)] == expected


def test_the_encoder_learns_too_and_its_head_leaves_seen_pairs_to_the_shipped_one(
    weft, monkeypatch
):
    def useless(taught, asked):
        return shipped_head(), [np.zeros((2, 2), np.float32) for _ in asked]

    monkeypatch.setattr(learning, "of_network", lambda *_: useless)
    monkeypatch.setattr(corrections, "FEWEST_FOR_ENCODER", 12)
    monkeypatch.setattr(corrections, "_FEWEST_STEPS", 12)
    monkeypatch.setattr(corrections, "_NETWORK_RATE", 0.02)
    news, gold = [], Corpus(PAIRS[:12], (GOLD,) * 12)
    found = list(api.predict(PAIRS, weft, learn_from=gold, report=news.append))
    (learned,) = (note for note in news if isinstance(note, LearningResult))
    assert learned.summary.startswith("Weft and its encoder learned from 12 pairs.")
    assert unpack(learned.head)[0].adapter != shipped_head().adapter
    assert [Alignment.above(own.scores, 0.4) for own in found] == [GOLD] * len(PAIRS)
    reused, plain = (list(api.predict(PAIRS, one)) for one in (weft.with_head(learned.head), weft))
    assert [own.scores for own in reused[:12]] == [pytest.approx(p.scores) for p in plain[:12]]
    assert [Alignment.above(own.scores, 0.4) for own in reused[12:]] == [GOLD] * 4


def test_the_command_line_learns_from_gold_and_reuses_a_head(command, file, learned, tiny_labse):
    wordweft.write("gold.tsv", PAIRS[:12], [GOLD] * 12)
    align = "align", file("a.txt", "kl mn ||| kl mn\n"), "--model", tiny_labse
    first = command(*align, "--learn-from", "gold.tsv")
    assert first.out == "kl mn\tkl mn\t0-0 0-1 1-0 1-1\n"
    assert "Weft learned from 12 pairs" in first.err
    assert command(*align, "--head", file("a.head", learned.head)).out == first.out


def test_too_few_pairs_leave_the_shipped_head_and_that_is_said(weft):
    notes, gold = [], Corpus(PAIRS[:3], (GOLD,) * 3)
    found = list(api.predict(PAIRS[3:], weft, learn_from=gold, report=notes.append))
    assert found == list(api.predict(PAIRS[3:], weft))
    assert [note.summary for note in notes if isinstance(note, LearningResult)] == [
        "3 pairs are too few to learn from; 10 different ones are needed."
    ]
