"""The dictionary aligner: strong clues compete for the words, and weak ones fill in around them.

The clues are those of Aswani and Gaizauskas (2005), as Das and Sahoo (2024) list them.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from wordweft.aligners.dictionary import closed, groups, neighbours, symbols
from wordweft.aligners.dictionary.lookup import WordListIndex
from wordweft.aligners.dictionary.matches import Match, choose, strengths
from wordweft.aligners.dictionary.settings import DictionarySettings
from wordweft.aligners.dictionary.words import words
from wordweft.corpus import Pair
from wordweft.limits import MOST_TOKENS
from wordweft.predictions import Heatmap, Prediction
from wordweft.progress import Progress, Report
from wordweft.text.spelling import likeness

_ALIKE = 0.5
_SOUND = 0.9
_REPORT_ENTRIES = 1000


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
    matches = [*lookup.matches(source, target), *symbols.matches(source, target)]
    if settings.transliteration:
        matches += _sound_alike(source, target)
    matrix = strengths(matches, pair.shape)
    links = choose(matches, matrix)
    if settings.groups:
        sides = groups.groups(source, pair.source.tags), groups.groups(target, pair.target.tags)
        links |= groups.extend(links, *sides)
    if settings.neighbours:
        links |= neighbours.fill(links, source, target)
    for link, strength in links.items():
        matrix[link] = strength
    return Prediction(links, Heatmap.of(matrix, (0, 1)))


def _sound_alike(source: Sequence[str], target: Sequence[str]) -> Iterator[Match]:
    def candidates(side: Sequence[str]) -> list[str]:
        return ["" if symbols.symbol(word) or word in closed.ENGLISH else word for word in side]

    scores = likeness(candidates(source), candidates(target))
    for row, column in np.argwhere(scores >= _ALIKE).tolist():
        strength = _SOUND * scores.item(row, column)
        yield Match(strength, range(row, row + 1), range(column, column + 1))
