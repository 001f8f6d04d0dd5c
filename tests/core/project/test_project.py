import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from wordweft import Alignment, Corpus, Pair, Sentence, WordweftError
from wordweft.edits import Gesture, SetWork, Work
from wordweft.formats import pharaoh
from wordweft.project.project import Project, Scope
from wordweft.project.queries import Filter, Order, Query, Viewpoint
from wordweft.tokenize import tokenize

ONE_LINK = Alignment(frozenset({(1, 1)}))


def set_work(project, position, work):
    edit = SetWork(project.layers.annotations[0].id, project.pairs[position].id, None, work)
    project.history.apply(Gesture("Link", (edit,)))


def test_pairs_come_back_with_their_text_tokens_ids_and_languages(tmp_path):
    pairs = (
        Pair(tokenize(' He said,  "go."'), tokenize("সে\xa0যায়।"), "A7"),
        Pair.tokenized("5\xa0km  a\0b", ""),
        Pair.tokenized("a", "  "),
    )
    path = tmp_path / ("ఇల్లు #1 50%.weft" if os.name == "nt" else "ఇల్లు #1 50%?.weft")
    Project.create(path, Corpus(pairs, (None,) * 3, ("en", "bn")), [tmp_path / "a.tsv"]).close()
    with Project.open(path) as project:
        assert tuple(entry.pair for entry in project.pairs) == pairs
        assert (project.languages, project.inputs) == (("en", "bn"), [tmp_path / "a.tsv"])
        assert project.layers.gold.name == "My links"


def test_a_token_that_holds_a_space_stays_one_token(tmp_path):
    pair = Pair(Sentence("10 kg", ((0, 5),)), Sentence.tokenized("a"))
    with Project.create(tmp_path / "a.weft", Corpus((pair,), (None,))) as project:
        assert project.pairs[0].pair == pair


def test_imported_links_become_the_gold_beside_an_empty_annotation(project):
    layers = [(layer.name, layer.done, layer.gold) for layer in project.layers]
    assert layers == [("My links", 0, False), ("Gold", 2, True)]


def test_a_copy_of_the_one_open_file_has_every_edit_under_the_same_ids(project, tmp_path):
    set_work(project, 1, Work(ONE_LINK))
    with Project.open(shutil.copy(project.path, tmp_path / "copy.weft")) as copy:
        assert copy.layers.work(project.layers.annotations[0].id, project.pairs[1].id) == Work(
            ONE_LINK
        )


def test_a_project_is_never_made_over_another(project):
    with pytest.raises(WordweftError, match="exists already"):
        Project.create(project.path, Corpus((), ()))
    assert len(project.pairs) == 3


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "does not exist"), (b"", "not a Wordweft project"), (b"a\tb\n" * 99, "is no project")],
)
def test_a_file_that_is_no_project_is_refused_and_left_alone(tmp_path, content, cause):
    path = tmp_path / "a.weft"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(WordweftError, match=cause):
        Project.open(path)
    assert (path.read_bytes() if path.exists() else None) == content


def test_a_project_from_a_newer_version_is_refused(project):
    with closing(sqlite3.connect(project.path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    with pytest.raises(WordweftError, match="newer Wordweft"):
        Project.open(project.path)


@pytest.mark.parametrize(
    ("scope", "expected"),
    [
        (Scope.DONE, ["1-1"]),
        (Scope.PADDED, [None, "1-1", None]),
        (Scope.SUGGESTED, ["0-0 1-1", "1-1", ""]),
    ],
)
def test_an_export_holds_a_machines_links_only_on_request(project, run, scope, expected):
    project.results.suggest(project.layers.annotations[0].id, run.id)
    set_work(project, 1, Work(ONE_LINK, done=True))
    set_work(project, 2, Work(Alignment()))
    exported = project.export(project.layers.annotations[0], scope)
    assert [links and pharaoh.dump(links) for _, links in exported] == expected


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        (Query(), [0, 1, 2]),
        (Query("car the"), [1]),
        (Query("গা\u09a1\u09bcি"), [1]),
        (Query("ఫోన్లో"), [2]),
        (Query("% _ '"), []),
        (Query(filter=Filter.DONE), [0]),
        (Query(filter=Filter.NOT_DONE), [1, 2]),
        (Query(filter=Filter.UNTOUCHED), [1]),
        (Query(filter=Filter.IN_PROGRESS), [2]),
        (Query(filter=Filter.WITH_ERRORS), [1]),
        (Query(filter=Filter.FLAGGED), [2]),
        (Query("house", Filter.NOT_DONE), []),
        (Query(order=Order.STATUS), [2, 1, 0]),
        (Query(order=Order.WORST), [1, 0, 2]),
        (Query(order=Order.BEST), [0, 1, 2]),
        (Query(order=Order.DOUBT), [2, 1, 0]),
    ],
)
def test_pairs_are_searched_filtered_and_sorted(project, run, query, expected):
    set_work(project, 0, Work(ONE_LINK, done=True))
    set_work(project, 2, Work(ONE_LINK))
    view = Viewpoint(project.layers.annotations[0].id, run.id, run.id)
    assert list(project.positions(query, view)) == expected
