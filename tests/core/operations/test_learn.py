"""Learning in a project, from a person who links every word to every other."""

import shutil
from dataclasses import replace
from itertools import combinations, product

import pytest

import wordweft
from wordweft import Alignment, Corpus, Pair, api
from wordweft.aligners import catalogue
from wordweft.aligners.weft import learning
from wordweft.aligners.weft.descent import descend
from wordweft.edits import Gesture, SetWork, Work
from wordweft.operations import learn, runs
from wordweft.project.project import Project

WORDS = ["ab", "cd", "ef", "gh", "ij", "kl", "mn"]
PAIRS = tuple(Pair.tokenized(*[" ".join(both)] * 2) for both in combinations(WORDS, 2))[:16]
GOLD = Alignment(frozenset(product((0, 1), repeat=2)))
DONE, IN_PROGRESS, UNTOUCHED = range(12), 12, range(13, 16)


def brief_descent(*arguments, **options):
    """A budget of cells that suits real sentences is far more than this habit needs."""
    return descend(*arguments, **options | {"cells": 25_000})


@pytest.fixture(scope="module", autouse=True)
def short_lessons():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(learning, "descend", brief_descent)
        yield


@pytest.fixture(scope="module")
def weft(tiny_labse):
    return catalogue.aligner("weft", model=tiny_labse, exact=True)


@pytest.fixture(scope="module")
def taught(tmp_path_factory, weft):
    """A project's file before any lesson is recorded in it, and a lesson."""
    path = tmp_path_factory.mktemp("lessons") / "a.weft"
    with Project.create(path, Corpus(PAIRS, (None,) * len(PAIRS))) as project:
        teacher, run = project.layers.gold.id, runs.add_run(project, weft)
        project.results.suggest(teacher, run)
        fill(project, run)
        work = {n: Work(GOLD, done=True) for n in DONE} | {IN_PROGRESS: Work(Alignment())}
        edits = (SetWork(teacher, project.pairs[n].id, None, own) for n, own in work.items())
        project.history.apply(Gesture("Link", tuple(edits)))
        return path, learn.give(path, teacher, project.layers.get(run), print)


@pytest.fixture
def lesson(taught):
    return taught[1]


@pytest.fixture
def project(taught, tmp_path):
    with Project.open(shutil.copy(taught[0], tmp_path / "a.weft")) as copy:
        yield copy


def fill(project, run):
    runs.fill(project.path, [run], lambda batch: project.results.store(batch.results))


def record(project, lesson):
    return learn.record(project, project.layers.gold.id, project.layers.runs[-1], lesson)


def scores(project, run, positions):
    found = (project.layers.prediction(run, project.pairs[n].id) for n in positions)
    return [pytest.approx(prediction.scores, abs=1e-4) for prediction in found]


def test_learning_changes_the_suggestions_and_never_a_touched_pair(project, lesson):
    fill(project, pupil := record(project, lesson))
    mine = project.layers.gold
    shown = [project.layers.alignment(mine, entry.id) for entry in project.pairs]
    assert (mine.base, shown) == (pupil, [*[GOLD] * 12, Alignment(), *[GOLD] * 3])
    assert project.history.undo_label == "Link"
    assert lesson.summary.startswith("Weft learned from 12 pairs: AER ")


def test_a_pair_that_was_learned_from_shows_its_held_out_links(project, lesson):
    fill(project, pupil := record(project, lesson))
    assert scores(project, pupil, DONE) == [lesson.held_out[PAIRS[n].words].scores for n in DONE]
    assert project.tally.total(pupil).counts == lesson.after


def test_a_head_reused_elsewhere_never_predicts_a_pair_that_it_learned_from(project, lesson, weft):
    fill(project, reused := runs.add_run(project, weft.with_head(lesson.head)))
    shipped, run = project.layers.runs
    assert run.name == "Weft, tiny-labse, reused head"
    own = [project.layers.prediction(reused, entry.id).scores for entry in project.pairs]
    assert own[:12] == scores(project, shipped.id, DONE)
    assert [Alignment.above(own[n], run.threshold) for n in UNTOUCHED] == [GOLD] * 3


def test_a_learned_pair_is_recognised_in_other_capitals_and_spacing(lesson, weft):
    pairs = [Pair.tokenized("AB  CD", "ab cd")]
    learned, shipped = (
        next(api.predict(pairs, one)) for one in (weft.with_head(lesson.head), weft)
    )
    assert learned == shipped


def test_a_second_lesson_goes_to_the_same_run(project, lesson):
    pupil = record(project, lesson)
    assert record(project, lesson) == pupil
    assert [run.generation for run in project.layers.runs] == [0, 2]
    assert sorted(project.results.pending(project.layers.get(pupil))) == [12, 13, 14, 15]


def test_a_lesson_without_a_head_only_adds_to_the_curve(project, lesson):
    assert record(project, replace(lesson, head=None, held_out={})) is None
    (point,) = project.results.curve(project.layers.gold.id)
    assert (len(project.layers.runs), point.pairs, point.kept) == (1, 12, False)


def test_the_command_line_learns_from_gold_and_reuses_a_head(command, file, lesson, tiny_labse):
    wordweft.write("gold.tsv", PAIRS[:12], [GOLD] * 12)
    align = "align", file("a.txt", "kl mn ||| kl mn\n"), "--model", tiny_labse
    learned = command(*align, "--learn-from", "gold.tsv")
    assert learned.out == "kl mn\tkl mn\t0-0 0-1 1-0 1-1\n"
    assert "Weft learned from 12 pairs" in learned.err
    assert command(*align, "--head", file("a.head", lesson.head)).out == learned.out


def test_too_few_pairs_leave_the_shipped_head_and_that_is_said(weft):
    notes, gold = [], Corpus(PAIRS[:3], (GOLD,) * 3)
    found = list(api.predict(PAIRS[3:], weft, learn_from=gold, notes=notes))
    assert found == list(api.predict(PAIRS[3:], weft))
    assert notes == ["3 pairs are too few to learn from; 10 different ones are needed."]
