"""Links as `i-j` (sure) and `i?j` or `ipj` (possible), one pair to a line."""

import re
from functools import lru_cache

from wordweft.formats.text import TextFile
from wordweft.links import Alignment, Link

_LINK = re.compile(r"(\d{1,6})([-?pP])(\d{1,6})")
_MISTYPED = re.compile(r"\d+[-–?pP:]\d[-–?pPsS:\d,;.() \xa0]*")


def is_links(text: str) -> bool:
    items = text.split()
    return bool(items) and all(map(_LINK.fullmatch, items))


def resembles(text: str) -> bool:
    """Whether the text is meant as links, even if it has commas, dashes or scores in it."""
    return bool(_MISTYPED.fullmatch(text.strip()))


def matches(file: TextFile) -> bool:
    """Whether the file holds links alone, even if some are mistyped."""
    lines = [line for line in file.lines if line.strip()][:100]
    return 2 * sum(map(resembles, lines)) >= len(lines) and bool(file.lines)


def parse(text: str, file: TextFile, line: int) -> Alignment:
    sure: set[Link] = set()
    possible: set[Link] = set()
    for item in text.split():
        if not (found := _link(item)):
            raise file.error(line, f"“{item[:30]}” is not a link such as 2-3 or 2?3")
        link, is_sure = found
        (sure if is_sure else possible).add(link)
    return Alignment(frozenset(sure), frozenset(possible - sure))


@lru_cache(maxsize=1 << 16)
def _link(item: str) -> tuple[Link, bool] | None:
    """A corpus repeats a few thousand links, so each is parsed once and held once."""
    match = _LINK.fullmatch(item)
    return match and ((int(match[1]), int(match[3])), match[2] == "-")


def dump(alignment: Alignment) -> str:
    words = alignment.on_words()
    return " ".join(f"{i}{'-' if (i, j) in words.sure else '?'}{j}" for i, j in sorted(words.links))
