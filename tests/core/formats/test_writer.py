from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from wordweft import Alignment, Pair, WordweftError, read, write

PAIRS = [Pair.tokenized('" a  b', "ఇల్లు x"), Pair.tokenized("c", "y"), Pair.tokenized("d", "z")]
LINKS = [Alignment(frozenset({(2, 1), (0, 0)}), frozenset({(1, 0)})), Alignment(), None]


def test_tsv_is_never_quoted_and_tells_no_links_from_no_gold(file):
    write("a.tsv", PAIRS, LINKS)
    assert Path("a.tsv").read_bytes().decode() == '" a b\tఇల్లు x\t0-0 1?0 2-1\nc\ty\t\nd\tz\n'


def test_pharaoh_has_a_line_for_every_pair(file):
    write("a.txt", PAIRS, LINKS, format="pharaoh")
    assert Path("a.txt").read_bytes() == b"0-0 1?0 2-1\n\n\n"


def test_pairs_without_links_read_back_without_gold(file):
    write("a.tsv", PAIRS)
    assert read("a.tsv").alignments == (None, None, None)


@pytest.mark.parametrize(
    ("arguments", "format", "cause"),
    [
        (("a.tsv", PAIRS), "xlsx", "no format “xlsx”; choose tsv or pharaoh"),
        (("a.tsv", PAIRS, LINKS[:2]), "tsv", "2 alignments for 3 pairs"),
        (("a.tsv", [Pair.tokenized("a\tb", "c")]), "tsv", "tab or line break"),
        (("a.weft", PAIRS), "tsv", "a project's name"),
    ],
)
def test_what_cant_be_written_leaves_no_file(file, arguments, format, cause):
    with pytest.raises(WordweftError, match=cause):
        write(*arguments, format=format)
    assert not list(Path().iterdir())


AWKWARD = ['"', '""', '"a"', ",", ";", "|", "0-0", "1", "id", "te", "#", "<s>", "\xa0", "a\u2028b"]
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


@settings(max_examples=300)
@given(st.lists(linked_pairs(), max_size=4))
@example([(Pair.tokenized('" a', 'b "'), None)])
def test_what_is_written_reads_back_the_same(tmp_path_factory, items):
    pairs, alignments = zip(FIRST, *items, strict=True)
    folder = tmp_path_factory.getbasetemp()
    write(folder / "written.tsv", pairs, alignments)
    write(folder / "written.links", pairs, alignments, format="pharaoh")
    corpus = read(folder / "written.tsv")
    assert (corpus.pairs, corpus.alignments) == (pairs, alignments)
    apart = read(folder / "written.tsv", links=folder / "written.links")
    assert apart.alignments == tuple(alignment or Alignment() for alignment in alignments)
