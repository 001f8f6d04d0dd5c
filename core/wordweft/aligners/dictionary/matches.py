"""What a clue proposes, and the choice among proposals that want the same word."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from wordweft.links import Link
from wordweft.predictions import Matrix

_DECAY = 0.6  # of a neighbour's support, for each word further away
_SUPPORT = 0.2
_DIAGONAL = 0.03
_LENGTH = 0.2  # an entry of several words comes before the entries for its parts


class Match(NamedTuple):
    """Source words that correspond, as a whole, to target words."""

    strength: float
    rows: range
    columns: range

    @property
    def links(self) -> list[Link]:
        return list(product(self.rows, self.columns))


def strengths(matches: Sequence[Match], shape: tuple[int, int]) -> Matrix:
    matrix = np.zeros(shape, np.float32)
    for match in sorted(matches, key=lambda match: match.strength):
        for link in match.links:
            matrix[link] = match.strength
    return matrix


def choose(matches: Sequence[Match], matrix: Matrix) -> dict[Link, float]:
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
