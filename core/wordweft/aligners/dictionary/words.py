"""The form in which words are compared."""

from functools import lru_cache

import regex

from wordweft.corpus import Sentence, normalized

_INVISIBLE = regex.compile(r"[\p{Cf}\p{Cc}]")


def words(sentence: Sentence) -> tuple[str, ...]:
    return tuple(map(word, sentence.tokens))


@lru_cache(maxsize=1 << 17)
def word(token: str) -> str:
    """Without what varies from typist to typist: case, joiners and the order of marks."""
    return normalized(_INVISIBLE.sub("", token).casefold()).replace("’", "'")
