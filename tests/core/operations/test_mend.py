"""Mending the text and the pairing, in a real project."""

import tempfile
from itertools import zip_longest
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordweft import Alignment, Corpus, Pair, WordweftError
from wordweft.corpus import Remark, Sentence, Tags
from wordweft.edits import Gesture, SetRemark, SetWork, Work
from wordweft.links import Cut, Side
from wordweft.operations import mend
from wordweft.predictions import Heatmap, Prediction
from wordweft.project.project import Project, Scope
from wordweft.project.results import Result
from wordweft.scoring.metrics import Counts, count
from wordweft.text import mends

SOURCE, TARGET = Side


def revise(project, position, drafts, old=1):
    entries = [project.pairs[position + n] for n in range(old)]
    mend.carry_out(project, mend.Mend("Mend", entries, drafts))


def retype(project, position, side, word, text):
    revise(project, position, [mends.retyped(project.pairs[position].pair, side, word, text)])


def shift(project, position, side):
    mend.carry_out(project, mend.shift(project, position, side))


def links(project, layer, position=0):
    return project.layers.alignment(layer, project.pairs[position].id).sure


def texts(project):
    return [entry.pair.words for entry in project.pairs]


def made(folder, *rows):
    pairs = tuple(Pair.tokenized(source, target) for source, target, _ in rows)
    return Project.create(folder / "b.weft", Corpus(pairs, tuple(row[2] for row in rows)))


@pytest.mark.parametrize(
    ("typed", "words", "expected"),
    [
        ("rid", "rid house", {(0, 0), (1, 1)}),
        ("blue", "blue house", {(0, 0), (1, 1)}),
        ("r ed", "r ed house", {(0, 0), (1, 0), (2, 1)}),
        ("a big red", "a big red house", {(2, 0), (3, 1)}),
        ("", "house", {(0, 1)}),
    ],
)
def test_every_layers_links_follow_an_edited_word(project, run, typed, words, expected):
    retype(project, 0, SOURCE, 0, typed)
    assert project.pairs[0].pair.source.text == words
    assert links(project, project.layers.gold) == links(project, run) == expected
    assert project.layers.runs[0].aligned == 3
    # A broken link reopens the pair, and so does a word that the annotator never saw.
    assert project.layers.gold.done == (1 if typed in ("", "a big red") else 2)


def test_a_typo_fix_keeps_morphemes_tags_and_glosses(tmp_path):
    cut = Alignment(frozenset({(0, 0), (1, 1), (2, 2)}), cuts=frozenset({Cut(SOURCE, 0, 4)}))
    with made(tmp_path, ("houss here", "a b c", cut)) as project:
        given = Tags(("N", "ADV"), "", "file"), Tags(("home-PL", ""), "", "gloss")
        project.pairs.store_tags(SOURCE, [(project.pairs[0].id, tags) for tags in given])
        retype(project, 0, SOURCE, 0, "hoouss")
        ((pair, alignment),) = project.export(project.layers.gold, Scope.DONE, morphemes=True)
        assert pair.source.tokens == ("hoous", "s", "here")
        assert (pair.source.tags.values, pair.source.glosses) == (
            ("N", "N", "ADV"),
            ("home", "PL", ""),
        )
        assert alignment == Alignment(cut.sure)


def test_joined_words_have_all_their_links_and_the_text_as_typed(project, run):
    revise(project, 0, [mends.words_joined(project.pairs[0].pair, SOURCE, 0, 1)])
    assert project.pairs[0].pair.source.tokens == ("red house",)
    assert links(project, project.layers.gold) == links(project, run) == {(0, 0), (0, 1)}


def test_a_split_pair_stays_done_unless_a_link_is_broken(project, run):
    revise(project, 0, mends.split(project.pairs[0].pair, (1, 1)))
    assert texts(project)[:2] == [("red", "ఎర్ర"), ("house", "ఇల్లు")]
    assert [links(project, run, n) for n in (0, 1)] == [{(0, 0)}, {(0, 0)}]
    assert project.layers.gold.done == 3
    revise(project, 2, mends.split(project.pairs[2].pair, (1, 1)))  # its links cross
    assert (len(project.pairs), project.layers.gold.done) == (5, 2)
    with pytest.raises(WordweftError, match="no words"):
        mends.split(project.pairs[0].pair, (0, 0))


def test_joining_a_done_pair_with_an_untouched_one_leaves_it_in_progress(project):
    first, second = project.pairs[1], project.pairs[2]
    revise(project, 1, [mends.joined(first.pair, second.pair)], 2)
    work = project.layers.work(project.layers.gold.id, project.pairs[1].id)
    assert texts(project)[1][0] == "The CAR on phone"
    assert work == Work(Alignment({(1, 0)}, {(0, 1)}), done=False)


def test_a_shift_ends_at_an_empty_side_or_before_a_linked_pair(tmp_path):
    linked = Alignment(frozenset({(0, 0)}))
    rows = [
        ("a", "B", None),
        ("b", "C", None),
        ("c", "", None),
        ("d", "E", None),
        ("f", "F", linked),
    ]
    with made(tmp_path, *rows) as project:
        shift(project, 0, TARGET)
        assert texts(project)[:4] == [("a", ""), ("b", "B"), ("c", "C"), ("d", "E")]
        shift(project, 3, SOURCE)
        assert texts(project)[3:] == [("", "E"), ("d", ""), ("f", "F")]
        assert links(project, project.layers.gold, 5) == {(0, 0)}


def test_a_result_for_the_old_text_stays_with_it_and_its_heatmap_is_not_shown(project, run):
    old = project.pairs[0]
    found = Prediction({(0, 1): 0.75}, Heatmap.of_scores({(0, 1): 0.75}, (2, 2)))
    project.results.store([Result(run.id, old.id, 0, found)])
    retype(project, 0, SOURCE, 0, "a red")
    project.results.store([Result(run.id, old.id, 0, Prediction({(1, 1): 0.75}))])
    assert project.layers.prediction(run.id, project.pairs[0].id, heatmap=True) == Prediction(
        {(1, 1): 0.75}
    )
    assert project.layers.runs[0].aligned == 3


def test_an_excluded_pair_is_not_scored_and_keeps_only_its_place_in_exports(project, run):
    edit = SetRemark(project.pairs[0].id, Remark(), Remark("Odd wording", excluded=True))
    project.history.apply(Gesture("Exclude", (edit,)))
    gold = project.layers.gold
    assert (gold.done, project.tally.total(run.id).counts.pairs) == (1, 1)
    assert len(list(project.export(gold, Scope.DONE))) == 1
    assert [bool(a) for _, a in project.export(run, Scope.DONE)] == [False, True, True]
    assert project.containing("odd word") == [0]
    project.history.undo()
    assert (project.layers.gold.done, project.tally.total(run.id).counts.pairs) == (2, 2)


def everything(project):
    layers = list(project.layers)
    works = [project.layers.all_works(layer.id) for layer in layers]
    totals = [project.tally.total(layer.id) for layer in layers]
    return layers, works, totals, list(project.scan(layers, excluded=True))


def mend_at_random(project, draw):
    entry = project.pairs[draw(st.integers(0, len(project.pairs) - 1))]
    pair, at, side = entry.pair, entry.position, draw(st.sampled_from(Side))
    kind = draw(st.sampled_from(["retype", "words", "split", "join", "shift", "cut", "exclude"]))
    word = draw(st.integers(0, max(pair.shape[side] - 1, 0)))
    gold = project.layers.gold
    if kind == "retype" and pair.shape[side]:
        retype(project, at, side, word, draw(st.text("abక్ా ", max_size=6)))
    elif kind == "words" and word + 1 < pair.shape[side]:
        revise(project, at, [mends.words_joined(pair, side, word, word + 1)])
    elif kind == "split" and min(pair.shape) > 1:
        revise(project, at, mends.split(pair, (1, draw(st.integers(0, len(pair.target))))))
    elif kind == "join" and at + 1 < len(project.pairs):
        revise(project, at, [mends.joined(pair, project.pairs[at + 1].pair)], 2)
    elif kind == "shift" and pair.shape[side]:
        shift(project, at, side)
    elif kind == "cut" and (work := project.layers.work(gold.id, entry.id)):
        if pair.shape[side] and pair.side(side).tokens[word][:2] in ("ab", "ba"):
            cut = work.alignment.recut(work.alignment.cuts | {Cut(side, word, 1)})
            assert cut.on_words() == work.alignment.on_words()
            edit = SetWork(gold.id, entry.id, work, Work(cut, work.done))
            project.history.apply(Gesture("Cut", (edit,)))
    elif kind == "exclude":
        edit = SetRemark(entry.id, pair.remark, Remark(excluded=not pair.remark.excluded))
        project.history.apply(Gesture("Exclude", (edit,)))


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.data())
def test_any_mending_keeps_links_in_range_and_sums_true_and_is_undone_exactly(data):
    gold = Alignment(frozenset({(0, 1), (1, 0), (2, 2)}), frozenset({(2, 1)}))
    with tempfile.TemporaryDirectory() as folder:
        project = made(Path(folder), *[("ab baa abb", "ba abab ab", gold)] * 2, ("ab", "ba", None))
        run = project.results.add_run("Run", "awesome", {"threshold": 0.5}, "")
        project.results.store(
            [Result(run, e.id, 0, Prediction({(0, 0): 1})) for e in project.pairs]
        )
        states = [everything(project)]
        for _ in range(data.draw(st.integers(1, 8))):
            steps = len(list(project.history.steps()))
            mend_at_random(project, data.draw)
            if len(list(project.history.steps())) > steps:
                states.append(everything(project))
        _, truth, scored = project.layers
        total, done, aligned = Counts(), 0, 0
        for entry, (mine, theirs) in project.scan(
            [truth, scored], suggestions=False, excluded=True
        ):
            for alignment in filter(None, (mine, theirs)):
                rows, columns = entry.pair.cut(alignment.cuts).shape
                assert all(i < rows and j < columns for i, j in alignment.links)
            aligned += bool(theirs)
            if mine and not entry.pair.remark.excluded:
                done += 1
                total += count(theirs.links, mine) if theirs else Counts()
        assert (truth.done, scored.aligned) == (done, aligned)
        assert project.tally.total(run).counts == total
        for state in states[-2::-1]:
            project.history.undo()
            assert everything(project) == state
        while project.history.redo():
            pass
        assert everything(project) == states[-1]
        project.close()


@pytest.mark.parametrize("size", [199, 200, 201, 450])
@pytest.mark.parametrize("gap", [None, 0, 199, 200])
def test_a_shift_of_many_slices_moves_each_line_once(tmp_path, size, gap):
    sources = [f"s{n}" for n in range(size)]
    targets = ["" if n == gap else f"t{n}" for n in range(size)]
    pairs = tuple(
        Pair(*map(Sentence.tokenized, texts)) for texts in zip(sources, targets, strict=True)
    )
    with Project.create(tmp_path / "long.weft", Corpus(pairs, (None,) * size)) as project:
        shift(project, 0, TARGET)
        found = [(entry.pair.source.text, entry.pair.target.text) for entry in project.pairs]
        assert found == list(zip_longest(sources, ["", *filter(None, targets)], fillvalue=""))
        project.history.undo()
        assert tuple(entry.pair for entry in project.pairs) == pairs
