from dataclasses import replace
from itertools import pairwise
from math import log

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.translate import AlignedSent, IBMModel1

from wordweft import Pair, WordweftError
from wordweft.corpus import Remark
from wordweft.lexicon import em

PAIRS = [
    Pair.tokenized("das haus", "the house"),
    Pair.tokenized("das buch NULL", "the book"),
    Pair.tokenized("ein buch", "a small book"),
]


def test_the_start_is_uniform():
    start = em.trace_em(PAIRS, 0).steps[0]
    assert start.probabilities == pytest.approx(np.full((3, 2), 1 / 5))
    assert start.expected == pytest.approx(np.full((3, 2), 1 / 3))
    assert start.totals[0] == pytest.approx([1 / 3 + 1 / 4, 1 / 3])
    assert start.log_likelihood == pytest.approx(7 * log(1 / 5))


@pytest.mark.parametrize("iterations", [1, 2, 7])
def test_the_probabilities_are_those_of_nltk(iterations):
    sentences = [AlignedSent(list(p.target.tokens), list(p.source.tokens)) for p in PAIRS]
    table = IBMModel1(sentences, iterations).translation_table
    expected = [[table[t][s] for t in ("the", "book")] for s in ("das", "buch", "NULL", None)]
    last = em.trace_em(PAIRS, 1, iterations=iterations).steps[-1]
    assert last.probabilities == pytest.approx(np.array(expected))


@given(st.lists(st.tuples(st.text("abc", min_size=1), st.text("xyz", min_size=1)), min_size=1))
def test_each_step_follows_from_the_last_and_is_no_less_likely(texts):
    pairs = [Pair.tokenized(" ".join(source), " ".join(target)) for source, target in texts]
    for before, after in pairwise(em.trace_em(pairs, 0, iterations=3).steps):
        assert np.allclose(before.expected, before.probabilities / before.probabilities.sum(axis=0))
        assert np.allclose(after.probabilities, before.totals / before.given[:, None])
        assert after.log_likelihood >= before.log_likelihood - 1e-9


def test_it_trains_on_the_nearest_usable_pairs_that_fit(monkeypatch):
    assert em.neighbours(1, 9, 4) == [0, 2, 3, 4]
    unusable = Pair.tokenized("a", ""), replace(PAIRS[0], remark=Remark(excluded=True))
    assert em.trace_em([*PAIRS, *unusable], 0).pairs == 3
    assert em.trace_em(PAIRS, 0, pairs=2).pairs == 2
    monkeypatch.setattr(em, "MOST_CELLS", 6)
    assert em.trace_em(PAIRS, 0).pairs == 2


@pytest.mark.parametrize(
    ("source", "position", "iterations", "message"),
    [
        ("", 0, 1, "words on both sides"),
        ("a " * 301, 0, 1, "up to 300 tokens"),
        ("a", 1, 1, "no pair 2"),
        ("a", 0, 0, "1 to 50 iterations"),
    ],
    ids=["empty", "long", "absent", "no steps"],
)
def test_what_it_can_not_follow_is_refused(source, position, iterations, message):
    with pytest.raises(WordweftError, match=message):
        em.trace_em([Pair.tokenized(source, "x")], position, iterations=iterations)
