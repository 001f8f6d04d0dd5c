"""Files of links: numbered Pharaoh, NAACL and GIZA++."""

import json

import pytest

from wordweft import WordweftError, read
from wordweft.errors import AmbiguousLinksError, SwappedLinksError
from wordweft.formats import pharaoh
from wordweft.links import Side, Token

TEXT = "a red house ||| ఎర్ర ఇల్లు\ntree ||| చెట్టు\n"
LINKS = ["1-0 2?1", "0-0"]
GIZA = (
    "# Sentence pair (2)\nచెట్టు\nNULL ({ }) tree ({ 1 })\n"
    "# Sentence pair (1)\nఎర్ర ఇల్లు \nNULL ({ 2 }) a ({ }) red ({ 1 }) house ({}) \n"
)


def links(corpus):
    return [alignment and pharaoh.dump(alignment) for alignment in corpus.alignments]


SAME = {
    "numbered": "1 1-0 2p1\n2 0-0\n",
    "numbered from 0": "0\t1-0 2?1\n1\t0-0\n",
    "numbered, unsorted": "2: 1-1\n1: 2-1 3?2\n\n",
    "numbered within a larger corpus": "101 1-0 2?1\n102 0-0\n",
    "naacl": "0001 2 1 S\n0001 3 2 P\n0002 1 1 S\n",
    "naacl with nulls": "1 1 0 S\n1 2 1\n1 3 2 P\n2 1 1\n",
    "naacl with confidence": "2 1 1 0.5\n1 2 1 S 1.0\n1 3 2 P 0.25\n",
    "naacl from 0": "1\t1\t0\tS\n1\t2\t1\tP\n2\t0\t0\tS\n",
    "naacl with a sure link also possible": "1 2 1 S\n1 2 1 P\n1 3 2 P\n2 1 1 S\n",
    "with the text": "A red house\tఎర్ర ఇల్లు\t1-0 2?1\ntree\tచెట్టు\t0-0\n",
}


@pytest.mark.parametrize("name", SAME)
def test_the_same_links_are_read_from_any_form(file, name):
    assert links(read(file("a.txt", TEXT), links=file("b", SAME[name]))) == LINKS


def test_a_null_link_only_marks_a_word_that_has_no_other(file):
    corpus = read(file("a.txt", TEXT), links=file("b", "1 1 0\n1 2 1\n1 3 2\n1 0 2\n2 1 1\n"))
    assert corpus.alignments[0].unaligned == {Token(Side.SOURCE, 0)}
    assert links(corpus) == ["1-0 2-1", "0-0"]


def test_naacl_counts_from_one_unless_its_nulls_make_no_sense(file):
    text = file("a.txt", "a b c ||| x y z\n")
    assert links(read(text, links=file("b", "1 1 1\n1 2 0\n"))) == ["0-0"]
    with pytest.raises(AmbiguousLinksError):
        read(text, links=file("c", "1 1 1\n1 1 0\n"))
    assert links(read(text, links="c", links_from=0)) == ["1-0 1-1"]


def test_naacl_links_find_their_sentences_by_number(file):
    source = file("a.e", "<s snum=3> c </s>\n<s snum=2> a b </s>\n<s snum=9> d </s>\n")
    target = file("a.f", "<s snum=02> x </s>\n<s snum=03> y </s>\n<s snum=09> z </s>\n")
    corpus = read(source, target, links=file("a.wa", "2 2 1\n3 1 1\n"))
    assert [pair.source.text for pair in corpus.pairs] == ["a b", "c", "d"]
    assert links(corpus) == ["1-0", "0-0", ""]
    assert corpus.notes[-1].startswith("a.wa, pair 3: there are no links")
    with pytest.raises(WordweftError, match=r"a\.e, line 3: sentence 9 meets 08"):
        read(source, file("b.f", "".join(f"<s snum=0{n}> x </s>\n" for n in (2, 3, 8))))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("1 2 1\n2 1 1\n3 1 1\n", "line 3: the 2 pairs have no number 3"),
        ("1 2 1\n2 1 1\n2 1 x\n", "line 3: this is not a NAACL link"),
        ("1 0-0\n1 1-1\n", "line 2: there are links for sentence 1 already"),
        (GIZA.replace("tree", "bush"), "pair 2: the tokens differ"),
        (GIZA.replace("red ({ 1", "red ({ 7"), "line 6: there is no word 7"),
        (GIZA.replace("red ({ 1 })", "red"), "line 6: each word should be followed"),
        (GIZA + "# Sentence pair (3)\n", "line 7: a GIZA.. pair is"),
    ],
)
def test_links_that_dont_fit_are_refused(file, content, cause):
    with pytest.raises(WordweftError, match=f"^b, {cause}"):
        read(file("a.txt", TEXT), links=file("b", content))


def test_giza_gives_its_text_in_order_and_no_null_links(file):
    corpus = read(file("a.A3", GIZA))
    assert corpus.pairs == read(file("a.txt", TEXT)).pairs
    assert links(corpus) == ["1-0", "0-0"]


def test_giza_in_the_other_direction_is_swapped_on_request(file):
    text = file("a.txt", "ఎర్ర ఇల్లు ||| a red house\nచెట్టు ||| tree\n")
    with pytest.raises(SwappedLinksError):
        read(text, links=file("a.A3", GIZA))
    assert links(read(text, links="a.A3", swap_links=True)) == ["0-1", "0-0"]


def test_score_takes_any_of_them_and_counts_no_null_link(command, file):
    files = file("gold", SAME["naacl with nulls"]), file("giza", GIZA), file("c", SAME["numbered"])
    giza, numbered = json.loads(command("score", *files, "--json").out)
    assert (giza["precision"], giza["recall"], numbered["aer"]) == (1, 1, 0)
