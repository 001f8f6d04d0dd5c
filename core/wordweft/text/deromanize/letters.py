"""How each script writes a sound, which depends on whether a consonant comes before it."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from wordweft.corpus import normalized
from wordweft.text.deromanize import schemes
from wordweft.text.deromanize.schemes import Scheme


class Writing(NamedTuple):
    letters: str
    cost: float
    is_open: bool
    """Whether it ends in a consonant that still needs a vowel or a virama."""


Writings = dict[str, list[Writing]]
"""By the Latin letters that were typed, with the cheapest first. "" is the end of the word."""

_BLOCKS = {
    "Devanagari": 0x900, "Bengali": 0x980, "Gurmukhi": 0xA00, "Gujarati": 0xA80, "Odia": 0xB00,
    "Tamil": 0xB80, "Telugu": 0xC00, "Kannada": 0xC80, "Malayalam": 0xD00,
}  # fmt: skip
"""Unicode gives a letter the same place in each of these blocks."""
_SILENT_A = {"Devanagari": 0.0, "Gujarati": 0.0, "Gurmukhi": 0.0, "Bengali": 0.0, "Odia": 1.0}
"""The scripts whose inherent vowel may be silent, and what it costs to find it untyped."""

_VIRAMA = "्"
_SIGNS = dict(zip("अआइईउऊऋॠऌऎएऐऒओऔऍऑ", ["", *"ािीुूृॄॢॆेैॊोौॅॉ"], strict=True))
_MARKS = "ंँः"
_CONSONANT = re.compile("[क-ह]\u093c?$")
_NORTHERN = "ऎए ऒओ ॆे ॊो ऩन ऱर ऴळ"
_MERGED = {
    "Devanagari": _NORTHERN,
    "Gujarati": f"{_NORTHERN} ़",
    "Gurmukhi": f"{_NORTHERN} ळल षश",
    "Bengali": f"{_NORTHERN} वब ळल",
    "Odia": f"{_NORTHERN} वब",
    "Tamil": "खक गक घक छच झच ठट डट ढट थत दत धत फप बप भप ़",
    "Telugu": "ऩन ऴळ ़",
    "Kannada": "ऩन ऴळ ऱर ़",
    "Malayalam": "ऩन ़",
    "Sinhala": "ऩन ऴळ ऱर ़",
}
"""Letters that a script lacks, each with the one that it writes instead, if any."""
_OTHER_FORMS = {
    "Bengali": {"র": "ৰ", "ব": "ৱ"},
    "Odia": {"ଯ଼": "ୟ", "ବ": "ୱଵ"},
    "Gurmukhi": {"ਂ": "ੰ"},
    "Malayalam": {"ൌ": "ൗ"},
    "Sinhala": {"අ": "ඇ", "එ": "ඇ", "ෙ": "ැ", "ේ": "ෑ"},
}
"""Letters that Devanagari has no counterpart of, by the letter that they are typed like."""
_CLOSED_FORMS = {"ত": "ৎ", "ണ": "ൺ", "ന": "ൻ", "ര": "ർ", "റ": "ർ", "ല": "ൽ", "ള": "ൾ"}
"""Consonants that have a letter of their own for when no vowel follows."""
_DOUBLING = 3.5
"""The cost of a double consonant that is typed single, or of the reverse."""
_ADDAK = "ੱ"  # doubles the Gurmukhi consonant after it


@cache
def writings(scheme: Scheme, script: str, after_consonant: bool) -> Writings:
    sounds = schemes.sounds(scheme, script)
    if scheme is Scheme.INFORMAL:
        _add_doubling(sounds)
    sounds[""] = {"": 0}
    found: Writings = {}
    for typed, costs in sounds.items():
        every = [
            form
            for sound, cost in costs.items()
            for joined, extra in _joined(sound, scheme, script, after_consonant)
            for form in _forms(joined, script, cost + extra)
        ]
        cheapest: dict[tuple[str, bool], Writing] = {}
        for form in sorted(every, key=lambda form: form.cost):
            cheapest.setdefault((form.letters, form.is_open), form)
        found[typed] = list(cheapest.values())
    return found


def _add_doubling(sounds: schemes.Sounds) -> None:
    for typed, costs in list(sounds.items()):
        for sound, cost in list(costs.items()):
            if _CONSONANT.fullmatch(sound) and cost <= 1:
                costs.setdefault(sound + _VIRAMA + sound, cost + _DOUBLING)
                sounds[typed[0] + typed].setdefault(sound, cost + _DOUBLING)


def _joined(
    sound: str, scheme: Scheme, script: str, after_consonant: bool
) -> Iterator[tuple[str, float]]:
    """The ways to write a sound in Devanagari at this place, each with its further cost."""
    first = sound[:1]
    if not after_consonant:
        if first != _VIRAMA:
            yield sound, 0
    elif first in _SIGNS:
        yield _SIGNS[first] + sound[1:], 0
    elif first == _VIRAMA:
        yield sound, 0
    elif not first or first not in _MARKS:
        yield _VIRAMA + sound, 0
        if script in _SILENT_A:
            strict_inside = bool(first) and scheme is not Scheme.INFORMAL
            yield sound, _SILENT_A[script] + (8 if strict_inside else 0)


def _forms(devanagari: str, script: str, cost: float) -> Iterator[Writing]:
    is_open = bool(_CONSONANT.search(normalized(devanagari)))
    letters = normalized(normalized(devanagari).translate(_table(script)))
    yield Writing(letters, cost, is_open)
    for usual, others in _OTHER_FORMS.get(script, {}).items():
        if letters.endswith(usual):
            for other in others:
                yield Writing(letters.removesuffix(usual) + other, cost + 2, is_open)
    if closed := _CLOSED_FORMS.get(letters[-1:]):
        yield Writing(letters[:-1] + closed, cost, False)
    if script == "Gurmukhi" and _CONSONANT.fullmatch(devanagari):
        yield Writing(_ADDAK + letters, cost + 1, True)


@cache
def _table(script: str) -> dict[int, str]:
    """From Devanagari. The library's tables for the mirrored scripts lack many modern letters."""
    if script in _BLOCKS:
        table = {chr(0x900 + place): chr(_BLOCKS[script] + place) for place in range(128)}
    else:
        from indic_transliteration.sanscript import SCHEMES

        groups = ("vowels", "vowel_marks", "yogavaahas", "virama", "consonants", "candra")
        own = SCHEMES[script.lower()]
        table = {old: new for group in groups for old, new in own[group].items() if len(old) == 1}
    merged = {pair[0]: table.get(pair[1:], "") for pair in _MERGED[script].split()}
    return {ord(old): new for old, new in (table | merged).items()}
