"""Sending, merging, agreement and adjudication, from the command line and from Python."""

import json
import shutil
from pathlib import Path

import pytest

import wordweft
from wordweft import WordweftError
from wordweft.links import Side
from wordweft.operations import changes, mend
from wordweft.operations.adjudication import Ruling
from wordweft.project import backups, versions
from wordweft.project.keeper import open_alone
from wordweft.project.project import Project


@pytest.fixture
def paths(a, b):
    """Two annotators who differ on the first pair, and agree on the second."""
    a.link(0, "1-0 2-2")
    b.link(0, "1-0 4-1 2-2")
    for copy in (a, b):
        copy.link(1, "0-0 1-1")
    return a.project.path, b.project.path


def test_a_merge_and_an_adjudication_are_one_step_of_undo_each(paths, a, command):
    ours, theirs = paths
    copy = theirs.read_bytes()
    assert command("merge", ours, theirs).out == (
        "“B” has 2 done pairs.\nMerged the work of B. Undo, in the window, takes it back.\n"
    )
    assert "It has 2 done pairs, and 0 left to decide.\nIt is the gold." in (
        command("adjudicate", ours).out
    )
    assert a.shown("Adjudicated") == {0: "1-0 2-2 4?1", 1: "0-0 1-1"}
    for again in (("merge", ours, theirs), ("adjudicate", ours)):
        assert command(*again).out.endswith("a.weft was not changed.\n")
    with Project.open(ours) as project:
        for names in (["My links", "B"], ["My links"]):
            changes.undo(project)
            assert a.names == names
    assert theirs.read_bytes() == copy


def test_a_dry_run_changes_nothing_and_a_name_can_be_given(paths, a):
    before = paths[0].read_bytes()
    assert wordweft.merge(*paths, name="C", dry_run=True).annotations == {"C": 2}
    assert paths[0].read_bytes() == before
    assert wordweft.merge(*paths, name="C").changed
    assert a.shown("C") == {0: "1-0 2-2 4-1", 1: "0-0 1-1"}


def test_other_annotations_in_the_copy_are_taken_only_if_asked_for(paths, a, b):
    b.link(2, "0-0", layer="My links")
    assert wordweft.merge(*paths).not_taken == ["My links"]
    assert wordweft.merge(*paths, also=["My links"]).annotations == {"My links": 1, "B": 2}
    assert a.shown("My links") == {0: "1-0 2-2", 1: "0-0 1-1"}
    assert a.shown("My links 2") == {2: "0-0"}


def test_conflicts_and_links_that_are_left_out_are_printed(paths, a, b, command):
    mend.carry_out(a.project, mend.split(a.project.pairs[0], (3, 1)))
    mend.carry_out(b.project, mend.retype(b.project.pairs[1], Side.SOURCE, 1, "hound"))
    lines = command("merge", *paths).out.splitlines()
    assert lines[1].startswith("Conflict in pair 3: B ")
    assert lines[2] == "Left out in pair 1: B has 1 link that no pair here can hold: saw – chusindi"


def test_a_reopened_decision_is_printed(paths, a, b, command):
    wordweft.merge(*paths)
    assert wordweft.adjudicate(paths[0], by_rule=False).waiting == [1]
    with Project.open(paths[0]) as project:
        type(a)(project).decide(0, Ruling.KEEP)
    b.link(0, "1-0 2-2")
    assert "Reopened: pair 1 must be decided again" in command("merge", *paths).out


def test_a_project_that_is_open_is_read_but_never_changed(paths, command):
    wordweft.merge(*paths)
    keeper, lock = open_alone(paths[0])
    before = paths[0].read_bytes()
    for arguments in (("merge", *paths), ("adjudicate", paths[0])):
        outcome = command(*arguments)
        assert (outcome.code, "open in another window" in outcome.err) == (2, True)
    assert command("agreement", paths[0]).code == 0
    assert paths[0].read_bytes() == before
    keeper.project.close()
    lock.release()
    assert command("adjudicate", paths[0]).code == 0


def test_an_old_project_is_backed_up_before_it_is_upgraded(tmp_path):
    old = Path(shutil.copy(Path(__file__).parents[1] / "project/version-2-team.weft", tmp_path))
    with pytest.raises(WordweftError, match="does not exist"):
        wordweft.merge(old, tmp_path / "mistyped.weft")
    wordweft.send(old, tmp_path / "copy.weft", to="C")
    assert versions.is_old(old)
    wordweft.merge(old, tmp_path / "copy.weft")
    assert not versions.is_old(old)
    assert versions.is_old(backups.found_in(backups.usual_home())[-1].path)


def test_agreement_is_the_same_in_one_project_and_between_two(paths, command):
    between = wordweft.agreement(*paths)
    assert between == wordweft.Agreement(pairs=2, cells=19, first=4, second=5, shared=4)
    of_two = json.loads(command("agreement", *paths, "--json").out)
    wordweft.merge(*paths)
    assert wordweft.agreement(paths[0]) == between
    record = json.loads(command("agreement", paths[0], "--json").out)
    assert record == of_two | {"annotators": ["My links", "B"]}
    assert (record["f1"], record["links"], record["shared"]) == (8 / 9, [4, 5], 4)


def test_links_alone_give_f1_and_with_their_text_kappa(file, command):
    links = file("a.links", "0-0 1-1\n"), file("b.links", "0-0\n")
    assert command("agreement", *links).out.startswith("F1    66.67\nKappa –\n")
    outcome = command("agreement", *links, "--text", file("a.txt", "a b ||| c d\n"))
    assert outcome.out.startswith("F1    66.67\nKappa 0.500\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["agreement", "a.weft"], "has only one annotation"),
        (["adjudicate", "a.weft"], "has only one annotation"),
        (["adjudicate", "b.weft"], "No pair is done in both"),
        (["adjudicate", "b.weft", "--annotators", "B", "b"], "two different annotations"),
        (["agreement", "b.weft", "--annotators", "B", "C"], "has no layer “C”"),
        (["agreement", "blind.weft"], "Leave blind mode"),
        (["agreement", "a.tsv"], "is not a project"),
        (["merge", "a.weft", "a.weft"], "this very project"),
        (["merge", "a.weft", "a.tsv"], "is no project"),
        (["merge", "a.tsv", "a.weft"], "is no project"),
        (["merge", "a.weft", "b.weft", "--also", "C"], "no annotation “C”"),
        (["send", "a.weft", "b.weft"], "exists already"),
        (["send", "a.weft", "c.weft", "--blind"], "give the colleague's name"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(a, file, command, tmp_path, arguments, message):
    file("a.tsv", "a\tx\t0-0\n" * 20)
    command("send", "a.weft", "b.weft", "--to", "B")
    command("send", "a.weft", "blind.weft", "--to", "B", "--blind")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    outcome = command(*arguments)
    assert outcome.code == 2
    assert message in outcome.err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.full
def test_the_kftt_files_agree_as_published(shared, command, monkeypatch):
    monkeypatch.chdir(shared / "data/two-annotators")
    links, text = ("annotator1.links", "annotator2.links"), ("--text", "ja.txt", "en.txt")
    for outcome in (command("agreement", *links), command("agreement", *links, *text)):
        assert outcome.out.startswith("F1    73.75\n")
        assert "They share 23,877 of their 34,908 and 29,842 links." in outcome.out
