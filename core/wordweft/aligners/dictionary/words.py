"""The forms in which words, numbers and punctuation are compared."""

import re
import unicodedata
from functools import lru_cache

import regex
from anyascii import anyascii

from wordweft.corpus import Sentence, normalized

_INVISIBLE = regex.compile(r"[\p{Cf}\p{Cc}]")
_GROUPING = re.compile(r"(?<=\d)(?:,(?=(?:\d\d,)*\d{3}(?!\d))|\.(?=\d{3}(?!\d)))")  # 1,00,000 too
_FULL_STOPS = {"।", "॥", "৷", "|", "||", "۔"}
_QUOTE = re.compile(r"""["'`]+|<<|>>""")


def words(sentence: Sentence) -> tuple[str, ...]:
    return tuple(map(word, sentence.tokens))


@lru_cache(maxsize=1 << 17)
def word(token: str) -> str:
    """Without what varies from typist to typist: case, joiners and the order of marks."""
    return normalized(_INVISIBLE.sub("", token).casefold()).replace("’", "'")


@lru_cache(maxsize=1 << 17)
def symbol(word: str) -> str:
    """One spelling in every script for ২৫শে and 25th, or । and a full stop; "" for other words."""
    if numbers := re.findall(r"\d+", _GROUPING.sub("", word)):
        digits = ("".join(str(unicodedata.decimal(d)) for d in number) for number in numbers)
        return re.sub(r"^0+(?=\d)", "", ".".join(digits))
    if any(map(str.isalpha, word)):
        return ""
    mark = "." if word in _FULL_STOPS else anyascii(word) or word
    return '"' if _QUOTE.fullmatch(mark) else mark.replace("--", "-")
