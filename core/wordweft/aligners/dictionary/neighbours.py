"""The nearest aligned neighbour: words that are left over between linked ones."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from wordweft.aligners.dictionary.symbols import symbol
from wordweft.links import Link

NEIGHBOUR = 0.2
_WIDEST_GAP = 4


def fill(
    links: Mapping[Link, float], source: Sequence[str], target: Sequence[str]
) -> dict[Link, float]:
    """Pairs off a run of unlinked words with one as long between the same two links."""
    if not links:
        return {}
    columns = {column for _, column in links}
    new: dict[Link, float] = {}
    posts = [(-1, -1), *sorted(links), (len(source), len(target))]
    for (top, left), (bottom, right) in pairwise(posts):
        width = bottom - top - 1
        if 0 < width <= _WIDEST_GAP and right - left - 1 == width:
            gap = [(top + n, left + n) for n in range(1, width + 1)]
            if not any(m in columns or symbol(source[n]) or symbol(target[m]) for n, m in gap):
                new |= dict.fromkeys(gap, NEIGHBOUR)
                columns.update(column for _, column in gap)
    return new
