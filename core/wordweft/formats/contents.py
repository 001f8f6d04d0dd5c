"""What the cells of a table's column look like: links, ids, references or citations."""

import re
from itertools import pairwise

from wordweft.formats import pharaoh

_SAMPLE = 200
_NOT_LINKS = re.compile(
    r"""\d+-\d+-\d+(?![\d-]) | \d{4}-    # a date, or years
      | \d+:\d\d | \d+:\d+(?:[-–,]\s?\d+)*$  # a time, or a chapter and its verses""",
    re.VERBOSE,
)
_LINK = re.compile(r"(\d+)[-–?pP:](\d+)")


def are_links(cells: list[str], *, headed: bool) -> bool:
    """Even mistyped ones. A column that is `headed` has a heading, which doesn't speak of links.

    Verses and pages, such as 2-14, look like links. But a cell holds only one, and they count
    upwards from 1.
    """
    likely = (cell for cell in cells if pharaoh.resembles(cell) and not _NOT_LINKS.match(cell))
    found = [_LINK.findall(cell) for cell, _ in zip(likely, range(_SAMPLE), strict=False)]
    numbers = [(int(i[:9]), int(j[:9])) for links in found for i, j in links]
    several = sum(len(links) > 1 for links in found)
    from_zero = any(cell.startswith("0") for links in found for pair in links for cell in pair)
    if headed:
        return 2 * several > len(found) or (from_zero and (0, 0) in numbers)
    rising = sum(a < b for a, b in pairwise(numbers))
    if len(found) > 2 and 4 * several < len(found) and rising > 0.7 * (len(numbers) - 1):
        return from_zero and any(0 in link for link in numbers)
    return bool(found)


def are_ids(cells: list[str]) -> bool:
    return all(" " not in cell and _has_a_digit(cell) for cell in cells)


def are_references(cells: list[str]) -> bool:
    """Such as “Luke 2:14”, “p. 11” and “3 Jan 2026”."""
    return all(cell.count(" ") < 3 and _has_a_digit(cell) for cell in cells)


def are_citations(cells: list[str]) -> bool:
    """Most have a number or a web address, or the same few come again and again."""
    sample = cells[:_SAMPLE]
    numbered = sum(_has_a_digit(cell) or "://" in cell for cell in sample)
    return 4 * numbered >= 3 * len(sample) or 2 * len(set(sample)) <= len(sample)


def are_addresses(cells: list[str]) -> bool:
    return any("://" in cell for cell in cells[:_SAMPLE])


def _has_a_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell))
