"""A pair is matched with the right pair of another project, or with none."""

from random import Random

import pytest

from wordweft import Alignment, Corpus, Pair
from wordweft.links import Side
from wordweft.operations import changes, mend
from wordweft.project.project import Project
from wordweft.sets import members
from wordweft.sets.beside import beside
from wordweft.sets.matching import MatchCounts, SourceHistory, match
from wordweft.sets.sentences import SourceText, same_sentences


def matched(ours, theirs):
    """Each sentence is a text, or an id and a text."""

    def text(sentences):
        rows = [each if isinstance(each, tuple) else (None, each) for each in sentences]
        return SourceText(*zip(*rows, strict=True))

    groups = same_sentences(text(ours), text(theirs))
    return {i: list(other) for own, other in groups for i in own}


def test_order_case_and_tokens_do_not_matter():
    ours = ["I don't know.", "A (red) house", "Only here"]
    assert matched(ours, ["a -LRB- red -RRB- house", "I do n't know ."]) == {0: [1], 1: [0]}


def test_a_repeated_sentence_is_told_by_its_neighbours_or_left():
    assert matched(["a", "Yes", "b", "Yes"], ["a", "b", "Yes"]) == {0: [0], 2: [1], 3: [2]}
    assert matched(["a", "Yes", "Yes", "b"], ["a", "Yes", "b"]) == {0: [0], 3: [2]}
    assert matched(["a", "Yes", "b", "Yes", "c"], ["c", "Yes", "b", "Yes", "a"]).keys() == {0, 2, 4}
    assert matched(["Yes.", "Yes?"], ["Yes?", "Yes."]) == {0: [1], 1: [0]}


def test_ids_tell_repeated_sentences_apart_in_any_order():
    ours = [("1", "Yes"), ("2", "a"), ("3", "Yes")]
    assert matched(ours, ours[::-1]) == {0: [2], 1: [1], 2: [0]}


def test_ids_that_only_count_the_rows_are_not_believed():
    ours = [("1", "Yes"), ("2", "a"), ("3", "b"), ("4", "Yes")]
    assert matched(ours, [("1", "Yes"), ("2", "b"), ("3", "a"), ("4", "Yes")]) == {1: [2], 2: [1]}


def test_an_id_matches_another_edition_but_not_another_sentence():
    ours = [("v1", "In the beginning God created the heavens"), ("v2", "The earth was empty")]
    theirs = [("v1", "In the beginning God made the heavens"), ("v2", "Book a table for two")]
    assert matched(ours, theirs) == {0: [0]}


def test_text_that_is_cut_at_other_places_is_matched_as_a_group():
    found = matched(["a", "b. c.", "d", "e", "f"], ["a", "b.", "c.", "d e", "f"])
    assert found == {0: [0], 1: [1, 2], 2: [3], 3: [3], 4: [4]}


@pytest.mark.parametrize("seed", range(60))
def test_no_match_is_wrong_when_verses_repeat_lack_or_move(seed):
    random = Random(seed)
    texts = [
        f"again {random.randrange(4)}" if random.random() < 0.2 else f"v{n}" for n in range(300)
    ]
    ours, theirs = list(range(300)), [n for n in range(300) if random.random() > 0.05]
    if seed % 2:
        random.shuffle(theirs)
    labelled = seed % 3 == 0
    found = matched(
        *([(f"id{n}" if labelled else None, texts[n]) for n in x] for x in (ours, theirs))
    )
    assert all(theirs[j] == i for i, (j,) in found.items())
    assert found.keys() >= {n for n in theirs if labelled or texts[n].startswith("v")}


@pytest.fixture
def projects(tmp_path):
    """Each target word is linked to the source word that it is the capitals of."""

    def make(name, sources):
        pairs = [Pair.tokenized(source, source.upper()) for source in sources]
        links = [Alignment(frozenset((n, n) for n in range(len(x.source)))) for x in pairs]
        made.append(Project.create(tmp_path / name, Corpus.of(pairs, links)))
        return made[-1]

    made = []
    yield lambda ours, theirs=None: (make("a.weft", ours), make("b.weft", theirs or ours))
    for project in made:
        project.close()


def rendered(ours, theirs, position):
    """Each of our source words with the other project's rendering, or None if it has no pair."""
    entry = ours.pairs[position]
    if not (same := match(SourceHistory(ours), SourceHistory(theirs)).of(entry.id)):
        return None
    found = beside(ours, entry, theirs, members.shown_layer(theirs), same)
    return [
        found.rendering([n]) if n in found.known else None for n in range(len(entry.pair.source))
    ]


def test_links_reach_words_that_are_tokenised_otherwise(projects):
    ours, theirs = projects(["i do n't know ."], ["i don't know."])
    assert rendered(ours, theirs, 0) == ["I", "DON'T", "DON'T", "KNOW.", None]


def test_half_of_a_split_pair_is_not_taken_for_another_verse(projects):
    ours, theirs = projects(["yes we came", "other"], ["yes we came", "other", "yes"])
    mend.carry_out(ours, mend.split(ours.pairs[0], (1, 1)))
    matching = match(SourceHistory(ours), SourceHistory(theirs))
    assert matching.of(ours.pairs[0].id)[1] == [theirs.pairs[0].id]
    assert rendered(ours, theirs, 1) == ["WE", "CAME"]
    assert rendered(theirs, ours, 0) == ["YES", "WE", "CAME"]
    assert rendered(theirs, ours, 2) is None


def test_a_sentence_that_may_be_from_another_passage_is_pointed_out(projects):
    ours, theirs = projects(["a", "amen", *"bcdefgh"], [*"abcdefg", "amen", "h"])
    matching = match(SourceHistory(ours), SourceHistory(theirs))
    assert matching.displaced == {ours.pairs[1].id}
    assert str(matching.counts) == "9 of 9 pairs matched; 1 pair matched out of order"


def test_a_retyped_word_is_counted_and_gets_no_partner(projects):
    ours, theirs = projects(["a red house", "a tree"])
    mend.carry_out(ours, mend.retype(ours.pairs[0], Side.SOURCE, 1, "blue"))
    assert rendered(ours, theirs, 0) == ["A", None, "HOUSE"]
    assert match(SourceHistory(ours), SourceHistory(theirs)).counts == MatchCounts(2, 2, 1, 0)


@pytest.mark.parametrize("seed", range(12))
def test_after_any_mends_each_word_has_its_own_rendering(projects, seed):
    random = Random(seed)
    both = projects([" ".join(f"w{n}{k}" for k in "abcd") for n in range(6)])
    for _ in range(6):
        project = random.choice(both)
        entry = project.pairs[random.randrange(len(project.pairs) - 1)]
        at, kind = random.randrange(len(entry.pair.source)), random.random()
        if kind < 0.15:
            changes.undo(project)
        else:
            split = at and kind < 0.7
            mend.carry_out(
                project, mend.split(entry, (at, at)) if split else mend.join(project, entry)
            )
    for ours, theirs in (both, both[::-1]):
        for entry in ours.pairs:
            assert rendered(ours, theirs, entry.position) == list(entry.pair.target.tokens)


def test_a_shifted_source_is_followed(projects):
    ours, theirs = projects(["one", "two", "three"])
    with theirs.transaction():
        theirs.layers.store(theirs.layers.gold.id, dict.fromkeys(theirs.pairs.ids()))
    mend.carry_out(theirs, mend.shift(theirs, 1, Side.SOURCE))
    matching = match(SourceHistory(ours), SourceHistory(theirs))
    assert [matching.single[pair] for pair in ours.pairs.ids()] == [
        theirs.pairs[n].id for n in (0, 2, 3)
    ]
