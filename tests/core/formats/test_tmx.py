import pytest

from wordweft import WordweftError, read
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
