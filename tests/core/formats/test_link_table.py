"""The link table, and exports of some of a project's pairs."""

import csv
import io
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordweft
from wordweft import Alignment, Corpus, Pair, Sentence, WordweftError
from wordweft.corpus import Tags
from wordweft.formats import link_table, writer, xlsx
from wordweft.links import Cut, Side, Token
from wordweft.operations import annotate, layers, mend


def table(text, names="pair source target kind score made_by"):
    rows = csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline=""))
    return [" ".join(row[name] or "·" for name in names.split()) for row in rows]


def written(path="a.csv", *names):
    return table(Path(path).read_bytes().decode(), *names)


def test_every_column(file):
    plain = Sentence.tokenized("ఇంటికి పో")
    tags, labels = (
        Tags(("NOUN", "VERB"), "UPOS", "person", (0,)),
        Tags(("B-LOC", "O"), "", "", (0,)),
    )
    target = Sentence(plain.text, plain.spans, tags, ("house-DAT", "go"), labels=labels)
    links = Alignment(frozenset({(1, 0)}), frozenset({(0, 0)}), frozenset({Token(Side.TARGET, 1)}))
    corpus = Corpus((Pair(Sentence.tokenized("to home now"), target, "s1"),), (links,))
    assert wordweft.write("a.csv", corpus, format="link-table") == []
    assert Path("a.csv").read_bytes().decode("utf-8-sig").split("\r\n") == [
        ",".join(link_table.HEADER),
        "1,s1,to,ఇంటికి,1,1,possible,,,,NOUN,,B-LOC,target_tag target_span,,house-DAT,to,iṁṭiki",
        "1,s1,home,ఇంటికి,2,1,sure,,,,NOUN,,B-LOC,target_tag target_span,,house-DAT,home,iṁṭiki",
        "1,s1,now,,3,,unlinked,,,,,,,,,,now,",
        "1,s1,,పో,,2,unaligned,,,,VERB,,O,,,go,,pō",
        "",
    ]


def test_words_that_a_program_would_misread_stay_words(file):
    words = ["NA", "None", "null", "=1+1", "-ki", '"', "a,b", "-", "'NA", "007"]
    pairs = [Pair.tokenized(" ".join(words), "")]
    wordweft.write("a.csv", pairs, format="link-table")
    guarded = ["'NA", "'None", "'null", "'=1+1", "'-ki", '"', "a,b", "-", "''NA", "007"]
    assert written("a.csv", "source") == guarded
    wordweft.write("a.xlsx", pairs, format="link-table")
    rows = list(openpyxl.load_workbook("a.xlsx").active.iter_rows(min_row=2))
    assert [(row[2].value, row[2].data_type) for row in rows] == [(word, "s") for word in words]
    assert [cell.value for cell in rows[1][:7]] == [1, None, "None", None, 2, None, "pending"]


def test_a_table_too_long_for_a_workbook_leaves_no_file(file, monkeypatch):
    monkeypatch.setattr(xlsx, "EXCEL_ROWS", 3)
    wordweft.write("a.link-table.xlsx", [Pair.tokenized("a", "b")])
    with pytest.raises(WordweftError, match="holds 3 rows; choose CSV"):
        wordweft.write("b.link-table.xlsx", [Pair.tokenized("a", "b c")])
    assert [path.name for path in Path().iterdir()] == ["a.link-table.xlsx"]


SIZES = st.integers(0, 3)


@given(st.lists(st.tuples(SIZES, SIZES, st.sets(st.tuples(SIZES, SIZES)), st.booleans())))
def test_each_link_and_each_unlinked_word_has_one_row(drawn):
    items, expected = [], []
    for n, (rows, columns, cells, aligned) in enumerate(drawn, 1):
        links = {(i, j) for i, j in cells if aligned and i < rows and j < columns}
        pair = Pair.tokenized(" ".join("abc"[:rows]), " ".join("xyz"[:columns]))
        items.append((pair, Alignment(frozenset(links)) if aligned else None))
        for i in range(rows):
            partners = [f"{'xyz'[j]} {j + 1}" for own, j in sorted(links) if own == i]
            expected += [f"{n} {'abc'[i]} {i + 1} {each}" for each in partners or ["· ·"]]
        alone = sorted(set(range(columns)) - {j for _, j in links})
        expected += [f"{n} · · {'xyz'[j]} {j + 1}" for j in alone]
    text = "".join(writer.lines(items, "link-table"))
    assert table(text, "pair source source_place target target_place") == expected


@pytest.fixture
def own(project, run, file):
    """Its first pair is done, its second is unfinished, and its third is untouched."""
    layers.suggest_from(project, project.own, run.id)
    annotate.mark_done(project, project.own, project.pairs[0])
    links = Alignment(frozenset({(0, 0), (1, 0)}))  # in the place of 0-0 and 0-1
    annotate.set_links(project, project.own, project.pairs[1].id, "Link", links)
    return project.own


ROWS = [
    "1 red ఎర్ర sure 0.75 person",
    "1 house ఇల్లు sure 0.625 person",
    "2 The গা\u09dcি sure 0.75 machine",
    "2 CAR গা\u09dcি sure · person",
    "2 · টা unlinked · person",
    "3 on · unlinked · machine",
    "3 phone ఫోన్\u200cలో sure 0.75 machine",
    "3 · . unlinked · machine",
]


def test_a_project_says_who_made_each_link(project, own, command):
    arguments = "convert", project.path, "--layer", own.name, "--format", "link-table"
    assert table(command(*arguments).out) == ROWS
    assert table(command(*arguments, "--scope", "done").out) == ROWS[:2]
    swapped = table(
        command(*arguments, "--swap-sides").out, "pair target source kind score made_by"
    )
    assert sorted(swapped) == sorted(ROWS)
    wordweft.write("a.csv", wordweft.read(project.path, layer=own.name), format="link-table")
    assert written()[:3] == [*ROWS[:2], "2 The · pending · ·"]


@pytest.mark.parametrize(("scope", "rows"), [("suggested", 9), ("done", 3), ("padded", 11)])
def test_a_projects_workbook_may_be_just_full(project, own, monkeypatch, scope, rows):
    choices = {"format": "link-table", "layer": own.name, "scope": scope}
    monkeypatch.setattr(xlsx, "EXCEL_ROWS", rows)
    wordweft.export(project.path, "a.xlsx", **choices)
    assert openpyxl.load_workbook("a.xlsx").active.max_row == rows
    monkeypatch.setattr(xlsx, "EXCEL_ROWS", rows - 1)
    with pytest.raises(WordweftError, match="choose CSV"):
        wordweft.export(project.path, "b.xlsx", **choices)


def test_suggestions_that_a_mend_has_carried_are_still_the_machines(project, own):
    mend.carry_out(project, mend.retype(project.pairs[1], Side.SOURCE, 0, "A"))
    wordweft.export(project.path, "a.csv", format="link-table", layer=own.name, pairs=[2])
    assert written("a.csv", "source made_by") == ["A machine", "CAR person", "· person"]


def test_morphemes_have_their_words_scores(project, own):
    cut = Alignment(frozenset({(1, 0), (0, 1)}), cuts=frozenset({Cut(Side.TARGET, 0, 5)}))
    annotate.set_links(project, own, project.pairs[2].id, "Cut", cut)
    choices = {"format": "link-table", "layer": own.name, "pairs": "3"}
    wordweft.export(project.path, "a.csv", **choices, morphemes=True)
    assert written("a.csv", "source target_place score") == ["on 2 ·", "phone 1 0.75", "· 3 ·"]
    wordweft.export(project.path, "a.csv", **choices, scope="suggested")
    assert written("a.csv", "source target_place score") == ["on 1 ·", "phone 1 0.75", "· 2 ·"]


def test_an_aligners_links_have_their_scores(file, command):
    file("a.tsv", "Ravi 12\tRavi 12\n")
    rows = table(command("align", "a.tsv", "--aligner", "dictionary", "--format", "link-table").out)
    assert [row.split()[-1] for row in rows] == ["machine"] * 2
    assert all(float(row.split()[-2]) > 0 for row in rows)


@pytest.mark.parametrize(
    ("limit", "pairs"),
    [
        (("--pairs", "3,1"), ["on phone", "red house"]),
        (("--search", "illu"), ["red house"]),
        (("--filter", "not-done"), ["The CAR", "on phone"]),
        (("--filter", "not-done", "--pairs", "1-2"), ["The CAR"]),
    ],
)
def test_any_format_can_be_limited(project, own, command, limit, pairs):
    out = command("convert", project.path, "--layer", own.name, *limit).out
    assert [line.split("\t")[0] for line in out.splitlines()] == pairs


def test_excluded_pairs_are_left_out_and_the_others_keep_their_numbers(project, own):
    annotate.toggle_excluded(project, project.pairs[1].id)
    notes = wordweft.export(project.path, "a.link-table.csv", layer=own.name)
    assert written("a.link-table.csv") == ROWS[:2] + ROWS[5:]
    assert notes == ["a.weft: 2 pairs written from “My links”."]


def test_a_limit_that_cant_be_met_is_named(project, own, command, file):
    assert "There is no pair 4" in command("convert", project.path, "--pairs", "2-4").err
    assert "No pair matches" in command("convert", project.path, "--search", "zebra").err
    assert "name a project" in command("convert", file("a.tsv", "a\tb\n"), "--pairs", "1").err
