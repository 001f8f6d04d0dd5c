"""The word lists that ship with Wordweft, which `training/list_spellings.py` makes.

A cost is a probability's negative logarithm, so the cheapest reading is the likeliest.
"""

import math
import re
import zipfile
from functools import cache

from wordweft.text.romanize import unaccented
from wordweft_resources import WEIGHTS

FILE = WEIGHTS / "spellings.zip"
SUFFIX = "#"
"""Begins a piece that continues a word."""

SCRIPTS = {
    "te": "Telugu", "ta": "Tamil", "bn": "Bengali", "or": "Odia", "hi": "Devanagari",
    "kn": "Kannada", "ml": "Malayalam", "gu": "Gujarati", "pa": "Gurmukhi", "si": "Sinhala",
    "as": "Bengali", "mr": "Devanagari", "ne": "Devanagari", "sa": "Devanagari",
    "ur": "Devanagari",  # its own script leaves out vowels, and its common words are Hindi's
}  # fmt: skip
"""The script in which each language is read. The first ten name each script's main language."""

COMMON_ENGLISH = 11.3
"""The cost of the 10,000th English word."""

_STEM = 6
_VARIANTS = {"ee": "i", "oo": "u", "zh": "l", "w": "v", "z": "s", "f": "p", "q": "k", "x": "ks"}
_VARIANT = re.compile("|".join(_VARIANTS))
_UNSTEADY = re.compile(r"(?<=[^aeiou])h|[^a-z]")
_NASAL = re.compile(r"m(?=[^aeioum])")
_DOUBLED = re.compile(r"(.)\1+")


def stem(word: str) -> str:
    """What most spellings of a romanised word have in common, in its first few letters."""
    letters = _VARIANT.sub(lambda found: _VARIANTS[found[0]], unaccented(word))
    return _DOUBLED.sub(r"\1", _NASAL.sub("n", _UNSTEADY.sub("", letters)))[:_STEM]


@cache
def pieces(script: str) -> dict[str, float]:
    """The cost of each word and part of a word that LaBSE knows in a script."""
    return _by_rank(script)


@cache
def english() -> dict[str, float]:
    """The cost of each English word."""
    return _by_rank("English")


def clues(stem: str) -> dict[str, float]:
    """By each script's main language, the logarithm of how much likelier the stem is there."""
    found = _clues().get(stem, "").split()
    return {clue[:2]: int(clue[2:]) / 2 for clue in found}


@cache
def _clues() -> dict[str, str]:
    """A line such as "kosan\tte12" gives languages, each with twice its logarithm."""
    return dict(line.split("\t") for line in _lines("clues"))


def _by_rank(name: str) -> dict[str, float]:
    """The lists begin with their commonest word, and Zipf's law gives the rest."""
    return {word: math.log(8 * rank) for rank, word in enumerate(_lines(name), 3)}


def _lines(name: str) -> list[str]:
    with zipfile.ZipFile(FILE) as archive:
        return archive.read(f"{name}.txt").decode().splitlines()
