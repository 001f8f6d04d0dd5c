"""Links that go together: neighbours on one side that are all linked to neighbours on the other."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations, groupby
from typing import NamedTuple

from wordweft_app.workspace.shown import Mark, Shown

_CROWDED = 40
"""With more crossings than this, the eye can't follow one line among the others."""


class Bundle(NamedTuple):
    sources: range
    targets: range
    mark: Mark
    doubtful: bool = False


def bundles(shown: Shown) -> list[Bundle]:
    """Every link is in exactly one, with links of its own kind only."""
    partners = defaultdict(list)
    for link, mark in shown.marks.items():
        partners[link[0], mark, link in shown.doubtful_links].append(link[1])
    sharers = defaultdict(list)
    for (source, mark, doubtful), targets in partners.items():
        for span in _spans(targets):
            sharers[span, mark, doubtful].append(source)
    found = [Bundle(span, *rest) for rest, sources in sharers.items() for span in _spans(sources)]
    return sorted(found, key=lambda bundle: (bundle.sources.start, bundle.targets.start))


def are_crowded(ordered: list[Bundle]) -> bool:
    if len(ordered) > 2 * _CROWDED:
        return True
    pairs = combinations(ordered, 2)
    return sum(a.targets.start > b.targets.start for a, b in pairs) > _CROWDED


def _spans(places: Iterable[int]) -> Iterator[range]:
    for _, run in groupby(enumerate(sorted(places)), lambda each: each[1] - each[0]):
        neighbours = [place for _, place in run]
        yield range(neighbours[0], neighbours[-1] + 1)
