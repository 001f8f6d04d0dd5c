from dataclasses import replace
from xml.etree import ElementTree

from wordweft.corpus import Morpheme, Pair
from wordweft.links import Alignment, Cut, Side
from wordweft.text import example_markup as markup
from wordweft.text.examples import described_side, example


def glossed(text, glosses, translation="x", **more):
    pair = Pair.tokenized(text, translation)
    return replace(pair, source=replace(pair.source, glosses=glosses, **more))


TAMIL = glossed("நான் வீட்டில் இருந்தேன் .", ("I", "house-LOC", "be-PST 1SG", ""), "“I was home.”")
CUT = Alignment(cuts=frozenset({Cut(Side.SOURCE, 1, 5)}))


def test_a_gloss_has_the_boundaries_of_its_word_and_only_the_translation_is_quoted():
    assert markup.as_text(example(TAMIL, CUT, Side.SOURCE)).splitlines() == [
        "நான்\tவீட்டில்\tஇருந்தேன்.",
        "nāṉ\tvīṭṭ-il\tiruntēṉ.",
        "I\thouse-LOC\tbe.PST.1SG",
        "‘I was home.’",
    ]


def test_latex_sets_grammatical_glosses_in_small_capitals():
    made = example(TAMIL, CUT, Side.SOURCE)
    glosses = r"I house-\textsc{loc} be.\textsc{pst}.\textsc{1sg}"
    assert "\\glll நான் வீட்டில் இருந்தேன். \\\\" in markup.as_gb4e(made)
    assert f"{glosses} \\\\\n\\glt ‘I was home.’" in markup.as_gb4e(made)
    assert f"\\glc {glosses} //\n\\glft ‘I was home.’ //" in markup.as_expex(made)


def test_a_word_without_a_gloss_gets_its_partners_and_never_small_capitals():
    pair = Pair.tokenized("in the USA", "అమెరికాలో")
    links = Alignment(frozenset({(0, 0), (2, 0)}))
    made = example(pair, links, described_side(pair, links, ("", "")))
    assert ("in.USA \\\\" in markup.as_gb4e(made), made.from_links) == (True, 1)


def test_an_analysis_that_does_not_spell_its_word_stands_under_it_with_its_own_marks():
    analysis = (Morpheme("kitap"), Morpheme("-I"), Morpheme("=da"))
    pair = glossed("kitabıda", ("book-ACC-too",), analyses=(analysis,))
    lines = markup.as_text(example(pair, Alignment(), Side.SOURCE)).splitlines()
    assert lines[:3] == ["kitabıda", "kitap-I=da", "book-ACC=too"]


def test_users_text_stays_text():
    pair = glossed(r"<b>a \input{b} c", ("</td>&", "x//y 100%", ""), "<img src=x> // $5")
    made = example(pair, Alignment(), Side.SOURCE)
    body = markup.as_html(made).partition("</head>")[2].removesuffix("</html>")
    page = ElementTree.fromstring(body)
    cells = ["".join(cell.itertext()) for cell in page.iter("td")]
    assert cells == ["<b>a", r"\input{b}", "c", "</td>&", "x//y.100%", ""]
    expex = markup.as_expex(made)
    assert expex.count("//") == 3
    assert r"\input" not in expex
    assert r"100\% {} //" in expex


def test_a_long_example_is_broken_into_tables_that_fit_a_page():
    pair = glossed(" ".join(["wordform"] * 20), ("gloss",) * 20)
    html = markup.as_html(example(pair, Alignment(), Side.SOURCE))
    assert (html.count("<table"), html.count("wordform")) == (4, 20)
