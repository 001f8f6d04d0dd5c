"""Reading and writing links as `i-j` (sure) and `i?j` or `ipj` (possible), one pair to a line."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from wordweft.formats.sentence_numbers import in_ascii_digits
from wordweft.formats.text import TextFile
from wordweft.lazy import Memo
from wordweft.link_arrays import LinkColumns, numbers_in, owners
from wordweft.links import Alignment, keyed_link

NONE = "none"
"""Says that no words correspond, where an empty cell would mean that nobody has looked."""

_LINK = re.compile(r"(\d{1,6})[-?pP](\d{1,6})")
_MISTYPED = re.compile(r"\d+[-–?pP:]\d[-–?pPsS:\d,;.() \t\xa0]*")
_NUMBER = re.compile(r"\s*(\d{1,9})(?:[:.)]?(?:\s+|$)(?:\|\|\|)?)")

_OTHER, _SPACE, _DIGIT, _SURE, _POSSIBLE = range(5)


def _kind(character: str) -> int:
    marks = {"-": _SURE, **dict.fromkeys("?pP", _POSSIBLE)}
    if character.isspace():
        return _SPACE
    return _DIGIT if character.isdecimal() else marks.get(character, _OTHER)


_KINDS = bytes(_kind(chr(code)) for code in range(128)).ljust(256, bytes([_OTHER]))


def is_links(text: str) -> bool:
    items = text.split()
    return bool(items) and all(map(_LINK.fullmatch, items))


def resembles(text: str) -> bool:
    """Whether the text is meant as links, even if it has commas, dashes or scores in it."""
    return bool(_MISTYPED.fullmatch(text.strip()))


def matches(file: TextFile) -> bool:
    """Whether the file holds links alone, even if some are mistyped."""
    lines = [rest for line in file.top if (rest := without_number(line)[1].strip())]
    return 2 * sum(map(resembles, lines)) >= len(lines) > 0


def without_number(line: str) -> tuple[int | None, str]:
    """A line may start with its sentence's number."""
    return (int(match[1]), line[match.end() :]) if (match := _NUMBER.match(line)) else (None, line)


def parse(texts: Sequence[str]) -> LinkColumns | None:
    """The links in each text, or None if one of the texts has a `fault`."""
    lines = ["" if text == NONE else text if text.isascii() else _in_ascii(text) for text in texts]
    joined = " ".join(["", *lines, ""])
    kinds = np.frombuffer(joined.encode(errors="surrogatepass").translate(_KINDS), np.uint8)
    if not _are_links(kinds):
        return None
    marks, ends = np.flatnonzero(kinds >= _SURE), numbers_in(joined)
    starts = np.cumsum([0, *map(len, lines)]) + np.arange(len(lines) + 1)
    pair = owners(np.diff(np.searchsorted(marks, starts)))
    given = np.ones(len(lines), bool)
    return LinkColumns.distinct(given, pair, ends[::2], ends[1::2], kinds[marks] == _SURE)


def _in_ascii(text: str) -> str:
    return in_ascii_digits(" ".join(text.split()))


def _are_links(kinds: NDArray[np.uint8]) -> bool:
    """Whether spaces part items that are each a `_LINK`."""
    digit = kinds == _DIGIT
    after_numbers = kinds[1:][digit[:-1] > digit[1:]]
    in_turn = (after_numbers[::2] >= _SURE).all() and (after_numbers[1::2] == _SPACE).all()
    marks = np.count_nonzero(kinds >= _SURE)
    before_numbers = np.count_nonzero((kinds[:-1] >= _SURE) & digit[1:])
    too_long = bytes([_DIGIT] * 7) in kinds.tobytes()
    whole = 2 * marks == 2 * before_numbers == len(after_numbers)
    return bool(in_turn and whole and not too_long and kinds.all())


def fault(text: str) -> str | None:
    """Why the text is not links, if it is not."""
    items = [] if text == NONE else text.split()
    if not (item := next((item for item in items if not _LINK.fullmatch(item)), None)):
        return None
    dated = re.fullmatch(r"\d+-([A-Z][a-z]{2}|\d+-\d+)", item)
    remark = "; a spreadsheet may have taken it for a date" if dated else ""
    return f"“{item[:30]}” is not a link such as 2-3 or 2?3{remark}"


def dump(alignment: Alignment) -> str:
    words = alignment.on_words()
    keys = sorted(words.sure_keys + words.possible_keys) if words.possible_keys else words.sure_keys
    return " ".join(map(_SPELLINGS.__getitem__, keys))


def _spelling(key: int) -> str:
    i, j = keyed_link(key)
    return f"{i}?{j}" if key % 2 else f"{i}-{j}"


_SPELLINGS = Memo(_spelling)  # a corpus repeats a few thousand links
