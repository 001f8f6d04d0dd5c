"""Every command that asks a project a question can be limited to some of its pairs."""

from pathlib import Path

import pytest

import wordweft
from wordweft.cli.main import main
from wordweft.project.project import Project

ROWS = "red house\tఎర్ర ఇల్లు\t0-0 1-1", "old house\tపాత ఇల్లు\t1-1", "a house\tఒక గృహం\t0-0 1-1"


@pytest.fixture
def projects(file):
    """All three pairs, and the last two alone. Each is in a set."""
    for name, rows in (("whole", ROWS), ("part", ROWS[1:])):
        corpus = wordweft.read(file(f"{name}.tsv", "\n".join(rows)))
        for ending in (".weft", ".other.weft"):
            Project.create(Path(name + ending), corpus).close()
        wordweft.link_set(f"{name}.weft", f"{name}.other.weft")
        wordweft.code(f"{name}.weft", "house", column="Kind", category="noun")


@pytest.mark.parametrize(
    "arguments",
    [
        "search {} house --group-by word",
        "report {}",
        "lexicon {}",
        "crosstab {} house --rows Kind --columns word",
        "sets renderings {} --wide",
    ],
)
def test_some_pairs_give_what_a_project_of_those_alone_does(projects, capsys, arguments):
    def printed(name, *more):
        assert main([*arguments.format(name).split(), *more]) == 0
        return capsys.readouterr().out.partition("\n")[2]

    option = "--only-pairs" if arguments.startswith("lexicon") else "--pairs"
    assert printed("whole.weft", option, "3,2") == printed("part.weft") != printed("whole.weft")


@pytest.mark.parametrize("option", ["--layer", "--project-layer"])
def test_the_commands_for_coding_take_both_names_of_the_layer_option(projects, capsys, option):
    assert main(["crosstab", "whole.weft", "house", "--rows", "word", option, "My links"]) == 0
    assert "ఇల్లు" not in capsys.readouterr().out


def test_the_lists_search_and_filter_choose_the_pairs_for_any_function(projects):
    pairs = wordweft.find_pairs("whole.weft", "illu", filter="done")
    assert pairs == [1, 2]
    found = wordweft.search("whole.weft", "house", pairs=pairs).occurrences
    assert [line.pair for line in found] == [1, 2]
    assert [line.pair for line in wordweft.sample("whole.weft", "house", pairs="3")] == [3]
    assert [row.number for row in wordweft.side_by_side("whole.weft", pairs=pairs)] == [1, 2]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("report whole.weft --search tiger", "No pair matches."),
        ("search whole.weft house --pairs 4", "There is no pair 4"),
        ("report whole.tsv --filter done", "whole.tsv is no project"),
        ("tag whole.weft -o tags.txt", "A project keeps its tags"),
    ],
)
def test_a_choice_that_cannot_be_met_is_refused(projects, capsys, arguments, cause):
    assert main(arguments.split()) == 2
    assert cause in capsys.readouterr().err


def test_one_translation_makes_a_project_that_the_commands_can_study(file):
    texts = file("en.txt", "in 1998"), file("te.txt", "1998 లో")
    [made] = wordweft.make_set(*texts)
    wordweft.align_set(made, "dictionary")
    assert wordweft.sample(made, 'source: "1998"')[0].translation == "1998"


@pytest.mark.full
def test_a_project_that_a_command_has_tagged_can_be_searched_by_tag(projects, real_models):
    assert main(["tag", "whole.weft"]) == 0
    found = wordweft.search("whole.weft", 'source: [tag="ADJ"]').occurrences
    assert [line.words for line in found] == ["red", "old"]
    assert wordweft.tag_project("whole.weft") == 0
