from dataclasses import replace
from pathlib import Path

import pytest

import wordweft
from wordweft import WordweftError
from wordweft.cli.main import COMMANDS, parser
from wordweft.encoder import models
from wordweft.experiment.running import run_experiment
from wordweft.experiment.study import Material, Study
from wordweft.project.project import Project
from wordweft.tuning.recipe import Recipe
from wordweft.tuning.record import Record

COLORS = {"red": "ఎర్ర", "black": "నల్ల", "white": "తెల్ల"}
THINGS = {"house": "ఇల్లు", "tree": "చెట్టు", "book": "పుస్తకం", "cow": "ఆవు"}
TEXT = "".join(
    f"the {color} {thing}\t{COLORS[color]} {THINGS[thing]}\t1-0 2-1\n"
    for color in COLORS
    for thing in THINGS
)


class StoppedError(Exception):
    pass


@pytest.fixture
def material(file, tmp_path):
    return Material.read(tmp_path / file("en-te.tsv", TEXT))


@pytest.fixture
def study(tiny_model, tiny_labse):
    models.use_folder("labse", str(tiny_labse))
    return Study(split="8/4", recipe=Recipe(model=str(tiny_model)))


def stages(material, folder, study, stop_at="no stage"):
    seen = []

    def report(progress):
        seen.append(progress.stage)
        if stop_at in progress.stage and progress.done:
            raise StoppedError

    run_experiment([material], folder, study, report)
    return list(dict.fromkeys(seen))


def test_the_whole_table_stops_goes_on_and_does_nothing_twice(material, study, tmp_path):
    folder = tmp_path / "out"
    with pytest.raises(StoppedError):
        stages(material, folder, study, stop_at="Fine-tuning with tags")
    resumed = stages(material, folder, study)
    assert resumed[1] == "en-te: Fine-tuning with tags"
    assert [s for s in resumed if "aligners" in s or "Weft" in s] == [
        "en-te: 6 aligners, tagged, fine-tuned",
        "en-te: Weft",
    ]
    assert stages(material, folder, study) == ["Splitting", "Scoring"]
    with Project.open(folder / "en-te.weft") as project:
        runs = project.layers.runs
    assert [(run.name, run.aligned) for run in runs] == [(row.name, 4) for row in study.rows]
    for row, run in zip(study.rows, runs, strict=True):
        if row.tuned:
            record = Record.read(models.find(run.settings["model"]))
            assert (record.pairs, record.recipe.tagged) == (8, row.tagged)
        assert run.settings.get("tagged", False) == row.tagged
    assert len({run.model_revision for run in runs if run.aligner == "awesome"}) == 3
    assert len((folder / "significance.csv").read_text().splitlines()) == 1 + 24 * 23 // 2


def test_the_other_direction_and_more_rows_reuse_the_trained_model(material, study, tmp_path):
    study = replace(study, aligners=["simalign-argmax"], tags=False)
    stages(material, folder := tmp_path / "out", study)
    (weights,) = folder.glob("*/*/model.safetensors")
    written = weights.stat().st_mtime_ns
    more = replace(study, aligners=["simalign-argmax", "awesome"], direction="both")
    forward, reverse = run_experiment([material], folder, more)
    assert [p.stat().st_mtime_ns for p in folder.glob("*/*/model.safetensors")] == [written]
    assert (forward.title, reverse.title) == ("English-Telugu", "Telugu-English")
    counts = [{s.run.name: s.counts for s in board.scores} for board in (forward, reverse)]
    assert (len(counts[0]), counts[0]) == (4, counts[1])


def test_a_folder_with_another_experiment_or_a_users_project_is_left_alone(material, tmp_path):
    study = Study(aligners=["dictionary"])
    stages(material, tmp_path / "out", study)
    Project.create(tmp_path / "en-te.weft", material.corpus).close()
    for folder in (tmp_path / "out", tmp_path):
        before = (folder / "en-te.weft").read_bytes()
        with pytest.raises(WordweftError, match="choose another folder"):
            stages(material, folder, replace(study, seed=2))
        assert (folder / "en-te.weft").read_bytes() == before


def test_a_script_that_the_model_cannot_read_is_found_before_any_work(file, study, tmp_path):
    odia = Material("or", wordweft.read(file("or.tsv", "a\tଘର\t0-0\nb\tଗଛ\t0-0\n")))
    with pytest.raises(WordweftError, match="can't read Odia"):
        stages(odia, tmp_path / "out", replace(study, split="1/1"))
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("rows", ["awesome --no-tags", "embed-add"])
def test_the_device_reaches_the_runs_and_the_tagger(file, command, tiny_labse, rows):
    models.use_folder("labse", str(tiny_labse))
    gold = file("en-te.tsv", "red house\tఇల్లు ఎర్ర\t0-1 1-0\n")
    options = "--model", tiny_labse, "--model-layer", "2", "--no-tuning", "--device", "nowhere"
    done = command("experiment", gold, "-o", "out", *options, "--aligners", *rows.split())
    assert "no device “nowhere”" in done.err
    with Project.open(Path("out/en-te.weft")) as project:
        assert not project.pairs[0].pair.source.tags
        assert not any(run.aligned for run in project.layers.runs)


def test_the_command_trains_on_each_language_pairs_own_extra_text(file, command, tmp_path):
    gold = file("en-te.tsv", "red house\tఇల్లు ఎర్ర\t0-1 1-0\n"), file("x.tsv", "a b\tc d\t0-0\n")
    extra = file("e.txt", "red\nhouse\n" * 9), file("t.txt", "ఎర్ర\nఇల్లు\n" * 9)
    arguments = "--extra", *extra, "--extra", file("y.txt", "a ||| c\n"), "--aligners", "ibm1"
    done = command("experiment", *gold, "-o", "out", *arguments)
    assert done.out.splitlines()[4].startswith("| IBM 1 | 100.0 | 0.0 |")
    assert done.out == (tmp_path / "out/results.md").read_text("utf-8")
    assert "Training pairs: 18 " in done.out
    assert "Training pairs: 1 " in done.out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "add -o FOLDER"),
        ("-o en-te.tsv --aligners ibm1", "can't be written"),
        ("-o out --extra a b c", "one file of pairs, or two"),
        ("-o . --aligners ibm1", "is not empty"),
        ("-o out --aligners giza", "no aligner “giza”"),
        ("-o out --aligners embed-add --no-tags", "no rows"),
        ("-o out --aligners ibm1 --extra a --extra b", "once for each INPUT"),
        ("-o out --seed -1", "seed must be between"),
        ("en-te.tsv -o out --aligners ibm1", "would be called en-te"),
    ],
)
def test_bad_options_get_one_sentence(material, command, tmp_path, arguments, message):
    done = command("experiment", "en-te.tsv", *arguments.split())
    assert (done.code, message in done.err) == (2, True)
    assert not (tmp_path / "out").exists()


def test_an_experiment_fine_tunes_as_the_paper_does_unless_told_otherwise():
    options = parser("experiment", COMMANDS).parse_args(["experiment", "a.tsv"])
    assert options.objectives == Study().recipe.objectives == ("mlm", "tlm")
