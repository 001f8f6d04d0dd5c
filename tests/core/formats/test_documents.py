"""Word documents, and the paragraphs of plain text."""

import textwrap
import zipfile
from contextlib import suppress
from random import Random

import docx
import pytest

from wordweft import WordweftError, limits, read
from wordweft.formats import documents
from wordweft.formats.documents import WrittenText

PAIRS = [
    ("The well is dry.", "బావి ఎండింది."),
    ("She sings well.", "ఆమె బాగా పాడుతుంది."),
    ("Rain fell all night.", "రాత్రంతా వాన పడింది."),
]
STORY = [
    "A farmer lived near the river. He had two cows, and he loved them more than his house. "
    "One year the rains failed, and the well-known river ran dry. Nobody knew what to do.",
    "His wife told him to sell the cows. He walked to the market with them, but he came home "
    "with three. She laughed until the neighbours came to see what had happened.",
]
MAIN = "word/document.xml"


def texts(corpus):
    return [(pair.source.text, pair.target.text) for pair in corpus.pairs]


def run(text, style=""):
    return f'<w:r>{style}<w:t xml:space="preserve">{text}</w:t></w:r>'


def rewritten(path, change):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in (MAIN, "_rels/.rels")}
    with zipfile.ZipFile(changed := path.with_stem("changed"), "w", zipfile.ZIP_DEFLATED) as new:
        for name, data in parts.items():
            new.writestr(name, change(data) if name == MAIN else data)
    return changed


@pytest.mark.parametrize(
    ("middle", "text"),
    [
        (f"<w:ins>{run('b')}</w:ins><w:del><w:r><w:delText>x</w:delText></w:r></w:del>", "abc"),
        (f"<w:moveFrom>{run('x')}</w:moveFrom><w:moveTo>{run('b')}</w:moveTo>", "abc"),
        (
            f"<w:ins><w:del><w:r><w:tab/></w:r></w:del></w:ins><w:smartTag>{run('b')}</w:smartTag>",
            "abc",
        ),
        (f"<w:hyperlink>{run('b')}</w:hyperlink>", "abc"),
        (f"<w:r><w:instrText>PAGE</w:instrText></w:r>{run('b')}", "abc"),
        (f"<w:sdt><w:sdtContent>{run('b')}</w:sdtContent></w:sdt>", "abc"),
        (run("x", "<w:rPr><w:vanish/></w:rPr>"), "ac"),
        (run("b", '<w:rPr><w:vanish w:val="0"/></w:rPr>'), "abc"),
        ('<w:r><w:footnoteReference w:id="1"/><w:softHyphen/></w:r>', "ac"),
        ("<w:r><w:noBreakHyphen/></w:r>", "a-c"),
        ('<w:r><w:br w:type="page"/></w:r>', "a c"),
        ('<w:r><w:sym w:char="014B"/></w:r>', "aŋc"),
        (
            f"<w:r><w:ruby><w:rt>{run('x')}</w:rt><w:rubyBase>{run('b')}</w:rubyBase></w:ruby></w:r>",
            "abc",
        ),
    ],
)
def test_a_paragraph_is_read_as_word_shows_it_with_changes_accepted(word_file, middle, text):
    path = word_file("a.docx", f"<w:p>{run('a')}{middle}{run('c')}</w:p>")
    assert documents.paragraphs(path) == [text]


def test_a_paragraph_whose_end_was_deleted_runs_on(word_file):
    joined = f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('Rain fell ')}</w:p>"
    path = word_file("a.docx", joined, "all night.", "", "It stopped.")
    assert documents.paragraphs(path) == ["Rain fell all night.", "It stopped."]


def test_headers_comments_text_boxes_and_contents_stay_out(word_file):
    box = f"<w:r><w:pict><w:txbxContent><w:p>{run('Box')}</w:p></w:txbxContent></w:pict></w:r>"
    kind = '<w:docPartObj><w:docPartGallery w:val="Table of Contents"/></w:docPartObj>'
    contents = f"<w:sdtPr>{kind}</w:sdtPr><w:sdtContent><w:p>{run('One 1')}</w:p></w:sdtContent>"
    path = word_file("a.docx", f"<w:sdt>{contents}</w:sdt>", f"<w:p>{run('Text.')}{box}</w:p>")
    document = docx.Document(path)
    document.sections[0].header.paragraphs[0].text = "Header"
    document.add_comment(document.paragraphs[0].runs[0], "Comment")
    document.save(path)
    found = documents.read(path)
    assert found.paragraphs == ["Text."]
    assert found.notes == (
        "a.docx: text boxes were left out.",
        "a.docx: the table of contents was left out.",
    )


@pytest.mark.parametrize(
    "blocks",
    [
        [PAIRS],
        ["A title", [("English", "Telugu"), *PAIRS], ""],
        [[("English", "Telugu"), PAIRS[0]], "Part two", [("English", "Telugu"), *PAIRS[1:]]],
        [[(str(n), *pair) for n, pair in enumerate(PAIRS, 1)]],
        [[("", *pair) for pair in PAIRS]],
        [[PAIRS[0], ("", ""), *PAIRS[1:]], [("By", "Ann", "1999")]],
        [[(source.replace(" ", "\n", 1), target) for source, target in PAIRS]],
    ],
)
def test_a_table_gives_its_rows_as_pairs(word_file, blocks):
    assert texts(read(word_file("a.docx", *blocks))) == PAIRS


def test_a_table_may_have_deleted_and_merged_rows_and_text_around_it(word_file):
    path = word_file("a.docx", "Stories", [*PAIRS, ("Gone.", "పోయింది."), ("The end", "")])
    document = docx.Document(path)
    *_, deleted, merged = document.tables[0].rows
    deleted._tr.get_or_add_trPr().append(docx.oxml.OxmlElement("w:del"))
    merged.cells[0].merge(merged.cells[1])
    document.save(path)
    corpus = read(path)
    assert texts(corpus) == [*PAIRS, ("The end", "")]
    assert "a.docx: the text outside the table was left out (“Stories”)." in corpus.notes


def test_two_documents_with_a_sentence_to_a_paragraph_are_read_in_order(word_file, file):
    sources, targets = zip(*PAIRS, strict=True)
    source = word_file("a.docx", sources[0], "", *sources[1:])
    assert texts(read(source, word_file("b.docx", *targets))) == PAIRS
    assert texts(read(source, file("b.txt", "\n".join(targets)))) == PAIRS


def test_one_document_without_a_table_needs_its_translation(word_file):
    with pytest.raises(WordweftError, match="give its translation as a second file"):
        read(word_file("a.docx", *STORY))
    with pytest.raises(WordweftError, match="holds no text"):
        documents.read(word_file("a.docx", " "))


@pytest.mark.parametrize(
    ("doctype", "cause"),
    [
        ('<!ENTITY e SYSTEM "secret.txt">', "may define XML entities"),
        ('<!ENTITY e "well">', "may define XML entities"),
        (
            '<!ENTITY e0 "ha">'
            + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
            + '<!ENTITY e "&e9;">',
            "XML entities|can't be read as a Word document",
        ),
    ],
)
def test_entities_are_refused(word_file, doctype, cause):
    def declare(data):
        start = f"<!DOCTYPE d [{doctype}]><w:document".encode()
        return data.replace(b"<w:document", start).replace(b"Text", b"&e;")

    with pytest.raises(WordweftError, match=cause):
        documents.read(rewritten(word_file("a.docx", "Text"), declare))


@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        ("MOST_UNPACKED", "unpacks to over"),
        ("MOST_WORD_BYTES", "passes the limit for a Word document"),
        ("MOST_WORD_TAGS", "passes the limit for a Word document"),
        ("LONGEST_LINE", "a paragraph or a cell that passes the limit"),
    ],
)
def test_a_document_past_a_limit_is_refused(word_file, monkeypatch, limit, cause):
    path = word_file("a.docx", *STORY)
    monkeypatch.setattr(limits, limit, 10)
    with pytest.raises(WordweftError, match=cause):
        documents.read(path)


def test_damaged_xml_gives_text_or_an_error_for_users(word_file):
    path, random, sound = word_file("a.docx", "Title", PAIRS), Random(0), 0
    pieces = [b"", b'<w:sym w:char="D800"/>', b'<w:gridSpan w:val="9999999999"/>', b"<w:tbl/>"]
    pieces += [b"<w:gridSpan/>", b"<w:tr/>", b"<w:tc/>", b"<w:t/>", b"<!-- -->", b"<w:sym/>", b"<"]

    def damage(data):
        tags = data.split(b"><")
        tags[random.randrange(len(tags))] += b">" + random.choice(pieces) + b"<w:x/"
        return b"><".join(tags)

    for _ in range(150):
        with suppress(WordweftError):
            sound += bool(str(texts(read(rewritten(path, damage)))).encode())
    assert sound > 50


@pytest.mark.parametrize("width", [40, 60, 72, 100])
@pytest.mark.parametrize(("between", "indent"), [("\n\n", ""), ("\n", "    "), ("\r\n\r\n", " ")])
def test_hard_wrapped_text_is_joined_up(file, tmp_path, width, between, indent):
    text = between.join(textwrap.fill(each, width, initial_indent=indent) for each in STORY * 2)
    assert documents.paragraphs(tmp_path / file("a.txt", text)) == STORY * 2


@pytest.mark.parametrize(
    "lines",
    [
        STORY,
        [source for source, _ in PAIRS] * 3,
        ["the farmer went to the market today", "his wife stayed at home with the cows"] * 5,
        ["house", "river", "cow."],
    ],
)
def test_other_lines_are_paragraphs_as_they_stand(lines):
    assert WrittenText(lines).paragraphs == lines


def test_a_word_that_was_broken_at_the_end_of_a_line_is_whole_again():
    text = "A neighbour came. Then the neigh-\nbour left. They knew that the well-\nknown one died."
    assert WrittenText.typed(text).paragraphs == [
        "A neighbour came. Then the neighbour left. They knew that the well-known one died."
    ]
    chinese = "农夫住在河边。他有两头牛，他很爱它们。有一年没有下雨，河水干了。" * 3
    assert WrittenText(textwrap.wrap(chinese, 25)).paragraphs == [chinese]
