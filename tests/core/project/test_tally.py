"""The stored counts equal a fresh count, whatever is done while they are being made."""

import random
from contextlib import suppress

import pytest

from wordweft import Alignment, Corpus, Counts, Pair
from wordweft.errors import RefusedError
from wordweft.links import Side
from wordweft.operations import annotate, layers, mend
from wordweft.predictions import Prediction
from wordweft.project import tally
from wordweft.project.project import Project
from wordweft.project.queries import Filter, Order, Query, Viewpoint
from wordweft.project.results import Result
from wordweft.scoring.metrics import count

CELLS = [(i, j) for i in range(4) for j in range(4)]


def some_alignment(chance):
    links = chance.sample(CELLS, chance.randint(0, 6))
    return Alignment(frozenset(links[:3]), frozenset(links[3:]))


def act(project, chance):
    entry, (run,) = project.pairs[chance.randrange(len(project.pairs))], project.layers.runs
    annotation = chance.choice(project.layers.annotations)
    chance.choice(
        [
            lambda: layers.set_threshold(project, run, chance.random()),
            lambda: layers.set_gold(project, annotation.id),
            lambda: annotate.mark_done(project, annotation, entry),
            lambda: annotate.reset(project, annotation, entry.id),
            lambda: annotate.toggle_excluded(project, entry.id),
            lambda: mend.carry_out(project, mend.retype(entry, Side.SOURCE, 0, str(entry.id))),
            project.history.undo,
            project.tally.catch_up,
        ]
    )()


@pytest.mark.parametrize("seed", range(6))
def test_the_counts_are_right_after_any_gestures_during_a_recount(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(tally, "_STEP", 60)
    monkeypatch.setattr(tally, "_SLICE_SECONDS", 0)
    chance = random.Random(seed)
    gold = [some_alignment(chance) if chance.random() < 0.8 else None for _ in range(150)]
    corpus = Corpus.of([Pair.tokenized("a b c d", "e f g h")] * len(gold), gold)
    with Project.create(tmp_path / "a.weft", corpus) as project:
        run = project.results.add_run("Run", "weft", {"threshold": 0.4}, "")
        project.results.store(
            [
                Result(run, pair, 0, Prediction({x: chance.random() for x in CELLS[::3]}))
                for pair in project.pairs.ids(0, 140)
            ]
        )
        project.results.suggest(project.own.id, run)
        project.tally.patient = False
        for _ in range(60):
            with suppress(RefusedError):
                act(project, chance)
        while project.tally.behind:
            project.tally.catch_up()
        truth = project.layers.gold
        for layer in project.layers:
            fresh, seeded = {}, 0
            for entry, (shown,) in project.scan([layer]):
                work = project.layers.work(truth.id, entry.id)
                if shown and work and work.done and layer != truth:
                    fresh[entry.position] = count(shown.links, work.alignment)
                    seeded += work.started_from(layer.id)
                stored = project.tally.of_pair(layer.id, entry.id)
                assert stored == fresh.get(entry.position, Counts())
            assert project.tally.total(layer.id) == tally.Total(
                sum(fresh.values(), Counts()), seeded
            )
            wrong = sorted((at for at in fresh if fresh[at].aer), key=lambda at: -fresh[at].aer)
            worst = Query(filter=Filter.WITH_ERRORS, order=Order.WORST)
            assert project.positions(worst, Viewpoint(truth.id, layer.id, None)) == wrong
