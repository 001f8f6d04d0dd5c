"""How far a project's layers agree, and on which pairs they differ. This needs no gold."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

from wordweft.corpus import Pair
from wordweft.errors import WordweftError
from wordweft.links import Alignment, Link
from wordweft.progress import Report, ignore, reporting
from wordweft.project.layers import Annotation, Layer
from wordweft.project.project import Project
from wordweft.scoring.agreement import Agreement
from wordweft.scoring.verdicts import differences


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


@dataclass(frozen=True, slots=True)
class Findings:
    agreement: Agreement
    queue: dict[int, int]
    """The positions of the pairs on which they differ, by id."""


def likeliest(every: Sequence[Annotation], own: Annotation) -> list[Annotation]:
    """The user's own and the last colleague's to come in, if there are two."""
    latest_first = every[::-1]
    ranked = sorted(latest_first, key=lambda x: (bool(x.sources), not x.done, x != own, x.gold))
    return sorted(ranked[:2], key=every.index)


def choose(project: Project, names: Sequence[str] = ()) -> tuple[Annotation, Annotation]:
    """The two with these names, or else the likeliest."""
    if project.setting("blind"):
        raise WordweftError("Leave blind mode to see how far you agree with the others.")
    every = project.layers.annotations
    match [project.layers.named(name) for name in names] or likeliest(every, project.own):
        case [Annotation() as first, Annotation() as second] if first != second:
            return first, second
    if names:
        listed = ", ".join(f"“{layer.name}”" for layer in every)
        raise WordweftError(f"Name two different annotations of {project.path}: it has {listed}.")
    raise WordweftError(f"{project.path} has only one annotation; merge a colleague's copy first.")


def compare(path: Path, a: Annotation, b: Annotation, report: Report = ignore) -> Findings:
    queue = {}

    def both_done(project: Project) -> Iterable[tuple[Pair, Alignment, Alignment]]:
        positions = sorted({*project.layers.touched(a.id)} & {*project.layers.touched(b.id)})
        rows = project.scan([a, b], suggestions=False, positions=positions)
        for entry, (first, second) in reporting(rows, report, len(positions), every=200):
            if first and second:
                if differences(first, second):
                    queue[entry.id] = entry.position
                yield entry.pair, first, second

    with Project.open(path) as project:
        return Findings(Agreement.of(both_done(project)), queue)
