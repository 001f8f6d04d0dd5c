from dataclasses import replace

import pytest

import wordweft
from wordweft import Alignment, Corpus, Pair, WordweftError
from wordweft.analysis.agreement import compare
from wordweft.corpus import Remark, Tags
from wordweft.edits import Gesture, SetPairs, SetRemark, SetTags, SetWork, Work
from wordweft.links import Cut, Side
from wordweft.operations import mend
from wordweft.operations import merge as merging
from wordweft.operations.send import CopyChoices, save_copy
from wordweft.project.project import Project, as_done
from wordweft.scoring import verdicts
from wordweft.text import mends


@pytest.fixture
def theirs(project, run, tmp_path):
    save_copy(project.path, tmp_path / "b.weft", CopyChoices("B", blind=True, runs=False))
    with Project.open(tmp_path / "b.weft") as copy:
        yield copy


def annotate(project, position, *links, done=True):
    layer, pair = project.own.id, project.pairs[position].id
    edit = SetWork(
        layer, pair, project.layers.work(layer, pair), Work(Alignment(frozenset(links)), done)
    )
    project.history.apply(Gesture("Link", (edit,)))


def revise(project, position, change, old=1):
    entries = [project.pairs[position + n] for n in range(old)]
    drafts = change(*(entry.pair for entry in entries))
    mend.carry_out(project, mend.Mend("Mend", entries, drafts))


def merge(project, theirs):
    plan = merging.plan(project.path, theirs.path)
    merging.carry_out(project, plan, plan.usual_offers)
    return [(each.entry.position, each.text) for each in plan.conflicts(plan.usual_offers)]


def works(project, name):
    found = project.layers.all_works(project.layers.named(name).id)
    return {project.pairs.with_id(pair).position: work for pair, work in found.items()}


def test_a_copy_has_the_colleagues_annotation_and_no_runs_or_steps_to_undo(theirs):
    assert (theirs.own.name, theirs.setting("blind"), theirs.layers.runs) == ("B", 1, [])
    assert theirs.history.undo() is None


@pytest.mark.parametrize(
    ("given", "merged"),
    [("Link words.", "Link stems."), ("Link all.", "Link stems.\n\nB's version:\n\nLink all.")],
)
def test_only_guidelines_that_we_never_had_come_in(project, theirs, given, merged):
    project.set_guidelines("Link words.")
    project.set_guidelines("Link stems.")
    theirs.set_guidelines(given)
    assert merging.guidelines(project, merging.plan(project.path, theirs.path)) == merged


def test_a_merge_that_was_undone_leaves_the_colleagues_name_free(project, theirs):
    annotate(theirs, 0, (0, 1))
    merge(project, theirs)
    project.history.undo()
    merge(project, theirs)
    assert works(project, "B") == {0: Work(Alignment({(0, 1)}), True)}


def test_their_work_never_goes_into_our_own_annotation(project, tmp_path):
    save_copy(project.path, tmp_path / "colleague.weft", CopyChoices())
    with Project.open(tmp_path / "colleague.weft") as theirs:
        annotate(theirs, 0, (0, 1))
        assert merge(project, theirs) == []
    assert works(project, "My links") == {}
    assert works(project, "colleague") == {0: Work(Alignment({(0, 1)}), True)}


def test_a_later_copy_brings_their_annotation_up_to_date_but_overwrites_no_edit(project, theirs):
    annotate(theirs, 0, (0, 0), done=False)
    merge(project, theirs)
    annotate(theirs, 0, (1, 1))
    merge(project, theirs)
    assert works(project, "B") == {0: Work(Alignment({(1, 1)}), True)}
    layer, pair, ours = project.layers.named("B").id, project.pairs[0].id, Work(Alignment())
    project.history.apply(Gesture("Clear", (SetWork(layer, pair, works(project, "B")[0], ours),)))
    merge(project, theirs)
    assert (works(project, "B"), works(project, "B 2")[0].alignment.sure) == ({0: ours}, {(1, 1)})


def test_words_that_they_split_are_linked_as_morphemes_of_ours(project, theirs):
    revise(theirs, 0, lambda pair: [mends.retyped(pair, Side.SOURCE, 1, "hou se")])
    annotate(theirs, 0, (1, 0), (2, 1))
    assert merge(project, theirs) == [(0, "has other words: red hou se")]
    cut = Alignment({(1, 0), (2, 1)}, cuts={Cut(Side.SOURCE, 1, 3)})
    assert works(project, "B") == {0: Work(cut, True)}
    pair = project.pairs[0].pair
    assert pair.source.text == "red house"
    assert pair.remark == Remark("B: has other words: red hou se", flagged=True)


def test_their_links_follow_what_we_mended_meanwhile(project, theirs):
    annotate(theirs, 0, (0, 0), (1, 1))
    annotate(theirs, 1, (1, 0))
    revise(project, 1, lambda pair: [mends.retyped(pair, Side.SOURCE, 1, "new CAR")])
    revise(project, 0, lambda pair: mends.split(pair, (1, 1)))
    assert merge(project, theirs) == []
    # The third is open again, for the word that they never saw.
    first, third = Work(Alignment({(0, 0)}), True), Work(Alignment({(2, 0)}), False)
    assert works(project, "B") == {0: first, 1: first, 2: third}


def test_pairs_that_they_joined_or_shifted_are_conflicts(project, theirs):
    revise(theirs, 2, lambda pair: mends.shifted([pair], Side.TARGET, range(2)))
    revise(theirs, 0, lambda a, b: [mends.joined(a, b)], 2)
    annotate(theirs, 0, (0, 0), (3, 2))
    assert {position for position, _ in merge(project, theirs)} == {0, 1, 2}
    assert {n: work.alignment.sure for n, work in works(project, "B").items()} == {
        0: {(0, 0)},
        1: {(1, 0)},
    }
    assert len(project.pairs) == 3


def test_notes_glosses_and_new_pairs_come_in_once_and_undo_takes_them_back(project, theirs):
    pair = project.pairs[0].id
    for copy, note, glosses in ((project, "Ours", ("r", "")), (theirs, "Theirs", ("x", "h"))):
        gloss = SetTags(pair, Side.SOURCE, None, Tags(glosses, "", "gloss"))
        copy.history.apply(Gesture("Say", (SetRemark(pair, Remark(), Remark(note)), gloss)))
    added = tuple(theirs.pairs.add([Pair.tokenized("new", "కొత్త")]))
    theirs.history.apply(Gesture("Add", (SetPairs(3, (), added),)))
    before = list(project.pairs)
    for _ in range(2):
        assert merge(project, theirs) == [(0, "glossed red as x")]
        merged = project.pairs[0].pair
        assert merged.remark.note == "Ours\nB: Theirs\nB: glossed red as x"
        assert (merged.source.glosses, len(project.pairs)) == (("r", "h"), 4)
    project.history.undo()  # the second merge had nothing to do
    assert list(project.pairs) == before


def test_two_imports_of_one_text_merge_and_another_text_is_refused(project, tmp_path):
    pairs = tuple(entry.pair for entry in project.pairs)
    with Project.create(tmp_path / "own.weft", Corpus(pairs[::-1], (None,) * 3)) as theirs:
        annotate(theirs, 2, (0, 1))
        merge(project, theirs)
    assert works(project, "own") == {0: Work(Alignment({(0, 1)}), True)}
    Project.create(tmp_path / "x.weft", Corpus((Pair.tokenized("x", "y"),), (None,))).close()
    with pytest.raises(WordweftError, match="no pair in common"):
        merging.plan(project.path, tmp_path / "x.weft")


def test_kappa_is_cohens_over_the_cells():
    a, b = Alignment(frozenset({(0, 0), (1, 1)})), Alignment(frozenset({(0, 0)}))
    found = wordweft.Agreement.of([(Pair.tokenized("a b", "c d"), a, b)])
    assert (found.f1, found.kappa) == (2 / 3, 0.5)  # 3/4 agree, and 1/2 would by chance
    assert verdicts.differences(a, replace(b, possible=frozenset({(1, 1)}))) == {(1, 1)}


@pytest.mark.full
def test_the_two_kftt_annotators_agree_as_published(shared, tmp_path):
    folder = shared / "data/two-annotators"
    first, second = (
        wordweft.read(folder / "ja.txt", folder / "en.txt", links=folder / f"annotator{n}.links")
        for n in (1, 2)
    )
    with Project.create(tmp_path / "kftt.weft", first) as project:
        project.layers.store(project.own.id, as_done(project.pairs.ids(), second.alignments))
        findings = compare(project.path, *project.layers.annotations, lambda _: None)
    assert (findings.agreement.shared, round(100 * findings.agreement.f1, 2)) == (23_877, 73.75)
    assert len(findings.queue) == 1055
