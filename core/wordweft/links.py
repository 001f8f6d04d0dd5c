"""Links between the tokens of one pair."""

import struct
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import partial
from itertools import product
from math import inf
from typing import NamedTuple

from wordweft.lazy import Memo, on_demand

Link = tuple[int, int]
"""A source token's index and a target token's, both from zero."""

Scores = Mapping[Link, float]
"""An aligner's candidate links. Those that score above its threshold are its links."""

KEY_STRIDE = 1_000_003
"""More than any index of a token. It is odd, since round keys would collide in a dict."""


def link_key(link: Link, *, sure: bool) -> int:
    """One number for a link. It rises with the link, and is odd for a possible one."""
    return 2 * (int(link[0]) * KEY_STRIDE + int(link[1])) + (0 if sure else 1)


def keyed_link(key: int) -> Link:
    return divmod(key // 2, KEY_STRIDE)


_LINKS = Memo(keyed_link)
_SURE_KEYS = Memo(partial(link_key, sure=True))
_POSSIBLE_KEYS = Memo(partial(link_key, sure=False))
_NO_LINKS = frozenset[Link]()


def _links(keys: "array[int]") -> frozenset[Link]:
    return frozenset(map(_LINKS.__getitem__, keys)) if keys else _NO_LINKS


def _keys(links: Iterable[Link], known: Mapping[Link, int]) -> "array[int]":
    return array("q", sorted(map(known.__getitem__, links)))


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
    """A morpheme boundary, `offset` characters into a word. See `syllables.spelled_parts`."""

    side: Side
    word: int
    offset: float


def offsets(cuts: Iterable[Cut], side: Side, word: int) -> list[float]:
    """Where one word is cut."""
    return sorted(cut.offset for cut in cuts if cut.word == word and cut.side is side)


_SCORE = struct.Struct("<HHf")


def packed_scores(scores: Scores) -> bytes:
    return b"".join(_SCORE.pack(*link, score) for link, score in scores.items())


def unpacked_scores(data: bytes) -> Scores:
    return {(i, j): score for i, j, score in _SCORE.iter_unpack(data)}


class Provenance(NamedTuple):
    """Who made an alignment. All that isn't said to be a person's is an aligner's."""

    scores: bytes = b""
    """The aligner's, between whole words, as `packed_scores` gives them."""
    by_person: bool = False
    """Whether a person has made or accepted all of it."""
    links: frozenset[Link] = frozenset()
    """Otherwise, the links that a person made or removed."""
    words: frozenset[Token] = frozenset()
    """And the tokens whose links they accepted."""

    def turned(self) -> "Provenance":
        scores = {(j, i): score for (i, j), score in unpacked_scores(self.scores).items()}
        own = Alignment(self.links, unaligned=self.words).turned()
        return Provenance(packed_scores(scores), self.by_person, own.sure, own.unaligned)


@dataclass(frozen=True)
class Alignment:
    """One layer's links for one pair. No link is both sure and possible.

    Indices count the tokens that result from `cuts`, so without cuts they count words.
    """

    sure: frozenset[Link] = on_demand(lambda self: _links(self.sure_keys), _NO_LINKS)
    possible: frozenset[Link] = on_demand(lambda self: _links(self.possible_keys), _NO_LINKS)
    unaligned: frozenset[Token] = frozenset()
    cuts: frozenset[Cut] = frozenset()
    provenance: Provenance | None = field(default=None, compare=False, repr=False)
    """Known only for what is read from a project or comes from an aligner, and never stored."""

    # The same links, each as its `link_key`, in order. Work on a whole corpus needs only these.
    sure_keys = on_demand(lambda self: _keys(self.sure, _SURE_KEYS))
    possible_keys = on_demand(lambda self: _keys(self.possible - self.sure, _POSSIBLE_KEYS))

    @classmethod
    def of_keys(cls, sure: "array[int]", possible: "array[int]") -> "Alignment":
        """Its sets take eight times the memory of its keys, and are made only if they are used."""
        made = object.__new__(cls)
        object.__setattr__(made, "sure_keys", sure)
        object.__setattr__(made, "possible_keys", possible)
        return made

    @classmethod
    def compact(cls, sure: Iterable[Link], possible: Iterable[Link]) -> "Alignment":
        return cls.of_keys(_keys(sure, _SURE_KEYS), _keys(possible, _POSSIBLE_KEYS))

    @classmethod
    def above(cls, scores: Scores, threshold: float) -> "Alignment":
        return cls(frozenset(link for link, score in scores.items() if score > threshold))

    @classmethod
    def predicted(cls, scores: Scores, threshold: float) -> "Alignment":
        """As `above`, and it remembers its links' scores."""
        kept = {link: score for link, score in scores.items() if score > threshold}
        return cls(frozenset(kept), provenance=Provenance(packed_scores(kept)))

    def made_by(self, provenance: Provenance) -> "Alignment":
        made = object.__new__(Alignment)  # `replace` would make the sets
        vars(made).update(vars(self), provenance=provenance)
        return made

    @property
    def packed_scores(self) -> bytes:
        return self.provenance.scores if self.provenance else b""

    @property
    def links(self) -> frozenset[Link]:
        return self.sure | self.possible

    @property
    def has_links(self) -> bool:
        return bool(self.sure_keys or self.possible_keys)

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
            provenance=None,
        )

    def unlinked(self, links: Iterable[Link]) -> "Alignment":
        gone = frozenset(links)
        return replace(self, sure=self.sure - gone, possible=self.possible - gone, provenance=None)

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

    def places(self, side: Side, word: int) -> range:
        """The indices of a word's parts."""
        first = word + sum(cut.side is side and cut.word < word for cut in self.cuts)
        return range(first, first + len(offsets(self.cuts, side, word)) + 1)

    def word(self, token: Token) -> int:
        """The index of the word that a token is, or is a part of."""
        cut_words = sorted(cut.word for cut in self.cuts if cut.side is token.side)
        return token.place - sum(word + n < token.place for n, word in enumerate(cut_words))

    def moved(self, places: Callable[[Token], Iterable[int]], cuts: Iterable[Cut]) -> "Alignment":
        """The links and marks once each token has become those at `places`."""

        def follow(links: frozenset[Link]) -> set[Link]:
            return {new for a, b in map(ends, links) for new in product(places(a), places(b))}

        marked = frozenset(Token(t.side, place) for t in self.unaligned for place in places(t))
        bare = Alignment(unaligned=marked, cuts=frozenset(cuts))
        return bare.linked(follow(self.possible), sure=False).linked(follow(self.sure))

    def recut(self, cuts: Collection[Cut]) -> "Alignment":
        """The same links between other parts. A part has the links of all that it overlaps."""
        if self.cuts == (new := Alignment(cuts=frozenset(cuts))).cuts:
            return self

        def places(token: Token) -> range:
            side, word = token.side, self.word(token)
            bounds = [0, *offsets(self.cuts, side, word), inf]
            start, end = bounds[self.places(side, word).index(token.place) :][:2]
            inner = offsets(cuts, side, word)
            return new.places(side, word)[bisect_right(inner, start) : bisect_left(inner, end) + 1]

        return self.moved(places, cuts)

    def turned(self) -> "Alignment":
        """The same links, for the pair with its sides swapped."""
        return Alignment(
            frozenset([(j, i) for i, j in self.sure]),
            frozenset([(j, i) for i, j in self.possible]),
            frozenset(token._replace(side=token.side.other) for token in self.unaligned),
            frozenset(cut._replace(side=cut.side.other) for cut in self.cuts),
            self.provenance.turned() if self.provenance else None,
        )

    def on_parts(self) -> "Alignment":
        """The same links, for the pair in which the parts of cut words are tokens."""
        if not self.cuts:
            return self
        scores = {
            (i, j): score
            for link, score in unpacked_scores(self.packed_scores).items()
            for i, j in product(*(self.places(*word) for word in ends(link)))
        }
        provenance = self.provenance and self.provenance._replace(scores=packed_scores(scores))
        return replace(self, cuts=frozenset(), provenance=provenance)

    def on_words(self) -> "Alignment":
        """Projects links between parts onto whole words, where all layers can be compared."""
        return self.recut(()) if self.cuts else self
