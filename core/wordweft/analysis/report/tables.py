"""What a report holds: tables of counts, each of which knows the pairs behind it."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum

import numpy as np

from wordweft.analysis.spans import IntArray
from wordweft.links import Token
from wordweft.scoring.metrics import Counts
from wordweft.text.wording import counted


class Need(Enum):
    """What a table lacks when it has no rows."""

    TAGS = "One side or both have no tags."
    SCORES = "This layer has no scores for a threshold to choose among."
    RELATIONS = "The tags show no adposition, verb or adjective with its noun."
    PARAGRAPHS = "No pair has a paragraph id."


@dataclass(frozen=True, slots=True)
class ReportCell:
    count: int = 0
    bitmap: bytes = field(default=b"", repr=False)
    """A bit for each position, compressed, so that a report on any corpus is quick to pass on."""
    example: tuple[Token, ...] = ()
    """Words of the first pair that count here."""
    name: str = ""
    """What its count is called, if its row and column don't say."""

    @classmethod
    def of(cls, count: int, positions: IntArray, example: tuple[Token, ...] = ()) -> "ReportCell":
        if not count:
            return cls()
        bits = np.zeros(int(positions.max()) + 1, np.bool_)
        bits[positions] = True
        return cls(count, zlib.compress(np.packbits(bits).tobytes(), 1), example)

    @classmethod
    def joined(cls, cells: Sequence["ReportCell"]) -> "ReportCell":
        """One cell for all that these count, with the earliest of their examples."""
        if not (cells := [cell for cell in cells if cell.count]):
            return cls()
        first = min(cells, key=lambda cell: (cell.positions[0], cell.example))
        positions = np.array(positions_of(*cells))
        return cls.of(sum(cell.count for cell in cells), positions, first.example)

    @property
    def positions(self) -> list[int]:
        """The pairs behind the count, in order and from zero."""
        return positions_of(self)


def positions_of(*cells: ReportCell) -> list[int]:
    """The pairs behind any of the cells."""
    found = [np.frombuffer(zlib.decompress(cell.bitmap), np.uint8) for cell in cells if cell.count]
    packed = np.zeros(max(map(len, found), default=0), np.uint8)
    for each in found:
        packed[: len(each)] |= each
    positions: list[int] = np.flatnonzero(np.unpackbits(packed)).tolist()
    return positions


@dataclass(frozen=True, slots=True)
class ReportRow:
    labels: tuple[str, ...]
    cells: Mapping[str, ReportCell]
    """By column."""
    whole: int = 0
    """What its counts are a share of, or 0 if they are only compared with other rows'."""
    counts: Counts | None = None
    """For the precision and recall of a row of links."""

    def percentage(self, column: str) -> float | None:
        return round(100 * self.cells[column].count / self.whole, 1) if self.whole else None


@dataclass(frozen=True, slots=True)
class ReportTable:
    title: str
    caption: str = ""
    headings: tuple[str, ...] = ()
    """What each of a row's labels is."""
    rows: Sequence[ReportRow] = ()
    bar: tuple[str, ...] = ()
    """The columns that make up a row's bar. A table with none is a matrix."""
    rate: str = ""
    """The name of the bar's share of its row's whole, such as AER."""
    need: Need | None = None
    percentages: bool = False
    """Whether each count is also given as a percentage of its row's whole."""
    rules: tuple[str, ...] = ()
    """Sentences on how its words were found."""

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(self.rows[0].cells) if self.rows else ()

    def __getitem__(self, labels: str | tuple[str, ...]) -> ReportRow:
        by_labels = {row.labels: row for row in self.rows}
        return by_labels[(labels,) if isinstance(labels, str) else labels]

    def length(self, row: ReportRow) -> float | None:
        """The length of a row's bar: its rate if the table has one, and otherwise its count."""
        count = sum(row.cells[column].count for column in self.bar)
        if not self.rate:
            return count
        return count / row.whole if row.whole else None

    @property
    def header(self) -> list[str]:
        scores = ["precision", "recall", "F1"] if any(row.counts for row in self.rows) else []
        rates = [self.rate] if self.rate else []
        shares = [f"{column} %" for column in self.columns] if self.percentages else []
        return [*self.headings, *self.columns, *scores, *rates, *shares]

    def records(self) -> Iterator[list[str | float | None]]:
        """The rows under `header`, with rates as fractions."""
        for row in self.rows:
            figures = [row.counts.precision, row.counts.recall, row.counts.f1] if row.counts else []
            if self.rate:
                figures.append(self.length(row))
            rounded = (None if figure is None else round(figure, 6) for figure in figures)
            shares = map(row.percentage, row.cells) if self.percentages else ()
            yield [*row.labels, *(cell.count for cell in row.cells.values()), *rounded, *shares]


@dataclass(frozen=True, slots=True)
class LayerReport:
    pairs: int
    """How many it covers."""
    counts: Counts | None
    """Against the gold, if there is one."""
    tables: Mapping[str, ReportTable]
    caution: str = ""
    """What else a reader must know before trusting the tables."""

    def __getitem__(self, name: str) -> ReportTable:
        return self.tables[name]

    @property
    def coverage(self) -> str:
        """A sentence on the pairs that it counts, and on who made their links."""
        pairs = counted(self.pairs, "pair")
        if self.counts:
            return f"Scored on {pairs} with gold."
        if "pairs" not in self.tables:
            return f"From the links of {pairs}."
        parts = [
            f"{row.cells['pairs'].count:,} {row.labels[0]} ({row.percentage('pairs') or 0:g}%)"
            for row in self["pairs"].rows
            if row.cells["pairs"].count or row.labels != ("partly corrected",)
        ]
        said = f"From the links of {pairs}: {', '.join(parts)}."
        if self["pairs"]["corrected"].cells["pairs"].count < self.pairs:
            return f"{said} So an aligner's mistakes count too."
        return said
