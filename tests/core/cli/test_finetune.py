from pathlib import Path

import pytest

import wordweft
from wordweft import Corpus, Pair
from wordweft.encoder import models
from wordweft.project.project import Project
from wordweft.tuning.examples import from_project
from wordweft.tuning.record import Record

LINKED = "red house\tఎర్ర ఇల్లు\t0-0 1-1\n"
TEXT = "red house\tఎర్ర ఇల్లు\na tree\tఒక చెట్టు\nI drank\tనేను తాగాను\n"


@pytest.fixture
def project(file):
    gold = wordweft.read(file("gold.tsv", LINKED)).alignments
    pairs = wordweft.read(file("text.tsv", TEXT)).pairs
    Project.create(Path("text.weft"), Corpus(pairs, (*gold, None, None))).close()
    return Path("text.weft")


def test_a_model_is_trained_without_the_gold_and_then_known_by_name(command, project, tiny_model):
    outcome = command("finetune", project, "--model", tiny_model)
    folder = models.tuned_home() / "tiny-text"
    assert (outcome.code, outcome.out) == (0, f"{folder}\n")
    assert "“Gold” (1), are test pairs" in outcome.err
    assert "Training on 2 pairs will take" in outcome.err
    assert Record.read(folder).pairs == 2
    aligned = command("align", "text.tsv", "--aligner", "awesome", "--model", "tiny-text")
    assert (aligned.code, aligned.out.count("\n")) == (0, 3)
    assert command("finetune", "tiny-text").out == outcome.out


@pytest.mark.parametrize("tests", ["gold.tsv", "text.weft"])
def test_held_out_pairs_come_from_a_file_or_a_project(tests, command, project, tiny_model):
    command("finetune", "text.tsv", "--held-out", tests, "--model", tiny_model, "-o", "out")
    assert Record.read(Path("out")).pairs == 2


def test_supervised_training_says_that_it_spends_the_gold(command, project, tiny_model):
    outcome = command("finetune", project, "--model", tiny_model, "--objectives", "supervised")
    assert "unfit for scoring" in outcome.err
    assert Record.read(Path(outcome.out.strip())).supervised == 1


def test_other_links_spare_the_gold(project):
    other = Corpus((Pair.tokenized("a b", "c d"),), wordweft.read("gold.tsv").alignments)
    for own in (True, False):
        found = from_project(project, other, own=own, supervised=True)
        assert [pair.source.text for pair in found.held_out] == ["red house"]
        assert len(found.pairs) == 1 + 3 * own


def test_an_estimate_trains_nothing(command, project, tiny_model):
    outcome = command("finetune", "text.tsv", "--model", tiny_model, "--estimate", "--sample", 1)
    assert "Training on 1 pair will take" in outcome.err
    assert not models.tuned_home().exists()
