"""Fitting a statistical model to a corpus, and aligning that corpus's pairs with it."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache

import numpy as np
import regex

from wordweft.aligners.statistical.children import train_all
from wordweft.aligners.statistical.direction import (
    LEAST_PROBABILITY,
    Direction,
    DirectionTask,
    WordNumbers,
)
from wordweft.aligners.statistical.settings import StatisticalSettings
from wordweft.aligners.statistical.symmetrize import METHODS
from wordweft.corpus import Pair, Sentence, normalized
from wordweft.links import Side
from wordweft.predictions import Heatmap, Matrix, Prediction
from wordweft.progress import Report

_LARGEST_HEATMAP = 1024 * 1024
_INVISIBLE = regex.compile(r"[\p{Cc}\p{Cf}\ufffd]+")
_DIGIT = regex.compile(r"\d")


def fit(
    model: str, settings: StatisticalSettings, corpus: Sequence[Pair], report: Report
) -> Callable[[Pair], Prediction]:
    sources, targets = (
        numbered((p.side(side) for p in corpus), lowercase=settings.lowercase, stem=settings.stem)
        for side in Side
    )
    tasks = {
        "forward": DirectionTask(model, settings, sources, targets),
        "reverse": DirectionTask(model, settings, targets, sources),
    }
    if settings.symmetrize in tasks:
        tasks = {settings.symmetrize: tasks[settings.symmetrize]}
    trained = dict(zip(tasks, train_all(list(tasks.values()), report), strict=True))
    places = {pair: n for n, pair in enumerate(corpus)}

    def align(pair: Pair) -> Prediction:
        n = places[pair]
        if not sources[n] or not targets[n]:
            return Prediction()
        return _predict(trained, settings.symmetrize, n, np.array(sources[n]), np.array(targets[n]))

    return align


def _predict(
    trained: dict[str, Direction], method: str, n: int, source: WordNumbers, target: WordNumbers
) -> Prediction:
    forward, reverse = trained.get("forward"), trained.get("reverse")
    links = sorted(
        METHODS[method](
            {(i, j) for j, i in forward.links[n].items()} if forward else set(),
            set(reverse.links[n].items()) if reverse else set(),
        )
    )
    if len(source) * len(target) <= _LARGEST_HEATMAP:
        matrix = _probabilities(trained, source[:, None], target)
        heatmap, values = Heatmap.of(matrix, (0, 1)), [matrix.item(link) for link in links]
    else:
        rows, columns = np.array(links, np.int64).reshape(-1, 2).T
        heatmap, values = None, _probabilities(trained, source[rows], target[columns]).tolist()
    scores = {link: value or LEAST_PROBABILITY for link, value in zip(links, values, strict=True)}
    if parts := next(iter(trained.values())).parts.get(n):
        warning = f"Too long for this model: aligned in {parts} parts, with no links between them."
        return Prediction(scores, heatmap, warning=warning)
    return Prediction(scores, heatmap)


def _probabilities(
    trained: dict[str, Direction], source: WordNumbers, target: WordNumbers
) -> Matrix:
    """The translation probabilities of these words, averaged over the directions."""
    first, *others = (
        each.table.look_up(source, target)
        if name == "forward"
        else each.table.look_up(target, source)
        for name, each in trained.items()
    )
    return sum(others, first) / np.float32(len(trained))


def numbered(sentences: Iterable[Sentence], *, lowercase: bool, stem: int) -> list[list[int]]:
    """Tokens that count as one word share a number. An invisible token is 0.

    Numbers also keep the text away from Thot, which reserves some words and splits on spaces.
    """
    numbers = {"": 0}
    start = regex.compile(rf"\X{{{stem}}}")

    @cache
    def number(token: str) -> int:
        word = _INVISIBLE.sub("", token).strip()
        word = normalized(word.casefold() if lowercase else word)
        if stem and not _DIGIT.search(word) and (found := start.match(word)):
            word = found[0]
        return numbers.setdefault(word, len(numbers))

    return [list(map(number, sentence.tokens)) for sentence in sentences]
