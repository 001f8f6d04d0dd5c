import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordweft import Alignment, Corpus, Pair, WordweftError
from wordweft.corpus import Remark
from wordweft.experiment.split import SplitSizes, divide
from wordweft.experiment.study import Material, SplitCorpus, Study

GOLD = Alignment(frozenset({(1, 0)}), frozenset({(0, 0)}))


def corpus(pairs, gold, start=0):
    text = tuple(Pair.tokenized(f"a s{n}", f"t{n}") for n in range(start, start + pairs))
    return Corpus(text, (GOLD,) * gold + (None,) * (pairs - gold))


def divided(whole, split, extra=(), seed=1):
    return divide("text", whole, extra, SplitSizes.of(split), seed)


@pytest.mark.parametrize(
    ("pairs", "gold", "extra", "split", "sizes"),
    [
        (100, 100, 0, "70/30", (70, 30)),
        (100, 10, 0, "70/30", (90, 10)),
        (10, 10, 90, "70/30", (90, 10)),
        (100, 40, 0, "20/5", (20, 5)),
        (100, 40, 7, "ALL / all", (67, 40)),
        (13_000, 1500, 0, "12,000/1,000", (12_000, 1000)),
        (2, 2, 0, "99/1", (1, 1)),
        (5, 5, 0, "0/all", (0, 5)),
    ],
)
def test_test_pairs_come_from_those_with_gold(pairs, gold, extra, split, sizes):
    train, test = divided(corpus(pairs, gold), split, corpus(extra, 0, start=pairs).pairs)
    assert (len(train), test.linked_pairs) == sizes


@given(st.integers(0, 2**31 - 1))
def test_a_seed_gives_one_split_whose_parts_never_meet(seed):
    train, test = divided(corpus(20, 20), "70/30", seed=seed)
    assert (train, test) == divided(corpus(20, 20), "70/30", seed=seed)
    assert sorted([*train, *test.pairs], key=repr) == sorted(corpus(20, 20).pairs, key=repr)


def test_another_seed_gives_another_split_and_the_training_size_leaves_the_test_alone():
    tests = [divided(corpus(50, 50), s, seed=n)[1] for s, n in (("9/5", 1), ("3/5", 1), ("9/5", 2))]
    assert tests[0] == tests[1] != tests[2]


def test_a_test_sentence_is_not_trained_on_in_any_disguise():
    extra = [("A, s0!", "other"), ("other", "t0 ."), ("t0", "a s0"), ("new", ""), ("new", "pair")]
    train, _ = divided(corpus(1, 1), "all/all", [Pair.tokenized(*each) for each in extra])
    assert [pair.words for pair in train] == [("new", "pair")]


def test_an_excluded_pair_is_in_neither_part():
    bad = Pair(*(Pair.tokenized("a b", "c").side(n) for n in (0, 1)), remark=Remark(excluded=True))
    train, test = divided(Corpus((bad, *corpus(1, 1).pairs), (GOLD, GOLD)), "all/all")
    assert (train, test.pairs) == ([], corpus(1, 1).pairs)


@pytest.mark.parametrize(
    ("gold", "split", "message"),
    [
        (5, "70", "must be TRAIN/TEST"),
        (5, "-1/2", "must be TRAIN/TEST"),
        (5, "100/0", "no pair to test on"),
        (5, "1/6", "6 test pairs, but text has 5 with gold"),
        (5, "9/2", "9 training pairs, but text has 8"),
        (0, "70/30", "no gold links"),
    ],
)
def test_a_split_that_cannot_be_made_says_why(gold, split, message):
    with pytest.raises(WordweftError, match=message):
        divided(corpus(10, gold), split)


def test_the_reverse_task_turns_text_links_and_languages_round():
    forward, reverse = SplitCorpus.of(Material("en-te", corpus(4, 1)), Study()).directions("both")
    assert (forward.name, reverse.name, reverse.test.languages) == ("en-te", "te-en", ("te", "en"))
    assert (reverse.train[0].words, reverse.test.pairs[0].words) == (("t1", "a s1"), ("t0", "a s0"))
    assert reverse.test.alignments == (Alignment(frozenset({(0, 1)}), frozenset({(0, 0)})),)


def test_extra_text_in_the_other_order_is_turned_round():
    extra = Corpus((Pair.tokenized("ఇల్లు", "house"),), (None,), ("te", ""))
    task = SplitCorpus.of(Material("en-te", corpus(1, 1), extra), Study())
    assert task.train[0].words == ("house", "ఇల్లు")


def test_the_default_rows_are_the_papers_23_in_its_order_and_weft():
    vectors = ["SimAlign Argmax", "SimAlign Itermax", "SimAlign Match", "awesome-align"]
    tagged = [f"{name}, tagged" for name in (*vectors, "Embed add", "Embed concat")]
    assert [row.name for row in Study().rows] == [
        *("FastAlign", "IBM 4", "Eflomal"),
        *(
            name + end
            for names in (vectors, tagged)
            for end in ("", ", fine-tuned")
            for name in names
        ),
        "Weft",
    ]
    assert len(Study(tags=False, tuning=False).rows) == 8
