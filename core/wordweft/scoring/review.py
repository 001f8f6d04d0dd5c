"""A pair under review: what is still in doubt, and how suggestions follow a person's decisions.

It needs only the scores that a run has stored. Whatever the person has decided is certain, and how
far that was from the run's probability is evidence about the cells that are still open.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordweft.edits import Decisions
from wordweft.links import Alignment, Link, Side, Token, ends
from wordweft.predictions import Prediction

CellGrid = NDArray[np.float64]
CellMask = NDArray[np.bool_]

MOST_CANDIDATES = 9
"""One for each digit but 0."""

# How a decision moves the log odds of an open cell: by logistic regression, on corrections of Weft
# to the en-sv and ja-en training sets and the en-da gold.
_IN_LINE = -0.7  # it is a link of one of the same two words
_BESIDE = 0.9  # and then, its other word is the next one
_DIAGONAL = 0.3  # both its words are the next ones
_IN_BLOCK = 8.0  # it is the missing corner of a block of links between two phrases

_LEAST = 0.002  # the smallest probability that a heatmap can hold
_LEAST_STORED = 0.02  # and the smallest that a run keeps without one
_NEARBY = 0.02  # how much of its neighbours' probability a candidate is ranked with
_SOURCE_FIRST = 0.1  # a target word must be this much more doubtful, to be worth crossing over
_DOUBTFUL = 0.3
"""A link or a word is doubtful if it is wrong with a higher probability."""


@dataclass(frozen=True)
class LinkReview:
    shape: tuple[int, int]
    alignment: Alignment
    prediction: Prediction
    """For the same tokens as the alignment: see `for_parts`."""
    threshold: float
    calibrated: bool
    """Whether the scores are probabilities. If not, they only rank the candidates."""
    decisions: Decisions | None = field(default_factory=Decisions)
    """None if it is not known which links are the person's. Then no link follows another."""

    def corrected(self, links: Alignment, words: Collection[Token] = ()) -> "LinkReview":
        """Once the person has changed the links to these, and is content with those of `words`.

        The suggestions that nobody has decided on follow.
        """
        if not self.decisions:
            return replace(self, alignment=links)
        before = self.alignment
        own = (before.sure ^ links.sure) | (before.possible ^ links.possible)
        offered = self.decisions.offered.difference(words, *map(ends, own), links.unaligned)
        if self._has_chances:  # another command may have changed links, without a record
            own |= frozenset(_links(self._linked != self._suggested))
        decisions = Decisions(self.decisions.links | own, self.decisions.words | {*words}, offered)
        after = replace(self, alignment=links, decisions=decisions)
        if not self._has_chances:
            return after
        added = _links(after._suggested & ~after._linked)
        removed = _links(after._linked & ~after._suggested)
        if not (added or removed):
            return after
        return replace(after, alignment=links.unlinked(removed).linked(added))

    @cached_property
    def doubtful_links(self) -> frozenset[Link]:
        """Those that are drawn."""
        weak = _links((self._risks > _DOUBTFUL) & self._linked) if self._has_chances else []
        return self.alignment.touching(self._offered).union(weak)

    @cached_property
    def doubtful_words(self) -> list[Token]:
        """In reading order, source first.

        A link has two words, but needs one look. So the word in most doubt is listed, and its
        links are set aside, for as long as any word is doubtful.
        """
        if not self._has_chances:
            return sorted(self._offered)
        words, weights = [], -np.log(1 - self._risks.clip(0, 1 - _LEAST))
        doubts = [weights.sum(1), weights.sum(0)]
        enough = -np.log(1 - _DOUBTFUL)
        while True:
            source, target = (float(doubt.max()) for doubt in doubts)
            if max(source, target) <= enough:
                break
            side = Side(source <= enough or target > source + _SOURCE_FIRST)
            word = Token(side, int(doubts[side].argmax()))
            words.append(word)
            doubts[side.other] -= _line(weights, word)
            doubts[side][word.place] = _line(weights, word)[:] = 0
        return sorted(self._offered.union(words))

    @cached_property
    def unlinked_words(self) -> list[Token]:
        """In the same order. Those that are marked as unaligned are left out."""
        taken = self.alignment.unaligned.union(*map(ends, self.alignment.links))
        words = (Token(side, place) for side in Side for place in range(self.shape[side]))
        return [word for word in words if word not in taken]

    def candidates(self, token: Token, phrase: Iterable[Token] = ()) -> dict[Link, float]:
        """The word's likeliest links, best first, and then any others that it has, with scores.

        They rest on no decision about the word, or the phrase that is in hand with it. So they keep
        their places while the person chooses among them.
        """
        if not (self.prediction.scores or self.prediction.heatmap):
            return dict.fromkeys(sorted(self.alignment.touching([token])), 0.0)
        if (key := (token, frozenset([token, *phrase]))) not in self._candidates:
            grid = ranks = self._scores
            if self._has_chances:
                decided = self._decided.copy()
                for word in key[1]:
                    _line(decided, word)[:] = False
                grid = self._given(decided)
                ranks = grid + _NEARBY * _around(grid, _SIDES + _CORNERS)
            scores, ranks = _line(grid, token), _line(ranks, token)
            best = np.argsort(-ranks, kind="stable")[:MOST_CANDIDATES].tolist()
            places = [place for place in best if ranks[place] > _LEAST]
            places += np.flatnonzero(_line(self._linked, token)).tolist()
            self._candidates[key] = {token.link_to(n): float(scores[n]) for n in places}
        return self._candidates[key]

    def partner(self, token: Token, preferred: Sequence[Token] = ()) -> Token:
        """The word that it is linked to, or else its best candidate.

        If it has neither, a preferred word, or else the one that stands opposite.
        """
        other = token.side.other
        own = self.alignment.touching([token])
        if chosen := [word for word in preferred if token.link_to(word.place) in own]:
            return chosen[-1]
        scores = self.prediction.scores
        if links := sorted(own, key=lambda x: (-scores.get(x, 0), x)) or [*self.candidates(token)]:
            return ends(links[0])[other]
        opposite = Token(other, token.place * self.shape[other] // self.shape[token.side])
        return preferred[-1] if preferred else opposite

    @property
    def _has_chances(self) -> bool:
        """A pair that is too long to align has none, and its grids would be very large."""
        return self.calibrated and bool(self.prediction.scores)

    @property
    def _offered(self) -> frozenset[Token]:
        return self.decisions.offered if self.decisions else frozenset()

    @cached_property
    def _candidates(self) -> dict[tuple[Token, frozenset[Token]], dict[Link, float]]:
        return {}

    @cached_property
    def _scores(self) -> CellGrid:
        """Exact for a candidate link, and otherwise as the heatmap holds it."""
        grid, scores = np.zeros(self.shape), self.prediction.scores
        if heatmap := self.prediction.heatmap:
            grid += heatmap.low + (heatmap.high - heatmap.low) / 255 * heatmap.levels
        if scores:
            grid[tuple(zip(*scores, strict=True))] = list(scores.values())
        return grid

    @cached_property
    def _linked(self) -> CellMask:
        return _mask(self.shape, self.alignment.links)

    @cached_property
    def _decided(self) -> CellMask:
        if self.decisions:
            links, words = self.decisions.links, self.decisions.words
        else:
            links = Alignment.above(self.prediction.scores, self.threshold).sure
            links = links ^ self.alignment.sure | self.alignment.possible
            words = frozenset(token for link in links for token in ends(link))
        decided = _mask(self.shape, links | self.alignment.possible)
        for word in words | self.alignment.unaligned | self._offered:
            _line(decided, word)[:] = True
        return decided

    @cached_property
    def _chances(self) -> CellGrid:
        return self._given(self._decided)

    def _given(self, decided: CellMask) -> CellGrid:
        if not (self.decisions and decided.any()):
            return self._scores
        scores, decided = self._scores, decided.copy()
        for side, word, _ in self.alignment.cuts:  # the run knows nothing of morphemes
            for place in self.alignment.places(side, word):
                _line(decided, Token(side, place))[:] = False
        known = np.where(decided, self._linked, scores)
        surprise = known - scores
        evidence = (
            _IN_LINE * (surprise.sum(0) + surprise.sum(1, keepdims=True) - 2 * surprise)
            + _BESIDE * _around(surprise, _SIDES)
            + _DIAGONAL * _around(surprise, _CORNERS)
            + _IN_BLOCK * (_in_block(known) - _in_block(scores)).clip(0)
        )
        odds = scores.clip(_LEAST) / (1 - scores).clip(_LEAST) * np.exp(evidence.clip(-20, 20))
        return np.where(np.abs(evidence) > _LEAST, odds / (1 + odds), scores)

    @cached_property
    def _suggested(self) -> CellMask:
        """The links as the person has decided them, and as the scores give the rest."""
        return np.where(self._decided, self._linked, self._chances > self.threshold)

    @cached_property
    def _risks(self) -> CellGrid:
        """The probability that each open cell is wrong.

        One that has followed a correction counts as a toss-up, so that the person comes to see it.
        """
        chances = np.where(self._chances < _LEAST_STORED, 0, self._chances)
        risks = np.where(self._linked, 1 - chances, chances)
        followed = self._linked != (self._scores > self.threshold)
        return np.where(self._decided, 0, np.where(followed, risks.clip(0.5), risks))


def next_among(words: Sequence[Token], token: Token | None, direction: int = 1) -> Token | None:
    """Of words in reading order, the next after this one. After the last comes the first."""
    words = words[::direction]
    later = (w for w in words if token is None or (w > token if direction > 0 else w < token))
    return next(later, words[0] if words else None)


def for_parts(prediction: Prediction, links: Alignment, shape: tuple[int, int]) -> Prediction:
    """A prediction for words as one for the morphemes of `links`. Each has its word's scores."""
    if not links.cuts:
        return prediction
    rows, columns = ([links.word(Token(side, n)) for n in range(shape[side])] for side in Side)
    scores = {
        (i, j): score
        for link, score in prediction.scores.items()
        for i, j in product(*(links.places(*word) for word in ends(link)))
    }
    heatmap = prediction.heatmap and prediction.heatmap.taken(rows, columns)
    return replace(prediction, scores=scores, heatmap=heatmap)


_SIDES = ((0, 1), (2, 1), (1, 0), (1, 2))
_CORNERS = ((0, 0), (0, 2), (2, 0), (2, 2))


def _around(grid: CellGrid, places: Iterable[tuple[int, int]]) -> CellGrid:
    """For each cell, the sum of these places in the square of three by three around it."""
    rows, columns = grid.shape
    padded, total = np.zeros((rows + 2, columns + 2)), np.zeros_like(grid)
    padded[1:-1, 1:-1] = grid
    for row, column in places:
        total += padded[row : row + rows, column : column + columns]
    return total


def _in_block(grid: CellGrid) -> CellGrid:
    """For each cell, how likely it is that the other three corners of a rectangle are links."""
    squares = grid * grid
    flat = grid * (squares.sum(0) + squares.sum(1, keepdims=True) - squares)
    blocks: CellGrid = grid @ grid.T @ grid - flat
    return blocks.clip(0, 1)


def _line(grid: NDArray[Any], token: Token) -> NDArray[Any]:
    return grid[token.place] if token.side is Side.SOURCE else grid[:, token.place]


def _mask(shape: tuple[int, int], links: Collection[Link]) -> CellMask:
    mask = np.zeros(shape, bool)
    if links:
        mask[tuple(zip(*links, strict=True))] = True
    return mask


def _links(mask: CellMask) -> list[Link]:
    rows, columns = np.nonzero(mask)
    return list(zip(rows.tolist(), columns.tolist(), strict=True))
