import numpy as np
import pytest

from wordweft.text.spelling import consonants, likeness, overlaps


@pytest.mark.parametrize("word", ["london", "лондон", "లండన్", "लंदन", "লন্ডন"])
def test_a_name_has_the_same_consonants_in_every_alphabet(word):
    assert consonants(word) == "lntn"


def test_numbers_sound_alike_in_any_digits_and_unspellable_words_do_not():
    sounds = overlaps(["2004", "猫"], ["२००४", "犬"])[2]
    assert sounds[0, 0] > 0.8
    assert sounds[1, 1] == 0


def test_overlaps_are_equal_words_then_shared_letters_then_shared_consonants():
    expected = np.array([[[1, 0]], [[8 / 10, 4 / 10]], [[6 / 8, 6 / 8]]], np.float32)
    assert overlaps(["cat"], ["cat", "kat"]).tolist() == expected.tolist()


def test_a_name_is_like_its_transliteration_and_an_empty_word_is_like_nothing():
    (name, other, _), empty = likeness(["london", ""], ["లండన్", "ఇల్లు", ""])
    assert name > 0.5 > other
    assert empty.tolist() == [0, 0, 0]
