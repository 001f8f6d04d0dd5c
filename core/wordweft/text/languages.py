"""Names and codes of languages, and what a script tells about the language.

A language is held as one string: its shortest ISO 639 code, or a name of the user's own. Names come
from Unicode's CLDR (Babel), from ISO 639-3 (pycountry), and from IANA and Wiktionary
(language_data). Each library is imported only when it is needed.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import Any

import regex

from wordweft.corpus import normalized
from wordweft.errors import WordweftError

NAMES = {
    "ar": "Arabic", "as": "Assamese", "bn": "Bangla", "cs": "Czech", "de": "German",
    "en": "English", "es": "Spanish", "fa": "Persian", "fr": "French", "gu": "Gujarati",
    "he": "Hebrew", "hi": "Hindi", "it": "Italian", "ja": "Japanese", "kn": "Kannada",
    "ko": "Korean", "ml": "Malayalam", "mr": "Marathi", "ne": "Nepali", "or": "Odia",
    "pa": "Punjabi", "pt": "Portuguese", "ro": "Romanian", "ru": "Russian", "sa": "Sanskrit",
    "si": "Sinhala", "ta": "Tamil", "te": "Telugu", "ur": "Urdu", "zh": "Chinese",
}  # fmt: skip
"""The languages that a list offers before anything is typed. They need no library."""
UNLISTED = "mis"
"""ISO's code for a language that has no code of its own."""
LONGEST_NAME = 80

_NOT_IN_CLDR = {"bengali": "bn", "oriya": "or", "हिंदी": "hi"}
_OFFERED = {**{name.lower(): code for code, name in NAMES.items()}, **_NOT_IN_CLDR}
NO_LANGUAGE = ("", "und", "mul", UNLISTED, "zxx")
_COMMON_LATIN = ["en", "fr", "de", "es", "pt", "it", "nl", "id"]  # all would take long to load
_UNICODE_SCRIPTS = {"Hans": "Han", "Hant": "Han", "Jpan": "Han", "Kore": "Hangul"}
_OF_SCRIPT = {
    "Gurmukhi": "pa", "Hangul": "ko", "Hiragana": "ja", "Khmer": "km", "Lao": "lo",
    "Meetei Mayek": "mni", "Ol Chiki": "sat", "Thai": "th",
}  # fmt: skip
_SUBTAG = "[a-z0-9]{1,8}|[A-Z0-9]{1,8}|[A-Z][a-z]{3}"
_TAG = re.compile(rf"([a-z]{{2,3}}|[A-Z]{{2,3}})(?:[-_](?:{_SUBTAG}))*")  # tcy, te-IN, tel_Telu


def given(text: str) -> str:
    """The language that a person has typed: its code, or else the text as a name of their own."""
    text = " ".join(text.split())
    if len(text) > LONGEST_NAME:
        raise WordweftError(f"A language's name can have up to {LONGEST_NAME} characters.")
    if text.lower() in (UNLISTED, name(UNLISTED).lower()):
        return UNLISTED
    return "" if text.lower() in NO_LANGUAGE else code(text) or text


def code(declared: str) -> str:
    """The code of a language that is declared by name or by code, or "" for anything else.

    Case tells a short name from a code: Ho is spoken in India, and ho is the code of Hiri Motu.
    """
    text = _folded(declared)
    if not text or text in NAMES or text in _OFFERED:
        return _OFFERED.get(text, text)
    if tag := _TAG.fullmatch(declared.strip()):
        return "" if tag[1].lower() in NO_LANGUAGE else _shortest(tag[1].lower())
    return by_name(text) or recognized(text) or _by_other_name(text)


def by_name(text: str) -> str:
    """The code of the language that has this very name, in `listed` or in ISO 639-3, or ""."""
    return _listed_codes().get(_folded(text), "")


def recognized(text: str) -> str:
    """The code of the language that some text names, in English or in another language, or "".

    Most short words are the code of some language, so only the codes of `NAMES` count here.
    """
    text = _folded(text)
    if text in NAMES or text in _OFFERED:
        return _OFFERED.get(text, text)
    if len(text) <= 3 and text.isascii():
        return short if (short := _alias(text)) in NAMES else _codes_in("en").get(text, "")
    locales = _COMMON_LATIN if script(text) == "Latin" else _locales_like(text)
    return next(filter(None, (_codes_in(locale).get(text) for locale in locales)), "")


def has_two_names(cells: Iterable[str]) -> bool:
    """Whether two cells name different languages in any one language, which takes half a second."""
    texts = list(map(_folded, cells))
    named = ({_codes_in(each).get(text) for text in texts} for each in _locales_like(texts[0]))
    return any(len(codes - {None}) > 1 for codes in named)


def name(language: str) -> str:
    """Its name in English. An own name, or a code that nobody lists, stands for itself."""
    if language == UNLISTED:
        return "Another language"
    return (NAMES.get(language) or listed().get(language, language)) if language else ""


@cache
def listed() -> dict[str, str]:
    """ISO 639-3's languages by code, the best known first. Each has a name that no other has."""
    names, common, iso = dict(NAMES), _names_in("en"), _iso_names()
    taken = {*NAMES, *_OFFERED, *NO_LANGUAGE}
    for code in sorted(iso, key=lambda code: (code not in common, common.get(code, iso[code]))):
        if code not in NAMES and _alias(code) not in NAMES:
            name = common.get(code, iso[code])
            names[code] = f"{name} ({code})" if _folded(name) in taken else name
            taken.add(_folded(name))
    return names


def other_names(start: str) -> list[tuple[str, str]]:
    """Names in any language that start so, in lower case and each with its code."""
    from language_data.names import normalize_name

    found = ((text, _in_list(tag)) for text, tag in _trie("und").items(normalize_name(start)))
    return [(text, code) for text, code in found if code]


def script(word: str) -> str:
    """The script of a word's first letter, such as "Telugu", or "" if it has no letter."""
    return next(filter(None, map(_script_of, filter(str.isalpha, word))), "")


def guess(words: Iterable[str]) -> str:
    """The main language of the commonest script, or "" for a script that many languages share."""
    scripts = Counter(filter(None, map(script, words)))
    commonest = scripts.most_common(1)[0][0] if scripts else ""
    if commonest in ("Han", "Katakana") and 10 * scripts["Hiragana"] > scripts[commonest]:
        commonest = "Hiragana"
    return _OF_SCRIPT.get(commonest) or _OFFERED.get(commonest.lower(), "")


@cache
def _script_of(letter: str) -> str:
    """Most letters' names start with their script. One that scripts share, such as ʼ, has none."""
    words = unicodedata.name(letter, "").title().split()
    for start in (" ".join(words[:count]) for count in (1, 2, 3)):
        if _is_in(start, letter):
            return "Odia" if start == "Oriya" else start
    from babel import Locale

    scripts = Locale("en").scripts.items()
    return next((name for tag, name in scripts if tag[0] != "Z" and _is_in(tag, letter)), "")


def _is_in(script: str, letter: str) -> bool:
    letters = _letters_of(script)
    return bool(letters and letters.match(letter))


@cache
def _letters_of(script: str) -> regex.Pattern[str] | None:
    try:
        return regex.compile(rf"\p{{Script={script}}}")
    except regex.error:  # Unicode has no such script
        return None


def _folded(text: str) -> str:
    """Without case, and without the joiners that people type or leave out as they please."""
    return normalized(re.sub("[\u200c\u200d]", "", text.strip().lower()))


def _shortest(code: str) -> str:
    """Odia (ory) counts as its macrolanguage (or), which is what the taggers know it by."""
    if code in NAMES:
        return code
    if (alias := _alias(code)) in NAMES:
        return alias
    import pycountry

    found = pycountry.languages.get(alpha_3=code) or pycountry.languages.get(bibliographic=code)
    return str(getattr(found, "alpha_2", code))


def _alias(code: str) -> str:
    """What CLDR uses in its place: te for tel, and he for the outdated iw."""
    from babel.core import get_global

    return str(get_global("language_aliases").get(code, code))


@cache
def _iso_names() -> dict[str, str]:
    import pycountry

    names = {getattr(each, "alpha_2", each.alpha_3): each.name for each in pycountry.languages}
    return {code: name for code, name in names.items() if code not in NO_LANGUAGE}


@cache
def _listed_codes() -> dict[str, str]:
    names = [*_iso_names().items(), *listed().items()]
    return {_folded(name): code if code in listed() else _alias(code) for code, name in names}


def _by_other_name(text: str) -> str:
    """In Latin letters only an English one, or too many own names would be taken for another's."""
    from language_data.names import normalize_name

    tags = _trie("en" if script(text) == "Latin" else "und").get(normalize_name(text))
    return _in_list(tags[0]) if tags else ""


def _in_list(tag: bytes) -> str:
    """Wiktionary has codes of its own too, for dialects and reconstructed languages."""
    code = _shortest(tag.decode())
    return code if code in listed() else ""


@cache
def _trie(locale: str) -> Any:
    """The library's own look-up takes a name's start for the name, and so Kodagu for Koda."""
    from language_data.names import load_trie
    from language_data.util import data_filename

    return load_trie(data_filename(f"trie/{locale}/name_to_language.marisa"))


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
