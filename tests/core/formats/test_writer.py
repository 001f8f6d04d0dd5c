from dataclasses import replace
from pathlib import Path

import conllu
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from wordweft import Alignment, Corpus, Pair, Sentence, WordweftError, read, write
from wordweft.corpus import Remark, Tags
from wordweft.links import Cut, Side, Token

PAIRS = [Pair.tokenized('" a  b', "ఇల్లు x"), Pair.tokenized("c", "y"), Pair.tokenized("d", "z")]
LINKS = [Alignment(frozenset({(2, 1), (0, 0)}), frozenset({(1, 0)})), Alignment(), None]


def test_tsv_is_never_quoted_and_tells_no_links_from_no_gold(file):
    write("a.tsv", PAIRS, LINKS)
    assert Path("a.tsv").read_bytes().decode() == '" a b\tఇల్లు x\t0-0 1?0 2-1\nc\ty\t\nd\tz\n'


@pytest.mark.parametrize("name", ["a.tsv", "a.csv"])
def test_bars_in_a_table_are_a_token(file, name):
    write(name, pairs := (Pair.tokenized("a ||| b", "x"),), [Alignment(frozenset({(0, 0)}))])
    assert read(name).pairs == pairs


def test_pharaoh_has_a_line_for_every_pair(file):
    write("a.txt", PAIRS, LINKS, format="pharaoh")
    assert Path("a.txt").read_bytes() == b"0-0 1?0 2-1\n\n\n"


def test_pairs_without_links_read_back_without_gold(file):
    write("a.tsv", PAIRS)
    assert read("a.tsv").alignments == (None, None, None)


@pytest.mark.parametrize(
    ("arguments", "format", "cause"),
    [
        (("a.tsv", PAIRS), "odt", "no format “odt”; choose from tsv, pharaoh"),
        (("a.tsv", PAIRS, LINKS[:2]), "tsv", "2 alignments for 3 pairs"),
        (("a.tsv", [Pair.tokenized("a ||| b", "c")]), "bars", "Pair 1 has ... in its text"),
        (("a.weft", PAIRS), "tsv", "a project's name"),
    ],
)
def test_what_cant_be_written_leaves_no_file(file, arguments, format, cause):
    with pytest.raises(WordweftError, match=cause):
        write(*arguments, format=format)
    assert not list(Path().iterdir())


AWKWARD = [
    '"',
    '""',
    '"a"',
    ",",
    ";",
    "|",
    "0-0",
    "1",
    "id",
    "te",
    "#",
    "<s>",
    "=1+1",
    "'-a",
    "_x0041_",
    "_",
    "NULL",
    "|||",
    "({",
    "})",
    "</s>",
    "\u3000",
    "\x0b",
    "none",
    "\xa0",
    "a\u2028b",
]
words = st.sampled_from(AWKWARD) | st.text(
    st.characters(categories="LMNPS"), min_size=1, max_size=4
)


@st.composite
def linked_pairs(draw):
    pair = Pair.tokenized(*(" ".join(draw(st.lists(words, max_size=3))) for _ in range(2)))
    cells = [(i, j) for i in range(pair.shape[0]) for j in range(pair.shape[1])]
    kinds = {cell: draw(st.sampled_from("  -?")) for cell in cells}
    alignment = Alignment(*(frozenset(c for c in cells if kinds[c] == kind) for kind in "-?"))
    return pair, draw(st.sampled_from([alignment, alignment, None]))


FIRST = Pair.tokenized("a house", "ఇల్లు"), Alignment(frozenset({(0, 0)}))


def as_sure(alignment):
    return Alignment((alignment or Alignment()).links)


def as_linked(alignment):
    return alignment or Alignment()


ROUND_TRIPS = {
    "tsv": (["a.tsv"], None, None),
    "bars": (["a.bars"], None, None),
    "csv": (["a.csv"], None, None),
    "xlsx": (["a.xlsx"], None, None),
    "jsonl": (["a.jsonl"], None, None),
    "conllu": (["a.conllu"], None, None),
    "giza": (["a.A3"], None, as_sure),
    "pharaoh": (["a.tsv"], "a.pharaoh", as_linked),
    "naacl": (["a.source.snt", "a.target.snt"], "a.wa", as_linked),
    "two conllu": (["a.source.conllu", "a.target.conllu"], "a.wa", as_linked),
}


@pytest.mark.parametrize("name", ROUND_TRIPS)
@settings(max_examples=40)
@given(st.lists(linked_pairs(), max_size=4))
@example([(Pair.tokenized('" a', 'b "'), None)])
def test_what_is_written_reads_back_the_same(tmp_path_factory, name, items):
    texts, links, kept = ROUND_TRIPS[name]
    if name in ("csv", "xlsx"):
        items = [(pair, alignment) for pair, alignment in items if any(pair.shape) or alignment]
    if name == "bars":
        items = [(pair, alignment) for pair, alignment in items if "|||" not in str(pair.words)]
    pairs, alignments = zip(*[FIRST] * 5, *items, strict=True)  # most lines show the format
    folder = tmp_path_factory.getbasetemp()
    for each in filter(None, (*texts, links)):
        write(folder / each, pairs, alignments)
    corpus = read(*(folder / each for each in texts), links=links and folder / links)
    assert [replace(pair, label=None) for pair in corpus.pairs] == list(pairs)
    assert corpus.alignments == (tuple(map(kept, alignments)) if kept else alignments)


FULL = Corpus(
    (
        Pair(
            Sentence("New York's  here.", ((0, 8), (8, 10), (12, 16), (16, 17))),
            Sentence(
                "ఇంటికి వచ్చా",
                ((0, 6), (7, 12)),
                Tags(("NOUN", "VERB"), "UPOS", "file"),
                ("house-DAT", "came|went"),
            ),
            "s1",
            "p1",
            Remark("Ask\nagain", flagged=True),
        ),
        Pair.tokenized("a", "b"),
    ),
    (
        Alignment(
            frozenset({(0, 0), (1, 1)}),
            frozenset({(2, 2)}),
            frozenset({Token(Side.SOURCE, 3)}),
            frozenset({Cut(Side.TARGET, 0, 4)}),
        ),
        None,
    ),
    ("en", "te"),
)


def test_json_lines_holds_everything(file):
    assert write("a.jsonl", FULL) == []
    assert read("a.jsonl") == FULL


def test_morphemes_can_be_read_as_tokens(file):
    write("a.jsonl", FULL)
    corpus = read("a.jsonl", morphemes=True)
    assert corpus.pairs[0].target.tokens == ("ఇంటి", "కి", "వచ్చా")
    assert corpus.alignments[0] == replace(FULL.alignments[0], cuts=frozenset())


def test_what_a_format_cant_hold_is_named(file):
    assert write("a.wa", FULL) == [
        "NAACL can't hold morpheme cuts (links join whole words) or which pairs are not linked "
        "yet; JSON Lines can."
    ]
    (said,) = write("a.A3", FULL)
    for lost in ("possible links", "unaligned", "tags", "glosses", "ids", "notes", "a space"):
        assert lost in said


def test_a_token_with_a_space_stays_one_token(file):
    write("a.tsv", FULL)
    assert read("a.tsv").pairs[0].source.tokens == ("New\xa0York", "'s", "here", ".")


def test_naacl_keeps_unaligned_words_as_null_links(file):
    write("a.wa", FULL)
    assert Path("a.wa").read_text() == "0001 1 1 S\n0001 2 1 S\n0001 3 2 P\n0001 4 0 S\n"


@pytest.mark.parametrize("name", ["a.xlsx", "a.csv"])
def test_a_spreadsheet_keeps_ids_paragraphs_notes_and_languages(file, name):
    write(name, FULL)
    (first, second), languages = read(name).pairs, read(name).languages
    assert (first.label, first.paragraph, first.remark.note) == ("s1", "p1", "Ask\nagain")
    assert (second, languages) == (FULL.pairs[1], ("en", "te"))


def test_conllu_keeps_tags_and_glosses_and_other_tools_can_read_it(file):
    write("a.conllu", FULL)
    first = read("a.conllu").pairs[0]
    assert (first.target, first.label, first.paragraph) == (FULL.pairs[0].target, "s1", "p1")
    source, target, *_ = conllu.parse(Path("a.conllu").read_text("utf-8"))
    assert source[0]["misc"] == {"SpaceAfter": "No"}
    assert (target[0]["upos"], target.metadata["links"]) == ("NOUN", "0-0 1-0 2?1")
