import subprocess
import sys

import pytest

from wordweft.corpus import Pair
from wordweft.links import Side, Token
from wordweft.scoring import doubt

TRANSLATION = Pair.tokenized("the cat sat down 3 .", "die Katze saß da 3 .")
DIAGONAL = {(place, place): 0.95 for place in range(6)}


def test_a_word_is_as_doubtful_as_its_links_are_likely_to_be_wrong():
    doubts = doubt.word_doubts({(0, 0): 0.99, (1, 1): 0.5, (1, 2): 0.3}, 0.4, (3, 3))
    assert doubts.of(Token(Side.SOURCE, 0)) == pytest.approx(0.01)
    assert doubts.of(Token(Side.SOURCE, 1)) == pytest.approx(1 - 0.5 * 0.7)
    assert doubts.of(Token(Side.TARGET, 2)) == pytest.approx(0.3)
    assert doubts.of(Token(Side.SOURCE, 2)) == 0


def test_expected_errors_count_wrong_and_missed_links():
    scores = {(0, 0): 0.9, (1, 1): 0.3}
    assert doubt.expected_errors(scores, 0.4) == pytest.approx(0.1 + 0.3)
    assert doubt.expected_errors(scores, 0.2) == pytest.approx(0.1 + 0.7)
    assert doubt.expected_errors({}, 0.4) == 0


def test_a_translation_is_not_flagged():
    assert not doubt.unrelated(TRANSLATION, DIAGONAL)


def test_matching_punctuation_and_numbers_do_not_make_a_translation():
    assert doubt.unrelated(TRANSLATION, {(4, 4): 1.0, (5, 5): 1.0, (0, 0): 0.3})


def test_a_translation_whose_links_are_only_uncertain_is_not_flagged():
    spread = {(row, column): 0.2 for row in range(4) for column in range(4)}
    assert not doubt.unrelated(TRANSLATION, spread)


def test_a_side_copied_untranslated_is_flagged():
    assert doubt.unrelated(Pair.tokenized("the cat sat down 3 .", "The cat sat down 3 !"), DIAGONAL)


@pytest.mark.parametrize("sides", [("New York", "New York"), ("", "a b c d e"), ("1 2 3 4", "5 6")])
def test_a_pair_with_too_few_words_is_not_flagged(sides):
    assert not doubt.unrelated(Pair.tokenized(*sides), {})


def test_doubt_imports_no_heavy_library():
    code = "import sys, wordweft.scoring.doubt; assert not {'torch', 'numpy'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
