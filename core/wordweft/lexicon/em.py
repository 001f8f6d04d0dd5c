"""IBM Model 1 by expectation maximisation (Brown et al., 1993), with every step of one pair kept.

Thot, which the `ibm1` aligner runs on, doesn't give out its expected counts.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product

import numpy as np
from numpy.typing import NDArray

from wordweft.analysis.spans import IntArray
from wordweft.corpus import Corpus, Pair
from wordweft.errors import WordweftError
from wordweft.formats.sheets import SheetValue
from wordweft.lexicon.bitext import Bitext, numbered
from wordweft.links import Alignment
from wordweft.progress import Report, ignore, reporting

COLUMNS = (
    *("iteration", "source", "target", "p_target_given_source"),
    *("expected_in_pair", "expected_in_corpus", "log_likelihood"),
)
ITERATIONS = 10
PAIRS = 1000
MAX_ITERATIONS = 50
MOST_CELLS = 10_000_000
_LONGEST = 300
EmGrid = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class EmStep:
    """A grid has a row for each source token and then the empty word, by the target's tokens."""

    probabilities: EmGrid
    """t(target | source) after so many iterations."""
    expected: EmGrid
    """The expected count of each link in this pair, given `probabilities`. A column sums to 1."""
    totals: EmGrid
    """Those of the same two words over all the pairs, which give the next probabilities."""
    given: EmGrid
    """For each row, all of its word's expected counts, by which `totals` are divided."""
    log_likelihood: float
    """Of all the target sentences, given their sources and lengths."""


@dataclass(frozen=True, slots=True)
class EmTrace:
    pair: Pair
    steps: tuple[EmStep, ...]
    """The uniform start, and then one for each iteration."""
    pairs: int
    """How many were trained on."""

    def rows(self) -> Iterator[tuple[SheetValue, ...]]:
        """Under `COLUMNS`. The empty word is an empty cell, since NULL can be a word."""
        sources, targets = (*self.pair.source.tokens, ""), self.pair.target.tokens
        for n, step in enumerate(self.steps):
            for (i, source), (j, target) in product(enumerate(sources), enumerate(targets)):
                grids = step.probabilities, step.expected, step.totals
                figures = (float(f"{grid[i, j]:.6g}") for grid in grids)
                yield n, source, target, *figures, round(step.log_likelihood, 3)


def trace_em(
    corpus: Corpus | Sequence[Pair],
    position: int,
    *,
    iterations: int = ITERATIONS,
    pairs: int = PAIRS,
) -> EmTrace:
    """Follows the pair at a position, while training on so many of the pairs nearest to it."""
    given = Corpus.of(corpus).pairs
    if not 0 <= position < len(given):
        raise WordweftError(f"There is no pair {position + 1:,}; there are {len(given):,}.")
    others = (given[n] for n in neighbours(position, len(given), pairs - 1))
    return trace(given[position], others, iterations)


def neighbours(position: int, size: int, most: int) -> list[int]:
    """The positions around one, nearest first."""
    around = (position + sign * n for n in range(1, size) for sign in (-1, 1))
    return list(islice((n for n in around if 0 <= n < size), max(most, 0)))


def trace(pair: Pair, others: Iterable[Pair], iterations: int, report: Report = ignore) -> EmTrace:
    if not all(pair.shape):
        raise WordweftError("EM needs words on both sides of the pair.")
    if max(pair.shape) > _LONGEST:
        raise WordweftError(f"EM's steps are shown for pairs of up to {_LONGEST} tokens a side.")
    if not 1 <= iterations <= MAX_ITERATIONS:
        raise WordweftError(f"EM can take 1 to {MAX_ITERATIONS} iterations, not {iterations}.")
    text = numbered((0, each, Alignment()) for each in _affordable(pair, others))
    steps = reporting(islice(_steps(text), iterations + 1), report, iterations)
    return EmTrace(pair, tuple(steps), len(text.positions))


def _affordable(pair: Pair, others: Iterable[Pair]) -> Iterator[Pair]:
    yield pair
    cells = 0
    for other in others:
        if (cells := cells + len(other.source) * len(other.target)) > MOST_CELLS:
            return
        if all(other.shape) and not other.remark.excluded:
            yield other


def _steps(text: Bitext) -> Iterator[EmStep]:
    """Follows the first pair. A cell is a target token with a token that it may come from."""
    target = text.sides[1]
    choices, sources = _cells(text)
    firsts = np.cumsum(choices) - choices
    keys = sources.astype(np.int64) * len(target.keys) + target.tokens.repeat(choices)
    word_pairs, cells = np.unique(keys, return_inverse=True)
    givers = word_pairs // len(target.keys)
    shown = np.arange(choices[0] * target.bounds[1]).reshape(-1, choices[0]).T
    probabilities = np.full(len(word_pairs), 1 / len(np.unique(target.tokens)))
    while True:
        expected = probabilities[cells]
        sums = np.add.reduceat(expected, firsts)
        expected /= sums.repeat(choices)
        totals = _sums(cells, expected)
        likelihood = float(np.log(sums / choices).sum())
        given, own = _sums(givers, totals), cells[shown]
        yield EmStep(
            probabilities[own], expected[shown], totals[own], given[givers[own[:, 0]]], likelihood
        )
        probabilities = totals / given[givers]


def _sums(groups: IntArray, values: EmGrid) -> EmGrid:
    return np.asarray(np.bincount(groups, values), np.float64)


def _cells(text: Bitext) -> tuple[IntArray, IntArray]:
    """How many cells each target token has, and each cell's source word."""
    source, target = text.sides
    sentences = np.split(source.tokens, source.bounds[1:-1])
    with_empty = [np.append(sentence, len(source.keys)) for sentence in sentences]
    lengths = np.diff(target.bounds)
    choices = (np.diff(source.bounds) + 1).repeat(lengths)
    return choices, np.concatenate(list(map(np.tile, with_empty, lengths)))
