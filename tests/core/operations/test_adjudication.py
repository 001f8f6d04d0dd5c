"""The gold follows the annotators, and a decision stands only while its basis does."""

import pytest

from wordweft.links import Side
from wordweft.operations import adjudication, changes, mend
from wordweft.operations.adjudication import Ruling
from wordweft.predictions import Prediction
from wordweft.project.results import Result


@pytest.fixture
def adjudicated(a, b):
    """They agree on the second pair, and differ on two links of the first."""
    a.link(0, "1-0 2-2 0-0")
    b.link(0, "1-0 2-2 4-1")
    for person in (a, b):
        person.link(1, "0-0 1-1")
    a.merge(b)
    a.adjudicate()
    assert a.shown("Adjudicated") == {0: "(0?0 1-0 2-2 4?1)", 1: "0-0 1-1"}


@pytest.mark.usefixtures("adjudicated")
class TestAfterARevisedCopy:
    def test_what_nobody_decided_follows_the_latest_annotations(self, a, b):
        b.link(0, "1-0 2-2 0-0")
        b.link(1, "1-1 0-1")
        assert not a.merge(b).reopened
        expected = {0: "0-0 1-0 2-2", 1: "(0?0 0?1 1-1)"}
        assert a.shown("Adjudicated") == expected
        assert not a.adjudicate()
        changes.undo(a.project)
        assert a.shown("Adjudicated") == {0: "(0?0 1-0 2-2 4?1)", 1: "0-0 1-1"}

    def test_what_a_rule_settled_follows_by_that_rule(self, a, b):
        a.adjudicate(by_rule=True)
        b.link(0, "1-0 2-2 3-1")
        assert not a.merge(b).reopened
        assert a.shown("Adjudicated")[0] == "0?0 1-0 2-2 3?1"

    def test_a_decision_whose_basis_changed_is_reopened_and_the_others_stand(self, a, b):
        a.decide(0, Ruling.POSSIBLE, Ruling.KEEP)
        assert a.shown("Adjudicated")[0] == "0?0 1-0 2-2 4-1"
        b.link(0, "1-0 2-2 3-1")
        done = a.merge(b)
        assert (len(done.reopened), done.notice.split(" must")[0]) == (1, "1 adjudicated pair")
        assert a.shown("Adjudicated")[0] == "(0?0 1-0 2-2 3?1)"
        assert list(adjudication.queue(a.project, a.project.layers.gold).values()) == [0]
        a.decide(0, Ruling.DROP)
        assert a.shown("Adjudicated")[0] == "0?0 1-0 2-2"

    def test_a_colleague_who_comes_round_to_a_decision_reopens_nothing(self, a, b):
        a.decide(0, Ruling.KEEP, Ruling.DROP)
        b.link(0, "0-0 1-0 2-2")
        assert not a.merge(b).reopened
        assert a.shown("Adjudicated")[0] == "0-0 1-0 2-2"

    def test_a_pair_that_one_of_them_reopens_leaves_the_gold(self, a, b):
        a.decide(0, Ruling.KEEP, Ruling.DROP)
        b.link(0, "1-0 2-2 4-1", done=False)
        b.link(1, "0-0 1-1", done=False)
        assert a.merge(b).reopened == {a.project.pairs[0].id}
        assert a.shown("Adjudicated") == {0: "(0-0 1-0 2-2)"}

    def test_the_gold_follows_ones_own_corrections_too(self, a):
        a.link(1, "1-1")
        assert a.shown("Adjudicated")[1] == "(0?0 1-1)"
        assert changes.undo(a.project).first_layer == a.project.own.id
        assert a.shown("Adjudicated")[1] == "0-0 1-1"

    def test_a_typo_fix_makes_no_second_annotation_and_reopens_nothing(self, a, b):
        a.decide(0, Ruling.POSSIBLE, Ruling.KEEP)
        mend.carry_out(a.project, mend.retype(a.project.pairs[0], Side.SOURCE, 2, "sees"))
        b.link(2, "0-0")
        assert not a.merge(b).reopened
        a.adjudicate()
        assert a.names == ["My links", "B", "Adjudicated"]
        assert (a.shown("B")[2], a.shown("Adjudicated")[0]) == ("0-0", "0?0 1-0 2-2 4-1")


def test_the_gold_says_which_runs_its_sources_started_from(a, copy_of):
    results = a.project.results
    runs = [results.add_run(name, name, {"threshold": 0.5}, "") for name in ("weft", "awesome")]
    pair = a.project.pairs[2].id
    results.store([Result(run, pair, 0, Prediction({(0, 0): 1})) for run in runs])
    b = copy_of(a, "B")
    a.link(2, "0-0", origin=runs[0])
    b.link(2, "0-0", origin=runs[1])
    a.merge(b)
    a.adjudicate()
    assert [a.project.tally.total(run).seeded for run in runs] == [1, 1]
