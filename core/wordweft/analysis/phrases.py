"""Finding a word or a phrase among a sentence's words, as it is written or in romanisation."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import accumulate

from wordweft.corpus import Sentence
from wordweft.project.search import searchable
from wordweft.romanize import plain, romanized

GAP = " … "
"""Stands between words of a phrase that are not next to each other."""

_TOUCHING = "\x1f"  # between two tokens with no space between them, such as a word and its comma
_LETTER = f"[^ {_TOUCHING}]"
_WILDCARD = re.compile(r"(?<!\\)\*+")
_CACHED = 1 << 16

spelling = lru_cache(_CACHED)(searchable)
"""What all the spellings of one word have in common."""


def exactly(text: str) -> str:
    """The text as a phrase in which a star is only a star."""
    return text.replace("*", r"\*")


def joined(sentence: Sentence, words: Iterable[int]) -> str:
    """These words, given in order, with a gap where others are left out."""
    text, last = "", None
    for word in words:
        text += "" if last is None else " " if word == last + 1 else GAP
        text += sentence.text[slice(*sentence.spans[word])]
        last = word
    return text


class Phrase:
    """Whole words in a row. A star in a word stands for any letters, and a gap for any words."""

    def __init__(self, text: str) -> None:
        text = " ".join(filter(None, searchable(text).split(" ")))
        runs = [[_pieces(word) for word in run.split(" ")] for run in text.split(GAP)]
        self._patterns = [_pattern(run) for run in runs] if text else []
        self.clue = max((piece for run in runs for word in run for piece in word), key=len)
        """A search of the project for this finds every pair that has the phrase."""
        self._spell: Callable[[str], str] = spelling
        if plain(self.clue) and romanized(text) == text:
            self._spell = _in_plain_letters if text.isascii() else _romanized

    def __bool__(self) -> bool:
        return bool(self._patterns)

    def find(self, sentence: Sentence) -> list[tuple[int, ...]]:
        """The words of each occurrence, in order."""
        words = list(map(self._spell, sentence.tokens))
        if not self or self.clue not in "".join(words):
            return []
        starts = {start for start, _ in sentence.spans}
        ended = [
            word + (_TOUCHING if end in starts else " ")
            for word, (_, end) in zip(words, sentence.spans, strict=True)
        ]
        line, offsets = "".join(ended), list(accumulate(map(len, ended)))
        found: list[tuple[int, ...]] = []
        at = 0
        while True:
            places: list[int] = []
            for pattern in self._patterns:
                if not (match := pattern.search(line, at)):
                    return found
                first, last = (bisect_right(offsets, offset) for offset in match.span())
                places += range(first, last + 1)
                at = match.end()
            found.append(tuple(places))


def _pieces(word: str) -> list[str]:
    """What lies between the wildcards. Stars with nothing beside them are a word of the text."""
    pieces = _WILDCARD.split(word) if word.strip("*") else [word]
    return [piece.replace(r"\*", "*") for piece in pieces]


def _pattern(words: list[list[str]]) -> re.Pattern[str]:
    def word(pieces: list[str]) -> str:
        return f"{_LETTER}*".join(f"{_TOUCHING}?".join(map(re.escape, piece)) for piece in pieces)

    return re.compile(f"(?<!{_LETTER}){f'[ {_TOUCHING}]'.join(map(word, words))}(?!{_LETTER})")


@lru_cache(_CACHED)
def _romanized(word: str) -> str:
    return searchable(romanized(word))


@lru_cache(_CACHED)
def _in_plain_letters(word: str) -> str:
    """A word in Latin letters keeps its accents: French “a” is not “à”."""
    return spelling(word) if romanized(word) == word else plain(word)
