"""Writing a table for a spreadsheet, in which text stays text."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from types import SimpleNamespace

from wordweft.errors import WordweftError
from wordweft.files import replacing, write_lines
from wordweft.formats import xlsx
from wordweft.formats.xlsx import SheetValue as SheetValue

SheetRows = Iterable[Sequence[SheetValue]]
SUFFIXES = (".xlsx", ".csv", ".tsv")
CSV_ENCODING = "utf-8-sig"
"""Without a byte-order mark, Excel would read the file in an old code page."""

# A spreadsheet would compute such a cell. Counting apostrophes in makes the guard reversible.
_FORMULA = re.compile(r"'*\s*[=+@-].", re.DOTALL)


def write_table(path: Path, header: Sequence[str], rows: SheetRows, suffix: str = "") -> None:
    """Writes XLSX, CSV or TSV, as the suffix says, whole or not at all. Numbers stay numbers."""
    suffix = suffix or path.suffix.lower()
    if suffix not in SUFFIXES:
        raise WordweftError(f"{path} can't be written as a table; end it in .xlsx, .csv or .tsv.")
    if suffix == ".xlsx":
        with replacing(path, unnamed=True) as draft:
            draft.write_bytes(xlsx.packed(header, rows))
    elif suffix == ".csv":
        write_lines(path, separated(header, rows, ","), CSV_ENCODING)
    else:
        write_lines(path, separated(header, rows, "\t"))


def separated(header: Sequence[str], rows: SheetRows, separator: str) -> Iterator[str]:
    table = csv.writer(SimpleNamespace(write=str), delimiter=separator)  # so a row is returned
    for row in chain([header], rows):
        line = table.writerow(map(guarded, row))
        yield line if separator == "," else line.removesuffix("\r\n") + "\n"


def guarded(cell: SheetValue) -> SheetValue:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    """A cell of CSV without the apostrophe that kept a spreadsheet from computing it."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
