"""How far layers agree with each other, which needs no gold."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path

from wordweft.links import Link
from wordweft.progress import Report, reporting
from wordweft.project.layers import Layer
from wordweft.project.project import Project


def pairwise(path: Path, layers: Sequence[Layer], report: Report) -> dict[frozenset[int], float]:
    """The link F1 between each two layers, by their ids, over the pairs that both cover."""
    shared, drawn = Counter[frozenset[int]](), Counter[frozenset[int]]()
    for links in _links(path, layers, report):
        for (a, first), (b, second) in combinations(links.items(), 2):
            shared[key := frozenset((a, b))] += 2 * len(first & second)
            drawn[key] += len(first) + len(second)
    return {key: shared[key] / total for key, total in drawn.items() if total}


def most_disputed(
    path: Path, layers: Sequence[Layer], positions: Sequence[int], report: Report
) -> list[int]:
    """The positions, by the number of links that some of the layers have and others lack."""
    disputes = [
        len(frozenset.union(*links.values()) - frozenset.intersection(*links.values()))
        if links
        else 0
        for links in _links(path, layers, report)
    ]
    return sorted(positions, key=lambda position: -disputes[position])


def _links(
    path: Path, layers: Sequence[Layer], report: Report
) -> Iterator[dict[int, frozenset[Link]]]:
    with Project.open(path) as project:
        rows = project.scan(layers, excluded=True)
        for entry, shown in reporting(rows, report, len(project.pairs), every=500):
            found = zip(layers, shown, strict=True) if not entry.pair.remark.excluded else ()
            yield {layer.id: links.on_words().links for layer, links in found if links}
