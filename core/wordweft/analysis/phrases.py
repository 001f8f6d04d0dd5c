"""Finding a word or a phrase among a sentence's tokens, as it is written or in romanisation."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import accumulate

import regex

from wordweft.project.search import in_latin_letters, searchable
from wordweft.text.romanize import plain, romanized

Places = tuple[int, ...]
"""Some words of a sentence, in order."""
GAP = " … "
"""Stands between words of a phrase that are not next to each other."""

_WILDCARD = re.compile(r"(?<!\\)\*+")
# Anything else, such as "don't" or "yes,", may be more than one token.
_ONE_TOKEN = regex.compile(r"[\p{L}\p{M}\p{N}]*|.")
_CACHED = 1 << 16

spelling = lru_cache(_CACHED)(searchable)
"""What all the spellings of one word have in common."""


def heading(word: str) -> str:
    """What a word has in common with all that would find it, romanised or not."""
    return plain(folded := searchable(word)) or folded


def exactly(text: str) -> str:
    """The text as a phrase in which a star is only a star."""
    return text.replace("*", r"\*")


def joined(tokens: Sequence[str], words: Iterable[int]) -> str:
    """These words, given in order, with a gap where others are left out."""
    text, last = "", None
    for word in words:
        if last is not None:
            text += " " if word == last + 1 else GAP
        text, last = text + tokens[word], word
    return text


class SearchPhrase:
    """Whole words in a row. A star in a word stands for any letters, and a gap for any words.

    Unless it is to be found `as_written`, one in Latin letters also finds what romanises to it.
    """

    def __init__(self, text: str, *, as_written: bool = False) -> None:
        self._text = text = " ".join(filter(None, searchable(text).split(" ")))
        runs = [[_pieces(word) for word in run.split(" ")] for run in text.split(GAP)]
        words = [word for run in runs for word in run]
        whole = (word[0] for word in words if len(word) == 1 and _ONE_TOKEN.fullmatch(word[0]))
        self.keyword = max(whole, key=len, default="")
        """One token of every occurrence has the same heading as this, unless it is ""."""
        self.clue = self.keyword or max((piece for word in words for piece in word), key=len)
        """A search of the project for this finds every pair that has the phrase."""
        self._patterns = list(map(_pattern, runs))
        self._spell: Callable[[str], str] = spelling
        self.in_latin = bool(plain(self.clue)) and in_latin_letters(text)
        if self.in_latin and not as_written:
            self._spell = _in_plain_letters if text.isascii() else _romanized

    def __bool__(self) -> bool:
        return bool(self._text)

    def find(self, tokens: Sequence[str], places: Iterable[int] | None = None) -> list[Places]:
        """The words of each occurrence, in order. `places` is where the keyword may be."""
        if not self:
            return []
        if self._text == self.keyword:
            places = range(len(tokens)) if places is None else places
            return [(n,) for n in places if self._spell(tokens[n]) == self.keyword]
        words = list(map(self._spell, tokens))
        line, ends = " ".join(words), list(accumulate(len(word) + 1 for word in words))
        found: list[Places] = []
        at = 0
        while True:
            matched: list[int] = []
            for pattern in self._patterns:
                if not (match := pattern.search(line, at)):
                    return found
                first, last = (bisect_right(ends, offset) for offset in match.span())
                matched += range(first, last + 1)
                at = match.end()
            found.append(tuple(matched))


def _pieces(word: str) -> list[str]:
    """What lies between the wildcards. Stars with nothing beside them are a word of the text."""
    pieces = _WILDCARD.split(word) if word.strip("*") else [word]
    return [piece.replace(r"\*", "*") for piece in pieces]


def _pattern(words: list[list[str]]) -> re.Pattern[str]:
    def piece(text: str) -> str:
        return ("" if _ONE_TOKEN.fullmatch(text) else " ?").join(map(re.escape, text))

    body = " ".join("[^ ]*".join(map(piece, word)) for word in words)
    return re.compile(f"(?<![^ ]){body}(?![^ ])")


@lru_cache(_CACHED)
def _romanized(word: str) -> str:
    return searchable(romanized(word))


@lru_cache(_CACHED)
def _in_plain_letters(word: str) -> str:
    """A word in Latin letters keeps its accents: French “a” is not “à”."""
    return spelling(word) if romanized(word) == word else heading(word)
