"""Packed spans and links, and work on blocks, give what plain objects give one at a time."""

import pickle
import random
from dataclasses import replace

import pytest

import wordweft
from wordweft import Alignment, Pair, Sentence
from wordweft.corpus import Tags
from wordweft.formats import pharaoh
from wordweft.link_arrays import LinkColumns
from wordweft.project.search import indexed_texts, searchable
from wordweft.scoring.metrics import Counts, count
from wordweft.text.romanize import plain
from wordweft.tokenize import at_spaces, tokenize, tokenize_all

PIECES = [
    *'     \t\xa0.,?"\\“।\u200c\u093c\u0301ß😀',
    *("Mr.", "House", "ఇల్లు", "ड", "க", "\u0bc6", "\u0bbe", "3.5"),
]


def texts(count, pieces=PIECES, most=10):
    chance = random.Random(0)
    return ["".join(chance.choices(pieces, k=chance.randint(0, most))) for _ in range(count)]


def some_links(chance):
    links = [(chance.randrange(12), chance.randrange(12)) for _ in range(chance.randrange(20))]
    return Alignment(sure := frozenset(links[::2]), frozenset(links[1::3]) - sure)


def test_sentences_cut_at_spaces_in_blocks_have_the_right_tokens():
    given = texts(1500)
    for text, sentence in zip(given, at_spaces(given), strict=True):
        words = tuple(filter(None, text.split(" ")))
        assert (sentence.tokens, len(sentence), bool(sentence)) == (words, len(words), bool(words))
        assert tuple(text[start:end] for start, end in sentence.spans) == words


def test_a_sentence_is_tokenised_alike_in_any_block():
    given = texts(1200)
    assert tokenize_all(given) == list(map(tokenize, given))


@pytest.mark.parametrize("make", [Sentence.tokenized, tokenize])
def test_a_packed_sentence_is_a_value_like_any_other(make):
    text, tags = "a cow", Tags(("DET", "NOUN"), "UPOS", "file")
    plain_one = Sentence(text, ((0, 1), (2, 5)))
    assert {pickle.loads(pickle.dumps(make(text)))} == {make(text)} == {plain_one}
    assert replace(make(text), tags=tags) == replace(plain_one, tags=tags)
    assert replace(make(text), spans=((0, 5),)).tokens == (text,)
    assert make(text).has_tokens_of(plain_one)
    assert not make(text).has_tokens_of(Sentence(text, ((0, 1), (2, 4))))


def test_packed_links_are_values_like_any_other():
    chance = random.Random(0)
    given = [some_links(chance) for _ in range(200)]
    packed = pickle.loads(pickle.dumps(LinkColumns.of(given).alignments()))
    assert [each.has_links for each in packed] == [bool(each.links) for each in given]
    assert packed == given
    assert pharaoh.dump(replace(packed[0], sure=frozenset({(1, 2)}), possible=frozenset())) == "1-2"


def test_a_block_of_links_is_parsed_just_when_each_item_is_a_link():
    pieces = ["0-1", "2?10", "3p4", "౧-౨", "0?1", "123456-7", *"     \t\xa0-1x"]
    parsed = 0
    for text in texts(4000, pieces, 5):
        found = pharaoh.parse(["5-5", text, ""])
        assert (found is None) == bool(pharaoh.fault(text)), text
        if found is not None:
            items = [(item, item.replace("?", "-").replace("p", "-")) for item in text.split()]
            kinds = [(tuple(map(int, link.split("-"))), item == link) for item, link in items]
            sure = frozenset(link for link, is_sure in kinds if is_sure)
            expected = Alignment(sure, frozenset(link for link, _ in kinds) - sure)
            assert found.alignments() == [Alignment(frozenset({(5, 5)})), expected, Alignment()]
            parsed += len(items) > 1
    assert parsed > 50


def test_the_score_of_a_corpus_is_the_sum_of_its_pairs():
    chance = random.Random(1)
    gold, found = ([chance.choice([None, some_links(chance)]) for _ in range(2500)] for _ in "ab")
    each = (count(b.links if b else set(), a) for a, b in zip(gold, found, strict=True) if a)
    assert wordweft.score(gold, found) == sum(each, Counts())


def test_text_is_indexed_word_by_word_as_it_would_be_whole():
    given = list(filter(None, texts(2000)))
    for text, indexed in zip(given, indexed_texts([text] for text in given), strict=True):
        folded = searchable(text)
        assert indexed == (folded if folded.isascii() else f"{folded}\n{plain(folded)}")


def test_json_lines_keep_any_text_with_its_tokens_and_links(tmp_path):
    given, link = texts(600), Alignment(frozenset({(0, 0)}))
    pairs = tuple(map(Pair, at_spaces(given), tokenize_all(given)))
    links = tuple(link if all(pair.shape) else None for pair in pairs)
    wordweft.write(path := tmp_path / "all.jsonl", pairs, links)
    assert ((read := wordweft.read(path)).pairs, read.alignments) == (pairs, links)


def test_letters_of_an_old_encoding_are_found_at_the_end_of_a_large_file(tmp_path):
    last = "the coffee is very hot\tle café est très chaud, déjà prêt à être bu\n"
    (path := tmp_path / "late.tsv").write_bytes(
        (f"{'a cow ' * 100}\t{'une vache ' * 100}\n" * 800 + last).encode("cp1252")
    )
    assert wordweft.read(path, tokenized=True).pairs[-1].target.tokens[1] == "café"
