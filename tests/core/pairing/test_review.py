"""Correcting a pairing."""

from contextlib import suppress
from random import Random

import pytest

from wordweft.errors import RefusedError
from wordweft.links import Side
from wordweft.pairing.document import Document
from wordweft.pairing.evidence import weigh
from wordweft.pairing.review import Review, SentenceAt


def source(place):
    return SentenceAt(Side.SOURCE, place)


def target(place):
    return SentenceAt(Side.TARGET, place)


def reviewed(pairs):
    sides = tuple(Document(side) for side in zip(*pairs, strict=True))
    return Review(sides, weigh(*sides, use_model=False))


def rows(review, start, stop):
    return " ".join(str(group).replace(" ", "") for group in review.groups[start:stop])


@pytest.fixture
def review(story):
    return reviewed(story)


def test_rows_are_joined_and_split_again(review):
    review.join(source(3), 1)
    assert rows(review, 2, 5) == "[2]:[2] [3,4]:[3,4] [5]:[5]"
    review.join(target(3), -1)
    review.split(source(4))
    assert rows(review, 2, 4) == "[2,3]:[2,3] [4]:[4]"


def test_splitting_two_sentences_leaves_each_without_a_translation(review):
    review.split(target(3))
    assert rows(review, 2, 6) == "[2]:[2] [3]:[] []:[3] [4]:[4]"


def test_a_shifted_sentence_arrives_in_the_next_row(review):
    review.shift(target(4), -1)
    assert rows(review, 3, 4) == "[3]:[3,4]"
    review.shift(source(20), 1)
    row = review.row_of(source(20))
    assert review.groups[row].translated
    assert not review.groups[row - 1].source


def test_pairing_two_sentences_pairs_the_rest_again():
    review = reviewed([("All are alike.", "అన్నీ ఒకటే.")] * 12)
    review.pair(source(0), target(1))
    assert rows(review, 0, 2) == "[]:[0] [0]:[1]"
    assert sum(len(group.source) == len(group.target) for group in review.groups) >= 10
    assert review.groups[2].start == (1, 2)


def test_a_confirmed_row_is_no_longer_doubtful():
    review = reviewed([("All are alike.", "అన్నీ ఒకటే.")] * 12)
    review.pair(source(0), target(1))
    for confirmed in range(20):
        if (row := review.next_to_check(-1)) is None:
            break
        review.confirm(review.first_in(row, Side.SOURCE))
        assert confirmed < 12
    assert review.next_to_check(0) is None
    assert len(review.fixed) > 1


def test_what_cannot_be_done_is_refused_and_is_no_step(review):
    for correction in (
        lambda: review.join(source(0), -1),
        lambda: review.shift(target(39), 1),
        lambda: review.pair(source(1), source(2)),
    ):
        with pytest.raises(RefusedError):
            correction()
    assert not review.can_undo


@pytest.mark.parametrize("seed", range(4))
def test_no_correction_loses_a_sentence_and_each_can_be_undone(story, seed):
    review, random = reviewed(story[:12]), Random(seed)
    history = [review.groups]
    for _ in range(40):
        at, other = (SentenceAt(random.choice([*Side]), random.randrange(12)) for _ in range(2))
        step = random.choice((-1, 1))
        name, *more = random.choice([("join", step), ("shift", step), ("split",), ("pair", other)])
        with suppress(RefusedError):
            getattr(review, name)(at, *more)
            history.append(review.groups)
        assert [n for group in review.groups for n in group.source] == list(range(12))
        assert [n for group in review.groups for n in group.target] == list(range(12))
        assert review.fixed <= set(review.groups)
        assert at in review.sentences(review.row_of(at), at.side)
    for earlier in history[-2::-1]:
        review.undo()
        assert review.groups == earlier
    review.redo()
    assert review.groups == history[1]
