import pickle
import random
from itertools import pairwise

import pytest

from wordweft.errors import WordweftError
from wordweft.pairing import search
from wordweft.pairing.document import Document
from wordweft.pairing.evidence import weigh
from wordweft.pairing.groups import Group, as_corpus


def invented(count, seed=0):
    """A text and its word-for-word translation, in two scripts with no word in common."""
    rng = random.Random(seed)
    ours, theirs = (
        ["".join(rng.choices(letters, k=rng.randint(3, 8))) for _ in range(400)]
        for letters in ("abdeiklmnoprstu", "కగచజటడతదనపబమయరలవస")
    )
    sentences = [rng.choices(range(400), k=rng.randint(3, 25)) for _ in range(count)]
    return tuple(
        [" ".join(words[n] for n in sentence).capitalize() + "." for sentence in sentences]
        for words in (ours, theirs)
    )


def weighed(source, target):
    return weigh(Document(tuple(source)), Document(tuple(target)), use_model=False)


def one(i, j):
    return Group(range(i, i + 1), range(j, j + 1))


def check_whole(groups, source, target):
    assert [i for group in groups for i in group.source] == list(range(len(source)))
    assert [j for group in groups for j in group.target] == list(range(len(target)))
    assert all(before.end == after.start for before, after in pairwise(groups))
    assert all(0 <= group.doubt <= 1 and group.start != group.end for group in groups)


def test_joined_sentences_are_found():
    source, target = invented(60)
    target[20:22] = [" ".join(target[20:22])]
    groups = search.groups(weighed(source, target))
    assert [str(group) for group in groups[19:22]] == ["[19]:[19]", "[20, 21]:[20]", "[22]:[21]"]
    assert len(groups) == 59


@pytest.mark.parametrize("seed", range(25))
def test_every_sentence_is_kept_whatever_the_texts_and_the_corrections(seed):
    rng = random.Random(seed)
    source = invented(rng.choice([0, 1, 2, 9, 130]), seed)[0]
    target = invented(rng.choice([0, 1, 3, 9, 130]), seed + rng.randrange(2))[1]
    for side in source, target:
        for _ in range(rng.randrange(3)):
            side.insert(rng.randint(0, len(side)), rng.choice(["", " ", "…", "12"]))
    evidence = pickle.loads(pickle.dumps(weighed(source, target)))
    check_whole(search.groups(evidence), source, target)
    rows, columns = (sorted(rng.choices(range(len(s) + 1), k=4)) for s in (source, target))
    fixed = [Group(range(*rows[n : n + 2]), range(*columns[n : n + 2])) for n in (2, 0)]
    fixed = [group for group in fixed if group.start != group.end]
    groups = search.groups(evidence, fixed)
    check_whole(groups, source, target)
    assert [g.doubt for g in groups if g.start != g.end and g in fixed] == [0] * len(fixed)


def test_a_correction_changes_only_what_is_near_it():
    source, target = invented(300)
    groups = search.groups(weighed(source, target), [one(150, 151)])
    assert one(150, 151) in groups
    assert {one(n, n) for n in range(300) if abs(n - 150) > 6} <= set(groups)


@pytest.mark.parametrize(
    "fixed", [[one(2, 5), one(4, 3)], [one(9, 10)], [Group(range(2, 2), range(2, 2))]]
)
def test_impossible_corrections_are_refused(fixed):
    with pytest.raises(WordweftError, match="crosses another"):
        search.groups(weighed(*invented(10)), fixed)


def test_groups_become_pairs_and_an_untranslated_sentence_is_kept():
    source = Document.of(["He came. He sat.", "She left."], "en")
    target = Document.of(["అతను వచ్చి కూర్చున్నాడు."], "te")
    groups = [Group(range(2), range(1)), Group(range(2, 3), range(1, 1))]
    corpus = as_corpus(source, target, groups)
    assert [(pair.source.text, pair.target.tokens, pair.paragraph) for pair in corpus.pairs] == [
        ("He came. He sat.", ("అతను", "వచ్చి", "కూర్చున్నాడు", "."), "1"),
        ("She left.", (), "2"),
    ]
    assert corpus.languages == ("en", "te")


@pytest.mark.parametrize("side", [0, 1])
def test_a_preface_and_a_missing_chapter_cost_nothing_else(side):
    texts = list(invented(700))
    texts[side] = [*invented(130, seed=1)[side], *texts[side][:300], *texts[side][520:]]
    found = set(search.groups(weighed(*texts)))
    places = [(n + 130 if n < 300 else n - 90, n) for n in range(700) if not 300 <= n < 520]
    assert sum(one(*both[:: -1 if side else 1]) not in found for both in places) <= 2


def test_unrelated_texts_are_doubted():
    groups = search.groups(weighed(invented(60)[0], invented(60, seed=1)[1]))
    assert sum(group.translated and not group.doubtful for group in groups) < 15
    assert not any(group.doubtful for group in search.groups(weighed(*invented(60))))


def test_a_row_of_stars_on_one_side_is_not_joined_to_a_sentence():
    source, target = invented(60)
    source.insert(30, "* * *")
    groups = search.groups(weighed(source, target))
    assert [str(group) for group in groups[29:32]] == ["[29]:[29]", "[30]:[]", "[31]:[30]"]


def test_doubt_alone_does_not_join_sentences():
    groups = search.groups(weighed(["It is the same."] * 100, ["ఇది అదే మాట."] * 106))
    assert sum(len(group.source) == len(group.target) == 1 for group in groups) > 90
