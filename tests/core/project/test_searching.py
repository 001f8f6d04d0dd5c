from dataclasses import replace

import pytest

from wordweft import Alignment, Corpus, Pair
from wordweft.corpus import Remark
from wordweft.lexicon.lexicon import build_lexicon
from wordweft.lexicon.search import Search, find
from wordweft.project.project import Project
from wordweft.project.queries import Filter, Query, Viewpoint

WITH = Pair.tokenized("“ with him ”", "అతని తో")
PAIRS = (
    replace(WITH, remark=Remark("see\nఇది", flagged=True)),
    Pair.tokenized("To the house", "ఇంటికి"),
    replace(WITH, remark=Remark("Talk to her")),
    replace(WITH, target=replace(WITH.target, glosses=("he", "together"))),
    replace(WITH, label="story-1"),
    Pair.tokenized("a Café", "హోటల్"),
    Pair.tokenized("", "కఫే తో"),
)


@pytest.fixture(params=[False, True])
def found(request, tmp_path):
    corpus = Corpus.of(PAIRS)
    with Project.create(
        tmp_path / "a.weft", corpus.turned() if request.param else corpus
    ) as project:
        yield lambda query: list(project.positions(query, Viewpoint(0, None, None)))


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        (Query("to"), [1, 2, 3, 4]),
        (Query("to", romanized=True), [0, 1, 2, 3, 4, 6]),
        (Query("to", Filter.FLAGGED), []),
        (Query("atani"), [0, 2, 3, 4]),
        (Query("house imtiki"), [1]),
        (Query("to atani"), [2, 3, 4]),
        (Query("తో"), [0, 2, 3, 4, 6]),
        (Query("cafe"), [5]),
        (Query("CAFÉ"), [5]),
    ],
)
def test_the_list_seeks_a_word_of_the_latin_side_only_as_written(found, query, expected):
    assert found(query) == expected


def test_the_lexicon_seeks_words_only_as_written():
    pairs = [Pair.tokenized("with", "తో"), Pair.tokenized("to", "కు")]
    table = build_lexicon(pairs, [Alignment(frozenset({(0, 0)}))] * 2).words
    assert [entry[:2] for entry in table.entries(find(table, Search("to")))] == [("to", "కు")]
