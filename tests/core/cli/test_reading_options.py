"""The options that say how text is read, which the commands share."""

from pathlib import Path

import pytest

import wordweft
from wordweft.experiment.study import Material
from wordweft.tuning.record import Record


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ((), "can't .\tta : no ."),
        (("--raw",), "ca n't .\tta : no ."),
        (("--tokenized",), "can't .\tta: no."),
        (("--tokenized-side", "target"), "ca n't .\tta: no."),
        (("--raw", "--word-characters", "':"), "can't .\tta: no ."),
        (("--raw", "--target-word-characters", "':"), "ca n't .\tta: no ."),
    ],
)
def test_options_say_how_text_is_cut(command, file, options, expected):
    assert (
        command("convert", file("a.tsv", "can't .\tta: no.\n"), *options).out == f"{expected}\t\n"
    )


def test_links_for_other_tokens_are_scored_once_they_are_carried(command, file):
    gold = file("gold.tsv", "I can't go\tje reste\t0-0 1-1 2-1\n")
    other = file("other.tsv", "I ca n't go\tje reste\t0-0 2-1 3-1\n")
    assert "the tokens differ" in command("score", gold, other).err
    command("convert", gold, "--links", other, "-o", "carried.tsv")
    assert command("score", gold, "carried.tsv").out.split()[7:11] == ["100.0"] * 3 + ["0.0"]


def test_finetune_reads_tables_as_the_other_commands_do(command, file, tiny_model):
    table = file("a.csv", "x;y;z\nun;café;coffee\ndeux;thé;tea\n", "cp1252")
    options = "--columns", "B,C", "--header", "1", "--encoding", "cp1252"
    assert command("finetune", table, *options, "--model", tiny_model, "-o", "out").code == 0
    assert Record.read(Path("out")).pairs == 2


def test_experiment_reads_tables_as_the_other_commands_do(command, file):
    table = file("a.csv", "x;y;z;l\nun;café;coffee;0-0\n", "cp1252")
    reading = "--columns", "B,C,D", "--header", "1", "--encoding", "cp1252", "--swap-sides"
    study = "--split", "all/all", "--aligners", "dictionary", "--no-tags", "--no-tuning"
    assert command("experiment", table, *reading, *study, "-o", "out").code == 0
    (pair,) = wordweft.read("out/a.weft").pairs
    assert (pair.source.text, pair.target.text) == ("coffee", "café")


def test_extra_text_has_the_sides_and_the_letters_of_the_gold(file):
    gold, extra = file("en-fr.tsv", "tea\tthé\t0-0\n"), file("b.tsv", "no, ta: no.\tnon\n")
    material = Material.read(Path(gold), [Path(extra)], swap_sides=True, word_characters=":")
    assert material.name == "fr-en"
    (pair,) = material.extra.pairs
    assert (pair.source.tokens, pair.target.tokens) == (("non",), ("no", ",", "ta:", "no", "."))
