"""The one rule for which pairs are test text, and so must never be trained on."""

from collections.abc import Callable, Iterable

import regex

from wordweft.corpus import Pair, normalized

_NOT_LETTERS = regex.compile(r"[^\p{L}\p{M}\p{N}]+")


def unseen_in(test_pairs: Iterable[Pair]) -> Callable[[Pair], bool]:
    """Tells whether a pair shares no sentence with these, on either side.

    Only letters and digits count, so case, spacing, punctuation and joiners hide no test sentence.
    """
    tested = {sentence for pair in test_pairs for sentence in _sentences(pair)}
    return lambda pair: not tested or tested.isdisjoint(_sentences(pair))


def _sentences(pair: Pair) -> list[str]:
    sides = (normalized(side.text).casefold() for side in (pair.source, pair.target))
    # Two marks that a joiner kept apart may now compose.
    return [normalized(_NOT_LETTERS.sub("", side)) for side in sides]
