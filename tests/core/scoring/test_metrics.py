import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.translate.metrics import alignment_error_rate

from wordweft.links import Alignment
from wordweft.scoring.metrics import Counts, count, percent

GOLD = Alignment(frozenset({(0, 0), (1, 1), (2, 2)}), frozenset({(3, 3), (3, 4)}))
PREDICTED = {(0, 0), (1, 1), (3, 3), (2, 4)}


def figures(counts):
    return counts.precision, counts.recall, counts.f1, counts.aer


def test_possible_links_help_precision_but_are_not_needed_for_recall():
    counts = count(PREDICTED, GOLD)
    assert counts == Counts(predicted=4, sure=3, sure_hits=2, possible_hits=3, pairs=1)
    assert figures(counts) == pytest.approx((3 / 4, 2 / 3, 12 / 17, 2 / 7))


def test_possible_links_can_be_left_out():
    assert figures(count(PREDICTED, GOLD).sure_only()) == pytest.approx(
        (1 / 2, 2 / 3, 4 / 7, 3 / 7)
    )


def test_a_corpus_is_scored_on_summed_counts_and_not_by_the_mean_of_its_pairs():
    total = count(PREDICTED, GOLD) + count({(0, 0)}, Alignment(frozenset({(0, 0)})))
    assert (total.pairs, total.aer) == (2, pytest.approx(2 / 9))


def test_a_figure_with_nothing_to_count_is_undefined():
    assert figures(Counts()) == (None, None, None, None)
    assert figures(count(set(), GOLD)) == (None, 0, 0, 1)
    assert figures(count(PREDICTED, Alignment())) == (0, None, 0, 1)


def test_figures_are_shown_as_percentages_or_a_dash():
    assert [percent(0.2724), percent(0), percent(None)] == ["27.2", "0.0", "–"]


links = st.frozensets(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1)


@given(links, links, links)
def test_the_error_rate_equals_nltks(predicted, sure, possible):
    expected = alignment_error_rate(sure, predicted, sure | possible)
    assert count(predicted, Alignment(sure, possible - sure)).aer == pytest.approx(expected)
