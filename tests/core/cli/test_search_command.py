import pytest

import wordweft
from wordweft.cli.main import main
from wordweft.project.project import Project

TEXT = "with him\tఅతనితో\t0-0 1-0\ngo with us\tమాతో కలిసి రా\t0-2 1-1 2-0\nWith\tఅవును సరే\t\n"


@pytest.fixture(params=["file", "project"])
def corpus(tmp_path, request):
    (path := tmp_path / "text.tsv").write_text(TEXT, encoding="utf-8")
    if request.param == "project":
        Project.create(tmp_path / "text.weft", wordweft.read(path)).close()
        return tmp_path / "text.weft"
    return path


def table(capsys, *arguments):
    assert main(["search", *map(str, arguments)]) == 0
    return [line.split("\t") for line in capsys.readouterr().out.splitlines()]


def test_the_command_lists_and_counts(corpus, capsys):
    _, line = table(capsys, corpus, '[word="with|by"]', "--linked-to", "kalisi")
    assert line == ["2", "source", "go", "with", "us", "కలిసి", "మాతో కలిసి రా"]
    assert table(capsys, corpus, "with", "--group-by", "shape") == [
        ["shape", "count", "percent"],
        ["One shared word", "1", "33.33"],
        ["One word of its own", "1", "33.33"],
        ["No link", "1", "33.33"],
    ]
    assert table(capsys, corpus, "with", "--group-by", "tag", "--lines")[1][-1] == "(no tag)"
    assert [line[0] for line in table(capsys, corpus, "with", "--unlinked")] == ["pair", "3"]


def test_a_pair_that_is_not_aligned_yet_does_not_count_as_no_link(tmp_path, capsys):
    (path := tmp_path / "text.tsv").write_text(TEXT + "with me\tనాతో\n", encoding="utf-8")
    for by in ("word", "ending", "tag", "shape"):
        groups = table(capsys, path, "with", "--group-by", by)
        assert groups[-2:] == [["No link", "1", "25.0"], ["(not aligned yet)", "1", "25.0"]]
    assert [line[0] for line in table(capsys, path, "with", "--unlinked")] == ["pair", "3"]


def test_the_function_gives_the_same(corpus):
    for given in (corpus, wordweft.read(corpus)):
        found = wordweft.search(given, "with", side="Source", linked_to="*తో")
        assert found.query == 'source: [word="with"%c] linked to [word=".*తో"%c]'
        assert (found.pairs, found.groups) == (1, [("అతనితో", 1, 1.0)])
        assert [(line.pair, line.after) for line in found.occurrences] == [(1, "him")]


@pytest.mark.parametrize(
    ("query", "options", "cause"),
    [
        (" ", {}, "empty"),
        ('[tag="ADP"]', {}, "no tags"),
        ('[word="a"', {}, "at the end"),
        ("a", {"side": "left"}, "not a side"),
        ("a", {"group_by": "lemma"}, "no grouping"),
        ("a", {"beside": "x", "unlinked": True}, "only one"),
        ("a", {"layer": "Other"}, "no layer"),
    ],
)
def test_a_bad_question_gets_its_cause(corpus, query, options, cause):
    with pytest.raises(wordweft.WordweftError, match=cause):
        wordweft.search(corpus, query, **options)
