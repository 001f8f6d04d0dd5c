"""Putting a romanised sentence into its script, and leaving its English words as they are."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate

import regex

from wordweft.corpus import Sentence, normalized
from wordweft.text import languages
from wordweft.text.deromanize import wordlists
from wordweft.text.deromanize.schemes import Scheme
from wordweft.text.deromanize.speller import spell
from wordweft.text.romanize import romanized

WORD = regex.compile(r"((?:\p{Latin}[\u0300-\u036f]*+)++)")
_WORD_WITH_CASE = regex.compile(
    r"((?:~?\p{Latin}[\u0300-\u036f]*+[~^]?|(?<=[gnrz])[23]|(?<=\p{Latin})\.(?=[mnhND]))++)"
)
"""ITRANS and Harvard-Kyoto also spell with a few marks and digits."""
_OTHER_WORD = regex.compile(
    r"(?<![\p{L}\p{M}])(?:[^\P{L}\p{Latin}\p{Common}]\p{M}*+)++(?!\p{Latin})"
)
_STRAY_VOWEL = regex.compile(r"(?:a\p{ccc=Nukta}|(\p{Lo}))(?=[āiīuūeèēoòōAIUEO])")
"""Where a converter has left a letter or a dot in its script, it also leaves an a too many."""
_ADDRESS = regex.compile(r"@|://|^www\.|\.(?:com|org|net|in)\b")

_CHANGE = 2.0
"""The cost of a change of language, in either direction."""
_BORROWED = 5.0
"""What a common English word gains unless it is short: a loan is as well read in Latin letters."""
_COMMON_INDIC = 8.0
"""It gains nothing against one of the commonest Indic words, such as Hindi's "main"."""
_LONE_LETTER = 5.5
_UNLISTED_WORD = 8.0
_UNLISTED_LETTER = 3.5
"""With the one above, the cost of a name or a rare word that is better left in Latin letters."""


@dataclass(frozen=True, slots=True)
class Romanization:
    """How one side of a corpus is typed."""

    language: str
    scheme: Scheme

    def __str__(self) -> str:
        return f"{languages.name(self.language)} in Latin letters ({self.scheme.value})"

    def in_script(self, sentence: Sentence) -> Sentence:
        """The sentence has as many tokens as before, and the same tags."""
        tokens = self._converted(sentence.tokens)
        starts = accumulate((len(token) + 1 for token in tokens), initial=0)
        spans = tuple((at, at + len(token)) for token, at in zip(tokens, starts, strict=False))
        return replace(sentence, text=" ".join(tokens), spans=spans)

    def _converted(self, tokens: Sequence[str]) -> list[str]:
        """The words around it decide whether "main" or "to" is English."""
        if has_other_script(" ".join(tokens)):
            return list(tokens)
        parts = [self._parts(token) for token in tokens]
        words = [word for own in parts for word in own[1::2]]
        in_capitals = all(word.isupper() for word in words) and not self.scheme.has_case
        read = [word.lower() for word in words] if in_capitals else words
        spelled = [spell(word, self.scheme, wordlists.SCRIPTS[self.language]) for word in read]
        costs = [cost for _, cost in spelled]
        english = _english(list(map(_english_cost, read, costs)), costs)
        chosen = (
            word if is_english else spelling
            for word, (spelling, _), is_english in zip(words, spelled, english, strict=True)
        )
        for own in parts:
            own[1::2] = [next(chosen) for _ in own[1::2]]
        return ["".join(own) for own in parts]

    def _parts(self, token: str) -> list[str]:
        """The words in Latin letters are at the odd places."""
        if token.isascii() and token.isalpha():
            return ["", token, ""]
        if _ADDRESS.search(token):
            return [token]
        latin = romanized(_STRAY_VOWEL.sub(_silenced, token)) if WORD.search(token) else token
        return (_WORD_WITH_CASE if self.scheme.has_case else WORD).split(normalized(latin))


def _silenced(stray: regex.Match[str]) -> str:
    return stray[1] + "\N{DEVANAGARI SIGN VIRAMA}" if stray[1] else ""


def has_other_script(text: str) -> bool:
    """In such a sentence, Latin letters are kept for foreign words."""
    return not text.isascii() and bool(_OTHER_WORD.search(text))


@lru_cache(maxsize=1 << 17)
def _english_cost(word: str, indic_cost: float) -> float:
    if not word.isascii() or (word[0].islower() and not word.islower()):
        return math.inf
    unlisted = _UNLISTED_WORD + _UNLISTED_LETTER * len(word)
    if len(word) == 1:
        return _LONE_LETTER
    if word.isupper():  # an acronym
        return _UNLISTED_WORD
    listed = wordlists.english().get(word.lower()) if word[1:].islower() else None
    if listed is None:
        return unlisted
    borrowed = len(word) > 3 and listed < wordlists.COMMON_ENGLISH and indic_cost > _COMMON_INDIC
    return listed - _BORROWED if borrowed else listed


def _english(english_costs: Sequence[float], indic_costs: Sequence[float]) -> list[bool]:
    """Which words are English, on the cheapest path through the two languages."""
    indic, english = 0.0, _CHANGE
    changes = []
    for as_english, as_indic in zip(english_costs, indic_costs, strict=True):
        if math.isinf(as_indic):  # it has no spelling, so it stays as it is
            as_english = 0
        changes.append((english + _CHANGE < indic, indic + _CHANGE < english))
        indic, english = (
            min(indic, english + _CHANGE) + as_indic,
            min(english, indic + _CHANGE) + as_english,
        )
    is_english, path = english + _CHANGE < indic, []
    for into_indic, into_english in reversed(changes):
        path.append(is_english)
        is_english = not into_english if is_english else into_indic
    return path[::-1]
