from itertools import product

import numpy as np
import pytest

from wordweft.scoring import significance
from wordweft.scoring.metrics import Counts
from wordweft.scoring.significance import holm, intervals, p_values, tallies, trials_for

RIGHT, WRONG = Counts(2, 2, 2, 2, 1), Counts(2, 2, 0, 0, 1)


def p_value(first, second):
    return significance.p_value(tallies(first), tallies(second))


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


def simulated(random, pairs, rate=0.7):
    """Pairs of 2 to 20 links, each pair with an accuracy of its own around `rate`."""
    links = random.integers(2, 21, pairs)
    hits = random.binomial(links, random.uniform(rate - 0.25, rate + 0.25, pairs))
    return np.stack([links, links, hits, hits], axis=1)


def test_intervals_hold_the_true_score_about_95_times_in_100():
    random = np.random.default_rng(0)
    found = [intervals(simulated(random, 80))["aer"] for _ in range(100)]
    assert 0.9 <= np.mean([low < 0.3 < high for low, high in found]) <= 0.99


@pytest.mark.parametrize("pairs", [1000, 1500, 100_000])
def test_an_interval_is_as_wide_as_theory_says_with_or_without_blocks(pairs):
    run = simulated(np.random.default_rng(1), pairs)
    links, hits = run[:, 0], run[:, 2]
    error = np.linalg.norm(hits - links * hits.sum() / links.sum()) / links.sum()
    low, high = intervals(run)["recall"]
    assert high - low == pytest.approx(2 * 1.96 * error, rel=0.08)


def test_an_undefined_figure_and_a_single_pair_have_no_interval():
    assert intervals(tallies([Counts(0, 2, 0, 0, 1)] * 3)).keys() == {"recall", "f1", "aer"}
    assert intervals(tallies([RIGHT])) == {}


@pytest.mark.parametrize("pairs", [40, 3000])
def test_equally_good_runs_are_called_different_about_5_times_in_100(pairs):
    random = np.random.default_rng(2)
    runs = {n: simulated(random, pairs) for n in range(600)}
    found = p_values([(n, n + 1) for n in range(0, 600, 2)], runs, 1000)
    assert 0.02 <= np.mean(np.array(found) < 0.05) <= 0.08


def test_identical_runs_give_1_among_others_and_in_blocks():
    random = np.random.default_rng(3)
    run, better = simulated(random, 5000), simulated(random, 5000, rate=0.74)
    assert p_values([(7, 9), (7, 8)], {7: run, 8: better, 9: run.copy()}, 1000) == [1, 1 / 1001]


def test_holms_correction_steps_down_and_never_turns_the_order_round():
    assert holm([0.04, 0.01, 0.03, 0.005]) == pytest.approx([0.06, 0.03, 0.06, 0.02])
    assert (holm([0.6, 0.7]), holm([])) == ([1, 1], [])


def test_the_papers_table_has_trials_enough_to_show_a_corrected_p_under_a_thousandth():
    comparisons = 24 * 23 // 2
    assert comparisons / (trials_for(comparisons) + 1) < 0.001
