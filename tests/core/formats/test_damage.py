"""Stray quotation marks, lost letters, number formats, other documents and a full disk."""

import datetime
import io
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordweft import WordweftError, read
from wordweft.formats import cells, sheets
from wordweft.formats.text import TextFile

PAIRS = [
    ("The well is dry.", "బావి ఎండింది."),
    ("She sings well.", "ఆమె బాగా పాడుతుంది."),
    ("Rain fell all night.", "రాత్రంతా వాన పడింది."),
    ("I saw two goats.", "రెండు మేకలను చూశాను."),
]


def texts(corpus):
    return [(pair.source.text, pair.target.text) for pair in corpus.pairs]


def joined(rows, separator=","):
    return "".join(separator.join(row) + "\n" for row in rows)


def workbook(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


@pytest.mark.parametrize("separator", "\t,;|")
@pytest.mark.parametrize("top", [[], [("English", "Telugu")]])
@pytest.mark.parametrize("opens", [(0, 0), (1, 0), (1, 1)])
@pytest.mark.parametrize("closes", [(2, 0), (3, 0), (2, 1), (3, 1)])
def test_a_quotation_that_runs_over_several_rows_is_text(file, separator, top, opens, closes):
    rows = [list(pair) for pair in PAIRS]
    rows[opens[0]][opens[1]] = '"' + rows[opens[0]][opens[1]].replace(" ", ", ", 1)
    rows[closes[0]][closes[1]] += '"'
    corpus = read(file("a.tsv" if separator == "\t" else "a.csv", joined(top + rows, separator)))
    assert texts(corpus) == list(map(tuple, rows))


def test_such_a_quotation_may_run_over_a_row_that_is_not_translated(file):
    rows = [*PAIRS, ('"Come.', "రా."), ("Sit down.", ""), ('Eat."', "తిను.")]
    assert texts(read(file("a.csv", joined(rows)))) == rows


def test_a_quotation_at_the_start_of_a_typed_cell_is_text(file):
    rows = [*PAIRS, ('"Come," he said.', "రా అన్నాడు.")]
    assert texts(read(file("a.csv", joined(rows)))) == rows


@pytest.mark.parametrize(
    ("separator", "pair"),
    [
        (",", ("Yes, I came\nhome, alone", "వచ్చాను")),
        (",", ("Sleep,\nmy child", "నిద్రపో")),
        (",", ("Yes", "అవును\nసరే,వస్తాను")),
        (",", ("It cost 1,200\nrupees", "ధర")),
        ("\t", ("one\ntwo", "ఒకటి\nరెండు")),
    ],
)
def test_a_cell_with_a_line_break_is_still_one_cell(file, separator, pair):
    rows = [*PAIRS, pair]
    saved = "".join(sheets.separated(["source", "target"], rows, separator))
    assert texts(read(file("a.csv", saved))) == rows


PROSE = st.lists(st.sampled_from(["a", "b,", "c;", '"d"', '"', "e\nf", "g,\nh"]), min_size=1).map(
    " ".join
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.lists(PROSE, min_size=2, max_size=2), min_size=1), st.sampled_from("\t,;"))
def test_what_a_spreadsheet_quoted_is_read_back_whole(rows, separator):
    saved = "".join(sheets.separated(["source", "target"], rows, separator)).replace("\r", "")
    lines = cells.quoted(TextFile(Path("a.csv"), saved.encode()), separator)
    assert [line.cells for line in lines[1:]] == rows


def lose(text):
    return text.encode("cp1252", errors="replace").decode()


VARIANT = '<tuv xml:lang="{}">\n<seg>{{}}</seg>\n</tuv>\n'
UNIT = f"<tu>\n{VARIANT.format('en')}{VARIANT.format('te')}</tu>\n"
LOST = {
    "a.csv": joined([("English", "Telugu"), *PAIRS]),
    "one-pair.csv": joined([("English", "Telugu"), PAIRS[1]]),
    "both-sides.tsv": joined([(b, b) for _, b in PAIRS], "\t"),
    "bars.txt": joined(PAIRS, " ||| "),
    "words.csv": "well,బావి\ngoat,మేక\nnight,రాత్రి\n",
    "chinese.tsv": "I am at home.\t我在家里。\nShe sings.\t她唱歌。\n",
    "a.tmx": f"<tmx><body>\n{''.join(UNIT.format(*pair) for pair in PAIRS)}</body></tmx>",
}


@pytest.mark.parametrize("name", LOST)
def test_a_file_whose_letters_became_question_marks_is_refused(file, name):
    with pytest.raises(WordweftError, match=f"^{name} has “.” where its letters.*CSV UTF-8"):
        read(file(name, lose(LOST[name])))


def test_so_is_one_of_two_files_and_a_workbook_made_from_such_a_file(file):
    source, target = ("\n".join(side) for side in zip(*PAIRS, strict=True))
    workbook([(a, lose(b)) for a, b in PAIRS]).save(file("a.xlsx", ""))
    for files in ([file("a.en", source), file("a.te", lose(target))], ["a.xlsx"]):
        with pytest.raises(WordweftError, match=f"^{files[-1]} has “.” where its letters"):
            read(*files)


@pytest.mark.parametrize(
    "rows",
    [
        [("What???? Who?? Why???", "ఏమిటి???? ఎవరు??")] * 3,
        [("Quoi ???? Vraiment ?? !", "What ? ? ? Really!????")] * 3,
        [("?? He goed.", "a"), ("???? Goed he.", "b")],
        [(source, "????") for source, _ in PAIRS],
        [*PAIRS, ("????", "???? ????")],
    ],
)
def test_question_marks_that_people_typed_are_text(file, rows):
    corpus = read(file("a.tsv", joined(rows, "\t")))
    assert (texts(corpus), corpus.notes) == (rows, ())


@pytest.mark.parametrize(
    "rows",
    [
        [*PAIRS, ("Come in.", lose("లోపలికి రా."))],
        [("river", lose("nadī tīram")), ("is", lose("uṇṭundi"))] * 2,
    ],
)
def test_letters_that_may_be_lost_in_places_are_pointed_out(file, rows):
    assert "letters may be lost" in read(file("a.tsv", joined(rows, "\t"))).notes[0]


@pytest.mark.parametrize(
    ("value", "format", "shown"),
    [
        (1.1, "0.00", "1.10"),
        (0.5, "0%", "50%"),
        (7, '"S"000', "S007"),
        (1200.5, "[$₹-4009] #,##0.00", "₹ 1,200.50"),
        (1234567, r"[>=100000]##\,##\,##0;##,##0", "12,34,567"),
        (0.5, "# ?/?", "1/2"),
        (0.1 + 0.2, "General", "0.3"),
        (919876543210, "General", "919876543210"),
        (True, "General", "TRUE"),
        (12, ";;;", "12"),
        (12, "[$-4000439]0", "12"),
        (datetime.time(3, 16), "h:mm", "3:16"),
        (datetime.timedelta(hours=27, minutes=4), "[h]:mm", "27:04"),
        (datetime.date(2026, 1, 2), "d mmmm yyyy", "2 January 2026"),
        (datetime.date(2026, 1, 2), "mm-dd-yy", "2026-01-02"),
    ],
)
def test_a_workbooks_cell_is_read_as_it_is_shown(file, value, format, shown):
    book = workbook([("id", "source", "target"), (value, value, "సగం")])
    book.active["A2"].number_format = book.active["B2"].number_format = format
    book.save("a.xlsx")
    pair = read("a.xlsx").pairs[0]
    assert (pair.label, pair.source.text) == (shown, shown)


def zipped(**parts):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, text in parts.items():
            archive.writestr(name.replace("_", "/"), text)
    return packed.getvalue()


OPEN = "application/vnd.oasis.opendocument"
DOCUMENTS = {
    "a.pptx": (zipped(ppt_slides=""), "a PowerPoint presentation"),
    "a.odt": (zipped(mimetype=f"{OPEN}.text"), "an OpenDocument text"),
    "a.ods": (zipped(mimetype=f"{OPEN}.spreadsheet"), "an OpenDocument spreadsheet; save it as"),
    "a.zip": (zipped(pairs="a\tb"), "a ZIP archive; unpack it"),
    "cut.xlsx": (zipped(xl_workbook="")[:40], "a damaged or incomplete"),
    "a.doc": (b"\xd0\xcf\x11\xe0" + "WordDocument".encode("utf-16-le"), "an old Word document"),
    "a.xls": (b"\xd0\xcf\x11\xe0" + "Workbook".encode("utf-16-le"), "an old Excel workbook"),
    "a.pdf": (b"%PDF-1.4\n", "a PDF document"),
}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_another_document_is_named_for_what_it_is(file, name):
    data, kind = DOCUMENTS[name]
    for files in ([file(name, data)], [file("a.en", "house\n"), name]):
        with pytest.raises(WordweftError, match=f"^{name} is {kind}"):
            read(*files)


FILLING = """
import resource, wordweft
corpus = wordweft.read("a.tsv")
for room in (0, 3000, 20_000):
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
    try:
        wordweft.write("a.xlsx", corpus)
    except wordweft.WordweftError as error:
        print(error)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't limit a file's size")
def test_a_full_disk_gives_one_clear_error_or_a_whole_workbook(file):
    file("a.tsv", joined(PAIRS * 200, "\t"))
    done = subprocess.run([sys.executable, "-B", "-c", FILLING], capture_output=True, text=True)
    assert done.stderr == ""
    assert re.fullmatch(r"(a\.xlsx can't be written \(.+\)\.\n){2}", done.stdout)
    assert len(read("a.xlsx").pairs) == 800
    assert sorted(path.name for path in Path().iterdir()) == ["a.tsv", "a.xlsx"]


@pytest.mark.full
def test_the_hard_tables_give_their_right_results(shared):
    def case(name):
        return read(shared / "hard-cases" / name)

    with pytest.raises(WordweftError, match="where its letters should be"):
        case("lost-letters.csv")
    assert len(case("stray-quote.tsv").pairs) == 5
    assert texts(case("citation-column.csv"))[0] == ("nadi ninDugaa undi.", "The river is full.")
    for name in ("header-native", "header-phrases", "header-l1-l2", "verse-column"):
        corpus = case(f"{name}.csv")
        assert (len(corpus.pairs), corpus.linked_pairs) == (6, 0)
    pairs = case("number-formats.xlsx").pairs
    assert ([p.label for p in pairs], pairs[2].source.text) == (["1.10", "1.11", "1.20"], "50%")
