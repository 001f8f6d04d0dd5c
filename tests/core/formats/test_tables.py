"""Choosing among a table's sheets, rows and columns; and writing tables."""

import zipfile
from pathlib import Path

import openpyxl
import pytest

from wordweft import WordweftError, read
from wordweft.formats import reader
from wordweft.formats.choices import ChoiceError, Layout
from wordweft.formats.sheets import SUFFIXES, write_table

THREE = "Para,No,English,Telugu,Tamil,Notes\n1,7,house,ఇల్లు,வீடு,old\n,8,tree,చెట్టు,மரம்,\n"


def texts(corpus):
    return [(pair.source.text, pair.target.text) for pair in corpus.pairs]


@pytest.fixture
def book(file):
    def save(**sheets):
        made = openpyxl.Workbook()
        made.remove(made.active)
        for name, rows in sheets.items():
            sheet = made.create_sheet(name)
            for row in rows:
                sheet.append(row)
        made.save("a.xlsx")
        return "a.xlsx"

    return save


@pytest.mark.parametrize(
    "choice",
    [
        {"columns": ["tamil", "Telugu"]},
        {"columns": ["E", "d"]},
        {"columns": {"target": 4, "source": "5"}},
        {"languages": ("ta", "Telugu")},
    ],
)
def test_columns_are_chosen_by_heading_letter_number_or_language(file, choice):
    corpus = read(file("a.csv", THREE), **choice)
    assert texts(corpus) == [("வீடு", "ఇల్లు"), ("மரம்", "చెట్టు")]
    assert corpus.languages == ("ta", "te")
    assert corpus.notes[-1] == "a.csv: column C was left out."


def test_ids_paragraphs_and_notes_are_kept_unless_turned_down(file):
    pairs = read(file("a.csv", THREE), columns="CD").pairs
    assert [(p.label, p.paragraph, p.remark.note) for p in pairs] == [
        ("7", "1", "old"),
        ("8", "1", ""),
    ]
    assert read("a.csv", columns={"source": 3, "target": 4, "id": None}).pairs[0].label is None


@pytest.mark.parametrize(
    ("choice", "option", "cause"),
    [
        ({}, "columns", "more than two columns of text"),
        ({"columns": ["Odia", "D"]}, "columns", "no column “Odia”, only Para, No, English"),
        ({"columns": ["C", "English"]}, "columns", "chosen for two things"),
        ({"header": 9}, "header", "no header in row 9"),
    ],
)
def test_a_choice_that_is_missing_or_wrong_is_named(file, choice, option, cause):
    with pytest.raises(ChoiceError, match=cause) as caught:
        read(file("a.csv", THREE), **choice)
    assert caught.value.choice == option


def test_the_header_row_can_be_said(file):
    path = file("a.tsv", "Wordlist\tmine\nours\ttheirs\nsource\ttarget\n")
    assert texts(read(path, header=2)) == [("source", "target")]
    assert len(read(file("b.tsv", "source\ttarget\na\tb\n"), header=0).pairs) == 2


def test_the_layout_is_told_even_when_the_file_is_refused(file):
    told = []
    with pytest.raises(ChoiceError):
        reader.read(Path(file("a.csv", "en,te,ta\na,b,c\n")), tell=told.append)
    assert told == [Layout(header=1, headings=("en", "te", "ta"))]


def test_a_workbook_may_have_a_cover_a_title_gaps_and_numbers(book):
    rows = [["Field notes"], [], [None, "ID", "English", "Telugu"], [None, 1, "two", 2], []]
    corpus = read(book(Cover=[["Read me"]], Data=[*rows, [None, 2, "a\nb"]]))
    assert texts(corpus) == [("two", "2"), ("a\nb", "")]
    assert [pair.label for pair in corpus.pairs] == ["1", "2"]
    assert corpus.notes[0] == "a.xlsx: the sheet “Data” was read, of 2."


def test_a_sheet_is_chosen_by_name_or_number(book):
    path = book(First=[["a", "b"]], Second=[["Title"], [], ["c d", "e", "1-0"]])
    assert texts(read(path, sheet="second")) == texts(read(path, sheet="2")) == [("c d", "e")]
    with pytest.raises(ChoiceError, match="no sheet “Third”, only “First”, “Second”"):
        read(path, sheet="Third")


def test_a_link_that_a_spreadsheet_made_a_date_is_named(file):
    with pytest.raises(WordweftError, match=r"line 3: “1-Jan” .* taken it for a date"):
        read(file("a.csv", "source,target,links\na,b,0-0\na b,c d,1-Jan\n"))


def test_a_workbook_with_xml_entities_is_refused(book):
    with zipfile.ZipFile(book(Data=[["a", "b"]])) as old, zipfile.ZipFile("b.xlsx", "w") as new:
        for name in old.namelist():
            doctype = b'<!DOCTYPE x [<!ENTITY e "text">]><worksheet'
            new.writestr(name, old.read(name).replace(b"<worksheet", doctype))
    with pytest.raises(WordweftError, match="can't be read as a workbook"):
        read("b.xlsx")


AWKWARD = [("=1+1", "@x"), ("'=a", '"a", b'), ("-ing", "#N/A"), ("a\x0bb", "_x0041_ c\nd")]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_written_table_reads_back_the_same(file, suffix):
    write_table(Path(f"a{suffix}"), ["source", "target"], AWKWARD)
    assert texts(read(f"a{suffix}")) == AWKWARD


def test_a_spreadsheet_computes_nothing_that_we_write(file):
    for suffix in SUFFIXES:
        write_table(Path(f"a{suffix}"), ["ఇల్లు", "n"], [["=1+1", -2]])
    assert Path("a.csv").read_bytes().decode() == "\ufeffఇల్లు,n\r\n'=1+1,-2\r\n"
    cells = openpyxl.load_workbook("a.xlsx").active[2]
    assert [(cell.value, cell.data_type) for cell in cells] == [("=1+1", "s"), (-2, "n")]


@pytest.mark.parametrize(("name", "cause"), [("a.xlsx", "choose CSV"), ("a.ods", "end it in")])
def test_a_table_that_cant_be_written_leaves_no_file(file, name, cause):
    with pytest.raises(WordweftError, match=cause):
        write_table(Path(name), ["a"], [["x" * 40_000]])
    assert not list(Path().iterdir())


def test_notes_on_a_workbook_speak_of_rows(book):
    notes = read(book(Text=[["English", "Telugu"], ["house", "ఇల్లు"], ["tree"]])).notes
    assert notes == (
        "a.xlsx: row 1 is a header (English, Telugu).",
        "a.xlsx, row 3: one side is empty.",
    )
