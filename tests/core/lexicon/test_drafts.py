from dataclasses import replace
from math import exp

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordweft import Pair, Sentence, WordweftError
from wordweft.lexicon.bigrams import START, Bigrams
from wordweft.lexicon.check import check_drafts, marks, split
from wordweft.lexicon.drafts import Translator
from wordweft.lexicon.lexicon import build_lexicon

LINES = (
    *["the red house|maison rouge|1-1 2-0"] * 3,
    *["the river bank|fleuve rive|1-0 2-1", "the money bank|argent banque|1-0 2-1"] * 3,
    "of course|évidemment|0-0 1-0",
    "nothing||",
)


@pytest.fixture(scope="module")
def translate(corpus):
    return Translator(build_lexicon(corpus(*LINES)))


def test_the_language_model_sums_to_one_after_any_word(corpus):
    text = build_lexicon(corpus(*LINES)).text.sides[1]
    model, words = Bigrams(text), range(len(text.keys) + 1)
    for before in (START, *words):
        assert sum(exp(model.after(before, word)) for word in words) == pytest.approx(1)


def test_the_word_before_chooses_between_two_senses(translate):
    assert translate("river bank").words.text == "fleuve rive"
    assert translate("money bank").words.text == "argent banque"


def test_a_sentence_without_spaces_is_cut_into_words(corpus):
    translate = Translator(build_lexicon(corpus("我们 学习|we study|0-0 1-1")))
    assert translate("我们学习").words.text == "we study"


def test_only_the_phrase_based_draft_reorders_and_joins(translate):
    assert [draft.text for draft in translate("Red house")] == ["rouge maison", "maison rouge"]
    assert translate("of course").phrases.text == "évidemment"
    assert translate("course").phrases.text == "évidemment"


def test_a_draft_shows_its_entries_and_what_had_none(translate):
    pieces = translate(Sentence.tokenized("the bank <unk>")).words.pieces
    assert [(piece.source, piece.remark) for piece in pieces] == [
        ("the", "seldom linked: left out"),
        ("bank", ""),
        ("<unk>", "no entry: copied"),
    ]
    assert pieces[1].entry[2:] == (3, 0.5, 1)
    assert pieces[2].target == "<unk>"


@settings(max_examples=20)
@given(
    st.lists(st.sampled_from(["the", "red", "house", "bank", ",", "new", "\u200b"]), max_size=50)
)
def test_every_token_is_translated_once(translate, tokens):
    words, phrases = translate(Sentence.tokenized(" ".join(tokens)))
    assert [n for piece in words.pieces for n in piece.span] == list(range(len(tokens)))
    assert sorted(n for piece in phrases.pieces for n in piece.span) == list(range(len(tokens)))


def test_a_sentence_that_is_too_long_and_an_empty_lexicon_are_refused(translate, corpus):
    with pytest.raises(WordweftError, match="1,001 tokens"):
        translate("a " * 1001)
    with pytest.raises(WordweftError, match="no links"):
        Translator(build_lexicon(corpus("a|x|")))


def test_accuracy_at_the_four_levels():
    references = [[tuple("abcd"), tuple("efgh")], [tuple("ij")]]
    drafts = [[tuple("abcd"), tuple("efgxxx")], [tuple("ij")]]
    assert marks(drafts, references).accuracy == pytest.approx((9 / 12, 3 / 6, 2 / 3, 1 / 2))
    assert marks(references, references).chrf == 100
    assert marks(drafts, references).chrf < 100


def test_a_split_is_seeded_keeps_paragraphs_whole_and_trains_on_no_copy_of_a_test_pair():
    pairs = [Pair.tokenized(f"s{n}", f"t{n}") for n in range(100)]
    parts = split(pairs, 0.3, 10, 1)
    assert (len(parts.train), list(map(len, parts.test))) == (70, [5, 5])
    assert parts == split(pairs, 0.3, 10, 1) != split(pairs, 0.3, 10, 2)
    twice = [replace(pair, paragraph=str(n // 4)) for n, pair in enumerate(pairs * 2)]
    parts = split(twice, 0.3, 1000, 1)
    assert {len(paragraph) for paragraph in parts.test} == {4}
    assert {n % 100 for n in parts.train}.isdisjoint(n % 100 for p in parts.test for n in p)


def test_the_check_knows_only_the_words_of_the_training_part(corpus):
    result = check_drafts(corpus(*(f"a s{n}|x t{n}|0-0 1-1" for n in range(50))))
    assert (result.trained, result.tested, result.paragraphs) == (35, 15, 3)
    assert result.words.accuracy == result.phrases.accuracy == (0.5, None, 0, 0)
    with pytest.raises(WordweftError, match="too few"):
        check_drafts(corpus("a|x|0-0"))
