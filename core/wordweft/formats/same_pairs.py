"""Checking that two files hold the same pairs, before the links of one are used with the other."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from wordweft.corpus import Corpus, Pair, normalized
from wordweft.errors import SwappedLinksError, WordweftError
from wordweft.formats.choices import Choices
from wordweft.formats.link_transfer import letters
from wordweft.formats.rows import spaced
from wordweft.links import Side


def matched(
    expected: Sequence[Pair],
    origin: Path,
    corpus: Corpus,
    path: Path,
    choices: Choices,
    *,
    any_tokens: bool = False,
) -> Corpus:
    """The corpus, if it has the expected tokens, apart from case and blank lines at the end.

    With `any_tokens`, the same letters are enough.
    """
    pairs, common = corpus.pairs, min(len(expected), len(corpus.pairs))
    if any(any(extra.shape) for extra in (*expected[common:], *pairs[common:])):
        raise WordweftError(f"{path} has {len(pairs):,} pairs but {origin} has {len(expected):,}.")
    key = letters if any_tokens else _tokens
    if not (number := first_difference(expected, pairs, key)):
        return corpus
    if first_difference(expected, (other := corpus.turned()).pairs, key):
        how = ", and not just in where they are cut" if any_tokens else ""
        raise WordweftError(
            f"{path}, pair {number}: the tokens differ from those in {origin}{how}."
        )
    if not choices.swap_links:
        raise SwappedLinksError(f"{path} has the pairs of {origin} with the sides swapped.")
    return replace(other, notes=(*corpus.notes, f"{path.name}: the sides were read target first."))


def _tokens(pair: Pair) -> list[str]:
    return [normalized(spaced(pair.side(side))).casefold() for side in Side]


def first_difference(
    expected: Sequence[Pair], pairs: Sequence[Pair], key: Callable[[Pair], object] = _tokens
) -> int | None:
    """The number, from 1, of the first pair with other tokens."""
    for number, (one, other) in enumerate(zip(expected, pairs, strict=False), 1):
        if (one.source, one.target) != (other.source, other.target) and key(one) != key(other):
            return number
    return None
