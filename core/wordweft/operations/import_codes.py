"""Finding the words that the rows of a coded table mean."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache

from wordweft.codes import CodedWords, DefinitionKind, folded_name
from wordweft.errors import WordweftError
from wordweft.formats.code_table import CodedRow, heading
from wordweft.links import Side
from wordweft.project.pairs import Entry
from wordweft.project.project import Project

NamedCodes = dict[str, dict[CodedWords, str]]
"""For each column's name, the names of the categories."""
_MISSING = "NA"


def as_meant(project: Project, rows: Iterable[CodedRow]) -> Iterator[CodedRow]:
    """Undoes what R and pandas do to a table that passes through them.

    R writes `NA` in an empty cell, and `Word.class` for a heading. pandas writes `1.0` for `1`.
    """
    book, rows = project.codebook, list(rows)
    with_gaps = {column for row in rows for column, cell in row.codes.items() if not cell}

    @cache
    def column_of(name: str) -> str:
        if book.find(DefinitionKind.COLUMN, name):
            return name
        fitting = [x.name for x in book.columns if _as_in_r(heading(x.name)) == name]
        return fitting[0] if len(fitting) == 1 else name

    @cache
    def category_of(name: str, cell: str) -> str:
        column = book.find(DefinitionKind.COLUMN, column_of(name))
        known = {x.name for x in book.categories(column.id)} if column else ()
        if cell in known or (cell == _MISSING and name in with_gaps):  # then a person typed it
            return cell
        return "" if cell == _MISSING else re.sub(r"^(\d+)\.0$", r"\1", cell)

    for row in rows:
        codes = {column_of(name): category_of(name, cell) for name, cell in row.codes.items()}
        yield replace(row, codes=codes)


def _as_in_r(name: str) -> str:
    dotted = re.sub(r"[ -/:-@\[-^`{-~]", ".", name)
    return dotted if name[:1].isalpha() else f"X{dotted}"


def located(project: Project, rows: Iterable[CodedRow], *, clear_empty: bool = False) -> NamedCodes:
    """An empty cell leaves a code as it is, unless `clear_empty`."""
    found: NamedCodes = {}
    size, entry_at = len(project.pairs), lru_cache(maxsize=1)(project.pairs.__getitem__)
    for row in rows:
        if not (codes := {a: b for a, b in row.codes.items() if clear_empty or b.strip()}):
            continue
        if row.side.upper() not in Side.__members__:
            raise WordweftError(f"{row.where}: the side must be source or target.")
        if not 1 <= row.pair <= size:
            raise WordweftError(f"{row.where}: the project has no pair {row.pair:,}.")
        words = _words(entry_at(row.pair - 1), Side[row.side.upper()], row)
        for column, category in codes.items():
            earlier = found.setdefault(column, {}).setdefault(words, category)
            if folded_name(earlier) != folded_name(category):
                raise WordweftError(f"{row.where}: an earlier row codes these words otherwise.")
    return found


def new_columns(project: Project, codes: NamedCodes) -> list[str]:
    """They may be a person's remarks or sums, and so are taken only if that is asked for."""
    return [name for name in codes if not project.codebook.find(DefinitionKind.COLUMN, name)]


def _words(entry: Entry, side: Side, row: CodedRow) -> CodedWords:
    """The text on one side of them must fit too. A spreadsheet may have spoilt the other."""
    sentence, wanted = entry.pair.side(side), folded_name(row.words)
    text, spans, fits = sentence.text, sentence.spans, dict[CodedWords, int]()
    before, after = (
        {folded_name(x), "" if x == _MISSING else None} for x in (row.before, row.after)
    )
    for first, (start, _) in enumerate(spans):
        for last, (_, end) in enumerate(spans[first:], first):
            if (words := folded_name(text[start:end])) == wanted:
                fit = (folded_name(text[:start]) in before) + (folded_name(text[end:]) in after)
                fits[CodedWords(entry.id, side, first, last)] = fit
            if not wanted.startswith(words):
                break
    best = [words for words, fit in fits.items() if fit == max(1, *fits.values())]
    if len(best) != 1:
        raise WordweftError(
            f"{row.where}: pair {row.pair:,} does not have “{row.words[:60]}” in that place. "
            "If the pairs were mended, export the table again."
        )
    return best[0]
