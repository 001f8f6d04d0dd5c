import csv
import shutil
import subprocess
from dataclasses import asdict
from pathlib import Path

import pytest

from wordweft import Alignment, Corpus, Pair, WordweftError
from wordweft.aligners import catalogue
from wordweft.experiment import tables
from wordweft.experiment.scores import measure, scoreboard, signed
from wordweft.operations import annotate
from wordweft.predictions import Prediction
from wordweft.project.project import Project
from wordweft.project.results import Result

RIGHT, HALF, LOOSE = {(0, 0), (1, 1)}, {(0, 0), (1, 0)}, {(0, 0), (1, 1), (0, 1)}
NASTY = r"=[a|b] <b>*c*</b> & 100% $x_1$ \input{f}"


@pytest.fixture
def project(tmp_path):
    """Makes a project of 30 pairs, with runs given as name=(links, how many pairs)."""

    def make(file="p.weft", word="a", aligner="simalign-argmax", settings=None, **runs):
        pairs = tuple(Pair.tokenized(f"{word} {n}", f"b {n}") for n in range(30))
        gold = Alignment(frozenset(RIGHT), frozenset({(0, 1)}))
        with Project.create(tmp_path / file, Corpus(pairs, (gold,) * 30, ("en", "te"))) as made:
            for name, (links, reach) in runs.items():
                chosen = asdict(catalogue.aligner(aligner, **settings or {}).settings)
                run = made.results.add_run(name, aligner, chosen, "abc123")
                found = Prediction(dict.fromkeys(links, 1.0))
                made.results.store([Result(run, e.id, 0, found) for e in made.pairs][:reach])
        return tmp_path / file

    return make


def test_every_two_runs_are_tested_on_the_pairs_that_both_cover(project):
    runs = {"half": (HALF, 30), "same": (HALF, 30), "right": (RIGHT, 30), "short": (RIGHT, 5)}
    board = scoreboard(project(**runs, empty=(RIGHT, 0)))
    half, same, right, short = board.scores
    assert (board.best, half.counts.aer, half.intervals["aer"]) == (right, 0.5, (0.5, 0.5))
    assert (board.test(half, same).p, len(board.tests)) == (1, 6)
    clear, slight = board.test(half, right), board.test(half, short)
    assert (clear.better, clear.gap, clear.p) == (right.run.id, 0.5, 6 * clear.uncorrected)
    assert (slight.pairs, slight.uncorrected) == (5, pytest.approx(2 / 32, abs=0.01))
    assert "“short” covers only 5 of these pairs." in board.notes


def test_possible_links_can_be_left_out(project):
    path = project(loose=(LOOSE, 30))
    counted, strict = (scoreboard(path, sure_only=only).scores[0] for only in (False, True))
    assert (counted.counts.aer, strict.counts.aer) == (0, pytest.approx(0.2))
    assert "possible:no" in strict.signature


def test_a_signature_follows_the_data_and_the_settings_but_not_the_file(project):
    def signed(file, **changes):
        return scoreboard(project(file, **changes, run=(RIGHT, 30))).scores[0].signature

    usual = signed("a.weft")
    assert {"model:mbert", "layer:8", "revision:abc123", "pairs:30"} < set(usual.split("|"))
    assert signed("b.weft") == usual
    assert signed("c.weft", word="z") != usual != signed("d.weft", settings={"layer": 7})


def test_the_data_has_the_signature_that_earlier_versions_gave_it():
    (score,) = scoreboard(Path(__file__).parents[1] / "project/version-3.weft").scores
    assert score.signature.startswith("data:386f9d0eae|pairs:1|")


def test_scores_that_are_out_of_date_are_not_signed(project):
    board = measure(path := project(half=(HALF, 30)), None, sure_only=False)
    with Project.open(path) as opened:
        annotate.toggle_excluded(opened, opened.pairs[0].id)
    with pytest.raises(WordweftError, match="changed meanwhile"):
        signed(board)


def test_a_statistical_run_says_what_it_saw_without_naming_the_users_folders(project, tmp_path):
    settings = {"extra": tmp_path / "more.tsv"}
    board = scoreboard(project(aligner="ibm1", settings=settings, run=(RIGHT, 30)))
    assert "|extra:more.tsv|" in board.scores[0].signature
    assert any("saw the scored pairs' text" in note for note in board.notes)


def test_a_project_with_nothing_to_score_is_refused(project):
    with pytest.raises(WordweftError, match="no run with links"):
        scoreboard(project())


def test_the_command_reports_a_projects_runs_against_a_baseline(project, command, tmp_path):
    path = project(half=(HALF, 30), right=(RIGHT, 30))
    lines = command("experiment", path, "--score-only").out.splitlines()
    assert lines[4] == "| half | " + "50.0 [50.0, 50.0] | " * 4 + "<0.001 |"
    assert lines[5].endswith("| **0.0** [0.0, 0.0] |  |")
    command("experiment", path, "--score-only", "--baseline", "half", "-o", tmp_path / "t.csv")
    half, right = csv.DictReader((tmp_path / "t.csv").read_text("utf-8-sig").splitlines())
    assert (half["p"], half["aer_low"], right["baseline"]) == ("", "50.0", "half")
    assert float(right["p"]) == 1 / 10_001
    for arguments in (["--baseline", "none"], ["-o", path], ["-o", tmp_path / "other.weft"]):
        assert command("experiment", path, "--score-only", *arguments).code == 2


def test_two_corpora_of_one_language_pair_are_told_apart(project):
    boards = [scoreboard(project(f"{name}.weft", run=(HALF, 30))) for name in ("news", "bible")]
    assert "| Run | news F1 | news AER | bible F1 | bible AER |" in tables.text(boards)


def test_a_runs_name_stays_text(project, tmp_path):
    board = scoreboard(project(**{NASTY: (HALF, 30), "two\nlines": (RIGHT, 30)}))
    tables.write_all(tmp_path, [board, board])
    md, tex, sheet = ((tmp_path / f"results.{x}").read_text("utf-8") for x in ("md", "tex", "csv"))
    assert r"| =\[a\|b\] \<b>\*c\*\</b> \& 100% \$x\_1\$ \\input{f} |" in md
    assert f",'{NASTY}," in sheet
    assert not [line for line in tex.splitlines() if r"\input" in line and line[0] != "%"]
    assert "\nlines" not in md + tex


@pytest.mark.full
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
def test_latex_compiles_the_tables(project, tmp_path):
    board = scoreboard(project(**{NASTY: (HALF, 30), "[b]": (RIGHT, 30)}))
    (tmp_path / "paper.tex").write_text(
        "\\documentclass{article}\\usepackage{booktabs,adjustbox}\\begin{document}\n"
        f"{tables.text([board, board], '.tex')}\\end{{document}}",
        encoding="utf-8",
    )
    latex = ["pdflatex", "-interaction=nonstopmode", "paper.tex"]
    assert subprocess.run(latex, cwd=tmp_path, capture_output=True).returncode == 0
