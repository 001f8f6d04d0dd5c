import pytest

from wordweft.text import languages


@pytest.mark.parametrize(
    ("name", "code"),
    [
        (" Telugu ", "te"),
        ("TA", "ta"),
        ("Bengali", "bn"),
        ("ଓ\u0b5cିଆ", "or"),
        ("ଓ\u0b21\u0b3cିଆ", "or"),
        ("house", ""),
        ("tel", "te"),
        ("te-IN", "te"),
        ("tcy", "tcy"),
        ("Tulu", "tcy"),
        ("tvk", "tvk"),
        ("Ancient Greek", "grc"),
        ("anglais", "en"),
        ("ஆங்கிலம்", "en"),
        ("ইংরেজি", "en"),
        ("Ελληνικά", "el"),
        ("und", ""),
        ("", ""),
    ],
)
def test_a_language_is_known_by_its_names(name, code):
    assert languages.code(name) == code


def test_a_words_script_is_that_of_its_first_letter():
    words = ["10వ", "ଘର", '"house', "2027"]
    assert [languages.script(word) for word in words] == ["Telugu", "Odia", "Latin", ""]


def test_a_script_that_many_languages_share_tells_nothing():
    assert languages.guess(["ఇల్లు", "పెద్దది", "TV", "."]) == "te"
    assert languages.guess(["घर"]) == languages.guess(["house"]) == languages.guess([]) == ""


def test_a_language_is_named_in_english_or_else_by_its_code():
    codes = ["bn", "tcy", "tvk", ""]
    assert [languages.name(code) for code in codes] == ["Bangla", "Tulu", "tvk", ""]


def test_a_short_word_is_not_taken_for_a_rare_code():
    assert [languages.recognized(word) for word in ("the", "to", "tam")] == ["", "", "ta"]
