"""Transliteration similarity, which finds names, loan words and cognates."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from anyascii import anyascii
from rapidfuzz.distance import LCSseq, Prefix
from rapidfuzz.process import cdist

from wordweft.aligners.dictionary.closed import ENGLISH
from wordweft.aligners.dictionary.symbols import symbol
from wordweft.predictions import Matrix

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


def likeness(source: Sequence[str], target: Sequence[str]) -> Matrix:
    """From 0 towards 1, for each source word and target word."""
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
    matrix: Matrix = shared / ((1 + _BEGINNING) * length + _DAMPING)
    return matrix


@lru_cache(maxsize=1 << 17)
def _sounds(word: str) -> tuple[str, str]:
    """A word's letters and its consonants, with those that transliteration confuses made one."""
    if symbol(word) or word in ENGLISH:
        return "", ""
    letters = anyascii(word[:_LONGEST_WORD]).lower()
    if not word[:1].isascii():
        letters = letters.replace("c", "s")
    for spelling, sound in _SPELLINGS:
        letters = spelling.sub(sound, letters)
    letters = _DOUBLED.sub(r"\1", letters.translate(_LETTERS))
    return letters, letters.translate(_CONSONANTS)
