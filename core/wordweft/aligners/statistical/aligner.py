"""Fitting a statistical model to a corpus, and aligning that corpus's pairs with it."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import accumulate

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
from wordweft.links import Link, Side
from wordweft.predictions import Heatmap, Matrix, Prediction
from wordweft.progress import Report

_LARGEST_HEATMAP = 1024 * 1024
_IN_PARTS = "Too long for this model: aligned in {} parts, with no links between them."
_INVISIBLE = regex.compile(r"[\p{Cc}\p{Cf}\ufffd]+")
_DIGIT = regex.compile(r"\d")


def fit(
    model: str,
    settings: StatisticalSettings,
    corpus: Sequence[Pair],
    report: Report,
    *,
    heatmaps: bool,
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
    links = [_symmetrized(trained, settings.symmetrize, n) for n in range(len(corpus))]
    # Looking the words of all the links up at once is many times sooner than pair by pair.
    linked = [
        (s[i], t[j]) for s, t, own in zip(sources, targets, links, strict=True) for i, j in own
    ]
    values = _probabilities(trained, *np.array(linked, np.int64).reshape(-1, 2).T)
    scores = np.where(values > 0, values, np.float64(LEAST_PROBABILITY))
    starts = [0, *accumulate(map(len, links))]
    places, parts = {pair: n for n, pair in enumerate(corpus)}, next(iter(trained.values())).parts

    def align(pair: Pair) -> Prediction:
        n = places[pair]
        own = dict(zip(links[n], scores[starts[n] : starts[n + 1]].tolist(), strict=True))
        heatmap = _heatmap(trained, sources[n], targets[n]) if heatmaps else None
        return Prediction(own, heatmap, warning=_IN_PARTS.format(parts[n]) if n in parts else None)

    return align


def _symmetrized(trained: dict[str, Direction], method: str, n: int) -> list[Link]:
    forward, reverse = trained.get("forward"), trained.get("reverse")
    return sorted(
        METHODS[method](
            {(i, j) for j, i in forward.links[n].items()} if forward else set(),
            set(reverse.links[n].items()) if reverse else set(),
        )
    )


def _heatmap(trained: dict[str, Direction], source: list[int], target: list[int]) -> Heatmap | None:
    if not 0 < len(source) * len(target) <= _LARGEST_HEATMAP:
        return None
    return Heatmap.of(_probabilities(trained, np.array(source)[:, None], np.array(target)), (0, 1))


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
