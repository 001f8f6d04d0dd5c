import pytest

from wordweft import languages


@pytest.mark.parametrize(
    ("name", "code"),
    [
        (" Telugu ", "te"),
        ("TA", "ta"),
        ("Bengali", "bn"),
        ("ଓ\u0b5cିଆ", "or"),
        ("ଓ\u0b21\u0b3cିଆ", "or"),
        ("house", ""),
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
