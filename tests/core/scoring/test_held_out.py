import pytest

from wordweft import Pair
from wordweft.scoring.held_out import unseen_in

TEST = Pair.tokenized("The car , 2", "গা\u09dcি কো")


@pytest.mark.parametrize(
    ("source", "target", "unseen"),
    [
        ("The car , 2", "another translation", False),
        ("another source", "গা\u09dcি কো", False),
        ("গা\u09a1\u09bcি কো ।", "turned round", False),
        ("x", "গা\u09dcি ক\u09c7\u200d\u09be", False),
        ("THE CAR: $2!", "x", False),
        ("The car , 3", "গা\u09dcি", True),
        ("The car , 2 again", "গ\u09dc ক", True),
    ],
)
def test_a_pair_with_a_test_sentence_is_known_however_it_is_typed(source, target, unseen):
    assert unseen_in([TEST])(Pair.tokenized(source, target)) == unseen
