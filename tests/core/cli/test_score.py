import json

import pytest

GOLD = "a b c\tx y z\t0-0 1-1 2?2\nd e\tv w\t0-1 1-0\n"
PREDICTED = "0-0 2-2 1-0\n0-1\n"
FIGURES = {"precision": 3 / 4, "recall": 1 / 2, "f1": 0.6, "aer": 3 / 8, "pairs": 2}


@pytest.fixture
def score(command, file):
    def run(gold, predicted, *options):
        outcome = command("score", file("gold", gold), file("predicted", predicted), *options)
        assert outcome.code == 0, outcome.err
        return outcome

    return run


def figures(outcome):
    (row,) = json.loads(outcome.out)
    return {name: row[name] for name in FIGURES}


@pytest.mark.parametrize(
    ("gold", "predicted"),
    [
        (GOLD, PREDICTED),
        (GOLD, "a b c\tx y z\t0-0 2-2 1-0\nD e\tv w\t0-1\n"),
        (GOLD, "a b c ||| x y z ||| 0-0 2-2 1-0\nd e ||| v w ||| 0-1\n\n"),
        (GOLD + "\n\n", "\ufeff0-0 2-2 1-0 \r\n0-1"),
        (GOLD, "1-1 3-3 2-1\n1-2\n"),
        ("0-0 1-1 2p2\n0-1 1-0\n\n", PREDICTED),
        ("0-0 1-1 2p2\n0-1 1-0\n", PREDICTED + "\n"),
        ("1-1 2-2 3p3\n1-2 2-1\n", "a b c\tx y z\t0-0 2-2 1-0\nd e\tv w\t0-1\n"),
        (GOLD + "f\tu\n", PREDICTED + "0-0\n"),
    ],
)
def test_the_same_links_score_the_same_in_any_form(score, gold, predicted):
    assert figures(score(gold, predicted, "--json")) == pytest.approx(FIGURES)


def test_the_table_shows_percentages(score):
    outcome = score(GOLD, PREDICTED)
    assert [line.split() for line in outcome.out.splitlines()] == [
        ["P", "R", "F1", "AER", "pairs", "p", "file"],
        ["75.0", "50.0", "60.0", "37.5", "2", "predicted"],
    ]
    assert not outcome.err


def test_possible_links_can_be_left_out(score):
    assert figures(score(GOLD, PREDICTED, "--json", "--sure-only"))["aer"] == 0.5


def test_swapping_applies_to_the_prediction_and_not_to_the_gold(score):
    outcome = score("a b\tx y\t0-0 0-1\n", "0-0 1-0\n", "--json", "--swap-links")
    assert figures(outcome)["aer"] == 0


def test_many_links_without_text_or_a_zero_are_one_based(score):
    outcome = score("1-1 2-3\n" * 10, "0-0 1-2\n" * 10, "--json")
    assert figures(outcome)["aer"] == 0
    assert outcome.err == "gold: the links are one-based, and were read as such.\n"


def test_a_zero_among_one_based_links_is_mentioned(score):
    outcome = score("1-1\n" * 99 + "0-1 1-1\n", "0-0\n" * 100)
    assert "line 100: the link 0-1 has a 0, where the others count from 1" in outcome.err


def test_a_prediction_without_links_finds_nothing_and_is_mentioned(score):
    outcome = score(GOLD, "\n\n", "--json")
    assert figures(outcome) == {"precision": None, "recall": 0, "f1": 0, "aer": 1, "pairs": 2}
    assert outcome.err == "predicted holds no links.\n"


def test_each_later_prediction_is_tested_against_the_first(score):
    first, second = json.loads(score(GOLD, PREDICTED, "predicted", "--json").out)
    assert ("p_value" in first, second["p_value"]) == (False, 1)


@pytest.mark.parametrize(
    ("gold", "predicted", "message"),
    [
        (GOLD, "0-0\n", "predicted has 1 lines of links for 2 pairs."),
        ("0-0\n0-0\n0-0\n", PREDICTED, "predicted has 2 pairs but gold has 3."),
        (GOLD, "a b c\tx y z\t0-0\n", "predicted has 1 pairs but gold has 2."),
        (
            GOLD,
            GOLD.replace("d e", "d f"),
            "predicted, pair 2: the tokens differ from those in gold.",
        ),
        (
            GOLD,
            "0-0:0.9\n0-1:0.8\n",
            "predicted, line 1: “0-0:0.9” is not a link such as 2-3 or 2?3.",
        ),
        ("a b c\tx y z\nd e\tv w\n", PREDICTED, "gold holds no links to score against."),
    ],
)
def test_files_that_dont_belong_together_are_refused(command, file, gold, predicted, message):
    outcome = command("score", file("gold", gold), file("predicted", predicted))
    assert (outcome.code, outcome.out) == (2, "")
    assert outcome.err.splitlines()[-1] == f"wordweft: {message}"


@pytest.mark.parametrize(
    "links",
    [
        ("0-0 2-2 1-0", "0-1"),
        ("1-1 3-3 2-1", "1-2"),
        ("0-0 2?2", ""),
        ("0-0", "none"),
        ("0-0", "7-7"),
        ("0-0", "0-x"),
        ("0-0", "0-1\ta note"),
    ],
)
@pytest.mark.parametrize("top", ["", "source\ttarget\tlinks\n"])
@pytest.mark.parametrize("ending", ["", "\n"])
def test_text_that_is_read_only_once_scores_as_text_that_is_compared(
    command, file, links, top, ending
):
    gold, outcomes = file("gold", top + GOLD), []
    for word in "dD":
        predicted = f"{top}a b c\tx y z\t{links[0]}\n{word} e\tv w\t{links[1]}{ending}"
        outcome = command("score", gold, file("predicted", predicted), "--json")
        outcomes.append((outcome.code, outcome.out, outcome.err))
    assert outcomes[0] == outcomes[1]


def test_choosing_the_golds_columns_does_not_turn_another_files_links(command, file):
    text = "a b\tx y\t0-1 0-0\n"
    outcome = command("score", file("gold", text), file("predicted", text), "--columns", "B,A,C")
    assert outcome.code
    assert "with the sides swapped" in outcome.err
