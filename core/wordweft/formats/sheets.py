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
CSV_ENCODING = "utf-8-sig"
"""Without a byte-order mark, Excel would read the file in an old code page."""
SEPARATED = {".csv": (",", CSV_ENCODING), ".tsv": ("\t", "utf-8")}
"""The separator and the encoding of each kind of text file."""
SUFFIXES = (".xlsx", *SEPARATED)

# A spreadsheet would compute such a cell. Counting apostrophes in makes the guard reversible.
_FORMULA = re.compile(r"'*\s*[=+@-].", re.DOTALL)
_MAY_CHANGE = re.compile(r"""^['\s=+@-]|["\r\n]""")


def write_table(path: Path, header: Sequence[str], rows: SheetRows, suffix: str = "") -> None:
    """Writes XLSX, CSV or TSV, as the suffix says, whole or not at all. Numbers stay numbers."""
    suffix = suffix or path.suffix.lower()
    if suffix not in SUFFIXES:
        raise WordweftError(f"{path} can't be written as a table; end it in .xlsx, .csv or .tsv.")
    if suffix == ".xlsx":
        with replacing(path, unnamed=True) as draft:
            draft.write_bytes(xlsx.packed(header, rows))
    else:
        separator, encoding = SEPARATED[suffix]
        write_lines(path, separated(header, rows, separator), encoding)


def separated(header: Sequence[str], rows: SheetRows, separator: str) -> Iterator[str]:
    table = csv.writer(SimpleNamespace(write=str), delimiter=separator)  # so a row is returned
    for row in chain([header], rows):
        line = table.writerow(map(guarded, row))
        yield line if separator == "," else line.removesuffix("\r\n") + "\n"


def is_plain(word: str, separator: str) -> bool:
    """Whether a cell of such words, with spaces between them, is written just as it is."""
    return separator not in word and not _MAY_CHANGE.search(word)


def guarded(cell: SheetValue) -> SheetValue:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    """A cell of CSV without the apostrophe that kept a spreadsheet from computing it."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
