"""FieldWorks' interlinear texts, from old and new versions."""

import lzma

import pytest

from wordweft import WordweftError, limits, read, write
from wordweft.corpus import Morpheme


def item(kind, text, system="en"):
    return f'<item type="{kind}" lang="{system}">{text}</item>'


def word(form, *morphemes, more=""):
    parts = "".join(
        f'<morph type="{kind}">{item("txt", text, "tcy")}{item("gls", gloss)}'
        f"{item('gls', f'kn.{gloss}', 'kn')}{item('msa', 'v')}</morph>"
        for kind, text, gloss in morphemes
    )
    return f"<word>{item('txt', form, 'tcy')}{more}<morphemes>{parts}</morphemes></word>"


def mark(text):
    return f"<word>{item('punct', text, 'tcy')}</word>"


WORDS = (
    f"{word('Aye', more=item('gls', 'he') + item('pos', 'pro'))}{mark(',')}{mark('&quot;')}"
    f"{word('pōye:', ('stem', 'pō', 'go-away'), ('suffix', 'iye', 'PST'))}"
    f"{mark('3')}{word('sala la')}{mark('.&quot;')}"
)
REST = f"{item('gls', 'He went.')}{item('lit', 'he go')}{item('gls', 'ಹೋದನು', 'kn')}"


def document(words=WORDS, rest=REST, name="phrase", texts=1, attributes=""):
    phrase = f"<{name}{attributes}>{item('segnum', '1.1')}<words>{words}</words>{rest}</{name}>"
    paragraphs = f"<paragraphs><paragraph><phrases>{phrase}</phrases></paragraph></paragraphs>"
    body = f"<interlinear-text>{paragraphs}</interlinear-text>" * texts
    return f'<?xml version="1.0" encoding="utf-8"?>\n<document version="2">\n{body}</document>'


@pytest.mark.parametrize("name", ["phrase", "word"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_phrase_keeps_its_words_and_their_analyses(file, name, encoding):
    corpus = read(file("A.FLEXTEXT", document(name=name), encoding))
    (pair,) = corpus.pairs
    assert (pair.source.text, pair.target.text) == ('Aye, "pōye: 3 sala la."', "He went.")
    assert pair.source.tokens == ("Aye", ",", '"', "pōye:", "3", "sala la", ".", '"')
    assert pair.source.glosses[:4] == ("he", "", "", "go.away-PST")
    assert pair.source.tags.values[:4] == ("pro", "", "", "v")
    assert pair.source.analyses[3] == (Morpheme("pō", "go-away", "v"), Morpheme("-iye", "PST", "v"))
    assert (pair.label, corpus.languages) == ("1.1", ("tcy", "en"))
    assert "A.FLEXTEXT: these tiers were left out: lit-en, gls-kn." in corpus.notes
    write("a.jsonl", corpus)
    assert read("a.jsonl").pairs == corpus.pairs


@pytest.mark.parametrize(
    "choice", [{"tiers": ("txt", "gls-kn")}, {"tiers": ("tcy", "kn")}, {"languages": ("tcy", "kn")}]
)
def test_another_translation_brings_the_glosses_in_its_language(file, choice):
    (pair,) = read(file("a.flextext", document()), **choice).pairs
    assert (pair.target.text, pair.source.glosses[3]) == ("ಹೋದನು", "kn.go.away-kn.PST")


def test_the_sentence_as_typed_stands_before_its_words(file):
    typed = item("txt", "Aye ,“pōye:” 3 sala la", "tcy")
    source = read(file("a.flextext", document(rest=typed + REST))).pairs[0].source
    assert (source.text, source.glosses[3]) == ("Aye ,“pōye:” 3 sala la", "go.away-PST")
    assert read(file("b.flextext", document("", typed + REST))).pairs[0].source.text == source.text


def test_an_analysed_word_that_left_the_sentence_is_in_its_note(file):
    corpus = read(file("a.flextext", document(rest=item("txt", "aye.", "tcy") + REST)))
    assert corpus.pairs[0].source.glosses == ("he", "")
    assert corpus.pairs[0].remark.note == "pōye:: pō-iye go.away-PST v"


def test_notes_speakers_times_and_second_translations_are_kept(file):
    rest = REST + item("gls", "He left.") + item("note", "Ask again")
    said = ' speaker="Ana" begin-time-offset="1500" end-time-offset="2000"'
    _, pair = read(file("a.flextext", document(rest=rest, texts=2, attributes=said))).pairs
    assert pair.label == "Text 2 1.1"
    assert pair.remark.note.splitlines() == [
        *("Speaker: Ana", "Time: 00:00:01.500–00:00:02.000"),
        *("Ask again", "Another translation: He left."),
    ]


@pytest.mark.parametrize("root", ["interlinear-text", "ANNOTATION_DOCUMENT"])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('<!DOCTYPE a [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><{0}>&b;</{0}>', "entities"),
        ('<!DOCTYPE a [<!ENTITY a SYSTEM "b.txt">]><{0}>&a;</{0}>', "entities"),
        ("<{0}>" + "<a>" * 1000, "nested too deeply"),
        ("<{0}>\n<a>", "line 2: the XML is damaged"),
        ("<{0}><a>" + "a" * 100_001 + "</a></{0}>", "limit of 100,000 characters"),
    ],
    ids=range(5),
)
def test_unsafe_or_damaged_xml_is_refused(file, root, text, cause):
    with pytest.raises(WordweftError, match=cause):
        read(file("a.xml", text.format(root)))


def test_a_file_with_no_translation_or_past_the_limit_is_refused(file, monkeypatch):
    with pytest.raises(WordweftError, match="has no translation: its only tier with text is txt"):
        read(file("a.flextext", document(rest="")))
    monkeypatch.setattr(limits, "LARGEST_FIELD_TEXT", 100)
    with pytest.raises(WordweftError, match="the limit is 0 MB"):
        read("a.flextext")


@pytest.mark.full
def test_the_real_samples(shared, file):
    tuwari = read(shared / "data/formats/flex/tuwari.flextext").pairs
    assert (len(tuwari), sum(bool(pair.target.text) for pair in tuwari)) == (15, 14)
    data = lzma.decompress((shared / "data/formats/flex/vatlongos.flextext.xz").read_bytes())
    vatlongos = read(file("a.flextext", data)).pairs
    assert (len(vatlongos), vatlongos[0].source.glosses[1]) == (468, "1s.nfut-want.ind")
