from dataclasses import replace

import pytest

from wordweft import Alignment, Corpus, Pair, Sentence, WordweftError, read, write
from wordweft.corpus import Remark
from wordweft.formats.choices import ChoiceError


def tmx(*units, doctype='<!DOCTYPE tmx SYSTEM "tmx14.dtd">'):
    body = "\n".join(
        f'<tu tuid="u{n}">'
        + "".join(f'<tuv xml:lang="{code}"><seg>{text}</seg></tuv>' for code, text in unit.items())
        + "</tu>"
        for n, unit in enumerate(units, 1)
    )
    header = '<header srclang="EN-GB"><note>About the file</note></header>'
    return f'<?xml version="1.0"?>{doctype}<tmx version="1.4">{header}<body>\n{body}</body></tmx>'


def texts(corpus):
    return [(pair.source.text, pair.target.text) for pair in corpus.pairs]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_segments_are_read_without_their_formatting_codes(file, encoding):
    marked = '<bpt i="1">&lt;b></bpt>Tom<ept i="1">&lt;/b></ept> &amp; <hi>Jo</hi><ph>%s</ph>.'
    corpus = read(file("a.xml", tmx({"te-IN": "ఇల్లు", "en-GB": marked}), encoding))
    assert (texts(corpus), corpus.languages) == ([("Tom & Jo.", "ఇల్లు")], ("en", "te"))
    assert (corpus.pairs[0].label, corpus.pairs[0].shape) == ("u1", (4, 1))
    assert corpus.pairs[0].remark.note == ""


def test_of_three_languages_two_must_be_chosen(file):
    path = file("a.tmx", tmx({"en": "a", "te": "b", "ta-IN": "c"}, {"en": "d", "te": "e"}))
    with pytest.raises(ChoiceError, match="text in en, te, ta-in; choose two"):
        read(path)
    corpus = read(path, languages=("Tamil", "te"))
    assert texts(corpus) == [("c", "b")]
    assert "line 3: a unit lacks one of these languages" in corpus.notes[1]


def test_regions_count_only_where_they_are_the_difference(file):
    mixed = tmx({"en-GB": "a", "te": "b"}, {"en-US": "c", "te": "d"})
    assert texts(read(file("a.tmx", mixed))) == [("a", "b"), ("c", "d")]
    assert texts(read(file("b.tmx", tmx({"en-US": "color", "en-GB": "colour"})))) == [
        ("colour", "color")
    ]


@pytest.mark.parametrize(
    "doctype",
    [
        '<!DOCTYPE tmx [<!ENTITY e "text">]>',
        '<!DOCTYPE tmx [<!ENTITY e SYSTEM "secret.txt">]>',
        '<!DOCTYPE tmx [<!ENTITY % p SYSTEM "own.dtd"> %p;]>',
        '<!DOCTYPE tmx SYSTEM "own.dtd">',
    ],
)
def test_no_entity_is_expanded_and_no_other_file_is_read(file, doctype):
    file("secret.txt", "secret")
    file("own.dtd", '<!ENTITY e "secret">')
    with pytest.raises(WordweftError, match="XML entities and declarations are not read"):
        read(file("a.tmx", tmx({"en": "&e;", "te": "b"}, doctype=doctype)))


def test_damaged_xml_is_refused_with_its_line(file):
    with pytest.raises(WordweftError, match=r"line 3: the XML is damaged \(not well-formed"):
        read(file("a.tmx", tmx({"en": "a", "te": "b"}, {"en": "R & D", "te": "b"})))


def units(*bodies, srclang="en"):
    return f'<tmx><header srclang="{srclang}"/><body>\n' + "\n".join(bodies) + "</body></tmx>"


def unit(*variants, attributes=""):
    body = "".join(f'<tuv xml:lang="{code}"><seg>{text}</seg></tuv>' for code, text in variants)
    return f"<tu {attributes}>{body}</tu>"


@pytest.mark.parametrize(
    "code",
    [
        "<ph>&lt;br/&gt;</ph>",
        " <ph>&lt;BR&gt;</ph>",
        '<ph type="lb"/>',
        '<ph x="1"/>',
        "<ph>{1}</ph>",
        "<ph>\n</ph>",
        r"<ut>\line </ut>",
        "<ut>&amp;nbsp;</ut>",
        '<it pos="begin" type="x-tab"/>',
        '<ept i="1">&lt;/li></ept><bpt i="2">&lt;li></bpt>',
        '<bpt i="1">&lt;b></bpt><ph>&lt;w:br/></ph><ept i="1">&lt;/b></ept>',
        "<br/>",
    ],
)
def test_a_code_that_stands_for_a_break_parts_words(file, code):
    corpus = read(file("a.tmx", tmx({"en": f"{code}red{code}door{code}", "te": "x"})))
    assert texts(corpus) == [("red door", "x")]


@pytest.mark.parametrize(
    "code",
    [
        '<bpt i="1">&lt;b></bpt>',
        '<bpt i="1"/>',
        "<ph>&lt;/i></ph>",
        "<ph>&amp;shy;</ph>",
        '<ph type="x-soft-hyphen"/>',
        '<it pos="end">&lt;/span></it>',
    ],
)
def test_formatting_inside_a_word_leaves_it_whole(file, code):
    assert texts(read(file("a.tmx", tmx({"en": f"do{code}or", "te": "x"})))) == [("door", "x")]


@pytest.mark.parametrize(
    ("header", "own", "english"),
    [
        ("*all*", 'srclang="en"', "en"),
        ("te", 'srclang="EN-us"', "en"),
        ("en", 'srclang="*all*"', "en"),
        ("en-US", "", "en-GB"),
        ("en_US", "", "en"),
        ("eng", "", "en-IN"),
        ("en", "", "eng"),
    ],
)
def test_the_declared_source_is_the_source(file, header, own, english):
    body = unit(("te-IN", "ఇల్లు"), (english, "house"), attributes=own)
    corpus = read(file("a.tmx", units(body, body, srclang=header)))
    assert (texts(corpus), corpus.languages) == ([("house", "ఇల్లు")] * 2, ("en", "te"))


def test_units_of_both_directions_keep_each_language_on_one_side(file):
    bodies = [
        unit(("te", "ఇల్లు"), ("en", "house"), attributes=f'srclang="{code}"')
        for code in ("te", "en", "en")
    ]
    assert texts(read(file("a.tmx", units(*bodies, srclang="*all*")))) == [("house", "ఇల్లు")] * 3


def test_two_regions_can_be_chosen(file):
    path = file("a.tmx", tmx({"en-US": "color", "en-GB": "colour", "te": "రంగు"}))
    assert texts(read(path, languages=("en-US", "en-GB"))) == [("color", "colour")]
    assert texts(read(path, languages=("en-GB", "Telugu"))) == [("colour", "రంగు")]


@pytest.mark.parametrize("code", ["te", "te-IN", "tel"])
def test_a_second_translation_is_kept_in_the_note_and_reported(file, code):
    two = unit(("en", "house"), ("te", "ఇల్లు"), (code, "గృహం"))
    same = unit(("en", "tree"), ("te", ""), (code, "చెట్టు"), (code, "చెట్టు"))
    corpus = read(file("a.tmx", units(two, same)))
    assert texts(corpus) == [("house", "ఇల్లు"), ("tree", "చెట్టు")]
    assert [pair.remark.note for pair in corpus.pairs] == ["Another translation: గృహం", ""]
    assert "line 2: a unit has a second translation" in corpus.notes[1]


@pytest.mark.parametrize(
    ("declared", "code"),
    [("tcy-IN", "tcy"), ("kfa", "kfa"), ("kok-Knda", "kok"), ("x-own", "x-own"), ("und", "kn")],
)
def test_a_declared_language_is_not_replaced_by_that_of_its_script(file, declared, code):
    assert read(file("a.tmx", tmx({"en": "house", declared: "ಇಲ್ಲ್"}))).languages == ("en", code)


TYPED = Pair(
    Sentence.tokenized('He said: "a <b> & c]]>"\r\nand left.'),
    Sentence.tokenized("అతను  వెళ్ళాడు."),
    *('s "1" & <2>\t', "p1", Remark("Ask\nagain")),
)


@pytest.mark.parametrize(
    "languages", [("en", "te"), ("", ""), ("", "tcy"), ("te", "te"), ("x-gondi", "en")]
)
def test_written_sentences_read_back_as_they_were_typed(file, languages):
    pairs = TYPED, Pair.tokenized("Not translated.", ""), Pair.tokenized("", "one")
    assert write("a.TMX", Corpus(pairs, (None,) * 3, languages)) == []
    corpus = read("a.TMX")
    assert [
        (p.source.text, p.target.text, p.label, p.paragraph, p.remark) for p in corpus.pairs
    ] == [(p.source.text, p.target.text, p.label, p.paragraph, p.remark) for p in pairs]
    assert corpus.languages == (languages[0], languages[1] or "te")


def test_what_tmx_cannot_hold_is_said(file, command):
    pair = replace(TYPED, target=Sentence.tokenized("a\x0bb"))
    (loss,) = write("a.tmx", [pair], [Alignment(frozenset({(0, 0)}))])
    assert loss.startswith("TMX can't hold links or control characters")
    assert read("a.tmx").pairs[0].target.text == "a b"
    printed = command("convert", file("a.tsv", "a\tb\n"), "--format", "tmx").out
    assert (printed[:5], printed[-7:]) == ("<?xml", "</tmx>\n")
