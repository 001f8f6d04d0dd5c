"""The codes of a concordance's occurrences."""

from collections.abc import Iterable, Iterator, Sequence

from wordweft.analysis.occurrences import Occurrence
from wordweft.formats.code_table import heading
from wordweft.formats.sheets import SheetValue
from wordweft.project.project import Project


def codes_of(project: Project, found: Iterable[Occurrence]) -> Iterator[list[str]]:
    """For each occurrence, its category in each column, or ""."""
    columns = project.codebook.shown(project.codebook.coded_pairs()).values()
    for words in (each.coded_words for each in found):
        yield [codes[words].name if words in codes else "" for codes in columns]


def with_codes(
    project: Project,
    found: Iterable[Occurrence],
    header: Sequence[str],
    rows: Iterable[Sequence[SheetValue]],
) -> tuple[Sequence[str], Iterable[Sequence[SheetValue]]]:
    """A table that has a row for each occurrence, with the user's columns after its own."""
    if not (columns := project.codebook.columns):
        return header, rows
    both = zip(rows, codes_of(project, found), strict=True)
    return [*header, *(heading(x.name) for x in columns)], ([*row, *codes] for row, codes in both)
