import os
import subprocess
import sys
from pathlib import Path

import pytest

from wordweft.cli.main import COMMANDS, parser

START = "import sys; from wordweft_app.shell.entry import main; sys.exit(main())"


def started(*arguments, python=(), stdout=subprocess.PIPE, **environment):
    """The real entry point, in a process of its own."""
    return subprocess.Popen(
        [sys.executable, *python, "-c", START, *arguments],
        stdout=stdout,
        stderr=subprocess.PIPE,
        env=os.environ | environment,
    )


@pytest.mark.parametrize("arguments", [["--help"], ["score", "a.tsv", "a.tsv", "a.tsv"]])
def test_help_and_score_import_neither_torch_nor_qt(file, arguments):
    file("a.tsv", "a\tx\t0-0\n")
    process = started(*arguments, python=["-X", "importtime"])
    imported = {line.split()[-1] for line in process.communicate()[1].decode().splitlines()}
    assert process.returncode == 0
    assert "wordweft.cli.main" in imported
    assert not imported & {"torch", "PySide6", "transformers", "nltk"}


def test_results_are_utf8_in_any_locale(file):
    process = started("convert", file("a.txt", "a ||| ఇల్లు\n"), PYTHONIOENCODING="ascii")
    assert process.communicate() == ("a\tఇల్లు\t\n".encode(), b"")


def test_a_reader_that_stops_early_causes_no_complaint(file):
    with started("convert", file("a.txt", f"{'a' * 200} ||| b\n" * 2000)) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a\tx\nb y\n", "a.tsv, line 2: there is only one column, where a pair needs two."),
        (
            "a b\tx y\t1-1\n",
            "a.tsv, line 1: the links could count from 0 or from 1; "
            "say which with --links-from 0 or --links-from 1.",
        ),
        (
            "a b c\tx\t0-0 0-2\n",
            "a.tsv, line 1: the links fit only with the sides swapped; "
            "add --swap-links to read them target first.",
        ),
    ],
)
def test_bad_input_exits_2_with_one_sentence(command, file, content, message):
    outcome = command("convert", file("a.tsv", content))
    assert (outcome.code, outcome.out, outcome.err) == (2, "", f"wordweft: {message}\n")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize(
    "arguments",
    ["convert a.tsv", "convert long.tsv", "score a.tsv a.tsv", "lexicon a.tsv", "models", "--help"],
)
def test_a_full_disk_under_standard_output_exits_2_with_one_sentence(file, arguments):
    file("a.tsv", "a\tx\t0-0\n")
    file("long.tsv", f"{'a' * 200}\tx\t0-0\n" * 2000)
    with Path("/dev/full").open("wb") as full, started(*arguments.split(), stdout=full) as process:
        message = b"wordweft: Standard output can't be written (No space left on device).\n"
        assert (process.stderr.read(), process.wait()) == (message, 2)


@pytest.mark.parametrize(
    ("name", "option", "value"),
    [
        *((name, "--model-layer", 6) for name in ("align", "finetune", "experiment")),
        *((name, "--project-layer", "6") for name in ("convert", "lexicon", "translate")),
    ],
)
def test_layer_stands_for_the_one_kind_of_layer_that_a_command_has(name, option, value):
    for spelling in (option, "--layer"):
        assert parser(name, COMMANDS).parse_args([name, "a", spelling, "6"]).layer == value


def test_an_argument_that_is_not_text_exits_2_with_one_sentence(command, project):
    outcome = command("codebook", project.path, "--column", "a\udcff")
    assert outcome.code == 2
    assert outcome.err.endswith("is not text in UTF-8.\n")


@pytest.mark.parametrize("name", ["gloss", "analysis", "spans file"])
def test_tags_cannot_pass_for_glosses_or_spans(command, file, name):
    side = f'{{"text": "a", "spans": [[0, 1]], "tags": ["X"], "tagged_by": "{name}"}}'
    outcome = command("convert", file("a.jsonl", f'{{"source": {side}, "target": {side}}}'))
    assert outcome.code == 2
    assert "can't be the name of a tagger" in outcome.err
