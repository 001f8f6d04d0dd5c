"""Combining the links of two directions (Koehn, Och and Marcu, 2003)."""

from collections.abc import Callable
from functools import partial

from wordweft.links import Link

_NEIGHBOURS = ((-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1))


def _grow_diag(forward: set[Link], reverse: set[Link], *, final_and: bool = False) -> set[Link]:
    """Grows the intersection by each link of the union that adjoins it and has a free end.

    With `final_and`, it then takes those whose ends are both free, adjoining or not.
    """
    links = forward & reverse
    sources, targets = {i for i, _ in links}, {j for _, j in links}

    def add(i: int, j: int) -> None:
        links.add((i, j))
        sources.add(i)
        targets.add(j)

    waiting = sorted(forward ^ reverse)
    size = 0
    while size < len(links):
        size = len(links)
        for i, j in waiting:
            if i not in sources or j not in targets:
                for down, across in _NEIGHBOURS:
                    if (i + down, j + across) in links:
                        add(i, j)
                        break
    if final_and:
        for i, j in sorted(forward - links) + sorted(reverse - links):
            if i not in sources and j not in targets:
                add(i, j)
    return links


METHODS: dict[str, Callable[[set[Link], set[Link]], set[Link]]] = {
    "forward": lambda forward, _: forward,
    "reverse": lambda _, reverse: reverse,
    "intersection": set.intersection,
    "union": set.union,
    "grow-diag": _grow_diag,
    "grow-diag-final-and": partial(_grow_diag, final_and=True),
}
"""Each takes the forward and the reverse links, both as source and target."""
