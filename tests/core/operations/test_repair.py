"""Pairing a project's sentences again."""

from contextlib import suppress
from itertools import zip_longest
from random import Random

import pytest

from wordweft import Alignment, Corpus, Pair, WordweftError
from wordweft.corpus import Remark
from wordweft.edits import SetRemark, SetWork, Work
from wordweft.errors import RefusedError
from wordweft.links import Side
from wordweft.operations import changes, mend, repair
from wordweft.pairing.review import SentenceAt
from wordweft.predictions import Prediction
from wordweft.project.project import Project
from wordweft.project.results import Result

LINKS = Alignment(frozenset({(0, 0), (1, 1)}))


def made(folder, rows):
    pairs = [Pair.tokenized(*row) for row in rows]
    return Project.create(folder / "a.weft", Corpus.of(pairs))


def texts(project):
    return [(entry.pair.source.text, entry.pair.target.text) for entry in project.pairs]


def link(project, position):
    edit = SetWork(project.own.id, project.pairs[position].id, None, Work(LINKS, True))
    changes.apply(project, "Link", edit)


def work(project, position):
    return project.layers.work(project.own.id, project.pairs[position].id)


def review_of(project):
    return repair.review(project.path, use_model=False)


def carry_out(project, review):
    plan = repair.plan(project.path, review.groups)
    addition = repair.prepare(project, plan)
    for start in range(0, addition.size, 7):
        addition.store(slice(start, start + 7))
    addition.finish()
    return plan


@pytest.fixture
def drifted(tmp_path, story):
    """Two lines of the target are one, and so the rest are a line too high."""
    sources, targets = map(list, zip(*story, strict=True))
    targets[10:12] = [" ".join(targets[10:12])]
    with made(tmp_path, zip_longest(sources, targets, fillvalue="")) as project:
        yield project


def test_drifted_lines_are_paired_again_in_one_step_of_undo(drifted, story):
    link(drifted, 2)
    before, ids = texts(drifted), drifted.pairs.ids()
    review = review_of(drifted)
    assert (review.changes, review.is_changed(9), review.is_changed(10)) == (29, False, True)
    assert carry_out(drifted, review).losses == []
    joined = tuple(" ".join(sides) for sides in zip(*story[10:12], strict=True))
    assert texts(drifted) == [*story[:10], joined, *story[12:]]
    assert (drifted.pairs.ids()[:10], work(drifted, 2).done) == (ids[:10], True)
    changes.undo(drifted)
    assert (texts(drifted), drifted.pairs.ids()) == (before, ids)


def test_a_linked_pair_stays_unless_a_person_parts_it_and_then_the_cost_is_known(drifted):
    link(drifted, 20)
    review = review_of(drifted)
    assert not review.is_changed(review.row_of(SentenceAt(Side.SOURCE, 20)))
    review.pair(SentenceAt(Side.SOURCE, 20), SentenceAt(Side.TARGET, 19))
    assert carry_out(drifted, review).losses == [mend.Loss(drifted.own.name, 2, 1)]
    assert drifted.layers.touched(drifted.own.id) == []


def test_a_pair_that_gains_a_line_keeps_its_links_but_is_neither_done_nor_aligned(drifted):
    link(drifted, 10)
    run = drifted.results.add_run("Weft", "weft", {"threshold": 0.4}, "0")
    drifted.results.store([Result(run, drifted.pairs[10].id, 0, Prediction({(0, 0): 0.9}))])
    review = review_of(drifted)
    review.shift(SentenceAt(Side.SOURCE, 11), -1)
    assert carry_out(drifted, review).losses == [mend.Loss(drifted.own.name, 0, 1)]
    assert work(drifted, 10) == Work(LINKS, False)
    assert drifted.layers.runs[0].aligned == 0


def test_a_sound_project_is_left_alone(tmp_path, story):
    with made(tmp_path, story) as project, pytest.raises(RefusedError, match="already"):
        repair.plan(project.path, review_of(project).groups)


def test_a_plan_is_refused_once_the_pairs_have_changed(drifted):
    addition = repair.prepare(drifted, repair.plan(drifted.path, review_of(drifted).groups))
    addition.store(slice(None))
    mend.carry_out(drifted, mend.join(drifted, drifted.pairs[20]))
    with pytest.raises(WordweftError, match="changed meanwhile"):
        addition.finish()


@pytest.mark.parametrize("seed", range(8))
def test_no_text_note_or_link_is_lost_unsaid(tmp_path, story, seed):
    random = Random(seed)
    rows = [[text if random.random() < 0.8 else "" for text in pair] for pair in story[:12]]
    with made(tmp_path, rows) as project:
        for entry in project.pairs:
            note = Remark(f"note{entry.position}")
            changes.apply(project, "Note", SetRemark(entry.id, Remark(), note))
            if all(entry.pair.shape) and random.random() < 0.5:
                link(project, entry.position)

        def held():
            works = list(filter(None, (work(project, n) for n in range(len(project.pairs)))))
            words = [" ".join(side).split() for side in zip(*texts(project), strict=True)]
            notes = sorted(x for entry in project.pairs for x in entry.pair.remark.note.split())
            done = sum(each.done for each in works)
            assert project.own.done == done
            return words, notes, sum(len(each.alignment.links) for each in works), done

        before, review = held(), review_of(project)
        for _ in range(4):
            at = review.first_in(random.randrange(len(review.groups)), random.choice([*Side]))
            with suppress(RefusedError):
                random.choice((review.join, review.shift))(at, random.choice((-1, 1)))
        lost = sum(loss.links for loss in carry_out(project, review).losses)
        after = held()
        assert after[:3] == (*before[:2], before[2] - lost)
        assert after[3] <= before[3]
        changes.undo(project)
        assert held() == before
