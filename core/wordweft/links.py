"""Links between the tokens of one pair."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

Link = tuple[int, int]
"""A source token's index and a target token's, both from zero."""

Scores = Mapping[Link, float]
"""An aligner's candidate links. Those that score above its threshold are its links."""


class Side(IntEnum):
    """A side of a pair, which is also its place in a link."""

    SOURCE = 0
    TARGET = 1

    @property
    def other(self) -> "Side":
        return Side(1 - self)


class Token(NamedTuple):
    side: Side
    place: int

    def link_to(self, place: int) -> Link:
        """The link from this token to the one at `place` on the other side."""
        return (self.place, place) if self.side is Side.SOURCE else (place, self.place)


def ends(link: Link) -> tuple[Token, Token]:
    return Token(Side.SOURCE, link[0]), Token(Side.TARGET, link[1])


class Cut(NamedTuple):
    """A morpheme boundary, `offset` characters into a word."""

    side: Side
    word: int
    offset: int


@dataclass(frozen=True, slots=True)
class Alignment:
    """One layer's links for one pair. No link is both sure and possible.

    Indices count the tokens that result from `cuts`, so without cuts they count words.
    """

    sure: frozenset[Link] = frozenset()
    possible: frozenset[Link] = frozenset()
    unaligned: frozenset[Token] = frozenset()
    cuts: frozenset[Cut] = frozenset()

    @classmethod
    def above(cls, scores: Scores, threshold: float) -> "Alignment":
        return cls(frozenset(link for link, score in scores.items() if score > threshold))

    @property
    def links(self) -> frozenset[Link]:
        return self.sure | self.possible

    def touching(self, tokens: Iterable[Token]) -> frozenset[Link]:
        wanted = set(tokens)
        return frozenset(link for link in self.links if not wanted.isdisjoint(ends(link)))

    def linked(self, links: Iterable[Link], *, sure: bool = True) -> "Alignment":
        new = frozenset(links)
        return replace(
            self,
            sure=self.sure | new if sure else self.sure - new,
            possible=self.possible - new if sure else self.possible | new,
            unaligned=self.unaligned - {token for link in new for token in ends(link)},
        )

    def unlinked(self, links: Iterable[Link]) -> "Alignment":
        gone = frozenset(links)
        return replace(self, sure=self.sure - gone, possible=self.possible - gone)

    def toggled(self, links: Iterable[Link], *, sure: bool = True) -> "Alignment":
        """Removes the links if all of them are there in this kind, and otherwise makes them."""
        chosen = frozenset(links)
        if chosen <= (self.sure if sure else self.possible):
            return self.unlinked(chosen)
        return self.linked(chosen, sure=sure)

    def cleared(self, tokens: Iterable[Token]) -> "Alignment":
        """Leaves the tokens with no link and no mark."""
        chosen = frozenset(tokens)
        return replace(self.unlinked(self.touching(chosen)), unaligned=self.unaligned - chosen)

    def toggled_unaligned(self, tokens: Iterable[Token]) -> "Alignment":
        """Marks the tokens as having no counterpart, or lifts the mark if all of them have it."""
        chosen = frozenset(tokens)
        if chosen <= self.unaligned:
            return self.cleared(chosen)
        return replace(self.cleared(chosen), unaligned=self.unaligned | chosen)

    def on_words(self) -> "Alignment":
        """Projects links between parts onto whole words, where all layers can be compared."""
        if not self.cuts:
            return self

        def word(token: Token) -> int:
            cut_words = sorted(cut.word for cut in self.cuts if cut.side is token.side)
            return token.place - sum(w + n < token.place for n, w in enumerate(cut_words))

        def project(links: frozenset[Link]) -> frozenset[Link]:
            return frozenset((word(source), word(target)) for source, target in map(ends, links))

        marked = frozenset(Token(token.side, word(token)) for token in self.unaligned)
        possible = Alignment(unaligned=marked).linked(project(self.possible), sure=False)
        return possible.linked(project(self.sure))
