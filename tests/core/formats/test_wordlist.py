import zipfile

import openpyxl
import pytest

from wordweft import limits
from wordweft.errors import WordweftError
from wordweft.formats import wordlist
from wordweft.formats.sheets import write_table
from wordweft.formats.wordlist import read_wordlist

ENTRIES = [("house", "ఇల్లు"), ("prime minister", "ప్రధాన మంత్రి")]


def entries(path):
    return [pair.words for pair in read_wordlist(path)]


@pytest.fixture
def saved(tmp_path):
    def save(text, name="list.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


@pytest.fixture
def workbook(tmp_path):
    def save(*sheets):
        book = openpyxl.Workbook()
        for rows in sheets:
            sheet = book.create_sheet()
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "list.xlsx")
        return tmp_path / "list.xlsx"

    return save


@pytest.mark.parametrize(
    ("top", "row"),
    [
        ("", "{},{}"),
        ("", "{}\t{}"),
        ("", '"{}"\t"{}"'),
        ("", " {} ; {} ;;"),
        ("sep=;\n", "{};{}"),
        ("English,Telugu\n", "{},{}"),
        ("English,Gondi\n", "{},{}"),
        ("Word,Meaning\n", "{},{}"),
        ("My words\n", "{},{}"),
        ("My words, 2027\n\nen,te\n", "{},{}\n,"),
        ("source\ttarget\tcount\n", "{}\t{}\t12"),
        ("target,source\n", "{1},{0}"),
        ("", "w1,{},{},0.5"),
        ("", "{},noun,{}"),
        ("English,Notes,Telugu\n", "{},check this,{}"),
    ],
)
def test_tables_as_people_save_them_give_the_same_entries(saved, top, row):
    assert entries(saved(top + "\n".join(row.format(*entry) for entry in ENTRIES))) == ENTRIES


def test_excels_unicode_text(saved):
    text = "".join(f"{word}\t{translation}\r\n" for word, translation in ENTRIES)
    assert entries(saved(text, "list.txt", "utf-16")) == ENTRIES


@pytest.mark.parametrize("first", [("no", "లేదు"), ("english", "ఆంగ్లం"), ("word", "mot")])
def test_an_entry_that_is_also_a_columns_name_is_kept(saved, first):
    assert entries(saved(f"{first[0]},{first[1]},3\ndog,chien,4\n"))[0] == first


def test_alternatives_become_entries_and_remarks_go(saved):
    path = saved("bank (river); shore\tఒడ్డు/తీరం\nkm/h\tకిమీ\n,\t,\nshore\tతీరం\nalone\t\n", "a.tsv")
    senses = [(word, other) for word in ("bank", "shore") for other in ("ఒడ్డు", "తీరం")]
    assert entries(path) == [*senses, ("km/h", "కిమీ"), (",", ",")]


def test_each_line_of_a_cell_is_an_alternative(workbook):
    assert entries(workbook([["house\nhome", "ఇల్లు"]])) == [("house", "ఇల్లు"), ("home", "ఇల్లు")]


def test_a_workbook_is_read_from_its_first_sheet_with_a_table(workbook):
    rows = [["Glossary"], [], [None, "No.", "English", "Telugu"]]
    rows += [[None, n, *entry] for n, entry in enumerate(ENTRIES)]
    assert entries(workbook([["About this list"]], rows, [["other", "sheet"]])) == ENTRIES


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "needs a column of words"),
        ("house\ndog\n", "needs a column of words"),
        ("house,3\ndog,4\n", "needs a column of words"),
        ("English,Telugu\n", "needs a column of words"),
        ("house,ఇల్లు,வீடு\n", "3 columns of words"),
        ('house,ఇల్లు\n"dog,కుక్క\n', "line 2"),
        ("PK\3\4 cut short", "damaged or incomplete ZIP"),
    ],
)
def test_what_is_no_word_list_is_refused_with_the_cause(saved, text, cause):
    with pytest.raises(WordweftError, match=rf"list\.csv.*{cause}"):
        read_wordlist(saved(text))


def test_a_workbook_that_unpacks_too_far_is_refused(workbook, monkeypatch):
    monkeypatch.setattr(limits, "MOST_UNPACKED", 10**6)
    path = workbook(ENTRIES)
    assert entries(path) == ENTRIES
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", " " * 10**6)
    with pytest.raises(WordweftError, match="unpacks to over 1 MB"):
        read_wordlist(path)


def test_a_row_number_beyond_excels_last_is_not_counted_up_to(workbook, tmp_path):
    far = tmp_path / "far.xlsx"
    with zipfile.ZipFile(workbook(ENTRIES)) as old, zipfile.ZipFile(far, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b'<row r="2"', b'<row r="99999999999"'))
    assert entries(far) == ENTRIES[:1]


def test_alternatives_cannot_multiply_without_bound(saved, monkeypatch):
    monkeypatch.setattr(wordlist, "MOST_ENTRIES", 8)
    with pytest.raises(WordweftError, match="more than 8 entries"):
        read_wordlist(saved("a;b;c\td;e;f\n", "list.tsv"))


def test_an_ending_that_was_guarded_against_spreadsheets_is_itself_again(tmp_path):
    write_table(path := tmp_path / "list.csv", ["source", "target"], [["in", "-లో"]])
    assert read_wordlist(path)[0].target.text == "-లో"
