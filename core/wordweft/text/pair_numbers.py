"""Reading a choice of pairs by their numbers."""

import re

from wordweft.errors import WordweftError


def positions(numbers: str, size: int) -> list[int]:
    """Reads "3", "1-20, 25" or "all", in which pairs count from 1."""
    if numbers.strip().lower() == "all":
        return list(range(size))
    found: list[int] = []
    for part in numbers.split(","):
        if not (match := re.fullmatch(r"\s*(\d{1,9})\s*(?:[-–]\s*(\d{1,9})\s*)?", part)):
            raise WordweftError(f"“{numbers}” is not a choice of pairs, such as 3, 1-20,25 or all.")
        first, last = sorted((int(match[1]), int(match[2] or match[1])))
        if not 1 <= first <= last <= size:
            absent = last if first else first
            raise WordweftError(f"There is no pair {absent}: the pairs are 1 to {size:,}.")
        found += range(first - 1, last)
    return list(dict.fromkeys(found))
