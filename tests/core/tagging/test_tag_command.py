"""wordweft tag."""

import pytest

from wordweft.cli.main import main
from wordweft.corpus import UPOS
from wordweft.encoder import models
from wordweft.tagging import trankit


@pytest.fixture
def text(tmp_path):
    (path := tmp_path / "text.txt").write_text("A cat, 1/2.\n\nపిల్లి.\n", encoding="utf-8")
    return path


def run(*arguments):
    return main(["tag", *map(str, arguments)])


def test_each_line_is_tokenised_and_tagged_in_its_place(text, tiny_labse, capsys):
    models.use_folder("labse", str(tiny_labse))
    assert run(text) == 0
    lines = [[w.rsplit("/", 1) for w in s.split()] for s in capsys.readouterr().out.splitlines()]
    tokens = [[token for token, _ in line] for line in lines]
    assert tokens == [["A", "cat", ",", "1/2", "."], [], ["పిల్లి", "."]]
    assert {tag for line in lines for _, tag in line} <= set(UPOS)


def test_a_pack_means_trankit_and_tokenised_text_stays_as_it_is(text, stand_in, tmp_path):
    output = tmp_path / "tagged.txt"
    assert run(text, "--pack", stand_in, "--tokenized", "-o", output) == 0
    assert output.read_text(encoding="utf-8") == "A/A cat,/CAT, 1/2./1/2.\n\nపిల్లి./పిల్లి.\n"


def test_a_guessed_encoding_is_named(text, stand_in, capsys):
    text.write_text("Le député a été élu à Québec.\n", encoding="cp1252")
    assert run(text, "--pack", stand_in) == 0
    assert "text.txt is not UTF-8" in capsys.readouterr().err


def test_setting_up_needs_no_input(monkeypatch, capsys):
    monkeypatch.setattr(trankit, "set_up", lambda report: report("Installing"))
    assert run("--set-up-trankit") == 0
    assert capsys.readouterr() == ("", "Installing\nTrankit is set up.\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "Name a file"),
        ("missing.txt", "can't be read"),
        ("text.txt -o text.txt", "one of the inputs"),
        ("text.txt -o work.weft", "a project's name"),
        ("text.txt --tagger trankit", "told the language"),
        ("text.txt --tagger trankit --language Odia", "no pack for Odia"),
        ("text.txt --tagger trankit --language te", "--set-up-trankit"),
    ],
)
def test_a_mistake_is_one_line_and_exit_code_2(text, monkeypatch, capsys, arguments, message):
    monkeypatch.chdir(text.parent)
    assert run(*arguments.split()) == 2
    output, errors = capsys.readouterr()
    assert not output
    assert message in errors
    assert errors.count("\n") == 1
