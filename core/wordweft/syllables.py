"""Where a word can be cut, and how its parts are spelled.

A Brahmic script writes a vowel on the consonant before it, so a suffix often begins inside a
syllable. The stem then gets a virama, and the vowel its own letter: வீட்டில் is வீட்ட் + இல்.
"""

import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from math import ceil
from typing import NamedTuple

_NO_BASE = "\N{DOTTED CIRCLE}"
_JOINERS = "\u200c\u200d"
_LETTERS = dict(zip("ාැෑිීුූෘෙේෛොෝෞෲൗ", "ආඇඈඉඊඋඌඍඑඒඓඔඕඖඎഔ", strict=True))
"""Vowel signs whose names in Unicode are not those of their letters."""


class _Abugida(NamedTuple):
    virama: str
    """Makes a consonant's inherent vowel silent. Some scripts leave a last consonant bare."""
    a: str
    """The inherent vowel as a letter, which also carries a vowel that has none."""


_IRREGULAR = {
    "SINHALA": _Abugida("\u0dca", "අ"),
    "MYANMAR": _Abugida("\u103a", "အ"),
    "KHMER": _Abugida("", "អ"),
    "TIBETAN": _Abugida("", "ཨ"),
    "BALINESE": _Abugida("\u1b44", "\u1b05"),
    "JAVANESE": _Abugida("\ua9c0", "\ua984"),
}


@lru_cache(maxsize=1 << 14)
def cut_places(word: str) -> tuple[float, ...]:
    """Offsets into the word, in order."""
    import regex

    places = set[float](match.start() for match in regex.finditer(r"\X", word)) - {0}
    after = r"(?<=\p{InSC=Consonant}[\p{InSC=Nukta}\p{InSC=Consonant_Subjoined}]*)"
    nasal = r"(?<=.)[\p{InSC=Bindu}\p{InSC=Visarga}]"
    vowel = after + r"\p{InSC=Vowel_Dependent}|(?<=\p{InSC=Virama})\p{InSC=Consonant}"
    for match in () if word.isascii() else regex.finditer(f"{vowel}|{nasal}", word):
        if _abugida(match[0]):
            places.add(match.start())
    silent = r"(?![\p{InSC=Vowel_Dependent}\p{InSC=Nukta}\p{ccc=9}\p{InSC=Consonant_Medial}\p{Cf}])"
    for match in () if word.isascii() else regex.finditer(after + silent, word):
        if (script := _abugida(word[match.start() - 1])) and script.virama:
            places.add(match.start() - 0.5)
    return tuple(sorted(at for at in places if not _within_vowel(word, at)))


def _within_vowel(word: str, at: float) -> bool:
    return not at % 1 and all(map(_is_vowel_sign, word[int(at) - 1 : int(at) + 1]))


def spelled_parts(word: str, offsets: Sequence[float]) -> list[str]:
    """The parts between cuts at these offsets, each spelled so that it can stand alone.

    An offset that ends in a half is between a consonant and its inherent vowel.
    """
    if not offsets:
        return [word]
    return [_spelled(word, start, end) for start, end in pairwise([0, *offsets, len(word)])]


def _spelled(word: str, start: float, end: float) -> str:
    part, rest = word[ceil(start) : ceil(end)], word[ceil(end) :]
    if start % 1:
        part = (_abugida(word[int(start)]) or _Abugida("", "")).a + part
    elif start and unicodedata.category(part[0]).startswith("M"):
        part = _with_base(part)
    if part and (end % 1 or (rest and _is_vowel_sign(rest[0]))):
        script = _abugida(part.rstrip(_JOINERS)[-1:])
        part += script.virama if script else ""
    return part


def _with_base(part: str) -> str:
    """A mark that has lost its consonant. The two halves of a vowel sign may be typed apart."""
    if not (_is_vowel_sign(part[0]) and (script := _abugida(part[0]))):
        return _NO_BASE + part
    part = unicodedata.normalize("NFC", part)
    size = next((n for n, sign in enumerate(part) if not _is_vowel_sign(sign)), len(part))
    sign = part[:size]
    letter = _LETTERS.get(sign[0]) or _named(
        unicodedata.name(sign[0]).replace("VOWEL SIGN", "LETTER")
    )
    return (letter if letter and len(sign) == 1 else script.a + sign) + part[size:]


@cache
def _is_vowel_sign(character: str) -> bool:
    import regex

    return bool(regex.match(r"\p{InSC=Vowel_Dependent}", character))


@cache
def _abugida(character: str) -> _Abugida | None:
    """Thai and Lao are left out: they put some vowels before their consonants."""
    script = unicodedata.name(character, "").partition(" ")[0] if character else ""
    virama, a = _named(f"{script} SIGN VIRAMA"), _named(f"{script} LETTER A")
    virama = virama or _named(f"{script} VIRAMA")
    return _IRREGULAR.get(script) or (_Abugida(virama, a) if virama and a else None)


def _named(name: str) -> str:
    try:
        return unicodedata.lookup(name)
    except KeyError:
        return ""
