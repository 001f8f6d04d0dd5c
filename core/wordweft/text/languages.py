"""Names and codes of languages, and what a script tells about the language.

The names are those of Unicode's CLDR, through Babel, which is imported only when it is needed.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache

import regex

from wordweft.corpus import normalized

NAMES = {
    "ar": "Arabic", "as": "Assamese", "bn": "Bangla", "cs": "Czech", "de": "German",
    "en": "English", "es": "Spanish", "fa": "Persian", "fr": "French", "gu": "Gujarati",
    "he": "Hebrew", "hi": "Hindi", "it": "Italian", "ja": "Japanese", "kn": "Kannada",
    "ko": "Korean", "ml": "Malayalam", "mr": "Marathi", "ne": "Nepali", "or": "Odia",
    "pa": "Punjabi", "pt": "Portuguese", "ro": "Romanian", "ru": "Russian", "sa": "Sanskrit",
    "si": "Sinhala", "ta": "Tamil", "te": "Telugu", "ur": "Urdu", "zh": "Chinese",
}  # fmt: skip
"""The languages that a list offers. `name` and `code` know the others too."""

_NOT_IN_CLDR = {"bengali": "bn", "oriya": "or", "हिंदी": "hi"}
_OFFERED = {**{name.lower(): code for code, name in NAMES.items()}, **_NOT_IN_CLDR}
NO_LANGUAGE = ("", "und", "mul", "mis", "zxx")
_COMMON_LATIN = ["en", "fr", "de", "es", "pt", "it", "nl", "id"]  # all would take long to load
_UNICODE_SCRIPTS = {"Hans": "Han", "Hant": "Han", "Jpan": "Han", "Kore": "Hangul"}
_TAG = re.compile(r"([a-z]{2,3})(?:[-_][a-z0-9]{1,8})*")  # tcy, te-IN, tel_Telu


def code(declared: str) -> str:
    """The code of a language that is declared by name or by code, or "" for anything else.

    A code is kept even if it has no name, as the codes of most small languages don't.
    """
    if found := recognized(declared):
        return found
    tag = _TAG.fullmatch(declared.strip().lower())
    return _shortest(tag[1]) if tag and tag[1] not in NO_LANGUAGE else ""


def recognized(text: str) -> str:
    """The code of the language that some text names, in English or in another language, or "".

    Most short words are the code of some language, so only the codes of `NAMES` count here.
    """
    text = _folded(text)
    if text in NAMES or text in _OFFERED:
        return _OFFERED.get(text, text)
    if len(text) <= 3 and text.isascii():
        return short if (short := _shortest(text)) in NAMES else _codes_in("en").get(text, "")
    locales = _COMMON_LATIN if script(text) == "Latin" else _locales_like(text)
    return next(filter(None, (_codes_in(locale).get(text) for locale in locales)), "")


def has_two_names(cells: Iterable[str]) -> bool:
    """Whether two cells name different languages in any one language, which takes half a second."""
    texts = list(map(_folded, cells))
    named = ({_codes_in(each).get(text) for text in texts} for each in _locales_like(texts[0]))
    return any(len(codes - {None}) > 1 for codes in named)


def name(code: str) -> str:
    """A language's name in English, or its code if it has none."""
    return (NAMES.get(code) or _names_in("en").get(code, code)) if code else ""


def script(word: str) -> str:
    """The script of a word's first letter, such as "Telugu", or "" if it has no letter."""
    letter = next(filter(str.isalpha, word), " ")
    name = unicodedata.name(letter, "").partition(" ")[0].title() if letter != " " else ""
    return "Odia" if name == "Oriya" else name


def guess(words: Iterable[str]) -> str:
    """The language that the commonest script is named after, or "" for a shared script."""
    scripts = Counter(filter(None, map(script, words))).most_common(1)
    return _OFFERED.get(scripts[0][0].lower(), "") if scripts else ""


def _folded(text: str) -> str:
    """Without case, and without the joiners that people type or leave out as they please."""
    return normalized(re.sub("[\u200c\u200d]", "", text.strip().lower()))


def _shortest(code: str) -> str:
    """The two-letter code for one of three letters, or for an outdated one such as iw."""
    from babel.core import get_global

    alias = str(get_global("language_aliases").get(code, code))
    return alias if len(alias) == 2 and (len(code) == 3 or alias in NAMES) else code


@cache
def _names_in(locale: str) -> dict[str, str]:
    from babel import Locale

    names = Locale(locale).languages.items()
    return {code: name for code, name in names if code not in NO_LANGUAGE}


@cache
def _codes_in(locale: str) -> dict[str, str]:
    """“Brazilian Portuguese” is Portuguese."""
    return {_folded(name): code.partition("_")[0] for code, name in _names_in(locale).items()}


def _locales_like(text: str) -> list[str]:
    """Those written in the text's script."""
    letter = next(filter(str.isalpha, text), " ")
    return [locale for locale, letters in _letters().items() if letters.match(letter)]


@cache
def _letters() -> dict[str, regex.Pattern[str]]:
    """For each language in which Babel has names, what a letter of its usual script is."""
    from babel.core import get_global
    from babel.localedata import locale_identifiers

    likely = get_global("likely_subtags")  # te_Telu_IN for te
    plain = sorted(each for each in locale_identifiers() if "_" not in each and each in likely)
    scripts = {locale: likely[locale].split("_")[1] for locale in plain}
    return {
        locale: regex.compile(rf"\p{{{_UNICODE_SCRIPTS.get(name, name)}}}")
        for locale, name in scripts.items()
    }
