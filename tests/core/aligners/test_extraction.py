"""SimAlign and awesome-align on vectors whose right links can be worked out on paper."""

from pkgutil import resolve_name

import pytest
import torch

from wordweft import Pair
from wordweft.aligners import catalogue
from wordweft.encoder.encoder import Encoded


def extracted(name, source, target, **settings):
    """Each side is a list of words, and each word a list of its subwords' vectors."""
    aligner = catalogue.aligner(name, **settings)
    sides = [
        Encoded(
            torch.tensor([[vector for word in side for vector in word]], dtype=torch.float),
            torch.tensor([n for n, word in enumerate(side) for _ in word]),
            len(side),
        )
        for side in (source, target)
    ]
    pair = Pair.tokenized("a " * len(source), "b " * len(target))
    return resolve_name(aligner.factory)(aligner).extract([(pair, *sides)])[0].scores


SOURCE = [[(1, 0)], [(4, 3)], [(-1, 0)]]
TARGET = [[(1, 0)], [(0, -1)], [(-1, 0)], [(-4, -3)]]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("simalign-argmax", {(0, 0): 1, (2, 2): 1}),
        ("simalign-itermax", {(0, 0): 1, (2, 2): 1, (1, 0): 0.9, (2, 3): 0.9, (0, 1): 0.5}),
        ("simalign-match", {(0, 1): 0.5, (1, 0): 0.9, (2, 2): 1}),
    ],
)
def test_simaligns_methods_choose_among_the_same_similarities(name, expected):
    assert extracted(name, SOURCE, TARGET) == pytest.approx(expected)


def test_distortion_favours_the_diagonal():
    source, target = [[(1, 0)], [(4, 3)], [(0, 1)]], [[(0, 1)], [(-1, -1)], [(1, 0)]]
    assert set(extracted("simalign-argmax", source, target)) == {(0, 2), (2, 0)}
    assert set(extracted("simalign-argmax", source, target, distortion=1)) == {(1, 2)}


def test_words_are_linked_by_any_subword_or_else_by_their_mean():
    source, target = [[(1, 0), (0, 1)]], [[(1, 0)], [(0, 1)], [(1, 1)]]
    assert set(extracted("simalign-argmax", source, target)) == {(0, 0), (0, 1)}
    assert set(extracted("simalign-argmax", source, target, level="word")) == {(0, 2)}


def test_awesome_scores_a_link_by_its_less_likely_direction():
    scores = extracted("awesome", [[(1, 0)], [(0, 20)]], [[(1, 0)], [(0, 1)]])
    assert scores == pytest.approx({(0, 0): 0.7311, (1, 1): 1}, abs=1e-4)


def test_entmax_gives_weak_links_no_score_where_softmax_gives_some():
    side = [[(2, 0)], [(0, 2)]]
    assert len(extracted("awesome", side, side)) == 4
    assert extracted("awesome-entmax", side, side) == {(0, 0): 1, (1, 1): 1}
