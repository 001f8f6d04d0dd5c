"""Romanisation: ISO 15919 for the Indic scripts, and a rough reading aid for the others."""

import re
import unicodedata
from functools import cache

from anyascii import anyascii

_INDIC = range(0x900, 0xD80)
_DOTTED = re.compile(".[\u093c\u09bc\u0a3c\u0abc\u0b3c\u0c3c\u0cbc]")
_MUTE = "\ue000"  # stands after a consonant whose inherent vowel is not spoken
_UNPAIRED = {
    "ৎ": "t", "ৰ": "ra", "ৱ": "wa", "ୱ": "wa", "ൺ": "ṇ", "ൻ": "n", "ർ": "r", "ൽ": "l", "ൾ": "ḷ",
    "ൿ": "k", "ஃ": "ḵ", "ੰ": "ṁ", "ੱ": "", "।": ".", "॥": ".", "ౘ": "ĉa", "ౙ": "za",
    "◌": "",
}  # fmt: skip
"""Letters that Devanagari has no counterpart of, and punctuation."""


@cache
def _iso(letters: str) -> str:
    """By way of Devanagari, whose block the others mirror in Unicode.

    The library's own tables for them are made for Sanskrit, and would read தமிழ் as "dhamiḻ".
    """
    from indic_transliteration.sanscript import transliterate

    mirrored = "".join(chr(_INDIC.start + ord(letter) % 128) for letter in letters)
    roman: str = transliterate(mirrored, "devanagari", "iso")
    return "".join(letter for letter in roman if ord(letter) not in _INDIC)


class _Letters(dict[int, str]):
    """A table for `str.translate`, which fills as letters are met."""

    def __missing__(self, code: int) -> str:
        letter = roman = chr(code)
        name = unicodedata.name(letter, "")
        if letter in _UNPAIRED:
            roman = _UNPAIRED[letter]
        elif code in _INDIC:
            sign = "VOWEL SIGN" in name or "VIRAMA" in name
            roman = _MUTE + _iso(f"क{letter}")[1:] if sign else _iso(letter)
        elif "JOINER" in name or (letter.isalpha() and "LATIN" not in name):
            roman = anyascii(letter)
        self[code] = roman
        return roman


_LETTERS = _Letters()


def romanized(text: str) -> str:
    """Latin text comes back as it is."""
    if text.isascii():
        return text
    text = unicodedata.normalize("NFC", text)
    text = _DOTTED.sub(lambda m: _iso(m[0]) if ord(m[0][0]) in _INDIC else m[0][0], text)
    return text.translate(_LETTERS).replace(f"a{_MUTE}", "").replace(_MUTE, "")


def plain(text: str) -> str:
    """The romanisation as anyone can type it: in lower case, without diacritics."""
    return unaccented(romanized(text))


def unaccented(text: str) -> str:
    """In lower case and without diacritics. Letters of other scripts are left out."""
    return unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
