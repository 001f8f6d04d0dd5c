"""A linked corpus as flat arrays of numbers, so that millions of phrases need no Python objects."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from wordweft.aligners.dictionary.words import word
from wordweft.analysis.spans import IntArray
from wordweft.corpus import Pair
from wordweft.links import Alignment, Side

LinkedPair = tuple[int, Pair, Alignment]
"""A pair with its position in the corpus, and its links."""

INVISIBLE = 0
"""The word of every token that has no visible character."""


@dataclass(frozen=True, slots=True)
class Text:
    """One side's sentences end to end. Words are numbered in alphabetical order."""

    keys: Sequence[str]
    """Each word in the form in which it is compared."""
    spellings: Sequence[str]
    """Each word as it was typed most often."""
    tokens: IntArray
    bounds: IntArray
    """Where each sentence starts in `tokens`, and where the last one ends."""

    def number(self, token: str) -> int:
        """A word that the text lacks gets the number after the last."""
        found = bisect_left(self.keys, key := word(token))
        return found if key in self.keys[found : found + 1] else len(self.keys)

    def phrase(self, start: int, length: int) -> tuple[int, ...]:
        return tuple(self.tokens[start : start + length].tolist())

    def spelled(self, phrase: Iterable[int]) -> str:
        return " ".join([self.spellings[n] for n in phrase if n != INVISIBLE])

    @property
    def sentences(self) -> IntArray:
        """For each token, its sentence."""
        return np.arange(len(self.bounds) - 1, dtype=np.int32).repeat(np.diff(self.bounds))


@dataclass(frozen=True, slots=True)
class Bitext:
    sides: tuple[Text, Text]
    links: IntArray
    """A row for each side, of places in its `tokens`."""
    positions: IntArray
    """Each pair's position in the corpus."""


def numbered(pairs: Iterable[LinkedPair], *, sure_only: bool = False) -> Bitext:
    """Reads the pairs once, and keeps none of them."""
    typed = [defaultdict[str, int](count().__next__, {}) for _ in Side]
    tokens, bounds = [array("i") for _ in Side], [array("i", [0]) for _ in Side]
    ends, positions = [array("i") for _ in Side], array("i")
    for position, pair, alignment in pairs:
        on_words = alignment.on_words()
        links = on_words.sure if sure_only else on_words.links
        positions.append(position)
        for side, sentence in enumerate((pair.source, pair.target)):
            start = bounds[side][-1]
            tokens[side].extend(map(typed[side].__getitem__, sentence.tokens))
            bounds[side].append(len(tokens[side]))
            ends[side].extend([start + link[side] for link in links])
    source, target = (_text(list(typed[s]), np.array(tokens[s]), np.array(bounds[s])) for s in Side)
    places = np.array(ends, np.int32)
    visible = (source.tokens[places[0]] != INVISIBLE) & (target.tokens[places[1]] != INVISIBLE)
    return Bitext((source, target), places[:, visible], np.array(positions))


def _text(typed: list[str], tokens: IntArray, bounds: IntArray) -> Text:
    keys = list(map(word, typed))
    commonest_first = np.argsort(-np.bincount(tokens, minlength=len(typed)), kind="stable")
    spellings = {keys[n]: typed[n] for n in commonest_first[::-1].tolist()} | {"": ""}
    numbers = {key: n for n, key in enumerate(sorted(spellings))}
    renumbered = np.array([numbers[key] for key in keys], np.int32)[tokens]
    return Text(list(numbers), [spellings[key] for key in numbers], renumbered, bounds)
