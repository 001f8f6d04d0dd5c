"""Counting coded occurrences by one column against another, or against their translations."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from wordweft.analysis.concordance import Concordance, search
from wordweft.analysis.grouping import NO_LINK
from wordweft.analysis.lookup import Grouping
from wordweft.analysis.saved_queries import SavedQuery
from wordweft.codes import CodedWords, Definition
from wordweft.errors import WordweftError
from wordweft.formats.sheets import SheetValue
from wordweft.progress import Progress, Report, ignore
from wordweft.project.layers import Layer
from wordweft.project.project import Project
from wordweft.text.wording import counted

CrossAxis = Definition | Grouping
"""A column of codes, or what the translations are grouped by."""
TOTAL = "Total"


class PercentOf(Enum):
    ROW = "row"
    COLUMN = "column"
    TOTAL = "total"


@dataclass(frozen=True)
class CrossTable:
    """Where a row or a column is asked for, None stands for all of them."""

    title: str
    """That of the rows."""
    rows: list[str]
    columns: list[str]
    """Empty in a table that only counts the rows."""
    cells: dict[tuple[str, str], list[CodedWords]]
    uncoded: int
    """The occurrences that are left out, since they lack a code."""

    @cached_property
    def _counts(self) -> Counter[tuple[str | None, str | None]]:
        counts = Counter[tuple[str | None, str | None]]()
        for (row, column), words in self.cells.items():
            for key in ((row, column), (row, None), (None, column), (None, None)):
                counts[key] += len(words)
        return counts

    @property
    def summary(self) -> str:
        rest = f", and {self.uncoded:,} without a code left out" if self.uncoded else ""
        return f"{counted(self.count(), 'occurrence')} counted{rest}."

    def count(self, row: str | None = None, column: str | None = None) -> int:
        return self._counts[row, column]

    def percent(self, row: str | None, column: str | None, of: str = "row") -> float | None:
        """`of` is row, column or total. None if that is empty."""
        if of not in {each.value for each in PercentOf}:
            raise WordweftError(f"A percentage is of a row, a column or the total, not of “{of}”.")
        base = PercentOf(of) if self.columns else PercentOf.TOTAL
        whole = self.count(
            row if base is PercentOf.ROW else None, column if base is PercentOf.COLUMN else None
        )
        return round(100 * self.count(row, column) / whole, 2) if whole else None

    def examples(self, row: str | None, column: str | None) -> frozenset[CodedWords]:
        cells = (x for (a, b), x in self.cells.items() if row in (None, a) and column in (None, b))
        return frozenset(words for cell in cells for words in cell)

    def table(self, percent_of: str = "row") -> tuple[list[str], list[list[SheetValue]]]:
        """The header and the rows: first the counts, and then the percentages."""
        names, columns = [*self.columns, TOTAL], [*self.columns, None]
        rows: list[list[SheetValue]] = [
            [
                row or TOTAL,
                *(self.count(row, column) for column in columns),
                *(self.percent(row, column, percent_of) for column in columns),
            ]
            for row in (*self.rows, None)
        ]
        return [self.title, *names, *(f"{name} %" for name in names)], rows


def cross_table(
    project: Project,
    layer: Layer,
    query: SavedQuery,
    axes: Sequence[CrossAxis],
    among: Sequence[int] | None = None,
    report: Report = ignore,
) -> CrossTable:
    """`axes` are the rows, and then the columns if there are any."""
    groupings = [axis for axis in axes if isinstance(axis, Grouping)] or [Grouping.WORD]
    found = {by: Concordance() for by in groupings}
    for by, concordance in found.items():
        for searched, batch in search(project, layer, query.lookup, by=by, among=among):
            concordance.extend(batch)
            report(Progress(searched, len(project.pairs)))
    every = found[groupings[0]].occurrences
    drawn = query.sample.draw(project, every, report) if query.sample else range(len(every))
    words = [each.coded_words for each in (every.only(drawn) if query.sample else every)]
    codes = project.codebook.shown(project.codebook.coded_pairs())

    def labels(axis: CrossAxis) -> list[str | None]:
        if isinstance(axis, Grouping):
            names = found[axis].group_names()
            return [names[n] or NO_LINK for n in drawn]
        return [each.name if each else None for each in map(codes.get(axis.id, {}).get, words)]

    cells = defaultdict[tuple[str, str], list[CodedWords]](list)
    across = labels(axes[1]) if axes[1:] else [""] * len(words)
    for each, row, column in zip(words, labels(axes[0]), across, strict=True):
        if row is not None and column is not None:
            cells[row, column].append(each)

    def headings(n: int) -> list[str]:
        """Every category, in its order; or the groups that occur, commonest first."""
        if isinstance(axis := axes[n], Definition):
            return [category.name for category in project.codebook.categories(axis.id)]
        counts = Counter(key[n] for key, cell in cells.items() for _ in cell)
        return [name for name, _ in counts.most_common()]

    title = axes[0].value if isinstance(axes[0], Grouping) else axes[0].name
    uncoded = len(words) - sum(map(len, cells.values()))
    return CrossTable(title, headings(0), headings(1) if axes[1:] else [], dict(cells), uncoded)
