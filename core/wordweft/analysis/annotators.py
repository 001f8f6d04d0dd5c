"""How far two annotators agree, and what lies between them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from wordweft.corpus import Pair
from wordweft.links import Alignment
from wordweft.project.layers import Annotation
from wordweft.project.project import Project
from wordweft.scoring.verdicts import differences


@dataclass(frozen=True, slots=True)
class Agreement:
    """Links between whole words, sure and possible alike, in the pairs that both have done."""

    pairs: int = 0
    cells: int = 0
    """Every source word with every target word."""
    first: int = 0
    second: int = 0
    shared: int = 0

    @classmethod
    def of(cls, items: Iterable[tuple[Pair, Alignment, Alignment]]) -> "Agreement":
        rows = []
        for pair, first, second in items:
            a, b = first.on_words().links, second.on_words().links
            rows.append((1, len(pair.source) * len(pair.target), len(a), len(b), len(a & b)))
        return cls(*map(sum, zip(*rows, strict=True)))

    @property
    def f1(self) -> float | None:
        drawn = self.first + self.second
        return 2 * self.shared / drawn if drawn else None

    @property
    def kappa(self) -> float | None:
        """Cohen's, with each cell as an item that is linked or is not."""
        drawn = self.first + self.second
        differing = drawn - 2 * self.shared
        by_chance = drawn * self.cells - 2 * self.first * self.second
        return 1 - differing * self.cells / by_chance if by_chance else None


@dataclass(frozen=True, slots=True)
class Findings:
    agreement: Agreement
    queue: dict[int, int]
    """The positions of the pairs on which they differ, by id."""


def compare(path: Path, a: Annotation, b: Annotation, report: Callable[[int], None]) -> Findings:
    """`report` is told how many pairs have been read."""
    queue = {}

    def both_done(project: Project) -> Iterable[tuple[Pair, Alignment, Alignment]]:
        positions = sorted({*project.layers.touched(a.id)} & {*project.layers.touched(b.id)})
        rows = project.scan([a, b], suggestions=False, positions=positions)
        for n, (entry, (first, second)) in enumerate(rows):
            if n % 200 == 0:
                report(n)
            if first and second:
                if differences(first, second):
                    queue[entry.id] = entry.position
                yield entry.pair, first, second

    with Project.open(path) as project:
        return Findings(Agreement.of(both_done(project)), queue)
