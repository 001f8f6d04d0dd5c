"""Exporting some of a layer's pairs, without holding them all in memory."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wordweft.errors import WordweftError
from wordweft.formats import link_table, writer, xlsx
from wordweft.formats.link_table import NumberedPair
from wordweft.formats.writer import Detail, Item
from wordweft.links import Side
from wordweft.operations import projection
from wordweft.progress import Report, ignore, reporting
from wordweft.project.bulk import blocks
from wordweft.project.layers import Layer
from wordweft.project.project import Project, Scope


@dataclass
class Export:
    """It opens the project by its path, so it can work in the background."""

    project: Path
    layer: Layer
    scope: Scope
    positions: Sequence[int] | None = None
    """The pairs that it is limited to, in the order in which they are written."""
    morphemes: bool = False
    turned: bool = False
    languages: tuple[str, str] | None = None
    count: int = 0
    """How many pairs it went through the last time."""

    def survey(self, format: str | None, report: Report) -> tuple[int, Detail]:
        """How many pairs there are, and which details they have that a format may lose."""
        with Project.open(self.project) as project:
            found = writer.details(self._items(project, 0, report), format)
        return self.count, found

    def write(self, path: Path, format: str, total: int, report: Report) -> int:
        with Project.open(self.project) as project:
            check_projected(project, format)
            if as_workbook := format == writer.LINK_TABLES[1]:
                self._check_rows(project)
            if format in writer.LINK_TABLES:
                pairs = self._numbered(project, total, report, provenance=True)
                link_table.write(pairs, path, as_workbook=as_workbook)
            else:
                items = self._items(project, total, report)
                writer.write(items, path, format, self._languages(project))
        return self.count

    def lines(self, format: str) -> Iterator[str]:
        writer.check_streams(format)
        with Project.open(self.project) as project:
            check_projected(project, format)
            if format in writer.LINK_TABLES:
                yield from link_table.lines(self._numbered(project, 0, ignore, provenance=True))
            else:
                items = self._items(project, 0, ignore)
                yield from writer.lines(items, format, self._languages(project))

    def _check_rows(self, project: Project) -> None:
        """Counting a link table's rows is much quicker than making them."""
        rows = 1
        for block in blocks(project.database, self.positions):
            links = block.links(self.layer, suggestions=self.scope is Scope.SUGGESTED)
            written = links.given | (self.scope is not Scope.DONE)
            rows += len(links)
            for side in Side:
                words = block.words(side)
                linked = np.unique(words.bounds[links.pair] + links.places(side))
                rows += int(words.lengths[written].sum()) - len(linked)
            if rows > xlsx.EXCEL_ROWS:
                raise xlsx.too_many_rows()

    def _languages(self, project: Project) -> tuple[str, str]:
        languages = self.languages or project.languages
        return languages[::-1] if self.turned else languages

    def _items(self, project: Project, total: int, report: Report) -> Iterator[Item]:
        return (each[1:] for each in self._numbered(project, total, report, provenance=False))

    def _numbered(
        self, project: Project, total: int, report: Report, *, provenance: bool
    ) -> Iterator[NumberedPair]:
        self.count = 0
        found = project.numbered(
            self.layer, self.scope, self.morphemes, self.positions, provenance=provenance
        )
        for number, pair, links in reporting(found, report, total, every=1000):
            self.count += 0 if provenance and pair.remark.excluded else 1
            yield (
                (number, pair.turned(), links and links.turned())
                if self.turned
                else (number, pair, links)
            )


def check_projected(project: Project, format: str) -> None:
    """The window projects again by itself, but it may not have finished."""
    kind = writer.FORMATS[format]
    if kind.has_text and Detail.TAGS in kind.holds and projection.is_behind(project):
        raise WordweftError(
            "The links have changed since the tags or spans were projected. Wait until the window "
            f"has projected them again, or run `wordweft project {project.path.name}`."
        )
