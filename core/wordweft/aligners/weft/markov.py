"""Word order for the corpus's statistics: a hidden Markov model (Vogel, Ney and Tillmann, 1996).

Each column's word comes from one row's word, or from none. Arrays hold a batch of padded pairs.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

Singles = NDArray[np.float32]

_REACH = 7
"""Longer jumps are all equally likely."""
_UNLINKED = 0.2
EVEN_JUMPS: Singles = np.ones(2 * _REACH + 1, np.float32)


def posteriors(fit: Singles, jumps: Singles) -> Singles:
    """Pairs x rows x columns: the chance that each column comes from each row.

    `fit` says how many times likelier than by chance a row makes a column. It is 0 for padding.
    """
    emitted = np.ascontiguousarray(fit.transpose(2, 0, 1))
    present = fit.any(2).astype(np.float32)
    moves = jumps[_jump_kinds(fit.shape[1])]
    leaving = (1 - _UNLINKED) / (present @ moves.T)
    linked, totals = np.empty_like(emitted), np.empty((*emitted.shape[:2], 1), np.float32)
    state = present / present.sum(1, keepdims=True)
    for column, emission in enumerate(emitted):
        linked[column] = (state * leaving) @ moves * emission
        state = linked[column] + _UNLINKED * state  # an unlinked word keeps the place
        totals[column] = state.sum(1, keepdims=True)
        state /= totals[column]
    future = np.ones_like(state)
    for column in reversed(range(len(emitted))):
        future /= totals[column]
        linked[column] *= future
        future = ((future * emitted[column]) @ moves.T * leaving + _UNLINKED * future) * present
    return linked.transpose(1, 2, 0)


def count_jumps(links: Singles) -> Singles:
    """For each length of jump between neighbouring columns: how often it is made, and could be."""
    kinds = _jump_kinds(links.shape[1]).ravel()
    made = (links[..., :-1] @ links[..., 1:].mT).sum(0)
    linked = links.sum(2)
    possible = (linked / (linked.sum(1, keepdims=True) + 1)).T @ linked
    counts = [np.bincount(kinds, each.ravel(), len(EVEN_JUMPS)) for each in (made, possible)]
    return np.array(counts, np.float32)


@lru_cache(maxsize=128)
def _jump_kinds(rows: int) -> NDArray[np.int8]:
    places = np.arange(rows)
    return np.asarray((places - places[:, None]).clip(-_REACH, _REACH) + _REACH, np.int8)
