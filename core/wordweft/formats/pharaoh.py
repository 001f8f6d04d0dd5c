"""Reading and writing links as `i-j` (sure) and `i?j` or `ipj` (possible), one pair to a line."""

import re
from functools import lru_cache

from wordweft.formats.text import TextFile
from wordweft.links import Alignment, Link

NONE = "none"
"""Says that no words correspond, where an empty cell would mean that nobody has looked."""

_LINK = re.compile(r"(\d{1,6})[-?pP](\d{1,6})")
_MISTYPED = re.compile(r"\d+[-–?pP:]\d[-–?pPsS:\d,;.() \t\xa0]*")
_NUMBER = re.compile(r"\s*(\d{1,9})(?:[:.)]?(?:\s+|$)(?:\|\|\|)?)")
_NO_LINKS: frozenset[Link] = frozenset()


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


def parse(text: str) -> Alignment:
    """Raises ValueError, with the cause, at anything but a link."""
    items = [] if text == NONE else text.split()
    links = frozenset(map(_link, items))
    if text.count("-") == len(items):
        return Alignment(links, _NO_LINKS)
    sure = frozenset([_link(item) for item in items if "-" in item])
    return Alignment(sure, links - sure)


@lru_cache(maxsize=1 << 16)
def _link(item: str) -> Link:
    """A corpus repeats a few thousand links, so each is parsed once and held once."""
    if not (match := _LINK.fullmatch(item)):
        dated = re.fullmatch(r"\d+-([A-Z][a-z]{2}|\d+-\d+)", item)
        remark = "; a spreadsheet may have taken it for a date" if dated else ""
        raise ValueError(f"“{item[:30]}” is not a link such as 2-3 or 2?3{remark}")
    return int(match[1]), int(match[2])


def dump(alignment: Alignment) -> str:
    words = alignment.on_words()
    sure = words.sure
    return " ".join([_spelled(link, link in sure) for link in sorted(words.links)])


@lru_cache(maxsize=1 << 16)
def _spelled(link: Link, sure: bool) -> str:
    return f"{link[0]}{'-' if sure else '?'}{link[1]}"
