import subprocess
import sys

import pycountry
import pytest

from wordweft.errors import WordweftError
from wordweft.text import languages
from wordweft.text.language_search import FoundLanguage, search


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
        ("Koya", "kff"),
        ("southeast ambrym", "tvk"),
        ("Farsi", "fa"),
        ("Meitei", "mni"),
        ("ᱥᱟᱱᱛᱟᱲᱤ", "sat"),
        ("Ho", "hoc"),
        ("ho", "ho"),
        ("ga", "ga"),
        ("Ga", "gaa"),
        ("ory_Orya", "or"),
        ("Mandarin Chinese", "zh"),
        ("kpv", "kpv"),
        ("dut", "nl"),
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


def test_a_script_has_its_whole_name():
    words = ["ᱥᱟᱱᱛᱟᱲᱤ", "ꯃꯤꯇꯩ", "𑴎𑴽", "ᨣᩤᩴ", "中文", "ʻōlelo", "ａｂ", "ｶﾅ"]
    assert [languages.script(word) for word in words] == [
        *("Ol Chiki", "Meetei Mayek", "Masaram Gondi", "Tai Tham"),
        *("Han", "Latin", "Latin", "Katakana"),
    ]
    assert languages.guess(words[:1]) == "sat"
    assert (languages.guess(["東京", "大学", "の", "学生"]), languages.guess(["学生"])) == (
        "ja",
        "",
    )


def test_a_language_is_named_in_english_or_else_as_it_was_given():
    stored = ["bn", "tcy", "tvk", "qaa", "x-gondi", "Vatlongos", ""]
    names = ["Bangla", "Tulu", "Southeast Ambrym", "qaa", "x-gondi", "Vatlongos", ""]
    assert list(map(languages.name, stored)) == names


def test_every_language_is_found_again_by_its_name_and_by_its_code():
    assert len(languages.listed()) > 7900
    for code, name in languages.listed().items():
        assert languages.given(name) == languages.given(code) == code


def test_every_code_of_iso_639_3_is_a_listed_language():
    codes = {each.alpha_3 for each in pycountry.languages} - {*languages.NO_LANGUAGE}
    assert {*map(languages.given, codes)} == {*languages.listed()}


@pytest.mark.parametrize(
    "name", ["Vatlongos", "Kodagu", "Tamil (Jaffna)", "Kui", "Ngu-Hwa", "కొండదొర"]
)
def test_a_name_that_no_one_language_has_is_the_users_own(name):
    assert languages.given(f" {name}\n") == name


def test_a_name_has_a_limit():
    with pytest.raises(WordweftError, match="up to 80 characters"):
        languages.given("a" * 81)


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("te", "te"),
        ("gond", "gon"),
        ("SANT", "sat"),
        ("ho", "hoc"),
        ("tcy", "tcy"),
        ("meite", "mni"),
        ("తెలు", "te"),
        ("maori", "mi"),
        ("southeast  amb", "tvk"),
    ],
)
def test_the_likeliest_language_is_found_first(typed, first):
    assert search(typed)[0].code == first


def test_search_finds_later_words_and_says_which_other_name_matched():
    assert FoundLanguage("tvk") in search("ambrym")
    assert FoundLanguage("fa", "farsi") in search("farsi")
    assert search("Vatlongos") == search(" ") == search("(\\") == []


def test_the_usual_languages_need_no_list_of_names():
    script = (
        "import sys, wordweft.text.languages as l;"
        "[l.name(l.given(x)) for x in ('en', 'Telugu', '')], l.script('ఇల్లు');"
        "print({'babel', 'pycountry', 'language_data'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_a_short_word_is_not_taken_for_a_rare_code():
    assert [languages.recognized(word) for word in ("the", "to", "tam")] == ["", "", "ta"]
