"""The word pairs that are linked in some of a layer's done pairs and not in others."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordweft.analysis.phrases import spelling
from wordweft.links import Alignment
from wordweft.progress import Progress, Report, ignore
from wordweft.project.layers import Layer
from wordweft.project.project import Project


class Inconsistency(NamedTuple):
    source: str
    target: str
    linked: int
    """The pairs in which the two words are linked, as sure or possible, at least once."""
    unlinked: int
    """The pairs that have both words, and no link between them."""

    @property
    def habit(self) -> float:
        """The chance that the next pair with both words links them, by Laplace's rule."""
        return (self.linked + 1) / (self.linked + self.unlinked + 2)


def inconsistencies(
    project: Project, layer: Layer, report: Report = ignore, among: Sequence[int] | None = None
) -> list[Inconsistency]:
    """The most habitual links first, since their exceptions are the likeliest slips."""
    size = len(project.pairs)

    def done_pairs(read_before: int) -> Iterator[tuple[list[tuple[str, ...]], Alignment]]:
        for entry, (alignment,) in project.scan([layer], suggestions=False, positions=among):
            if entry.position % 1000 == 0:
                report(Progress(read_before + entry.position, 2 * size))  # all are read twice
            if alignment:
                yield [entry.pair.source.tokens, entry.pair.target.tokens], alignment

    linked: dict[str, Counter[str]] = defaultdict(Counter)
    spelled: tuple[dict[str, str], dict[str, str]] = {}, {}
    for sides, alignment in done_pairs(0):
        sources, targets = keys = [list(map(spelling, tokens)) for tokens in sides]
        for source, target in {(sources[i], targets[j]) for i, j in alignment.on_words().links}:
            linked[source][target] += 1
        for known, own, tokens in zip(spelled, keys, sides, strict=True):
            known.update((k, token) for k, token in zip(own, tokens, strict=True) if k not in known)

    together: dict[str, Counter[str]] = defaultdict(Counter)
    for sides, _ in done_pairs(size):
        present = set(map(spelling, sides[1]))
        for source in linked.keys() & set(map(spelling, sides[0])):
            together[source].update(linked[source].keys() & present)

    found = [
        Inconsistency(spelled[0][source], spelled[1][target], count, unlinked)
        for source, counts in linked.items()
        for target, count in counts.items()
        if (unlinked := together[source][target] - count)
    ]
    return sorted(found, key=lambda each: (-each.habit, -each.linked, each.source, each.target))
