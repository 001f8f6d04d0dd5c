"""A linked corpus as flat arrays of numbers, so that millions of phrases need no Python objects."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from wordweft.aligners.dictionary.words import word
from wordweft.analysis.spans import IntArray
from wordweft.analysis.token_numbers import PackedText, TokenNumbers
from wordweft.cores import meanwhile
from wordweft.corpus import Pair
from wordweft.errors import WordweftError
from wordweft.link_arrays import LinkColumns
from wordweft.links import Alignment, Side
from wordweft.project.bulk import BLOCK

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


class LinkedBatch(NamedTuple):
    """Some pairs that all have an alignment."""

    positions: Sequence[int]
    text: Sequence[PackedText]
    links: LinkColumns


def numbered(pairs: Iterable[LinkedPair], *, sure_only: bool = False) -> Bitext:
    """Reads the pairs once, and keeps none of them."""

    def batches(rest: Iterator[LinkedPair]) -> Iterator[LinkedBatch]:
        while some := list(islice(rest, BLOCK)):
            positions, texts, alignments = zip(*some, strict=True)
            yield LinkedBatch(positions, PackedText.of_pairs(texts), LinkColumns.of(alignments))

    return of_batches(batches(iter(pairs)), sure_only=sure_only)


def of_batches(batches: Iterable[LinkedBatch], *, sure_only: bool) -> Bitext:
    numberings, positions = (TokenNumbers(), TokenNumbers()), list[int]()
    nothing = np.zeros(0, np.int32)
    tokens, bounds, ends = ([[first], [first]] for first in (nothing, np.zeros(1, int), nothing))

    def add(batch: LinkedBatch) -> None:
        links = batch.links.only(batch.links.sure) if sure_only else batch.links
        positions.extend(batch.positions)
        for side in Side:
            numbers, sizes = numberings[side].number(batch.text[side])
            places = links.places(side)
            if (outside := (places < 0) | (places >= sizes[links.pair])).any():
                position = batch.positions[links.pair[outside][0]]
                raise WordweftError(f"Pair {position + 1:,} has a link to a word that it lacks.")
            tokens[side].append(numbers)
            bounds[side].append(stops := bounds[side][-1][-1] + sizes.cumsum())
            ends[side].append(((stops - sizes)[links.pair] + places).astype(np.int32))

    meanwhile(add, batches)
    source, target = (
        _text(
            numberings[s].tokens,
            np.concatenate(tokens[s]),
            np.concatenate(bounds[s], dtype=np.int32),
        )
        for s in Side
    )
    places = np.stack([np.concatenate(side) for side in ends])
    visible = (source.tokens[places[0]] != INVISIBLE) & (target.tokens[places[1]] != INVISIBLE)
    return Bitext((source, target), places.compress(visible, axis=1), np.array(positions, np.int32))


def _text(typed: list[str], tokens: IntArray, bounds: IntArray) -> Text:
    keys = list(map(word, typed))
    commonest_first = np.argsort(-np.bincount(tokens, minlength=len(typed)), kind="stable")
    spellings = {keys[n]: typed[n] for n in commonest_first[::-1].tolist()} | {"": ""}
    numbers = {key: n for n, key in enumerate(sorted(spellings))}
    renumbered = np.array([numbers[key] for key in keys], np.int32)[tokens]
    return Text(list(numbers), [spellings[key] for key in numbers], renumbered, bounds)
