"""The clues that propose links: the word list, numbers and punctuation, and likeness of sound."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from wordweft.aligners.dictionary.weak_clues import ENGLISH
from wordweft.aligners.dictionary.words import symbol, words
from wordweft.corpus import Pair, Sentence
from wordweft.links import Link
from wordweft.text.spelling import likeness

WordSequence = tuple[str, ...]
Readings = dict[str, float]
"""The words of the list that a token may be a form of, and how much of each it shares."""

_NUMBER = 0.95
_PUNCTUATION = 0.7
_SOUND = 0.9
_ALIKE = 0.5
_SHORTEST_STEM = 3
_LONGEST_ENDING = 5
_LONGEST_WORD = 60
_LEAST_SHARED = 0.4


class Match(NamedTuple):
    """Source words that correspond, as a whole, to target words."""

    strength: float
    rows: range
    columns: range

    @property
    def links(self) -> list[Link]:
        return list(product(self.rows, self.columns))


class WordListIndex:
    """A word list that is read both ways, so the order of its columns doesn't matter."""

    def __init__(self, *, inflections: bool) -> None:
        self._inflections = inflections
        self._entries: dict[str, dict[str, list[tuple[WordSequence, WordSequence]]]] = {}
        """By the first word of one side, then of the other."""
        self._stems: dict[str, list[str]] = defaultdict(list)
        self._readings = lru_cache(maxsize=1 << 17)(self._read)

    def add(self, entry: Pair) -> None:
        for source, target in product(_phrases(entry.source), _phrases(entry.target)):
            self._add(source, target)

    def _add(self, source: WordSequence, target: WordSequence) -> None:
        for word in (*source, *target):
            if word not in self._entries:
                self._entries[word] = {}
                for stem in self._stems_of(word):
                    self._stems[stem].append(word)
        for one, other in (source, target), (target, source):
            self._entries[one[0]].setdefault(other[0], []).append((one, other))

    def matches(self, source: WordSequence, target: WordSequence) -> Iterator[Match]:
        rows, columns = list(map(self._readings, source)), list(map(self._readings, target))
        row_starts, column_starts = _starts(rows), _starts(columns)
        for first, places in row_starts.items():
            for partner in sorted(self._entries[first].keys() & column_starts.keys()):
                for one, other in self._entries[first][partner]:
                    here = _occurrences(one, rows, places)
                    there = _occurrences(other, columns, column_starts[partner])
                    for (a, row_span), (b, column_span) in product(here, there):
                        yield Match((a + b) / 2, row_span, column_span)

    def _stems_of(self, word: str) -> list[str]:
        if not self._inflects(word):
            return []
        shortest = max(_SHORTEST_STEM, len(word) - _LONGEST_ENDING)
        return [word[:length] for length in range(shortest, len(word))] + [word]

    def _inflects(self, word: str) -> bool:
        fixed = word in ENGLISH or word[-1:].isdigit() or not 1 < len(word) <= _LONGEST_WORD
        return self._inflections and not fixed

    def _read(self, token: str) -> Readings:
        if not self._inflects(token):
            return {token: 1} if token in self._entries else {}
        return {
            word: shared
            for length in range(2, len(token) + 1)
            for word in self._stems.get(token[:length], ())
            if (shared := 2 * length / (len(word) + len(token))) >= _LEAST_SHARED
        }


def same_symbols(source: Sequence[str], target: Sequence[str]) -> Iterator[Match]:
    columns = defaultdict(list)
    for column, word in enumerate(target):
        columns[symbol(word)].append(column)
    for row, word in enumerate(source):
        if meaning := symbol(word):
            strength = _NUMBER if meaning[0].isdigit() else _PUNCTUATION
            for column in columns[meaning]:
                yield Match(strength, range(row, row + 1), range(column, column + 1))


def sound_alike(source: Sequence[str], target: Sequence[str]) -> Iterator[Match]:
    def candidates(side: Sequence[str]) -> list[str]:
        return ["" if symbol(word) or word in ENGLISH else word for word in side]

    scores = likeness(candidates(source), candidates(target))
    for row, column in np.argwhere(scores >= _ALIKE).tolist():
        strength = _SOUND * scores.item(row, column)
        yield Match(strength, range(row, row + 1), range(column, column + 1))


def _phrases(side: Sentence) -> list[WordSequence]:
    """Text that came tokenised may have “don't” where the entry has “do” and “n't”."""
    return sorted({words(side), words(Sentence.tokenized(side.text))} - {()})


def _starts(sentence: Sequence[Readings]) -> dict[str, list[int]]:
    starts = defaultdict(list)
    for place, readings in enumerate(sentence):
        for word in readings:
            starts[word].append(place)
    return starts


def _occurrences(
    phrase: WordSequence, sentence: Sequence[Readings], starts: list[int]
) -> list[tuple[float, range]]:
    """Where a phrase stands, each time with the likeness of its least like word."""
    spans = [range(n, n + len(phrase)) for n in starts if n + len(phrase) <= len(sentence)]
    return [
        (shared, span)
        for span in spans
        if (shared := min(sentence[n].get(word, 0) for n, word in zip(span, phrase, strict=True)))
    ]
