"""Reading and writing links as `i-j` (sure) and `i?j` or `ipj` (possible), one pair to a line."""

import re
from array import array

from wordweft.formats.text import TextFile
from wordweft.lazy import Memo
from wordweft.links import Alignment, keyed_link, link_key

NONE = "none"
"""Says that no words correspond, where an empty cell would mean that nobody has looked."""

_LINK = re.compile(r"(\d{1,6})[-?pP](\d{1,6})")
_MISTYPED = re.compile(r"\d+[-–?pP:]\d[-–?pPsS:\d,;.() \t\xa0]*")
_NUMBER = re.compile(r"\s*(\d{1,9})(?:[:.)]?(?:\s+|$)(?:\|\|\|)?)")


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


def parse(text: str) -> "array[int]":
    """Each link's `link_key`. Raises ValueError, with the cause, at anything but a link."""
    return array("q", b"" if text == NONE else b"".join(map(_KEYS.__getitem__, text.split())))


def _key(item: str) -> bytes:
    if not (match := _LINK.fullmatch(item)):
        dated = re.fullmatch(r"\d+-([A-Z][a-z]{2}|\d+-\d+)", item)
        remark = "; a spreadsheet may have taken it for a date" if dated else ""
        raise ValueError(f"“{item[:30]}” is not a link such as 2-3 or 2?3{remark}")
    return array("q", [link_key((int(match[1]), int(match[2])), sure="-" in item)]).tobytes()


def dump(alignment: Alignment) -> str:
    words = alignment.on_words()
    keys = sorted(words.sure_keys + words.possible_keys) if words.possible_keys else words.sure_keys
    return " ".join(map(_SPELLINGS.__getitem__, keys))


def _spelling(key: int) -> str:
    i, j = keyed_link(key)
    return f"{i}?{j}" if key % 2 else f"{i}-{j}"


# A corpus repeats a few thousand links, so each is parsed once and spelled once.
_KEYS, _SPELLINGS = Memo(_key), Memo(_spelling)
