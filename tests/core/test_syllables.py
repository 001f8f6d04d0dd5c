import unicodedata

import pytest

from wordweft.corpus import Pair
from wordweft.links import Cut, Side
from wordweft.syllables import cut_places, spelled_parts
from wordweft.text.romanize import romanized

CUTS = [
    ("வீட்டில்", "வீட்ட்", "இல்"),
    ("அவனோடு", "அவன்", "ஓடு"),
    ("வந்தது", "வந்த்", "அது"),
    ("చేసిన", "చేసిన్", "అ"),
    ("ఇంటికి", "ఇంట్", "ఇకి"),
    ("పుస్తకం", "పుస్తక", "◌ం"),
    ("చెట్లు", "చెట్", "లు"),
    ("ঘরের", "ঘর্", "এর"),
    ("ଘରେ", "ଘର୍", "ଏ"),
    ("लड़कों", "लड़क्", "ओं"),
    ("पेड़ों", "पेड़्", "ओं"),
    ("ಮನೆಯಿಂದ", "ಮನೆಯ್", "ಇಂದ"),
    ("വീട്ടിൽ", "വീട്ട്", "ഇൽ"),
    ("ਘਰਾਂ", "ਘਰ੍", "ਆਂ"),
    ("ઘરે", "ઘર્", "એ"),
    ("පොතේ", "පොත්", "ඒ"),
    ("cafés", "café", "s"),
]


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize(("word", "stem", "suffix"), CUTS)
def test_each_part_is_well_formed_however_the_word_was_typed(word, stem, suffix, form):
    word = unicodedata.normalize(form, word)
    ways = [spelled_parts(word, [place]) for place in cut_places(word)]
    composed = [[unicodedata.normalize("NFC", part) for part in parts] for parts in ways]
    assert composed.count([stem, suffix]) == 1
    if "SINHALA" not in unicodedata.name(word[0]):  # whose romanisation is only rough
        assert {"".join(map(romanized, parts)) for parts in ways} == {romanized(word)}


def test_a_word_is_not_cut_before_a_virama_or_within_a_vowel_or_a_thai_syllable():
    assert cut_places("கெ\u0bbeல்") == (1, 3)
    assert cut_places("กิน") == (2,)


def test_the_parts_are_tokens_and_the_pair_stays_as_typed():
    pair = Pair.tokenized("at home", "அவன்  வீட்டில் .")
    parts = pair.cut({Cut(Side.TARGET, 1, 5)})
    assert parts.target.tokens == ("அவன்", "வீட்ட்", "இல்", ".")
    assert pair.target.text == "அவன்  வீட்டில் ."
