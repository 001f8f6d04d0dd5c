import re
import unicodedata
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from wordweft import Pair, read, write
from wordweft.corpus import UPOS, Tags, normalized
from wordweft.errors import UnevenFilesError, WordweftError
from wordweft.formats import conllu, parallel, reader
from wordweft.formats.text import TextFile
from wordweft.tokenize import tokenize


def word(id, form, upos="_", xpos="_"):
    return "\t".join([str(id), form, "_", upos, xpos, *"_____"])


def file(*lines):
    return TextFile(Path("a.conllu"), "\n".join(lines).encode())


def sentences(file):
    half = conllu.one_side(file)
    return half.sentences, half.notes[0]


ENGLISH = (
    "# sent_id = s1",
    "# text = We've won",
    word("1-2", "We've"),
    word(1, "We", "PRON"),
    word(2, "'ve", "AUX"),
    word("2.1", "elided", "VERB"),
    word(3, "won"),
    "",
    word(1, "#", "SYM"),
)


def test_tokens_are_the_numbered_words_with_their_tags():
    (first, second), note = sentences(file(*ENGLISH))
    assert (first.label, first.sentence.tokens) == ("s1", ("We", "'ve", "won"))
    assert first.sentence.tags == Tags(("PRON", "AUX", ""), "UPOS", "file")
    assert (second.line, second.label, second.sentence.tokens) == (9, None, ("#",))
    assert "UPOS tags; multi-word tokens (1)" in note


def test_a_word_with_a_space_stays_one_token():
    (block,), _ = sentences(file(word(1, "10 000", "NUM")))
    assert block.sentence.tokens == ("10\u00a0000",)


def test_the_languages_own_tags_serve_when_there_are_no_universal_ones():
    (block,), _ = sentences(file(word(1, "ধান", xpos="N_NN")))
    assert block.sentence.tags == Tags(("N_NN",), "BIS", "file")
    (block,), note = sentences(file(word(1, "ধান")))
    assert block.sentence.tags is None
    assert "no tags" in note


@pytest.mark.parametrize(
    "bad", ["stray text", "2\tshort", word("x", "b"), word(1, "b"), word(2, "")]
)
def test_a_bad_line_is_named(bad):
    with pytest.raises(WordweftError, match=r"a\.conllu, line 2"):
        sentences(file(word(1, "a"), bad))


def test_sentences_pair_up_in_order_and_unlike_ids_are_noted():
    other = file("# sent_id = s7", word(1, "గెలిచాం", "VERB"), "", "", word(1, "#", "SYM"), "")
    rows = parallel.read(file(*ENGLISH), other)
    assert [(row.label, row.source.text) for row in rows.rows] == [
        ("s1", "We 've won"),
        (None, "#"),
    ]
    assert "line 1: “s1” is paired with “s7”" in rows.notes[-1]


def test_uneven_files_are_refused_with_both_counts():
    with pytest.raises(UnevenFilesError, match=r"has 2 sentences but .* has 1,") as error:
        parallel.read(file(*ENGLISH), file(word(1, "గెలిచాం")))
    assert error.value.source == ["We 've won", "#"]


def test_only_conllu_matches():
    assert conllu.matches(file(*ENGLISH))
    assert not conllu.matches(file("1\tsource\ttarget"))
    assert not conllu.matches(file())


def test_the_reader_takes_two_files_with_links_between_their_words(tmp_path):
    texts = "\r\n".join(ENGLISH[:7]), word(1, "గెలిచాం", "VERB"), "0-0 2-0"
    paths = [tmp_path / name for name in ("en.conllu", "te.conllu", "links")]
    for path, text in zip(paths, texts, strict=True):
        path.write_bytes(text.encode("utf-8-sig"))
    corpus = reader.read(*paths)
    assert corpus.pairs[0].target.tags == Tags(("VERB",), "UPOS", "file")
    assert (corpus.alignments[0].sure, corpus.languages[1]) == ({(0, 0), (2, 0)}, "te")
    with pytest.raises(WordweftError, match="one language, as CoNLL-U; give its translation"):
        reader.read(paths[0])


def test_newpar_starts_a_paragraph():
    starts = ["# newpar id = intro", "# text = b", "# newpar"]
    blocks, _ = sentences(file(*(line for start in starts for line in (start, word(1, "a"), ""))))
    assert [block.paragraph for block in blocks] == ["intro", "intro", "2"]


@pytest.mark.parametrize("start", [["0.1"], ["0.1", "0.2"], ["0.1", "1-2"]])
def test_a_sentence_may_start_with_empty_nodes(start):
    nodes = [word(id, "went") for id in start]
    english = file("# sent_id = 1", *nodes, word(1, "Home"), word(2, "again"), word("2.1", "_"))
    [row] = parallel.read(english, file("మళ్ళీ ఇంటికి")).rows
    assert row.source.tokens == ("Home", "again")


def check_specification(text):
    assert unicodedata.is_normalized("NFC", text)
    assert text.splitlines() == text.split("\n")[:-1]
    *blocks, rest = text.split("\n\n")
    assert rest == ""
    ids = []
    for block in blocks:
        [sent_id] = re.findall(r"^# sent_id = ([^\s/]+)$", block, re.MULTILINE)
        [spelled] = re.findall(r"^# text = (.+)$", block, re.MULTILINE)
        rows = [line.split("\t") for line in re.sub(r"\A(#.*\n)+", "", block).split("\n")]
        for n, row in enumerate(rows, 1):
            assert (len(row), row[0]) == (10, str(n))
            assert all(cell and cell == cell.strip() for cell in row)
            assert all(len(cell.split()) == 1 for cell in row[3:9])
            assert row[3] in (*UPOS, "_")
        words = (row[1] if "SpaceAfter=No" in row[9] else f"{row[1]} " for row in rows)
        assert "".join(words) == f"{spelled} "
        ids.append(sent_id)
    assert len(set(ids)) == len(ids)


TEXTS = st.text(["a", "\u09dc", ",", "_", " ", "\u00a0", "\u2028", "\x85"], max_size=8)
LABELS = st.sampled_from([None, "1", "2", "Mark 1/2", "\u09dc", "\u09a1\u09bc"])


@pytest.mark.parametrize("names", [["a.conllu"], ["a.source.conllu", "a.target.conllu"]])
@settings(max_examples=40)
@given(st.lists(st.tuples(TEXTS, TEXTS, LABELS), max_size=4))
@example([("cafe\u0301, no", "", "2"), ("", "\u00a0 10\u00a0000", None)])
def test_an_export_follows_the_specification_and_reads_back(tmp_path_factory, names, rows):
    first = Pair.tokenized("a b", "\u0b95\u0bc6\u0bbe")
    first = replace(
        first,
        source=replace(first.source, tags=Tags(("NOUN", "odd tag"), "UPOS", "file")),
        target=replace(first.target, glosses=("cafe\u0301",)),
        paragraph="\u09dc",
    )
    pairs = [first, *(Pair(tokenize(a), Pair.tokenized(a, b).target, id) for a, b, id in rows)]
    paths = [tmp_path_factory.mktemp("export") / name for name in names]
    for path in paths:
        write(path, pairs)
        check_specification(path.read_bytes().decode())
    back = read(*paths).pairs
    assert [pair.words for pair in back] == [pair.words for pair in pairs]
    assert back[0].source.tags.values == ("NOUN", "odd_tag")
    for given_pair, pair in zip(pairs, back, strict=True):
        assert not given_pair.label or pair.label == normalized(given_pair.label)


def test_only_conllu_is_written_in_nfc(tmp_path):
    for name, spelling in (("a.conllu", "গা\u09a1\u09bcি"), ("a.tsv", "গা\u09dcি")):
        write(tmp_path / name, [Pair.tokenized("গা\u09dcি", "car")])
        assert read(tmp_path / name).pairs[0].source.tokens == (spelling,)
