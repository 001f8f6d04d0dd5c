"""Samples, cross-tables and tables of codes, through the API and the commands."""

import csv
import random
from collections import Counter

import pytest

import wordweft
from wordweft import Alignment, Corpus, Pair, WordweftError
from wordweft.analysis.concordance import Lookup, concordance
from wordweft.analysis.sampling import RandomSample
from wordweft.cli.main import main
from wordweft.links import Side
from wordweft.operations import mend
from wordweft.project.project import Project
from wordweft.studies.coding import CodingOutcome


def create(path, rows):
    pairs = [Pair.tokenized(source, target) for source, target, _ in rows]
    Project.create(path, Corpus.of(pairs, [Alignment(frozenset(x)) for *_, x in rows])).close()
    return path


@pytest.fixture
def path(tmp_path):
    rows = [
        ("with him and with her", "అతనితో ఆమెతో", {(0, 0), (3, 1)}),
        ('= with , "quoted"', "తో", {(1, 0)}),
        ("go with", "వెళ్ళు", set()),
        ("tea with milk", "పాల తో టీ", {(1, 1)}),
    ]
    return create(tmp_path / "with.weft", rows)


@pytest.fixture
def numbered(tmp_path):
    return create(tmp_path / "n.weft", [(f"a{n} with b{n} with", f"c{n} d", ()) for n in range(30)])


def kinds(path):
    return [line.codes.get("Kind", "") for line in wordweft.sample(path, "with")]


def run(capsys, *arguments):
    assert main(list(map(str, arguments))) == 0
    return capsys.readouterr().out


def test_a_seed_gives_this_very_sample_on_any_system(numbered):
    lines = wordweft.sample(numbered, "with", 5, seed=7)
    drawn = [(6, True), (14, True), (18, True), (21, True), (27, True)]
    assert [(line.pair, bool(line.after)) for line in lines] == drawn
    larger = wordweft.sample(numbered, "with", 20, seed=7)
    assert all(line in larger for line in lines)
    assert len(wordweft.sample(numbered, "with", 1000)) == 60


def test_each_occurrence_is_as_likely_as_another_also_in_repeated_sentences(tmp_path):
    with Project.open(create(tmp_path / "same.weft", [("with with", "a", ())] * 5)) as project:
        found = concordance(project, project.own, Lookup("with")).occurrences
        draws = [RandomSample(3, seed).draw(project, found) for seed in range(1000)]
    counts = Counter(n for drawn in draws for n in drawn)
    assert all(250 < counts[n] < 350 for n in range(10))


@pytest.mark.parametrize("seed", range(3))
def test_a_coded_sample_is_still_the_sample_after_mends(numbered, seed):
    wordweft.code(numbered, "with", column="Kind", category="drawn", size=12, seed=seed)
    rng = random.Random(seed)
    with Project.open(numbered) as project:
        for n in rng.sample(range(25), 4):
            mend.carry_out(project, mend.retype(project.pairs[n], Side.SOURCE, 0, "two words"))
        for n in rng.sample(range(25), 4):
            mend.carry_out(project, mend.split(project.pairs[n], (2, 1)))
            mend.carry_out(project, mend.join(project, project.pairs[n + 1]))
        mend.carry_out(project, mend.shift(project, 0, Side.SOURCE))
    lines = wordweft.sample(numbered, "with", 12, seed=seed)
    assert [line.codes["Kind"] for line in lines] == ["drawn"] * 12


def test_a_study_by_commands(path, capsys):
    run(capsys, "codebook", path, "--column", "Kind", "--add", "suffix", "word", "unused")
    run(
        capsys,
        "code",
        path,
        '[word="with"] linked to [word="తో"]',
        "--column=kind",
        "--category=Word",
    )
    run(capsys, "codebook", path, "--saved", "Linked", "--query", '[word="with"] linked to []')
    said = run(
        capsys, "code", path, "--saved=linked", "--column=Kind", "--category=suffix", "--keep"
    )
    assert (said, kinds(path)) == ("Set 2 codes.\n", ["suffix", "suffix", "word", "", "word"])
    table = run(capsys, "crosstab", path, "with", "--rows=word", "--columns=Kind").splitlines()
    assert table[0].split("\t")[:6] == ["word", "suffix", "word", "unused", "Total", "suffix %"]
    assert table[1] == "తో\t0\t2\t0\t2\t0.0\t100.0\t0.0\t100.0"
    assert table[-1] == "Total\t2\t2\t0\t4\t50.0\t50.0\t0.0\t100.0"
    assert run(capsys, "search", path, "with").splitlines()[1].endswith("\tsuffix")
    run(capsys, "codebook", path, "--column=Kind", "--category=unused", "--delete")
    assert run(capsys, "codebook", path, "--column=Kind", "--rename=Sort") == (
        'Column “Sort”: suffix (2), word (2)\nQuery “Linked”: [word="with"] linked to []\n'
    )
    assert run(capsys, "code", path, "with", "--column=Sort", "--category=") == "Removed 4 codes.\n"


def test_two_columns_are_counted_where_both_are_coded(path):
    lines = wordweft.sample(path, "with")
    for line, kind, use in zip(lines, "aabba", ["x", "y", "x", "x", ""], strict=True):
        line.codes.update(Kind=kind, Use=use)
    wordweft.import_codes(path, lines)
    table = wordweft.crosstab(path, "with", rows="Kind", columns="Use")
    assert (table.count("b", "x"), table.count("a"), table.count(), table.uncoded) == (2, 2, 4, 1)
    assert [table.percent("a", "x", of) for of in ("row", "column", "total")] == [50, 33.33, 25]
    assert len(table.examples(None, "x")) == 3
    alone = wordweft.crosstab(path, "with", rows="Kind").table()
    assert alone == (["Kind", "Total", "Total %"], [["a", 3, 60], ["b", 2, 40], ["Total", 5, 100]])


@pytest.mark.parametrize("suffix", [".xlsx", ".csv", ".tsv"])
def test_an_exported_table_brings_its_codes_back(path, capsys, suffix):
    lines, names = wordweft.sample(path, "with"), ["=1+1", "ప్రత్యయం", "007", "", 'a, "b"']
    for line, name in zip(lines, names, strict=True):
        line.codes.update(Kind=name, Translation="free")
    wordweft.import_codes(path, lines)
    run(capsys, "sample", path, "with", "-o", table := path.with_suffix(suffix))
    wordweft.code(path, "with", column="Kind", category="other")
    wordweft.code(path, "with", column="Translation", category="")
    done = wordweft.import_codes(path, table)
    assert (done.set, done.replaced, done.added) == (9, 4, [])
    assert kinds(path) == [name or "other" for name in names]
    wordweft.import_codes(path, table, clear_empty=True)
    assert kinds(path) == names


def edited(path, capsys, change=lambda rows: rows, **dialect):
    """The exported table with a new column, as a person has saved it."""
    run(capsys, "sample", path, "with", "-o", table := path.with_suffix(".csv"))
    with table.open(encoding="utf-8-sig", newline="") as file:
        rows = [[*row, x] for row, x in zip(csv.reader(file), ["Kind", *"abcde"], strict=True)]
    with table.open("w", encoding=dialect.pop("encoding", "utf-8"), newline="") as file:
        csv.writer(file, **dialect).writerows(change(rows))
    return table


def test_a_table_that_went_through_r_or_pandas_gives_no_false_categories(path):
    wordweft.edit_codebook(path, column="Kind of word", add=["suffix"])
    wordweft.edit_codebook(path, column="Grade", add=["1", "NA"])
    (table := path.with_suffix(".csv")).write_text(
        '"","pair","side","before","words","after","Kind.of.word","Grade","Notes"\n'
        '"1",1,"source",NA,"with","him and with her","suffix",1.0,NA\n'
        '"2",3,"source","go","with",NA,NA,NA,NA\n'
    )
    assert wordweft.import_codes(path, table) == CodingOutcome(3, 0, [], [])
    assert wordweft.codebook(path).columns == {
        "Kind of word": {"suffix": 1},
        "Grade": {"1": 1, "NA": 1},
    }


@pytest.mark.parametrize(
    ("change", "dialect"),
    [
        (lambda rows: [["My study"], [], rows[0], *rows[:0:-1], [], [""] * 8], {}),
        (lambda rows: [[f" {x.upper()} " for x in rows[0][:-1]] + ["Kind"], *rows[1:]], {}),
        (lambda rows: [row[::-1] for row in rows], {"delimiter": ";"}),
        (lambda rows: rows + rows, {"delimiter": "\t", "encoding": "utf-16"}),
    ],
)
def test_a_table_is_read_as_people_save_it(path, capsys, change, dialect):
    table = edited(path, capsys, change, **dialect)
    assert wordweft.import_codes(path, table).left_out == ["Kind"]
    wordweft.import_codes(path, table, columns=["kind"])
    assert kinds(path) == list("abcde")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda rows: rows[1:], "no row that names the columns"),
        (lambda rows: [*rows, ["9", *rows[1][1:]]], "line 7: the project has no pair 9"),
        (lambda rows: [*rows, ["x", *rows[1][1:]]], "line 7: “x” is not the number"),
        (lambda rows: [*rows, ["4", *rows[1][1:]]], "line 7: pair 4 does not have “with” in that"),
        (lambda rows: [*rows, [*rows[1][:-1], "z"]], "line 7: an earlier row"),
        (lambda rows: [[*row, row[-1]] for row in rows], "two columns are called"),
    ],
)
def test_a_table_that_does_not_fit_changes_nothing(path, capsys, change, cause):
    with pytest.raises(WordweftError, match=cause):
        wordweft.import_codes(path, edited(path, capsys, change), columns=["Kind"])
    assert wordweft.codebook(path).columns == {}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("sample with --size 0", "at least one"),
        ("sample", "either a query"),
        ("sample --saved x", "no query “x”"),
        ("code with --column Kind", "--category"),
        ("crosstab with --rows Kind", "neither a column nor a grouping"),
        ("codebook --column Kind --delete", "no column “Kind”"),
    ],
)
def test_a_mistaken_command_says_what_is_wrong(path, capsys, arguments, cause):
    command, *rest = arguments.split()
    assert main([command, str(path), *rest]) == 2
    assert cause in capsys.readouterr().err


def test_a_typed_na_beside_empty_cells_is_a_category(path):
    (table := path.with_suffix(".csv")).write_text(
        "pair,side,before,words,after,Grade\n"
        "1,source,,with,him and with her,NA\n3,source,go,with,,\n"
    )
    wordweft.import_codes(path, table, columns="Grade")
    assert wordweft.codebook(path).columns["Grade"] == {"NA": 1}
    with pytest.raises(WordweftError, match="not of “rows”"):
        wordweft.crosstab(path, "with", rows="Grade").table("rows")
