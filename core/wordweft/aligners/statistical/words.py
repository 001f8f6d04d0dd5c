"""One side of a corpus as the models see it: a number for each word.

Numbers also keep the text away from Thot, which reserves some words and splits on spaces.
"""

from collections.abc import Iterable
from functools import cache

import regex

from wordweft.corpus import Sentence, normalized

_INVISIBLE = regex.compile(r"[\p{Cc}\p{Cf}\ufffd]+")
_DIGIT = regex.compile(r"\d")


def numbered(sentences: Iterable[Sentence], *, lowercase: bool, stem: int) -> list[list[int]]:
    """Tokens that count as one word share a number. An invisible token is 0."""
    numbers = {"": 0}
    start = regex.compile(rf"\X{{{stem}}}")

    @cache
    def number(token: str) -> int:
        word = _INVISIBLE.sub("", token).strip()
        word = normalized(word.casefold() if lowercase else word)
        if stem and not _DIGIT.search(word) and (found := start.match(word)):
            word = found[0]
        return numbers.setdefault(word, len(numbers))

    return [list(map(number, sentence.tokens)) for sentence in sentences]
