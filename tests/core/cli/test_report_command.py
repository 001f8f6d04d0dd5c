import csv

import pytest

import wordweft
from wordweft.operations import annotate

TAGGED = (
    "I/PRON drank/VERB water/NOUN\tనేను/PRON నీళ్ళు/NOUN తాగాను/VERB\t0-0 1-2 2-1\n"
    "sit/VERB in/ADP houses/NOUN\tఇళ్ళలో/NOUN కూర్చో/VERB\t0-1 1-0 2-0\n"
) * 5


def test_every_count_is_a_row_with_its_percentage(file, command):
    outcome = command("report", file("a.tsv", TAGGED))
    lines = outcome.out.splitlines()
    assert lines[0] == "table\trow\tcolumn\tcount\tpercent"
    assert "source-order\tverb and object\tswapped\t5\t100.0" in lines
    assert "source-shapes\tmany-to-one\twords\t10\t33.3" in lines
    assert "From the links of 10 pairs." in outcome.err


def test_one_table_is_written_with_its_rules(file, command, tmp_path):
    path = tmp_path / "order.csv"
    outcome = command("report", file("a.tsv", TAGGED), "--table", "Source-Order", "-o", path)
    first = next(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
    assert (first["in source"], first["one word"]) == ("preposition and noun", "5")
    assert first["one word %"] == "100.0"
    assert "not by a parser" in outcome.err


def test_a_project_is_described_with_its_suggestions(project, run, command):
    project.results.suggest(project.layers.gold.id, run.id)
    assert (
        "3 pairs: 2 corrected (66.7%), 1 suggested (33.3%)" in command("report", project.path).err
    )
    assert wordweft.report(project.path, done_only=True).pairs == 2
    assert wordweft.report(project.path, layer="run")["pairs"]["suggested"].whole == 3
    assert "no done pairs" in command("report", project.path, "--layer", "Run", "--done-only").err
    errors = wordweft.report(project.path, errors=True)
    assert errors.counts == project.tally.total(run.id).counts
    assert "accuracy\tsentence\tcorrect\t" in command("report", project.path, "--errors").out


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--table", "order"], "There is no table “order”, only pairs, source-shapes"),
        (["--table", "source-order"], "have no tags. Tag them"),
        (["--layer", "My links"], "“My links” has no links"),
        (["--errors"], "has no run"),
        (["--swap-sides"], "A project is reported as it is"),
    ],
)
def test_what_a_project_lacks_is_named(project, command, options, cause):
    outcome = command("report", project.path, *options)
    assert (outcome.code, outcome.out) == (2, "")
    assert cause in outcome.err


def test_what_a_file_lacks_is_named(file, command):
    assert "has no links" in command("report", file("a.tsv", "a\tx\n")).err
    assert "Only a project" in command("report", file("b.tsv", TAGGED), "--errors").err


def test_a_project_whose_pairs_are_all_excluded(project):
    for pair in project.pairs.ids():
        annotate.toggle_excluded(project, pair)
    with pytest.raises(wordweft.WordweftError, match="has no links"):
        wordweft.report(project.path)
