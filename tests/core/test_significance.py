from itertools import product

import pytest

from wordweft.metrics import Counts
from wordweft.significance import p_value

RIGHT, WRONG = Counts(2, 2, 2, 2, 1), Counts(2, 2, 0, 0, 1)


def test_identical_runs_do_not_differ():
    assert p_value([RIGHT, WRONG], [RIGHT, WRONG]) == 1


def test_a_run_that_wins_five_of_five_pairs_has_the_sign_tests_value():
    assert p_value([RIGHT] * 5, [WRONG] * 5) == pytest.approx(2 / 32, abs=0.01)


def test_the_value_is_never_zero():
    assert p_value([RIGHT] * 500, [WRONG] * 500) == 1 / 10_001


def test_the_value_is_near_that_of_trying_every_swap_and_the_same_each_time():
    first = [Counts(n + 2, 5, min(n + 2, 4), min(n + 2, 4), 1) for n in (0, 1, 1, 2, 3, 5, 5, 6)]
    second = [Counts(4, 5, n, n, 1) for n in (3, 1, 1, 4, 2, 0, 0, 3)]

    def gap(swaps):
        sides = [both[::-1] if s else both for s, *both in zip(swaps, first, second, strict=True)]
        one, other = (sum(side, Counts()).aer for side in zip(*sides, strict=True))
        return abs(one - other)

    gaps = [gap(swaps) for swaps in product((False, True), repeat=8)]
    exact = sum(each >= gaps[0] - 1e-12 for each in gaps) / len(gaps)
    assert p_value(first, second) == pytest.approx(exact, abs=0.015)
    assert p_value(first, second) == p_value(first, second)
