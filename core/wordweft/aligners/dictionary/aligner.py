"""The dictionary aligner: strong clues compete for the words, and weak ones fill in around them.

The clues are those of Aswani and Gaizauskas (2005), as Das and Sahoo (2024) list them.
"""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from wordweft.aligners.dictionary.settings import DictionarySettings
from wordweft.aligners.dictionary.strong_clues import (
    Match,
    WordListIndex,
    same_symbols,
    sound_alike,
)
from wordweft.aligners.dictionary.weak_clues import between_neighbours, groups, within_groups
from wordweft.aligners.dictionary.words import words
from wordweft.corpus import Pair
from wordweft.limits import MOST_TOKENS
from wordweft.links import Link
from wordweft.predictions import Heatmap, Matrix, Prediction
from wordweft.progress import Progress, Report

_REPORT_ENTRIES = 1000

_DECAY = 0.6  # of a neighbour's support, for each word further away
_SUPPORT = 0.2
_DIAGONAL = 0.03
_LENGTH = 0.2  # an entry of several words comes before the entries for its parts


def fit(
    settings: DictionarySettings, corpus: Sequence[Pair], report: Report
) -> Callable[[Pair], Prediction]:
    """`corpus` holds the word list's entries, if there are any. The result aligns any pair."""
    lookup = WordListIndex(inflections=settings.inflections)
    for done, entry in enumerate(corpus, 1):
        lookup.add(entry)
        if done % _REPORT_ENTRIES == 0 or done == len(corpus):
            report(Progress(done, len(corpus)))
    return partial(_align, settings, lookup)


def _align(settings: DictionarySettings, lookup: WordListIndex, pair: Pair) -> Prediction:
    if not all(pair.shape):
        return Prediction()
    if max(pair.shape) > MOST_TOKENS:
        return Prediction(warning=f"Not aligned: a side has over {MOST_TOKENS:,} tokens.")
    source, target = words(pair.source), words(pair.target)
    matches = [*lookup.matches(source, target), *same_symbols(source, target)]
    if settings.transliteration:
        matches += sound_alike(source, target)
    matrix = _strengths(matches, pair.shape)
    links = _choose(matches, matrix)
    if settings.groups:
        sides = groups(source, pair.source.tags), groups(target, pair.target.tags)
        links |= within_groups(links, *sides)
    if settings.neighbours:
        links |= between_neighbours(links, source, target)
    for link, strength in links.items():
        matrix[link] = strength
    return Prediction(links, Heatmap.of(matrix, (0, 1)))


def _strengths(matches: Sequence[Match], shape: tuple[int, int]) -> Matrix:
    matrix = np.zeros(shape, np.float32)
    for match in sorted(matches, key=lambda match: match.strength):
        for link in match.links:
            matrix[link] = match.strength
    return matrix


def _choose(matches: Sequence[Match], matrix: Matrix) -> dict[Link, float]:
    """Competitive linking (Melamed, 2000): the best match first, and each word in one at most."""
    placing = _placing(matrix).tolist()

    def merit(match: Match) -> float:
        extra_words = len(match.rows) + len(match.columns) - 2
        place: float = placing[match.rows[0]][match.columns[0]]
        return match.strength + _LENGTH * extra_words + place

    links: dict[Link, float] = {}
    rows, columns = set[int](), set[int]()
    for match in sorted(matches, key=merit, reverse=True):
        if rows.isdisjoint(match.rows) and columns.isdisjoint(match.columns):
            rows.update(match.rows)
            columns.update(match.columns)
            links |= dict.fromkeys(match.links, match.strength)
    return links


def _placing(matrix: Matrix) -> Matrix:
    """How well each cell lies: near matches that have no rivals, and near the diagonal."""
    rivals = matrix.sum(0) + matrix.sum(1, keepdims=True) - matrix
    anchors = matrix * matrix / np.maximum(rivals, 1)
    height, width = matrix.shape
    support = _nearness(height) @ anchors @ _nearness(width)
    distance = abs((np.arange(height)[:, None] + 0.5) / height - (np.arange(width) + 0.5) / width)
    placing: Matrix = (_SUPPORT * support - _DIAGONAL * distance).astype(np.float32)
    return placing


def _nearness(length: int) -> Matrix:
    places = np.arange(length, dtype=np.float32)
    distances = abs(places[:, None] - places)
    nearness: Matrix = _DECAY ** np.minimum(distances, 20) * (distances > 0)
    return nearness
