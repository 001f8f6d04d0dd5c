"""Toolbox texts, however their lines are lined up and whatever their markers are called."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordweft import WordweftError, read
from wordweft.corpus import Morpheme, segmented
from wordweft.formats import reader, toolbox_columns
from wordweft.formats.choices import ChoiceError, Choices

WORDS = [
    ("పిల్లలు", [("పిల్ల", "child", "n"), ("-లు", "PL", "sfx")]),
    ("ఇంటికి", [("ఇల్లు", "house", "n"), ("-కి", "DAT", "sfx")]),
    ("తిరిగొచ్చారు.", [("తిరిగి", "go back", "adv"), ("వచ్చు", "come", "v"), ("-ారు", "3PL", "sfx")]),
]
GLOSSES = "child-PL", "house-DAT", "go back-come-3PL", ""
PLAIN = r"""\ref 1
\tx Dogs bark.
\mb dog -s bark
\ge dog -PL shout
\ps n -sfx v
\ft Hunde bellen.
"""


def in_bytes(text):
    return len(text.encode())


def block(words, width):
    """The four lines, each column as wide as its widest item."""
    lines = [""] * 4
    for word, parts in words:
        lines[0] += word
        for part in parts:
            lines[1:] = [line + item for line, item in zip(lines[1:], part, strict=True)]
            end = max(map(width, lines[1:])) + 1
            lines[1:] = [line + " " * (end - width(line)) for line in lines[1:]]
        end = max(width(lines[0]) + 1, width(lines[1]))
        lines = [line + " " * (end - width(line)) for line in lines]
    return lines


def record(width, per_block=3):
    blocks = (block(WORDS[n : n + per_block], width) for n in range(0, 3, per_block))
    wrapped = "\n".join("\\tx {}\n\\mb {}\n\\ge {}\n\\ps {}\n".format(*lines) for lines in blocks)
    rest = "\\ft The children came\nback home.\n\\nt Said quickly.\n"
    return f"\\_sh v3.0  400  Text\n\n\\id Story\n\\ref S.001\n{wrapped}\n{rest}"


@pytest.mark.parametrize("width", [len, in_bytes])
@pytest.mark.parametrize("per_block", [1, 2, 3])
@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_a_wrapped_record_is_one_pair_with_its_analysis(file, width, per_block, encoding, end):
    (pair,) = read(file("A.TXT", record(width, per_block).replace("\n", end), encoding)).pairs
    assert pair.source.text == "పిల్లలు ఇంటికి తిరిగొచ్చారు."
    assert pair.target.text == "The children came back home."
    assert (pair.label, pair.paragraph, pair.remark.note) == ("S.001", "Story", "Said quickly.")
    assert pair.source.glosses == GLOSSES
    assert pair.source.tags.values == ("n", "n", "adv", "")
    assert pair.source.analyses[1] == (Morpheme("ఇల్లు", "house", "n"), Morpheme("-కి", "DAT", "sfx"))


FORM = st.text("abఇల్ŋé", min_size=1, max_size=6).map("k{}".format)
PART = st.tuples(FORM, FORM, st.sampled_from(["n", "verb"]))
SUFFIX = PART.map(lambda part: (f"-{part[0]}", *part[1:]))
WORD = st.tuples(FORM, st.builds(lambda a, b: [a, *b], PART, st.lists(SUFFIX, max_size=3)))


@given(st.lists(WORD, min_size=1, max_size=6), st.sampled_from([len, in_bytes]), st.booleans())
def test_morphemes_find_their_words_with_or_without_the_padding(words, width, squeezed):
    lines = [re.sub(" +", " ", line) if squeezed else line for line in block(words, width)]
    found = [(word.form, list(word.analysis)) for word in toolbox_columns.words(*lines)]
    assert found == [(form, [Morpheme(*part) for part in parts]) for form, parts in words]


@pytest.mark.parametrize(
    "markers", ["ref t m g p f", "rf txt mr gl pos fte", "num aa bb cc dd ee", "REF TX MB GE PS FT"]
)
def test_other_markers_are_understood(file, markers):
    names = dict(zip(["ref", "tx", "mb", "ge", "ps", "ft"], markers.split(), strict=True))
    text = re.sub(r"(?<=\\)\w+", lambda found: names[found[0]], PLAIN + PLAIN.replace("1", "2"))
    first, second = read(file("a.db", text)).pairs
    assert (first.source.text, first.target.text) == ("Dogs bark.", "Hunde bellen.")
    assert (second.label, second.source.glosses) == ("2", ("dog-PL", "shout", ""))
    assert second.source.tags.values == ("n", "v", "")


@pytest.mark.parametrize(
    ("lines", "analyses", "glosses"),
    [
        ("\\mb dog-s bark\n\\ge dog-PL shout", ["dog-s", "bark"], ["dog-PL", "shout"]),
        ("\\mb dog - s bark\n\\ge dog - PL shout", ["dog-s", "bark"], ["dog-PL", "shout"]),
        ("\\mb dog\t-s\tbark\n\\ge dog\t-PL\t***", ["dog-s", "bark"], ["dog-PL", ""]),
        ("\\mb      bark\n\\ge      shout", ["", "bark"], ["", "shout"]),
        ("\\mb dog =s bark\n\\ge dogs shout", ["dog=s", "bark"], ["dogs", "shout"]),
        ("\\mb dog\xa0\xa0bark\n\\ge dog\xa0\xa0shout", ["dog", "bark"], ["dog", "shout"]),
        ("\\ge the\xa0dogs shout", [], ["the\xa0dogs", "shout"]),
        ("\\ge dogs shout", [], ["dogs", "shout"]),
    ],
)
def test_analyses_as_people_type_them(file, lines, analyses, glosses):
    (pair,) = read(file("a.txt", f"\\tx Dogs bark\n{lines}\n\\ft Hunde bellen\n")).pairs
    assert list(map(segmented, pair.source.analyses)) == analyses
    assert list(pair.source.glosses) == glosses


def test_an_analysis_that_fits_no_way_is_kept_in_the_note(file):
    corpus = read(file("a.txt", "\\tx Dogs bark on\n\\mb aa bbb cc dd e\n\\ge x\n\\ft Hunde\n"))
    assert corpus.pairs[0].source.analyses == ()
    assert "mb: aa bbb cc dd e" in corpus.pairs[0].remark.note
    assert "a.txt, line 1: the analysis does not line up" in corpus.notes[-1]


def test_marks_that_are_letters_stay_in_their_words(file):
    text = "\\tx “ka: 'ma's,” ta:\n\\mb ka: 'ma -'s ta\n\\ft a\n"
    assert read(file("a.txt", text)).pairs[0].source.tokens == (
        *("“", "ka:", "'ma's", ",", "”", "ta", ":"),
    )
    assert read("a.txt", word_characters=":").pairs[0].source.tokens[-1] == "ta:"
    assert len(read("a.txt", tokenized=True).pairs[0].source) == 3


def test_records_without_references_or_translations_or_with_speakers(file):
    text = "\\id A\n\\tx one\n\\ft eins\n\\tx two\n\\ft zwei\n\\id B\n\\tx three\n"
    found = [(p.paragraph, *p.words) for p in read(file("a.txt", text)).pairs]
    assert found == [("A", "one", "eins"), ("A", "two", "zwei"), ("B", "three", "")]
    timed = PLAIN.replace(
        "\\tx", "\\ELANBegin 61.5\n\\ELANEnd 00:01:03.000\n\\ELANParticipant Ana\n\\tx"
    )
    note = read(file("b.txt", timed)).pairs[0].remark.note
    assert note == "Speaker: Ana\nTime: 00:01:01.500–00:01:03.000"


@pytest.mark.parametrize(
    "lines",
    [
        "ref 1|gw Dogs bark|mph dog -s bark|mgl dog -PL shout|id 7 -8 9|eng Hunde|nep कुकुर",
        "utterance_id 1|utterance Dogs bark|gramm_units # dog -s bark|rp_gloss # dog -PL shout"
        "|utterance_tokens Dogs bark|ft Hunde",
        "ref 1|trs Dogs bark|tx Dogs|mb dog -s|ge dog -PL|tx bark|mb bark|ge shout"
        "|fn Chiens|ft Hunde",
        "id 1|tx@Ana Dogs bark|mb@Ana dog -s bark|ge@Ana dog -PL shout|ft@Ana Hunde",
    ],
)
def test_the_layouts_of_other_projects(file, lines):
    record = "".join(f"\\{line}\n" for line in lines.split("|"))
    found = [(p.label, *p.words, p.source.glosses) for p in read(file("a.txt", record * 2)).pairs]
    assert found == [("1", "Dogs bark", "Hunde", ("dog-PL", "shout"))] * 2


def test_tiers_are_offered_and_can_be_named(file, command, tmp_path):
    file("a.txt", PLAIN + "\\fn Les chiens aboient.\n")
    told = []
    corpus = reader.read(tmp_path / "a.txt", choices=Choices(), tell=told.append)
    assert (told[0].tiers[1], told[0].chosen_tiers) == ("tx", ("tx", "ft"))
    assert told[0].tier_samples["fn"] == "Les chiens aboient."
    assert "a.txt: these tiers were left out: fn." in corpus.notes
    assert (
        command("convert", "a.txt", "--tiers", "tx,\\fn").out
        == "Dogs bark .\tLes chiens aboient .\t\n"
    )
    assert read("a.txt", tiers=("ft", "tx")).pairs[0].target.glosses == ("dog-PL", "shout", "")
    with pytest.raises(ChoiceError, match="no text in a tier “xx”; choose two of ref, tx, mb"):
        read("a.txt", tiers=("tx", "xx"))
    with pytest.raises(WordweftError, match="give it without a second file"):
        read("a.txt", "a.txt")
    with pytest.raises(WordweftError, match=r"b\.tsv has no tiers"):
        read(file("b.tsv", "a\tb\n"), tiers=("tx", "ft"))


def test_a_text_with_no_translation_is_not_paired_with_its_glosses(file):
    with pytest.raises(ChoiceError, match="no tiers that are clearly a text and its translation"):
        read(file("a.txt", PLAIN.partition("\\ft")[0]))


def test_sentences_that_start_with_latex_are_not_toolbox(file):
    assert len(read(file("a.txt", "\\item I go ||| Ich gehe\n\\par Come ||| Komm\n")).pairs) == 2
    assert len(read(file("a.en", "\\item I go.\n\\par Come.\n"), "a.en", header=0).pairs) == 2


@pytest.mark.full
def test_the_real_samples(shared):
    pemon, tuwari = (
        read(shared / f"data/formats/toolbox/{n}.txt").pairs for n in ("pemon", "tuwari")
    )
    assert (len(pemon), len(tuwari)) == (2, 7)
    assert segmented(pemon[0].source.analyses[4]) == "m-esi-yan"
    assert tuwari[0].source.glosses[-1] == "back-upside-PL"
