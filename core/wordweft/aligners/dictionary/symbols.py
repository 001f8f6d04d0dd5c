"""Numbers and punctuation, which mean the same in every script."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from anyascii import anyascii

from wordweft.aligners.dictionary.matches import Match

NUMBER = 0.95
PUNCTUATION = 0.7

_GROUPING = re.compile(r"(?<=\d)(?:,(?=(?:\d\d,)*\d{3}(?!\d))|\.(?=\d{3}(?!\d)))")  # 1,00,000 too
_FULL_STOPS = {"।", "॥", "৷", "|", "||", "۔"}
_QUOTE = re.compile(r"""["'`]+|<<|>>""")


def matches(source: Sequence[str], target: Sequence[str]) -> Iterator[Match]:
    columns = defaultdict(list)
    for column, word in enumerate(target):
        columns[symbol(word)].append(column)
    for row, word in enumerate(source):
        if meaning := symbol(word):
            strength = NUMBER if meaning[0].isdigit() else PUNCTUATION
            for column in columns[meaning]:
                yield Match(strength, range(row, row + 1), range(column, column + 1))


@lru_cache(maxsize=1 << 17)
def symbol(word: str) -> str:
    """One spelling for ২৫শে and 25th, or for । and a full stop; "" for an ordinary word."""
    if numbers := re.findall(r"\d+", _GROUPING.sub("", word)):
        digits = ("".join(str(unicodedata.decimal(d)) for d in number) for number in numbers)
        return re.sub(r"^0+(?=\d)", "", ".".join(digits))
    if any(map(str.isalpha, word)):
        return ""
    mark = "." if word in _FULL_STOPS else anyascii(word) or word
    return '"' if _QUOTE.fullmatch(mark) else mark.replace("--", "-")
