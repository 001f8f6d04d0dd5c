import json

import pytest

import wordweft
from wordweft.cli.main import main
from wordweft.operations import add
from wordweft.operations.languages import set_languages
from wordweft.project.project import Project

ROWS = "The house is big.\tలోను బెరియ.\nI came.\tనన్న వత్తాను.\n"


@pytest.fixture
def text(tmp_path):
    (path := tmp_path / "text.tsv").write_text(ROWS, encoding="utf-8")
    return path


@pytest.mark.parametrize("suffix", ["jsonl", "csv", "xlsx", "tmx"])
@pytest.mark.parametrize(
    ("given", "stored"),
    [
        (("Vatlongos", "Koya"), ("Vatlongos", "kff")),
        (("Tamil (Jaffna)", "Kui (India)"), ("Tamil (Jaffna)", "uki")),
        (("enc", "కొండదొర"), ("enc", "కొండదొర")),
        (("Gondi", "qaa"), ("gon", "qaa")),
    ],
)
def test_any_language_lasts_through_a_project_and_an_export(text, suffix, given, stored):
    project, export = text.with_suffix(".weft"), text.with_suffix(f".{suffix}")
    Project.create(project, wordweft.read(text, languages=given)).close()
    wordweft.write(export, wordweft.read(project))
    assert wordweft.read(export).languages == stored


def test_the_command_line_takes_names_with_spaces(text, capsys):
    main(["convert", str(text), "--languages", "Ancient Greek, Konda Dora hills", "--format=jsonl"])
    record = json.loads(capsys.readouterr().out.splitlines()[0])
    assert record["source"]["language"] == "grc"
    assert record["target"]["language"] == "Konda Dora hills"


@pytest.mark.parametrize(
    ("header", "found"),
    [
        ("English\tKoya", ("en", "kff")),
        ("English\tAdilabad Gondi", ("en", "wsg")),
        ("English\tTranslation", ("en", "te")),
        ("source tokens (tvk)\ttarget tokens (Telugu)", ("tvk", "te")),
    ],
)
def test_a_heading_beside_a_known_language_may_name_any(text, header, found):
    text.write_text(f"{header}\n{ROWS}", encoding="utf-8")
    corpus = wordweft.read(text)
    assert (corpus.languages, len(corpus.pairs)) == (found, 2)


def test_any_name_picks_its_column(text):
    rows = "English\tBislama\tVatlongos\tKoya\nthe house\thaos ia\tnim ak\tలోను\n"
    text.write_text(rows, encoding="utf-8")
    corpus = wordweft.read(text, languages=("vatlongos", "kff"))
    assert (corpus.pairs[0].source.text, corpus.pairs[0].target.text) == ("nim ak", "లోను")


def test_pairs_in_the_projects_own_script_raise_no_doubt(text):
    with Project.create(text.with_suffix(".weft"), corpus := wordweft.read(text)) as project:
        assert set_languages(project, "English", "Koya")
        assert not set_languages(project, "en", "kff")
        assert not add.language_warnings(project, corpus.languages)
        assert "looks like Tamil" in add.language_warnings(project, ("", "ta"))[0]
