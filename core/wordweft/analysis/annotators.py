"""Choosing two annotators of a project, and finding the pairs on which they differ."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from wordweft.corpus import Pair
from wordweft.errors import WordweftError
from wordweft.links import Alignment
from wordweft.progress import Report, ignore, reporting
from wordweft.project.layers import Annotation
from wordweft.project.project import Project
from wordweft.scoring.agreement import Agreement
from wordweft.scoring.verdicts import differences


@dataclass(frozen=True, slots=True)
class Findings:
    agreement: Agreement
    queue: dict[int, int]
    """The positions of the pairs on which they differ, by id."""


def likeliest(every: Sequence[Annotation], own: Annotation) -> list[Annotation]:
    """The user's own and the last colleague's to come in, if there are two."""
    ranked = sorted(every[::-1], key=lambda x: (bool(x.sources), not x.done, x != own, x.gold))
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
