"""Books of Scripture in USFM, paired by verse."""

from pathlib import Path

import pytest

from wordweft import WordweftError, read
from wordweft.formats import reader


def book(body, code="RUT"):
    return f"\\id {code} a title\n\\h Ruth\n\\mt1 Ruth\n\\ip About it.\n\\c 1\n\\p\n{body}\n"


def rows(corpus):
    return [(pair.label, pair.source.text, pair.target.text) for pair in corpus.pairs]


@pytest.mark.parametrize(
    ("verse", "text"),
    [
        ("a\\f + \\fr 1:1 \\ft note \\+nd x\\+nd*\\f*, b\\x - \\xo 1 \\xt Gen 1\\x*.", "a, b."),
        ("a\n\\s1 Heading\n\\r (Luke 1)\n\\q1 b\n\\q2\nc\n\\b\n\\d Title", "a b c"),
        (
            "the \\nd Lord\\nd*’s \\add own\\add* \\wj say \\+w so|x\\+w*\\wj*",
            "the Lord’s own say so",
        ),
        ('\\zaln-s |x-a="b"\\*\\w a|x-n="1"\\w*\n\\w b|c\\w*\\zaln-e\\*.\n\\ts\\*', "a b."),
        ("वह आया | वह गया |\n\\q1 \\wj आओ | बैठो ||\\wj*", "वह आया | वह गया | आओ | बैठो ||"),
        ('\\va 2\\va* a \\fig Map|src="a.png"\\fig* b \\rq Isa 1\\rq*', "a b"),
        ("a\n\\rem check\nb\n\\s5\nc~d // e", "a b c\xa0d e"),
        ("a \\f + \\ft never closed", "a"),
        ("a\n\\esb\n\\p aside\n\\esbe\n\\tr \\tc1 b\\tcr2 12\n\\li1 c", "a b 12 c"),
        ("12 men \\zown said\\zown* \\qs Selah\\qs*", "12 men said Selah"),
    ],
)
def test_a_verse_is_its_text_alone(file, verse, text):
    file("a.usfm", book(f"\\v 1 {verse}\n\\v 2 end"))
    corpus = read("a.usfm", "a.usfm")
    assert rows(corpus) == [("RUT 1:1", text, text), ("RUT 1:2", "end", "end")]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_ranges_take_in_their_verses_and_a_missing_verse_is_kept(file, encoding):
    ours = book("\\v 1-2 a b \\v 3 c\n\\v 4a d\n\\v 4b e\n\\v 5 f\n\\v 7\n\\c 2\n\\s Head\n\\v 1 h")
    theirs = book("\\v 1 A\n\\v २\u200f-३ B C\n\\v 4 D\n\\v 6 G\n\\c 2 \\p \\v 1H")
    corpus = read(file("A.SFM", ours.replace("\n", "\r\n"), encoding), file("b.txt", theirs))
    assert rows(corpus) == [
        *[("RUT 1:1-3", "a b c", "A B C"), ("RUT 1:4", "d e", "D")],
        *[("RUT 1:5", "f", ""), ("RUT 1:6", "", "G"), ("RUT 2:1", "h", "H")],
    ]
    assert "A.SFM, RUT 1:6: this side lacks the verse." in corpus.notes
    assert "b.txt, RUT 1:5: this side lacks the verse." in corpus.notes
    assert any("RUT 1: the last verses differ" in note for note in corpus.notes)


def test_the_pair_command_goes_by_verse_too(file, command):
    books = file("a.usfm", book("\\v 1 A. B.\n\\v 2 C.")), file("b.usfm", book("\\v 2 D."))
    assert command("pair", *books, "--no-model", "--format", "groups").out == "[0]:[]\n[1]:[0]\n"


def test_folders_are_paired_by_book_in_the_order_of_the_bible(file, command):
    for folder, codes in (("en", ["MAT", "GEN", "RUT"]), ("ta", ["GEN", "MAT"])):
        Path(folder).mkdir()
        for n, code in enumerate(codes):
            file(f"{folder}/{n}.SFM", book(f"\\v 1 {folder} {code}", code))
    file("en/front.usfm", "\\id FRT\n\\mt Preface\n")
    file("en/Settings.xml", "<a/>")
    file("en/licence.txt", "Free")
    file("en/._0.SFM", b"\0\5\x16\7")
    corpus = read("en", "ta")
    assert rows(corpus) == [("GEN 1:1", "en GEN", "ta GEN"), ("MAT 1:1", "en MAT", "ta MAT")]
    assert "en: the other side lacks RUT, which was left out." in corpus.notes
    assert "front.usfm" in corpus.notes[0]
    assert reader.sort_files([Path("en"), Path("ta")]) == (Path("en"), Path("ta"), None)
    assert command("convert", "en", "ta/1.SFM").out == "en MAT\tta MAT\t\n"
    assert "is one of the inputs" in command("convert", "en", "ta", "-o", "ta/1.SFM").err
    both = Path("ta/0.SFM").read_text() + Path("ta/1.SFM").read_text()
    assert rows(read("en", file("all.usfm", both))) == rows(corpus)
    file("ta/copy.usfm", book("\\v 1 a", "GEN"))
    with pytest.raises(WordweftError, match="both hold GEN"):
        read("en", "ta")


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        (None, "holds one language, as USFM; give its translation as a second file"),
        (book("\\v 1 a", "GEN"), "holds RUT, but b.usfm holds GEN"),
        ("a\n", "a.usfm is read as USFM, but b.usfm is not"),
        (book("\\v 1 a\n\\v two"), r"b.usfm, line 8: \\v has no number"),
    ],
)
def test_what_cannot_be_paired_is_refused(file, other, cause):
    with pytest.raises(WordweftError, match=cause):
        read(file("a.usfm", book("\\v 1 a")), other and file("b.usfm", other))


@pytest.mark.full
def test_the_real_samples(shared):
    found = rows(read(*(shared / f"data/formats/usfm/ruth.{code}.usfm" for code in ("en", "ta"))))
    assert len(found) == 85
    assert all(a and b and not set(a + b) & set("\\|*") for _, a, b in found)
