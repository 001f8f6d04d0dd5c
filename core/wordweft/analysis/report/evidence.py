"""Pairs and their links as flat arrays, so that each table is a few passes of numpy."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from wordweft.analysis.spans import IntArray, Mask
from wordweft.links import Side


@dataclass(frozen=True, slots=True)
class PairArrays:
    position: IntArray
    lengths: IntArray
    """A row for each pair, and a column for each side."""
    paragraph: IntArray
    """From 1, with 0 for a pair that is in none."""
    stage: IntArray
    """An index into `STAGES`."""


STAGES = ("corrected", "partly corrected", "suggested")
"""How far a person has come with a pair's links."""


@dataclass(frozen=True, slots=True)
class WordArrays:
    """Each pair's source words and then its target words."""

    pair: IntArray
    in_target: Mask
    place: IntArray
    form: IntArray
    """Shared by a side's words that differ only in case or encoding."""
    tag: IntArray
    """0 for a word that has none."""
    spellings: list[str]
    """By form, the commonest."""
    frequencies: IntArray
    """By form, in the whole corpus."""
    tags: list[str]
    tag_counts: IntArray
    """A row for each side, with the number of its words that have each tag."""

    def on(self, side: Side) -> Mask:
        return self.in_target if side else ~self.in_target


@dataclass(frozen=True)
class LinkArrays:
    """Every link that the layer or the gold has, or that has a score, in the order of the pairs."""

    pair: IntArray
    ends: tuple[IntArray, IntArray]
    """For each side, an index into the words."""
    drawn: Mask
    sure: Mask
    allowed: Mask
    """Sure or possible in the gold."""
    score: NDArray[np.float64]
    """Minus infinity for a link that has none."""

    def ends_of(self, chosen: Mask) -> tuple[IntArray, IntArray]:
        return self.ends[0].compress(chosen), self.ends[1].compress(chosen)

    def outcomes_of(self, drawn: Mask) -> dict[str, Mask]:
        """Of the links that the layer would have at another threshold."""
        return {
            "correct": drawn & self.allowed,
            "wrong": drawn & ~self.allowed,
            "missed": ~drawn & self.sure,
        }

    @cached_property
    def outcomes(self) -> dict[str, Mask]:
        return self.outcomes_of(self.drawn)


@dataclass(frozen=True, slots=True)
class Evidence:
    pairs: PairArrays
    words: WordArrays
    links: LinkArrays
    names: tuple[str, str]
    """What to call each side."""
    projected: frozenset[Side]
    """The sides on which some of the tags are projected."""
