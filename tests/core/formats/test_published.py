"""Files as their makers published them."""

import json

import pytest

from wordweft import read
from wordweft.formats import pharaoh

pytestmark = pytest.mark.full


@pytest.fixture
def data(shared, monkeypatch):
    monkeypatch.chdir(shared / "data")


@pytest.mark.parametrize("name", ["nullalign", "nonullalign"])
def test_the_naacl_gold_equals_its_copy_in_pharaoh(data, command, name):
    links, gold = f"formats/naacl/test.wa.{name}", read("gold/en-fr.tsv")
    corpus = read("formats/naacl/test.e", "formats/naacl/test.f", links=links)
    assert list(map(pharaoh.dump, corpus.alignments)) == list(map(pharaoh.dump, gold.alignments))
    assert [pair.words for pair in corpus.pairs] == [pair.words for pair in gold.pairs]
    for other in ("gold/en-fr.tsv", "formats/one-based-pharaoh/enfr.gold"):
        assert json.loads(command("score", links, other, "--json").out)[0]["aer"] == 0


def test_zero_based_naacl_is_recognised_despite_a_stray_link(data):
    folder = "formats/naacl-zero-based"
    corpus = read(f"{folder}/test.de", f"{folder}/test.en", links=f"{folder}/de-en.ref.wa")
    assert corpus.pairs[0].source.tokens[0] == "herr"
    assert sum(len(alignment.links) for alignment in corpus.alignments) == 1233 - 1
    assert "zero-based" in corpus.notes[0]
    assert "the link 12-16 is outside" in corpus.notes[1]


def test_giza_and_thot(data):
    giza, thot = read("formats/giza/giza.A3.final"), read("formats/giza/thot.A3.final")
    assert (len(giza.pairs), len(thot.pairs)) == (10, 1000)
    assert pharaoh.dump(giza.alignments[1]) == "0-0 1-1 4-2"
    assert pharaoh.dump(thot.alignments[0]) == "0-4 1-4 2-4 2-5 3-6 4-7 5-0 6-1 6-2 7-3"


def test_tmx(data):
    corpus = read("formats/tmx/en-ta.tmx")
    assert (len(corpus.pairs), corpus.languages) == (3071, ("en", "ta"))


@pytest.mark.parametrize(
    ("name", "sentences", "words"), [("telugu.ssf", 994, 9999), ("tamil.columns.txt", 1000, 7151)]
)
def test_tagged_text(data, name, sentences, words):
    pairs = read(f"formats/tagged/{name}", f"formats/tagged/{name}").pairs
    assert (len(pairs), sum(len(pair.source) for pair in pairs)) == (sentences, words)
    assert all(pair.source.tags.tagset == "ILMT" and all(pair.source.tags.values) for pair in pairs)


def test_two_annotators_agree_as_published(data):
    one, two, *_ = (
        read("two-annotators/ja.txt", "two-annotators/en.txt", links=f"two-annotators/{name}.links")
        for name in ("annotator1", "annotator2", "final", "giza")
    )
    both = list(zip(one.alignments, two.alignments, strict=True))
    assert sum(len(a.links & b.links) for a, b in both) == 23_877
    assert {sum(len(a.links) for a in c.alignments) for c in (one, two)} == {29_842, 34_908}
