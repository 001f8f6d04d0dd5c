"""Links as `i-j` (sure) and `i?j` or `ipj` (possible), one pair to a line."""

import re

from wordweft.formats.text import TextFile
from wordweft.links import Alignment, Link

_LINK = re.compile(r"(\d{1,6})([-?pP])(\d{1,6})")


def is_links(text: str) -> bool:
    items = text.split()
    return bool(items) and all(map(_LINK.fullmatch, items))


def matches(file: TextFile) -> bool:
    """Whether the file holds links alone, even if some are mistyped."""
    lines = [line for line in file.lines if line.strip()][:100]
    return 2 * sum(map(is_links, lines)) >= len(lines) and bool(file.lines)


def parse(text: str, file: TextFile, line: int) -> Alignment:
    sure: set[Link] = set()
    possible: set[Link] = set()
    for item in text.split():
        if not (match := _LINK.fullmatch(item)):
            raise file.error(line, f"“{item[:30]}” is not a link such as 2-3 or 2?3")
        (sure if match[2] == "-" else possible).add((int(match[1]), int(match[3])))
    return Alignment(frozenset(sure), frozenset(possible - sure))


def dump(alignment: Alignment) -> str:
    words = alignment.on_words()
    return " ".join(f"{i}{'-' if (i, j) in words.sure else '?'}{j}" for i, j in sorted(words.links))
