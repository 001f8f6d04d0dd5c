"""What a bundle could lack that pip would bring: modules imported by name, and data files."""

import json
import re
import shutil
import sys

import pytest

from wordweft.aligners.catalogue import ALIGNERS
from wordweft_resources import SAMPLES

pytestmark = [pytest.mark.full, pytest.mark.parametrize("computer", ["bundle"], indirect=True)]

COMMANDS = {
    "--version": "wordweft ",
    "convert old.txt --encoding cp1252": "café",
    "convert sheet.txt": "café",
    "lexicon gold.tsv": "source\ttarget\tcount",
    "translate gold.tsv --check": "chrF",
    "align gold.tsv --aligner dictionary": "9-7",
}


@pytest.fixture(autouse=True)
def gold(computer):
    shutil.copy(SAMPLES / "en-te.tsv", computer.home / "gold.tsv")


def test_weft_needs_no_other_model(computer):
    (computer.home / "a.tsv").write_text("I drank water.\tనేను నీళ్ళు తాగాను.\n", encoding="utf-8")
    links = computer.run("align", "a.tsv").split("\t")[2]
    assert set(links.split()) - {"0-2"} == {"0-0", "1-2", "2-1", "3-3"}
    assert "This is the small LaBSE" in computer.run("models")
    assert sum(path.stat().st_size for path in computer.home.rglob("*")) < 1e6


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS wants links in every application")
def test_a_fat_memory_stick_can_hold_it(computer, bundle):
    paths = list(bundle.parent.rglob("*"))
    assert [path for path in paths if path.is_symlink() or path.stat().st_size >= 2**32] == []
    assert [path for path in paths if re.search(r'[<>:"\\|?*]|[. ]$', path.name)] == []
    assert len({str(path).lower() for path in paths}) == len(paths)


@pytest.mark.parametrize(("command", "expected"), COMMANDS.items())
def test_a_command_works(computer, command, expected):
    (computer.home / "old.txt").write_bytes("the café ||| le café".encode("cp1252"))
    (computer.home / "sheet.txt").write_bytes("the café\tle café".encode("utf-16"))
    assert expected in computer.run(*command.split())


def test_a_workbook_is_written_and_read(computer):
    computer.run("lexicon", "gold.tsv", "-o", "words.xlsx")
    assert "పిల్లలు" in computer.run("convert", "words.xlsx", "--columns", "1,2")


@pytest.mark.parametrize(
    ("suffix", "mark"),
    [("pdf", b"%PDF"), ("png", b"PNG"), ("svg", b"<svg"), ("html", b"<script"), ("tex", b"tikz")],
)
def test_a_figure_is_drawn(computer, suffix, mark):
    computer.run("figure", "gold.tsv", "--pair", 1, "--show", "roman", "-o", f"a.{suffix}")
    assert mark in (computer.home / f"a.{suffix}").read_bytes()


def test_every_aligner_runs_in_an_experiment_with_fine_tuning(computer, tiny_model):
    table = computer.run(
        *("experiment", "gold.tsv", "--model", tiny_model, "-o", "study", "--aligners", *ALIGNERS)
    )
    assert [each.title for each in ALIGNERS.values() if each.title not in table] == []


def test_an_architecture_that_only_transformers_runs_is_loaded(computer, tiny_model):
    from transformers import DistilBertConfig, DistilBertModel

    vocabulary = json.loads((tiny_model / "tokenizer.json").read_bytes())["model"]["vocab"]
    config = DistilBertConfig(vocab_size=len(vocabulary), dim=24, n_layers=1, hidden_dim=8)
    DistilBertModel(config).save_pretrained(folder := computer.home / "model")
    (folder / "vocab.txt").write_text("\n".join(vocabulary), encoding="utf-8")
    (computer.home / "a.txt").write_text("a ||| a")
    options = "--aligner", "awesome", "--model", folder, "--layer", 1
    assert computer.run("align", "a.txt", *options) == "a\ta\t0-0\n"
