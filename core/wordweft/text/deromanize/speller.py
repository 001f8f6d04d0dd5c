"""Finding a romanised word's likeliest spelling in its own script.

Latin letters leave much open: a vowel's length, which t, d, n or l is meant, where a vowel is
silent. Of all the spellings that could be typed so, a beam search finds the one that is made of
the fewest and commonest pieces in LaBSE's vocabulary.
"""

import math
from collections.abc import Iterator
from functools import cache, lru_cache

from wordweft.text.deromanize import wordlists
from wordweft.text.deromanize.letters import Writing, writings
from wordweft.text.deromanize.schemes import Scheme
from wordweft.text.deromanize.wordlists import SUFFIX

_BEAM = 8
_MARGIN = 10
"""A beginning that costs this much more than the best whole one is given up."""
_LONGEST_GROUP = 4
_LONGEST_WORD = 60

_Beginnings = dict[tuple[str, bool], tuple[float, str]]
"""By the last piece so far and whether a consonant is open: the cost, and the letters.

The cost counts the last piece as the cheapest piece that begins so.
"""


@lru_cache(maxsize=1 << 17)
def spell(word: str, scheme: Scheme, script: str) -> tuple[str, float]:
    """The spelling and its cost; or the word itself and infinity, if it has none."""
    if len(word) > _LONGEST_WORD:
        return word, math.inf
    typed = word if scheme.has_case else word.lower()
    tables = writings(scheme, script, False), writings(scheme, script, True)
    vocabulary = _vocabulary(script)
    reached: list[_Beginnings] = [{} for _ in range(len(typed) + 2)]
    reached[0]["", False] = 0, ""
    for start, beginnings in enumerate(reached[:-1]):
        kept = sorted(beginnings, key=beginnings.__getitem__)[:_BEAM]
        # The best beginnings may all be of pieces that the word turns out not to have.
        whole_cost, whole = min(vocabulary.whole(beginnings), default=(math.inf, None))
        if whole and whole not in kept:
            kept.append(whole)
        for end, group, further in _groups(typed, start, scheme):
            for piece, is_open in kept if group in tables[0] else ():
                cost, letters = beginnings[piece, is_open]
                for writing in tables[is_open][group]:
                    total = cost + further + writing.cost
                    if total > whole_cost + _MARGIN and reached[end]:
                        break
                    vocabulary.extend(reached[end], piece, total, letters, writing)
    cost, best = min(vocabulary.whole(reached[-1]), default=(math.inf, None))
    return (reached[-1][best][1] if best else word), cost


def _groups(typed: str, start: int, scheme: Scheme) -> list[tuple[int, str, float]]:
    """The groups of letters that begin here, each with where it ends and its further cost."""
    if start == len(typed):
        return [(start + 1, "", 0)]
    ends = range(start + 1, min(start + _LONGEST_GROUP, len(typed)) + 1)
    groups = [(end, typed[start:end], 0.0) for end in ends]
    if scheme.has_case and typed[start].isupper():  # it may only begin a sentence or a name
        small, cost = typed[start].lower(), 8 if start else 1
        groups += [(end, small + typed[start + 1 : end], cost) for end in ends]
    return groups


class _Vocabulary:
    """What a spelling costs in one script."""

    def __init__(self, costs: dict[str, float]) -> None:
        self._costs = costs
        self._hopes = {"": 0.0} | {
            piece[:end]: cost
            for piece, cost in reversed(costs.items())
            for end in range(1, len(piece) + 1)
        }
        """For each beginning of a piece, the cost of the cheapest piece that begins so."""

    def whole(self, beginnings: _Beginnings) -> Iterator[tuple[float, tuple[str, bool]]]:
        """Those that end with a whole piece, each after its cost if the piece ends there."""
        for key, (cost, _) in beginnings.items():
            if key[0] in self._costs:
                yield cost - self._hopes[key[0]] + self._costs[key[0]], key

    def extend(
        self, beginnings: _Beginnings, piece: str, cost: float, letters: str, writing: Writing
    ) -> None:
        """Each new letter continues the last piece, or else that ends and another begins."""
        costs, hopes = self._costs, self._hopes
        ways = [(piece, cost - hopes[piece])]
        for letter in writing.letters:
            before, ways, ended = ways, [], math.inf
            for piece, cost in before:
                if piece + letter in hopes:
                    ways.append((piece + letter, cost))
                if piece in costs:
                    ended = min(ended, cost + costs[piece])
            if ended < math.inf and SUFFIX + letter in hopes:
                ways.append((SUFFIX + letter, ended))
        for piece, cost in ways:
            key, hope = (piece, writing.is_open), cost + hopes[piece]
            if key not in beginnings or hope < beginnings[key][0]:
                beginnings[key] = hope, letters + writing.letters


@cache
def _vocabulary(script: str) -> _Vocabulary:
    return _Vocabulary(wordlists.pieces(script))
