"""BIO files as people save them, and their labels on other tokens."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordweft import Corpus, Pair, Sentence, WordweftError, read, write
from wordweft.corpus import Tags
from wordweft.formats import bio, sheets
from wordweft.formats.label_transfer import LabelFinder
from wordweft.text.labelled_spans import spans_in

WORDS = [["Ravi", "Kumar", "Sita", "left", "New", "Delhi", "."], ["#", '"', "I", "saw", "B-52"]]
BIO = ["B-PER I-PER B-PER O B-LOC I-LOC O", "O O O O B-MISC"]
SCHEMES = {
    "IOB1": ["I-PER I-PER B-PER O I-LOC I-LOC O", "O O O O I-MISC"],
    "BIOES": ["B-PER E-PER S-PER O B-LOC E-LOC O", "O O O O S-MISC"],
    "BILOU": ["B-PER L-PER U-PER O B-LOC L-LOC O", "O O O O U-MISC"],
    "small": ["b-PER i-PER b-PER o b-LOC i-LOC o", "o o o o b-MISC"],
    "after": ["PER-B PER-I PER-B O LOC-B LOC-I O", "O O O O MISC-B"],
    "capitals": ["B-PER I-Per B-per O B-LOC I-loc O", "O O O O B-MISC"],
    "blanks": ["B_PER I_PER B_PER _ B_LOC I_LOC _", "_ _ _ _ B_MISC"],
}


def lines(form="{word}\t{label}", labels=BIO, before="", each=""):
    sentences = (
        each
        + "".join(
            form.format(n=n, word=word, label=label, quoted=word.replace('"', '""')) + "\n"
            for n, (word, label) in enumerate(zip(words, own.split(), strict=True), 1)
        )
        for words, own in zip(WORDS, labels, strict=True)
    )
    return before + "\n".join(sentences)


FILES = {
    **{name: lines(labels=labels) for name, labels in SCHEMES.items()},
    "spaces": lines("{word}   {label} "),
    "CoNLL-2003": lines("{word} NNP B-NP {label}", before="-DOCSTART- -X- -X- O\n\n"),
    "numbered, nested": lines("{n}\t{word}\t{label}\tO", each="# text = a b\n"),
    "label first": lines("{label}\t{word}"),
    "a column after": lines("{word} {label} 0.9", each="# id 12\tdomain=en\n"),
    "CSV": lines('7,"{quoted}",{label}', before="My names\n,Names,\nSentence #,Word,Tag\n"),
    "semicolons": lines('"{quoted}";{label}', before="Token;Entity\n").replace("\n\n", "\n;\n"),
    "Windows": "\ufeff" + lines().replace("\n", "\r\n"),
    "CoNLL-U": lines("{n}\t{word}" + "\t_" * 7 + "\tSpaceAfter=No|NER={label}"),
}


def contents(name):
    return [(each.words, " ".join(each.tags)) for each in bio.read(Path(name)).sentences]


@pytest.mark.parametrize("name", FILES)
def test_every_form_gives_the_same_spans(file, name):
    assert contents(file("a.txt", FILES[name])) == list(zip(WORDS, BIO, strict=True))


def test_a_workbook_and_labels_without_b_and_i(file):
    rows = [line.split("\t") for line in lines().split("\n")]
    sheets.write_table(Path("a.xlsx"), ["Word", "Label"], rows)
    assert contents("a.xlsx") == list(zip(WORDS, BIO, strict=True))
    file("a.txt", "Word\tLabel\nRavi\tPERSON\nKumar\tPERSON\nhas\tO\nleft\tO\n")
    assert contents("a.txt") == [(["Ravi", "Kumar", "has", "left"], "B-PERSON I-PERSON O O")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (lines().replace("left\tO", "left"), "line 4: “left” is not a word with a label"),
        (lines().replace("I-LOC", "X-LOC"), "line 6: “Delhi X-LOC”"),
        ("Ravi left .\nSo did Sita .\n", "has no column of labels"),
        ("a\tO\nb\tO\n", "has no labelled span"),
        ("\n", "has no column of labels"),
    ],
)
def test_what_is_wrong_is_named(file, text, cause):
    with pytest.raises(WordweftError, match=cause):
        bio.read(Path(file("a.txt", text)))


def found(file, text, *sentences):
    finder = LabelFinder(bio.read(Path(file("a.bio", text.replace("/", " ").replace("|", "\n")))))
    labels = [finder.labels(sentence.split()) for sentence in sentences]
    return [each and " ".join(each) for each in labels], finder.unused_spans


def test_labels_reach_other_tokens(file):
    text = "``/O|New/B-LOC|York/I-LOC|'s/O|U.S./B-ORG|Jean-Luc/B-PER|''/O"
    assert found(file, text, '" new York\'s U . S . Jean - Luc "') == (
        ["O B-LOC I-LOC B-ORG I-ORG I-ORG O B-PER I-PER I-PER O"],
        0,
    )


def test_sentences_may_be_missing_extra_repeated_or_ended_elsewhere(file):
    text = (
        "Jordan/B-PER||Nobody/B-PER|has/O|this/O||Ravi/B-PER|came/O|yesterday/O|./O||"
        "Sita/B-PER|left/O|./O||Jordan/B-LOC||Amen/O"
    )
    sentences = (
        "Jordan",
        "Absent here",
        "Ravi came yesterday . Sita left .",
        "Amen",
        "...",
        "Jordan",
    )
    labels = ["B-PER", None, "B-PER O O O B-PER O O", "O", None, "B-LOC"]
    assert found(file, text, *sentences) == (labels, 1)
    assert found(file, "a/B-X||b/I-X|c/I-Y||d/I-Y", "a b c d") == (["B-X I-X B-Y B-Y"], 0)
    assert found(file, "a/B-X|b/O|c/O|d/B-Y", "a b", "c d") == (["B-X O", "O B-Y"], 0)


LABELS = st.lists(st.sampled_from(["O", "B-A", "I-A", "B-b|%", "I-b|%"]), min_size=1, max_size=6)


@pytest.mark.parametrize("name", ["a.target.bio", "a.conllu", "a.jsonl"])
@given(LABELS, st.sets(st.integers(0, 6)))
def test_spans_and_their_marks_come_back_from_an_export(tmp_path_factory, name, values, marked):
    path, values = tmp_path_factory.getbasetemp() / name, ("B-A", *values)
    places = tuple(sorted(place for place in marked if place < len(values)))
    plain = Sentence.tokenized(" ".join(f"w{n}" for n in range(len(values))))
    tags, labels = Tags(("X",) * len(values), "UPOS", "file", places), Tags(values, "", "", places)
    target = Sentence(plain.text, plain.spans, tags, labels=labels)
    assert write(path, Corpus.of([Pair(plain, target)])) == []
    if name.endswith("bio"):
        assert spans_in(bio.read(path).sentences[0].tags) == spans_in(values)
        rows = [line.split("\t") for line in path.read_text().splitlines() if line]
        assert tuple(n for n, row in enumerate(rows) if row[1] == "projected") == places
    else:
        back = read(path).pairs[0].target
        assert (back.labels.values, back.labels.projected, back.tags) == (values, places, tags)
