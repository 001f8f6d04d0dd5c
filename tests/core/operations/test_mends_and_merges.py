"""What a mend costs, and how a colleague's links come through the mends of both copies."""

import pytest

from wordweft import Corpus, Pair
from wordweft.corpus import Remark
from wordweft.edits import SetRemark
from wordweft.links import Side
from wordweft.operations import changes, mend, merge
from wordweft.operations.mend import Loss
from wordweft.predictions import Prediction
from wordweft.project.project import Project
from wordweft.project.results import Result

SOURCE, TARGET = Side


def do(person, plan, position, *arguments):
    mend.carry_out(person.project, plan(person.project.pairs[position], *arguments))


def shift(person, position):
    mend.carry_out(person.project, mend.shift(person.project, position, TARGET))


def remark(person, position, remark):
    edit = SetRemark(person.project.pairs[position].id, Remark(), remark)
    changes.apply(person.project, "Remark", edit)


def test_links_come_through_a_split_and_a_typo_fix_among_repeated_words(a, b):
    do(b, mend.split, 0, (3, 1))
    do(b, mend.retype, 1, SOURCE, 1, "kitten")
    b.link(0, "1-0")
    b.link(1, "0-0 1-0")
    a.merge(b)
    assert a.shown("B") == {0: "1-0 3-1 4-1"}
    assert [text.split(":")[0] for _, text in a.conflicts] == ["paired it otherwise"] * 2


def test_a_link_that_our_pairs_cannot_hold_is_named(a, b):
    b.link(0, "1-0 2-2 4-1")
    do(a, mend.split, 0, (3, 1))
    a.merge(b)
    assert a.shown("B") == {0: "(1-0)", 1: "(1-0)"}
    assert a.conflicts == [(0, "has 1 link that no pair here can hold: saw – chusindi")]
    assert a.project.pairs[0].pair.remark.flagged


def test_two_spellings_of_a_word_make_no_morphemes(a, b):
    do(b, mend.retype, 1, TARGET, 1, "ukka")
    b.link(1, "1-1")
    a.merge(b)
    assert a.shown("B") == {1: "1-1"}


def test_the_same_shift_in_both_copies_is_no_conflict(a, b):
    shift(a, 0)
    shift(b, 0)
    b.link(1, "0-0 1-2")
    a.merge(b)
    assert (a.conflicts, a.shown("B"), len(a.project.pairs)) == ([], {1: "0-0 1-2"}, 4)


def test_a_mend_in_the_colleagues_copy_is_no_edit_of_our_annotation_there(a, copy_of):
    a.link(1, "1-1")
    b = copy_of(a, "B")
    do(b, mend.retype, 1, SOURCE, 1, "dogs")
    a.link(1, "0-0 1-1")
    b.merge(a)
    assert (b.names, b.shown("My links")) == (["My links", "B"], {1: "0-0 1-1"})


def test_an_older_copy_never_overwrites_a_later_one_even_after_a_mend(a, b, copy_of):
    b.link(1, "0-0")
    older = copy_of(b)
    b.link(1, "1-1")
    a.merge(b)
    do(a, mend.retype, 1, SOURCE, 1, "dogs")
    a.merge(older)
    assert (a.shown("B"), a.shown("B 2")) == ({1: "1-1"}, {1: "0-0"})


def test_our_own_work_in_a_plain_copy_does_not_come_back_as_theirs(a, copy_of):
    a.link(1, "1-1")
    plain = copy_of(a)
    plain.link(2, "0-0")
    a.merge(plain)
    assert a.shown("copy 0") == {2: "0-0"}


def test_two_imports_of_one_text_merge_after_a_typo_fix(a, tmp_path):
    pairs = [entry.pair for entry in a.project.pairs]
    with Project.create(tmp_path / "B.weft", Corpus.of(pairs)) as project:
        b = type(a)(project)
        b.link(1, "1-1")
        do(a, mend.retype, 1, SOURCE, 1, "dogs")
        a.merge(b)
    assert (len(a.project.pairs), a.shown("B")) == (3, {1: "1-1"})


def test_a_merge_is_refused_if_the_pairs_were_mended_while_it_was_read(a, b):
    plan = merge.plan(a.project.path, b.project.path)
    shift(a, 0)
    with pytest.raises(Exception, match="merge it again"):
        merge.carry_out(a.project, plan, [])


def test_a_mend_says_what_it_costs_in_every_annotation(a, b):
    a.link(0, "1-0 4-1")
    b.link(0, "1-0 2-2")
    a.merge(b)
    first, losses = a.project.pairs[0], lambda plan: mend.losses(a.project, plan)
    assert losses(mend.retype(first, SOURCE, 2, "sees")) == []
    assert losses(mend.split(first, (3, 1))) == [Loss("B", 1, 1)]
    assert losses(mend.join(a.project, first)) == [Loss("My links", 0, 1), Loss("B", 0, 1)]
    assert list(map(str, losses(mend.shift(a.project, 0, TARGET)))) == [
        f"In “{name}”, 2 links will be removed and 1 pair will no longer be done."
        for name in ("My links", "B")
    ]


def test_joining_with_an_excluded_pair_makes_no_gold(a):
    a.link(1, "1-1")
    a.link(2, "0-0")
    remark(a, 2, Remark(excluded=True))
    plan = mend.join(a.project, a.project.pairs[1])
    assert mend.losses(a.project, plan) == [Loss("My links", 0, 1)]
    mend.carry_out(a.project, plan)
    assert (a.project.pairs[1].pair.remark.excluded, a.project.layers.gold.done) == (True, 0)


def test_a_join_never_makes_suggestions_a_persons_own(a, copy_of):
    run = a.project.results.add_run("Weft", "weft", {"threshold": 0.5}, "")
    a.project.results.store([Result(run, a.project.pairs[2].id, 0, Prediction({(0, 0): 1}))])
    a.project.results.suggest(a.project.own.id, run)
    blind = copy_of(a, "B", blind=True)
    blind.link(1, "1-1")
    mend.carry_out(blind.project, mend.join(blind.project, blind.project.pairs[1]))
    assert blind.shown("B") == {1: "(1-1)"}


def test_a_shift_keeps_the_note_of_a_pair_whose_empty_side_it_fills(tmp_path):
    pairs = [Pair.tokenized("a", "x"), Pair.tokenized("b", "a")]
    pairs[1] = Pair(pairs[1].source.tokenized(""), pairs[1].target, remark=Remark("Ask."))
    with Project.create(tmp_path / "n.weft", Corpus.of(pairs)) as project:
        mend.carry_out(project, mend.shift(project, 0, SOURCE))
        assert [entry.pair.remark.note for entry in project.pairs] == ["", "Ask."]
