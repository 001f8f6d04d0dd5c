"""What a corpus says about its own words: which of them go together, and in what order.

Two Markov models, one for each direction, are trained to agree (Liang, Taskar and Klein, 2006).
They read each word in several forms, so that its inflections share what is known of them. A pair
is always judged by the other pairs alone, so rare words can't vouch for themselves.
"""

import math
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache, lru_cache

import numpy as np
import regex
from numpy.typing import NDArray

from wordweft.aligners.weft import markov
from wordweft.aligners.weft.markov import Singles
from wordweft.corpus import Pair, normalized
from wordweft.limits import MOST_TOKENS
from wordweft.progress import Progress, Report, ignore

Numbers = NDArray[np.int64]
PlainWords = tuple[str, ...]

_FORMS = [slice(None), slice(5), slice(3), slice(2), slice(-3, None)]
"""The graphemes that each form of a word keeps."""
MUTUAL_EVIDENCE = len(_FORMS) + 3
DIRECTED_EVIDENCE = len(_FORMS) + 3
EVIDENCE = MUTUAL_EVIDENCE + 2 * DIRECTED_EVIDENCE
STAGE = "Counting words"
FEWEST_PAIRS = 5

_ROUNDS = 6
_PRIOR = 2.0
_DISCOUNT = 0.5
_FAINTEST = 0.01
_MOST_THREADS = 4
_BATCH_CELLS = 30_000
_GUESSED_CELLS = 800_000
_MOST_CELLS = 8_000_000
"""Of a larger corpus an even spread is counted, which bounds time and memory."""
_MOST_WORDS = 150_000
"""The head was trained on no larger corpus, so it is told of none."""
_GRAPHEME = regex.compile(r"\X")
_INVISIBLE = regex.compile(r"[\p{Cc}\p{Cf}]+")


@dataclass(frozen=True, slots=True, eq=False)
class _PaddedPairs:
    """Padded pairs. Each side is forms x pairs x words, and padding is 0."""

    source: Numbers
    target: Numbers
    links: NDArray[np.float16]
    """Pairs x source x target: how much each cell is counted as a link."""

    @property
    def present(self) -> NDArray[np.bool]:
        return np.logical_and(self.source[0, :, :, None], self.target[0, :, None])

    def with_links(self, links: Singles) -> "_PaddedPairs":
        return replace(self, links=(links * (links > _FAINTEST)).astype(np.float16))

    def only(self, place: int) -> "_PaddedPairs":
        part = slice(place, place + 1)
        return _PaddedPairs(self.source[:, part], self.target[:, part], self.links[part])


@dataclass(frozen=True, slots=True, eq=False)
class _LinkCounts:
    keys: list[Numbers]
    """For each form, sorted: a source word and a target word in one number."""
    links: list[Singles]
    """How often each of those is linked."""
    frequencies: Singles
    """On each side, how often each number occurs."""
    words: list[int]
    jumps: Singles

    def counts(
        self, pairs: _PaddedPairs, without: Iterable[_PaddedPairs]
    ) -> tuple[Singles, Singles, Singles]:
        """For each form: the links of each cell, and the frequencies of its row and its column."""
        links = np.empty((len(_FORMS), *pairs.links.shape), np.float32)
        for form, wanted in enumerate(_key(pairs.source[..., None], pairs.target[..., None, :])):
            places = self.keys[form].searchsorted(wanted)
            links[form] = self.links[form][places] * (self.keys[form][places] == wanted)
        rows, columns = self.frequencies[0][pairs.source], self.frequencies[1][pairs.target]
        for own in without:
            same_rows = (pairs.source[..., None] == own.source[..., None, :]).astype(np.float32)
            same_columns = (own.target[..., None] == pairs.target[..., None, :]).astype(np.float32)
            links -= same_rows @ own.links.astype(np.float32) @ same_columns
            rows, columns = rows - same_rows.sum(3), columns - same_columns.sum(2)
        links[links < _FAINTEST / 2] = 0  # what rounding leaves of a pair's own links
        return links, rows.clip(0)[..., None], columns.clip(0)[..., None, :]

    def relinked(self, pairs: _PaddedPairs) -> _PaddedPairs:
        """Counted pairs, with the links that the two directions now agree on."""
        forward, backward = self.posteriors(pairs, *self.counts(pairs, [pairs]))
        return pairs.with_links(np.sqrt(forward * backward))

    def posteriors(
        self, pairs: _PaddedPairs, links: Singles, rows: Singles, columns: Singles
    ) -> tuple[Singles, Singles]:
        """The chance of each link, as the target's words choose and as the source's do."""
        present = pairs.present
        forward = _fit(links, rows, columns / np.float32(self.words[1])) * present
        backward = _fit(links, columns, rows / np.float32(self.words[0])) * present
        return (
            markov.posteriors(forward, self.jumps[0]),
            markov.posteriors(backward.mT, self.jumps[1]).mT,
        )


def _fit(links: Singles, given: Singles, chance: Singles) -> Singles:
    """How many times likelier a word is beside the given word than anywhere."""
    discounted = links * links / (links + _DISCOUNT)  # faint links are mostly chance
    ratios: Singles = ((discounted / (chance + 1e-9) + _PRIOR) / (given + _PRIOR)).mean(0)
    return ratios


@dataclass(frozen=True, slots=True, eq=False)
class Statistics:
    """Nothing changes them once they are made, so threads may share them."""

    _numbers: dict[str, int]
    _tally: _LinkCounts
    _places: tuple[dict[int, tuple[_PaddedPairs, int]], ...]
    """For each side, by a sentence's hash: where its pair is counted."""

    def evidence(self, pair: Pair) -> Singles:
        """EVIDENCE x source x target: mutual features, then the source's, then the target's.

        A counted pair that shares a side with this one is left out. It is this pair, perhaps as it
        was before someone mended it.
        """
        texts = _plain(pair.source.tokens), _plain(pair.target.tokens)
        unknown = len(self._numbers) + 1
        asked = _padded([texts], lambda word: [self._numbers.get(f, unknown) for f in _forms(word)])
        own = {side.get(hash(text)) for side, text in zip(self._places, texts, strict=True)}
        counts = self._tally.counts(asked, [batch.only(n) for batch, n in filter(None, own)])
        forward, backward = self._tally.posteriors(asked, *counts)
        links, rows, columns = (each[:, 0] for each in counts)
        size = np.full_like(forward, math.log1p(min(sum(self._tally.words), _MOST_WORDS) / 200) / 4)
        mutual = [np.log1p(2 * links) / 2, 3 * np.sqrt(forward * backward), size, size > 0]
        directed = [*_directed(links, rows, backward), *_directed(links, columns, forward)]
        return np.concatenate(mutual + directed, dtype=np.float32)


def _directed(links: Singles, frequencies: Singles, chosen: Singles) -> list[Singles]:
    known = np.asarray(np.log1p(frequencies[[0, 2]]) / 3, np.float32)
    familiarity = np.broadcast_to(known, (2, *links.shape[1:]))
    return [3 * np.sqrt(links / (frequencies + 1)), 3 * chosen, familiarity]


def gather(pairs: Iterable[Pair], report: Report = ignore) -> Statistics | None:
    """None for too few pairs."""
    groups = list(_groups(_distinct(pairs)))
    if sum(map(len, groups)) < FEWEST_PAIRS:
        return None
    numbers: dict[str, int] = {}

    @cache
    def numbered(word: str) -> list[int]:
        return [numbers.setdefault(form, len(numbers) + 1) for form in _forms(word)]

    batches = [_padded(group, numbered) for group in groups]
    # The first guess links every cell a little, which takes much memory, so it uses few pairs.
    step = math.ceil(sum(batch.links.size for batch in batches) / _GUESSED_CELLS)
    batches[::step] = map(_guessed, batches[::step])
    tally = _counted(batches, len(numbers) + 2)
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
        for round_ in range(_ROUNDS):
            for n, batch in enumerate(pool.map(tally.relinked, batches)):
                report(Progress(round_ * len(batches) + n, _ROUNDS * len(batches), STAGE))
                batches[n] = batch
            tally = _counted(batches, len(numbers) + 2)
    sources, targets = {}, {}
    for batch, group in zip(batches, groups, strict=True):
        for n, (source, target) in enumerate(group):
            sources[hash(source)] = targets[hash(target)] = batch, n
    return Statistics(numbers, tally, (sources, targets))


def _distinct(pairs: Iterable[Pair]) -> list[tuple[PlainWords, PlainWords]]:
    """Each pair once, since its copy would vouch for it."""
    every = dict.fromkeys((_plain(p.source.tokens), _plain(p.target.tokens)) for p in pairs)
    texts = [text for text in every if all(0 < len(side) <= MOST_TOKENS for side in text)]
    share = _MOST_CELLS / max(sum(len(source) * len(target) for source, target in texts), 1)
    return [text for n, text in enumerate(texts) if int(n * share) < int((n + 1) * share)]


def _guessed(pairs: _PaddedPairs) -> _PaddedPairs:
    even = pairs.present.sum((1, 2), keepdims=True) ** -0.5
    return pairs.with_links(np.maximum(even, 1.1 * _FAINTEST) * pairs.present)


def _counted(batches: Sequence[_PaddedPairs], numbers: int) -> _LinkCounts:
    cells = [batch.links.nonzero() for batch in batches]
    # A last key that is larger than any other ends every search.
    weights = np.concatenate([*(b.links[c] for b, c in zip(batches, cells, strict=True)), [0]])
    keys, links = [], []
    for form in range(len(_FORMS)):
        found = [
            _key(batch.source[form, pair, row], batch.target[form, pair, column])
            for batch, (pair, row, column) in zip(batches, cells, strict=True)
        ]
        distinct, places = np.unique(np.concatenate([*found, [2**62]]), return_inverse=True)
        keys.append(distinct)
        links.append(np.bincount(places, weights).astype(np.float32))
    frequencies = np.zeros((2, numbers), np.float32)
    jumps = np.ones((2, 2, len(markov.EVEN_JUMPS)), np.float32)
    for side in (0, 1):
        every = [(b.target if side else b.source).ravel() for b in batches]
        frequencies[side] = np.bincount(np.concatenate([*every, [0]]), minlength=numbers)
    for batch in batches:
        linked = batch.links.astype(np.float32)
        jumps += markov.count_jumps(linked), markov.count_jumps(linked.mT)
    frequencies[:, 0] = 0
    words = frequencies.sum(1) // len(_FORMS) + 1
    return _LinkCounts(keys, links, frequencies, list(map(int, words)), jumps[:, 0] / jumps[:, 1])


def _key(source: Numbers, target: Numbers) -> Numbers:
    return source << 32 | target


def _groups(
    texts: Iterable[tuple[PlainWords, PlainWords]],
) -> Iterator[list[tuple[PlainWords, PlainWords]]]:
    """Batches of similar shapes, which need little padding."""
    group: list[tuple[PlainWords, PlainWords]] = []
    longest = 0
    for text in sorted(texts, key=lambda t: (round(4 * math.log(len(t[0]))), len(t[1]))):
        longest = max(longest, *map(len, text))
        if group and longest**2 * len(group) > _BATCH_CELLS:
            yield group
            group, longest = [], max(map(len, text))
        group.append(text)
    if group:
        yield group


def _padded(
    texts: Sequence[tuple[PlainWords, PlainWords]], numbered: Callable[[str], list[int]]
) -> _PaddedPairs:
    def side(sentences: Sequence[PlainWords]) -> Numbers:
        numbers = np.zeros((len(sentences), max(map(len, sentences)), len(_FORMS)), np.int64)
        for row, sentence in zip(numbers, sentences, strict=True):
            row[: len(sentence)] = list(map(numbered, sentence))
        return np.ascontiguousarray(numbers.transpose(2, 0, 1))

    source, target = map(side, zip(*texts, strict=True))
    return _PaddedPairs(source, target, np.zeros((*source.shape[1:], target.shape[2]), np.float16))


def _plain(tokens: Iterable[str]) -> PlainWords:
    return tuple(map(_plain_word, tokens))


@lru_cache(maxsize=1 << 16)
def _plain_word(token: str) -> str:
    return normalized(_INVISIBLE.sub("", token).casefold())


@lru_cache(maxsize=1 << 14)
def _forms(word: str) -> list[str]:
    graphemes = _GRAPHEME.findall(word)
    return [f"{n} {''.join(graphemes[part])}" for n, part in enumerate(_FORMS)]
