"""Writing a table for a spreadsheet, in which text stays text."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from wordweft.errors import WordweftError
from wordweft.files import replacing, write_lines

SheetValue = str | int | float | None
SheetRows = Iterable[Sequence[SheetValue]]
SUFFIXES = (".xlsx", ".csv", ".tsv")

# A spreadsheet would compute such a cell. Counting apostrophes in makes the guard reversible.
_FORMULA = re.compile(r"'*\s*[=+@-].", re.DOTALL)
EXCEL_ROWS, _EXCEL_CELL = 1 << 20, 32_767
# XML can't hold these characters, so a workbook spells them _x000B_ (ECMA-376, ST_Xstring).
_NOT_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


def write_table(path: Path, header: Sequence[str], rows: SheetRows, suffix: str = "") -> None:
    """Writes XLSX, CSV or TSV, as the suffix says, whole or not at all. Numbers stay numbers."""
    suffix = suffix or path.suffix.lower()
    if suffix not in SUFFIXES:
        raise WordweftError(f"{path} can't be written as a table; end it in .xlsx, .csv or .tsv.")
    if suffix == ".xlsx":
        with replacing(path, unnamed=True) as draft:
            draft.write_bytes(_workbook(header, rows))
    elif suffix == ".csv":  # without a byte-order mark, Excel reads it in an old code page
        write_lines(path, separated(header, rows, ","), "utf-8-sig")
    else:
        write_lines(path, separated(header, rows, "\t"))


def separated(header: Sequence[str], rows: SheetRows, separator: str) -> Iterator[str]:
    table = csv.writer(SimpleNamespace(write=str), delimiter=separator)  # so a row is returned
    for row in chain([header], rows):
        line = table.writerow(map(_guarded, row))
        yield line if separator == "," else line.removesuffix("\r\n") + "\n"


def _workbook(header: Sequence[str], rows: SheetRows) -> bytes:
    import openpyxl  # takes a quarter of a second
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    def cell(value: SheetValue, font: Font | None = None) -> object:
        if not isinstance(value, str):
            return value
        text = _NOT_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", value)
        if len(text) > _EXCEL_CELL:
            raise WordweftError(f"A workbook's cell holds {_EXCEL_CELL:,} characters; choose CSV.")
        made = WriteOnlyCell(sheet, text)
        made.data_type = "s"  # or =1+1 would be a formula, and #N/A an error
        if font:
            made.font = font
        return made

    rows = list(rows)
    if len(rows) >= EXCEL_ROWS:
        raise WordweftError(f"A workbook's sheet holds {EXCEL_ROWS:,} rows; choose CSV.")
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("Wordweft")
    sheet.freeze_panes = "A2"
    for number, column in enumerate(zip(header, *rows[:100], strict=False), 1):
        width = max(len(str(value or "")) for value in column)
        sheet.column_dimensions[get_column_letter(number)].width = min(max(width + 2, 8), 60)
    heads = [cell(name, Font(bold=True)) for name in header]
    return _packed(book, chain([heads], (list(map(cell, row)) for row in rows)))


def _packed(book: Any, rows: Iterable[list[object]]) -> bytes:
    """The file of a workbook with one sheet, made in memory.

    Left to itself, openpyxl writes the rows to a temporary file. If that disk is full, it may
    cut the sheet short without an error.
    """
    from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
    from openpyxl.worksheet._writer import WorksheetWriter
    from openpyxl.writer.excel import ExcelWriter

    class AroundTheSheet(ExcelWriter):
        def write_worksheet(self, ws: Any) -> None:
            ws._drawing, ws._rels = SpreadsheetDrawing(), ws._writer._rels
            self.manifest.append(ws)

    sheet, packed = book.worksheets[0], io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        with archive.open("xl/worksheets/sheet1.xml", "w") as part, closing(sheet):
            sheet._writer = WorksheetWriter(sheet, part)
            sheet._writer.write_top()
            for row in rows:
                sheet.append(row)
        AroundTheSheet(book, archive).write_data()
    return packed.getvalue()


def _guarded(cell: SheetValue) -> SheetValue:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    """A cell of CSV without the apostrophe that kept a spreadsheet from computing it."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
