"""Reading an Excel workbook's cells as text, as Excel shows them."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from wordweft import limits
from wordweft.formats import office, unsupported
from wordweft.formats.cells import TableLine
from wordweft.formats.choices import ChoiceError
from wordweft.formats.text import InputFile
from wordweft.formats.xlsx import EXCEL_ROWS

_COLUMNS = 100
_ESCAPE = re.compile(r"_x(00[0-9A-F]{2}|FFF[EF])_")  # as `sheets` writes, and as Excel spells CR
_LOCALE = re.compile(r"\[\$-[^]]*\]")
# Excel shows these two formats as each computer's settings say, so they have no one spelling.
_LOCAL_DATES = {"mm-dd-yy": "yyyy-mm-dd", "m/d/yy h:mm": "yyyy-mm-dd hh:mm"}


class Workbook(InputFile):
    UNIT = "row"


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str | None
    lines: list[TableLine]
    """Without the empty rows."""
    among: tuple[str, ...]
    notes: Sequence[str] = ()


def matches(data: bytes) -> bool:
    return data.startswith(unsupported.ZIP) and not unsupported.describe(data)


def read(file: InputFile, name: str | None = None) -> Sheet:
    """The sheet of that name or number, or else the first that has a row of two cells."""
    with office.opened(file, "a workbook", "CSV"):
        return _read(file, name)


def _read(file: InputFile, name: str | None) -> Sheet:
    import openpyxl  # takes a quarter of a second; with defusedxml, it refuses XML entities

    opened = openpyxl.load_workbook(io.BytesIO(file.data), True, data_only=True, keep_links=False)
    with closing(opened) as book:
        sheets = sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible")
        names = tuple(sheet.title for sheet in sheets)
        left = EXCEL_ROWS  # for all sheets together, since empty rows take no room in a file
        for sheet in [sheets[_place(file, names, name)]] if name else sheets:
            lines = list(_lines(file, sheet.iter_rows(1, left, 1, _COLUMNS)))
            left -= lines[-1].number if lines else 0
            if name or left <= 0 or any(len(line.filled) > 1 for line in lines):
                lines = _squared(lines)
                top = ["\t".join(line.cells)[:10_000] for line in lines[:100]]
                return Sheet(sheet.title, lines, names, unsupported.check_letters(file.path, top))
        return Sheet(None, [], names)


def _place(file: InputFile, names: tuple[str, ...], name: str) -> int:
    for choices in ([each.casefold() for each in names], [str(n + 1) for n in range(len(names))]):
        if name.casefold() in choices:
            return choices.index(name.casefold())
    listed = ", ".join(f"“{each}”" for each in names[:20])
    raise ChoiceError(f"{file.path} has no sheet “{name}”, only {listed}.", "sheet")


def _lines(file: InputFile, rows: Iterable[tuple[Any, ...]]) -> Iterator[TableLine]:
    """The rows that aren't empty, and the last one."""
    size = number = 0
    empty = None
    for number, row in enumerate(rows, 1):
        if row is empty:  # openpyxl gives one tuple for all the rows that a file skips
            continue
        cells = ["" if cell.value is None else _shown(cell) for cell in row]
        if not any(cells):
            empty = row
            continue
        while not cells[-1]:
            cells.pop()
        if max(map(len, cells)) > (longest := limits.LONGEST_LINE):
            raise file.error(number, f"a cell passes the limit of {longest:,} characters")
        size += sum(map(len, cells))  # cells can share one long text
        office.check_size(file, size, "CSV")
        yield TableLine(number, cells)
    yield TableLine(number, [])


def _squared(lines: list[TableLine]) -> list[TableLine]:
    width = max(len(line.cells) for line in lines)
    return [TableLine(x.number, x.cells + [""] * (width - len(x.cells))) for x in lines if x.cells]


def _shown(cell: Any) -> str:
    if isinstance(value := cell.value, str):
        return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), value).strip(" \r\n")
    return _formatted(value, cell.number_format)


def _formatted(value: Any, format: str) -> str:
    from xlfmt import format_value

    # Without a format, Excel shows as many of its 15 digits as the column has room for.
    whole = f"{value:.15g}" if isinstance(value, float) else str(value)
    if format.lower() in ("general", "@") and not isinstance(value, bool):
        return whole
    number = value / timedelta(days=1) if isinstance(value, timedelta) else value
    try:
        shown = str(format_value(number, _LOCALE.sub("", _LOCAL_DATES.get(format, format))))
    except (ArithmeticError, ValueError):
        return whole
    return " ".join(shown.split()) if shown.strip(" #") else whole  # a format can hide its value
