"""Numbering the tokens of a corpus without making a string for each.

A dict takes 400 ns for a token of a large vocabulary, mostly in waiting for memory. Here numpy
works out a 64-bit fingerprint of every token, and only those that it can't place go to the dict.
"""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from wordweft.analysis.spans import IntArray
from wordweft.corpus import Pair
from wordweft.link_arrays import owners
from wordweft.project.bulk import Numbering, PairBlock

_BASE = 0x9E3779B97F4A7C15
_SLOT_BITS = 21
_LONGEST = 64
"""Longer tokens go to the dict, because long texts with one polynomial are easy to make."""


class PackedText(NamedTuple):
    """The sentences of one side."""

    texts: Sequence[str]
    spans: Sequence[bytes | None]
    """Each one's `Sentence.packed_spans`."""

    @classmethod
    def of_pairs(cls, pairs: Sequence[Pair]) -> list[Self]:
        sides = [pair.source for pair in pairs], [pair.target for pair in pairs]
        return [cls([x.text for x in side], [x.packed_spans for x in side]) for side in sides]

    @classmethod
    def of_block(cls, block: PairBlock) -> list[Self]:
        names = "source, source_spans, target, target_spans"
        columns = block.columns(names, "pairs", "pairs.id = id.value")
        return [cls(*columns[:2]), cls(*columns[2:])]


class TokenNumbers:
    """Tokens get their numbers in the order in which they first occur."""

    def __init__(self, numbering: Numbering | None = None) -> None:
        self._numbering = Numbering() if numbering is None else numbering
        self._make_room(0)

    @property
    def tokens(self) -> list[str]:
        """By number."""
        return list(self._numbering)

    def number(self, sentences: PackedText) -> tuple[IntArray, IntArray]:
        """The number of each token, and how many tokens each sentence has."""
        texts, spans = sentences
        text = " ".join([*texts, ""])
        letters = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")
        starts, ends, sizes = _borders(letters, np.array(list(map(len, texts)), np.int64), spans)
        if len(letters) > len(self._powers):
            self._make_room(len(letters) * 3 // 2)
        prints = self._fingerprinted(letters, starts, ends)
        slots = (prints >> np.uint64(64 - self._bits)).view(np.int64)
        numbers, held = self._numbers[slots], self._fingerprints[slots]
        others = np.flatnonzero((held != prints) | (prints == 0))
        strings = map(text.__getitem__, map(slice, starts[others].tolist(), ends[others].tolist()))
        numbers[others] = self._numbering.of(list(strings))
        # A slot stays with its first token, which is likely to be the commoner.
        free = others[held[others] == 0]
        free = free[np.unique(slots[free], return_index=True)[1]]
        self._fingerprints[slots[free]], self._numbers[slots[free]] = prints[free], numbers[free]
        return numbers, sizes

    def _make_room(self, letters: int) -> None:
        """For so many at a time. The slots start empty again, and refill from the dict."""
        self._powers = np.full(letters, _BASE, np.uint64).cumprod()
        self._inverses = np.full(letters, pow(_BASE, -1, 1 << 64), np.uint64).cumprod()
        self._bits = min(letters.bit_length() + 2, _SLOT_BITS)
        self._fingerprints = np.zeros(1 << self._bits, np.uint64)
        self._numbers = np.zeros(1 << self._bits, np.int32)

    def _fingerprinted(
        self, letters: NDArray[np.uint32], starts: IntArray, ends: IntArray
    ) -> NDArray[np.uint64]:
        """Each token's letters as a polynomial (Karp and Rabin, 1987), or 0 if it is too long."""
        sums = np.zeros(len(letters) + 1, np.uint64)
        np.multiply(letters, self._powers[: len(letters)], out=sums[1:])
        sums.cumsum(out=sums)
        lengths = (ends - starts).astype(np.uint64)
        prints = (sums[ends] - sums[starts]) * self._inverses[starts] + (lengths << np.uint64(32))
        return np.where(lengths <= _LONGEST, prints * np.uint64(_BASE), np.uint64(0))


def _borders(
    letters: NDArray[np.uint32], lengths: IntArray, spans: Sequence[bytes | None]
) -> tuple[IntArray, IntArray, IntArray]:
    """Where the tokens start and end, and how many each text has. A space follows each text."""
    bounds = np.concatenate([[0], np.cumsum(lengths + 1)])
    spaces = np.flatnonzero(letters == ord(" "))
    starts, ends = np.concatenate([[0], spaces + 1])[:-1], spaces
    sizes = np.diff(spaces.searchsorted(bounds))
    if not (stored := np.array([packed is not None for packed in spans], bool)).any():
        return starts, ends, sizes
    given = [packed or b"" for packed in compress(spans, stored)]
    at_spaces = ~stored.repeat(sizes)
    sizes[stored] = [len(packed) // 8 for packed in given]
    borders, text = np.empty((2, sizes.sum()), np.int64), owners(sizes)
    borders[:, ~stored[text]] = starts[at_spaces], ends[at_spaces]
    inside = np.frombuffer(b"".join(given), "<u4").reshape(-1, 2).T
    borders[:, stored[text]] = inside + bounds[text[stored[text]]]
    return borders[0], borders[1], sizes
