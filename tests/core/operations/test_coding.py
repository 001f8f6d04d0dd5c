"""Codes and saved queries, through Undo, mends, merges and the log of commits."""

import random
from collections import Counter

import pytest

from wordweft import Corpus, Pair, WordweftError
from wordweft.codes import CodedWords
from wordweft.errors import RefusedError
from wordweft.links import Side
from wordweft.operations import changes, coding, mend, merge, repair
from wordweft.operations.coding import CATEGORY, COLUMN
from wordweft.operations.mend import LostCodes
from wordweft.pairing.groups import Group
from wordweft.project.keeper import Keeper
from wordweft.project.project import Project

SOURCE, TARGET = Side


def code(person, position, word, category, column="Kind", side=SOURCE, last=None):
    words = CodedWords(person.project.pairs[position].id, side, word, last or word)
    return coding.set_by_name(person.project, {column: {words: category}})


def coded(person, column="Kind"):
    """Each code as the pair's position, the words and the category."""
    book, found = person.project.codebook, []
    for words, category in book.shown(book.coded_pairs())[book.named(COLUMN, column).id].items():
        entry = person.project.pairs.with_id(words.pair)
        tokens = entry.pair.side(words.side).tokens[words.first : words.last + 1]
        found.append((entry.position, " ".join(tokens), category.name))
    return sorted(found)


def named(person, column, category=None):
    found = person.project.codebook.named(COLUMN, column)
    return person.project.codebook.named(CATEGORY, category, found.id) if category else found


def queries(person):
    return {x.name: x.query for x in person.project.codebook.queries}


def notices(ours, theirs):
    return merge.plan(ours.project.path, theirs.project.path).codes.notices


def do(person, plan, position, *arguments):
    mend.carry_out(person.project, plan(person.project.pairs[position], *arguments))


def test_renaming_keeps_codes_and_deleting_hides_them_until_undo(a):
    code(a, 0, 1, "animal")
    code(a, 2, 0, " Animal ")
    coding.rename(a.project, named(a, "kind", "animal"), "beast")
    assert coded(a) == [(0, "cat", "beast"), (2, "rain", "beast")]
    coding.delete(a.project, named(a, "Kind", "beast"))
    coding.add_column(a.project, "Kind", ["beast"])
    assert coded(a) == []
    assert [changes.undo(a.project).label for _ in "12"] == ["Add category", "Delete category"]
    assert len(coded(a)) == 2


@pytest.mark.parametrize("name", ["", " \u200c ", "KIND", "x" * 101])
def test_a_name_is_neither_empty_nor_taken_nor_too_long(a, name):
    coding.add_column(a.project, "Kind")
    coding.add_column(a.project, "Case")
    with pytest.raises(RefusedError):
        coding.rename(a.project, named(a, "Case"), name)


def test_a_pair_that_has_lost_its_place_is_not_coded(a):
    words = CodedWords(a.project.pairs[1].id, SOURCE, 1, 1)
    do(a, mend.retype, 1, SOURCE, 1, "dogs")
    with pytest.raises(RefusedError, match="mended meanwhile"):
        coding.set_by_name(a.project, {"Kind": {words: "x"}})


def test_a_mend_says_which_codes_it_would_remove(a):
    code(a, 0, 0, "")
    code(a, 0, 1, "x")
    code(a, 0, 2, "y")
    code(a, 0, 3, "y")
    first = a.project.pairs[0]
    for plan in (mend.retype(first, SOURCE, 1, ""), mend.join_words(first, SOURCE, 1, 2)):
        assert mend.losses(a.project, plan) == [LostCodes("Kind", 1)]
    for plan in (mend.join_words(first, SOURCE, 2, 3), mend.shift(a.project, 0, SOURCE)):
        assert mend.losses(a.project, plan) == []
    do(a, mend.join_words, 0, SOURCE, 0, 2)
    assert coded(a) == [(0, "the", "y"), (0, "the cat saw", "x")]


def test_a_split_phrase_is_coded_once_and_codes_follow_a_new_pairing(a):
    code(a, 0, 1, "x", last=3)
    code(a, 1, 1, "y", side=TARGET)
    do(a, mend.split, 0, (3, 1))
    assert coded(a) == [(0, "cat saw", "x"), (2, "kukka", "y")]
    groups = [Group(range(1), range(3)), Group(range(1, 4), range(3, 4))]
    addition = repair.prepare(a.project, repair.plan(a.project.path, groups))
    addition.store(slice(None))
    addition.finish()
    assert coded(a) == [(0, "cat saw", "x"), (0, "kukka", "y")]


def test_two_people_code_alone_and_a_difference_becomes_a_note(a, b):
    code(a, 0, 1, "animal")
    code(a, 1, 1, "animal")
    code(b, 0, 1, "Animal", "kind")
    code(b, 1, 1, "pet", "kind")
    code(b, 2, 0, "weather", "kind")
    a.merge(b)
    assert coded(a) == [(0, "cat", "animal"), (1, "dog", "animal"), (2, "rain", "weather")]
    assert a.conflicts == [(1, "coded dog (source word 2) as “pet” in “kind”")]
    assert "“pet”" in a.project.pairs[1].pair.remark.note
    assert not a.merge(b)


def test_a_colleague_revises_their_own_codes_but_not_ours(a, copy_of):
    code(a, 0, 1, "x")
    b = copy_of(a, "B")
    code(b, 1, 1, "x")
    code(b, 2, 0, "x")
    older = copy_of(b)
    a.merge(b)
    code(b, 0, 1, "")
    code(b, 1, 1, "y")
    code(b, 2, 0, "")
    a.merge(b)
    assert a.conflicts == [(0, "removed the code of cat (source word 2) in “Kind”")]
    a.merge(older)
    assert (coded(a), a.conflicts) == ([(0, "cat", "x"), (1, "dog", "y")], [])


def test_what_we_removed_or_deleted_stays_away_and_their_new_codes_are_named(a, copy_of):
    code(a, 0, 1, "x")
    code(a, 1, 1, "y")
    b = copy_of(a, "B")
    code(a, 0, 1, "")
    coding.delete(a.project, named(a, "Kind", "y"))
    code(b, 2, 0, "y")
    a.merge(b)
    assert (coded(a), a.conflicts) == ([], [(2, "coded rain (source word 1) as “y” in “Kind”")])


def test_a_merge_neither_deletes_nor_renames_our_columns(a, copy_of):
    code(a, 0, 1, "x")
    coding.add_column(a.project, "Case")
    b = copy_of(a, "B")
    coding.delete(b.project, named(b, "Case"))
    coding.rename(b.project, named(b, "Kind"), "Sort")
    code(b, 1, 1, "x", "Sort")
    assert notices(a, b) == ["calls the column “Kind” “Sort”", "deleted the column “Case”"]
    a.merge(b)
    assert ([x.name for x in a.project.codebook.columns], len(coded(a))) == (["Kind", "Case"], 2)


def test_a_blind_copy_has_the_columns_without_the_codes(a, copy_of):
    code(a, 0, 1, "x")
    b = copy_of(a, "B", blind=True)
    assert (coded(b), named(b, "Kind", "x").name) == ([], "x")


def test_saved_queries_are_merged_and_two_of_one_name_both_stay(a, b):
    coding.save_query(a.project, "With", "1")
    coding.save_query(b.project, "with", "2")
    coding.save_query(b.project, "By", "3")
    a.merge(b)
    assert queries(a) == {"With": "1", "with (B)": "2", "By": "3"}
    assert not a.merge(b)
    coding.save_query(b.project, "with", "4")
    coding.save_query(b.project, "By", "5")
    a.merge(b)
    assert queries(a) == {"With": "1", "with (B)": "4", "By": "5"}
    changes.undo(a.project)
    assert queries(a) == {"With": "1", "with (B)": "2", "By": "3"}


def test_codes_are_rescued_from_the_log_when_the_file_is_overwritten(a, tmp_path):
    keeper = Keeper(a.project.path, tmp_path / "backups")
    with keeper.project as project:
        person = type(a)(project)
        code(person, 0, 4, "x")
        coding.save_query(project, "Cats", "cat")
        do(person, mend.split, 0, (3, 1))
        project.path.write_bytes(b"something else")
        rescued = keeper.rescue()
    with Project.open(rescued.path) as project:
        person = type(a)(project)
        assert (coded(person), queries(person)) == ([(1, "cat", "x")], {"Cats": "cat"})


# Properties. Every word is unlike the others, and is known by its first four letters.


@pytest.fixture
def many(a, tmp_path):
    def sentence(letter, pair):
        return " ".join(f"{letter}{pair}.{word}" for word in range(4))

    pairs = [Pair.tokenized(sentence("s", n), sentence("t", n)) for n in range(6)]
    with Project.create(tmp_path / "many.weft", Corpus.of(pairs)) as project:
        project.database.run("PRAGMA synchronous = OFF")
        yield type(a)(project)


def by_word(person):
    found = [(words[:4], category) for _, words, category in coded(person)]
    assert max(Counter(word for word, _ in found).values(), default=1) == 1
    return dict(found)


def any_word(person, rng):
    pairs = person.project.pairs
    return rng.choice([(e, s, n) for e in pairs for s in Side for n in range(e.pair.shape[s])])


def code_any(person, rng, model):
    (entry, side, word), category = any_word(person, rng), rng.choice(["x", "y", "z", ""])
    code(person, entry.position, word, category, side=side)
    model[entry.pair.side(side).tokens[word][:4]] = category


def mend_any(person, rng):
    project, (entry, side, word) = person.project, any_word(person, rng)
    plans = [
        lambda: mend.retype(entry, side, word, entry.pair.side(side).tokens[word] + "x"),
        lambda: mend.split(entry, tuple(rng.randint(0, size) for size in entry.pair.shape)),
        lambda: mend.join(project, project.pairs[min(entry.position, len(project.pairs) - 2)]),
        lambda: mend.shift(project, entry.position, side),
    ]
    try:
        plan = rng.choice(plans)()
    except WordweftError:  # a split that would leave a pair empty
        return
    assert mend.losses(project, plan) == []
    mend.carry_out(project, plan)


def without_empty(model):
    return {word: category for word, category in model.items() if category}


@pytest.mark.parametrize("seed", range(8))
def test_codes_stay_with_their_words_through_any_mends_and_all_of_undo_and_redo(many, seed):
    rng, model = random.Random(seed), {}
    coding.add_column(many.project, "Kind")
    states, mark = [coded(many)], many.project.history.mark
    for _ in range(30):
        code_any(many, rng, model) if rng.random() < 0.6 else mend_any(many, rng)
        assert by_word(many) == without_empty(model)
        if mark != (mark := many.project.history.mark):
            states.append(coded(many))
    for step, expected in ((changes.undo, states[-2::-1]), (changes.redo, states[1:])):
        for state in expected:
            step(many.project)
            assert coded(many) == state


@pytest.mark.parametrize("seed", range(12))
def test_a_merge_of_two_mended_copies_keeps_ours_and_takes_or_names_theirs(many, copy_of, seed):
    rng, common, ours, theirs = random.Random(seed), {}, {}, {}
    for _ in range(10):
        code_any(many, rng, common)
    other = copy_of(many, "B")
    other.project.database.run("PRAGMA synchronous = OFF")
    for person, model in ((many, ours), (other, theirs)) * 16:
        code_any(person, rng, model) if rng.random() < 0.75 else mend_any(person, rng)
    before, given = by_word(many), by_word(other)
    many.merge(other)
    after, told = by_word(many), "\n".join(text for _, text in many.conflicts)
    assert before.items() <= after.items()
    for word, category in given.items():
        if word not in common | ours:
            assert after[word] == category
        elif category != common.get(word) and after.get(word) != category:
            assert any(f"coded {word}" in x and f"“{category}”" in x for x in told.splitlines())
    assert after.keys() <= before.keys() | given.keys()
    assert not many.merge(other)
    changes.undo(many.project)
    assert by_word(many) == before
