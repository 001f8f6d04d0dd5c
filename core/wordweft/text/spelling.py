"""How alike two words look and sound, which is what finds names, numbers and loan words.

`overlaps` gives rough clues for a network to weigh. Weft's shipped weights were trained on their
exact values. `likeness` gives one score that is precise enough to link by.
"""

import re
import unicodedata
from collections.abc import Sequence, Set
from functools import cache, lru_cache
from itertools import pairwise

import numpy as np
from anyascii import anyascii
from numpy.typing import NDArray
from rapidfuzz.distance import LCSseq, Prefix
from rapidfuzz.process import cdist

# Consonants that transliteration confuses become one, and vowels go.
_SOUNDS = str.maketrans("cqgxzjdbfw", "kkkssstppv", "aeiouhy")
_SPELLINGS = [
    (re.compile(spelling), sound)
    for spelling, sound in (
        ("[^a-z]", ""),
        ("x", "ks"),
        ("ch(?=[lr])", "k"),
        ("c(?=[eiyh])", "s"),
        ("m(?=[^aeioumpby])", "n"),  # an anusvara is romanised as m
        ("(?<=[^aeiou])h", ""),
        ("^i(?=[aeou])|^(?:i?y)", "j"),
        ("(?<=.)a", ""),  # the vowel that Indic scripts leave unwritten
    )
]
_LETTERS = str.maketrans("cqzfwby", "kkjpvvi")
_CONSONANTS = str.maketrans("gdvj", "ktps", "aeiouh")  # Tamil writes no voicing
_DOUBLED = re.compile(r"(.)\1+")
_LONGEST_WORD = 60
_BEGINNING = 0.5  # words inflect at their end, so a shared beginning counts extra
_LONGER = 0.3  # and the letters that one word has over count less
_DAMPING = 4  # short words are alike by chance


def likeness(source: Sequence[str], target: Sequence[str]) -> NDArray[np.float32]:
    """From 0 towards 1, for each source word and target word. An empty word is like no other."""
    rows, columns = (list(zip(*map(_sounds, side), strict=True)) for side in (source, target))
    shared = sum(
        cdist(ours, theirs, scorer=scorer, dtype=np.float32) * weight
        for ours, theirs in zip(rows, columns, strict=True)
        for scorer, weight in ((LCSseq.similarity, 1), (Prefix.similarity, _BEGINNING))
    )
    heights, widths = (
        np.array([len(a) + len(b) for a, b in zip(*side, strict=True)], np.float32)
        for side in (rows, columns)
    )
    length = np.minimum(heights[:, None], widths) + _LONGER * abs(heights[:, None] - widths)
    matrix: NDArray[np.float32] = shared / ((1 + _BEGINNING) * length + _DAMPING)
    return matrix


@lru_cache(maxsize=1 << 17)
def _sounds(word: str) -> tuple[str, str]:
    """A word's letters and its consonants, with those that transliteration confuses made one."""
    letters = anyascii(word[:_LONGEST_WORD]).lower()
    if not word[:1].isascii():
        letters = letters.replace("c", "s")
    for spelling, sound in _SPELLINGS:
        letters = spelling.sub(sound, letters)
    letters = _DOUBLED.sub(r"\1", letters.translate(_LETTERS))
    return letters, letters.translate(_CONSONANTS)


def overlaps(source: Sequence[str], target: Sequence[str]) -> NDArray[np.float32]:
    """3 x source x target, from 0 to 1: equal words, shared letters and shared consonants."""
    rows, columns = [_bigrams(word) for word in source], [_bigrams(word) for word in target]
    equal = [[one == other for other in target] for one in source]
    letters, sounds = map(_dice, zip(*rows, strict=True), zip(*columns, strict=True))
    return np.array([equal, letters, sounds], np.float32)


def consonants(word: str) -> str:
    """A rough romanisation of any alphabet: "London", "Лондон" and "లండన్" all give "lntn"."""
    return re.sub(r"(\D)\1+", r"\1", "".join(map(_consonant, word)))


@cache
def _consonant(character: str) -> str:
    """Unicode names a letter after its sound, as in TELUGU LETTER KA."""
    if character.isdecimal():
        return str(unicodedata.decimal(character))
    name = unicodedata.name(character, "").lower()
    if "anusvara" in name:
        return "n"
    if " letter " not in name:
        return ""
    return name.partition(" with ")[0].split()[-1].translate(_SOUNDS)[:1]


@lru_cache(maxsize=4096)
def _bigrams(word: str) -> tuple[Set[str], Set[str]]:
    def of(text: str) -> Set[str]:
        return {a + b for a, b in pairwise(f" {text} ")} if text else set()

    return of(word), of(consonants(word))


def _dice(rows: Sequence[Set[str]], columns: Sequence[Set[str]]) -> NDArray[np.float32]:
    """Dice's coefficient, damped for short words, which match by chance."""
    shared = np.array([[len(row & column) for column in columns] for row in rows], np.float32)
    heights, widths = (np.array([len(x) + 1 for x in side], np.float32) for side in (rows, columns))
    return 2 * shared / (heights[:, None] + widths)
