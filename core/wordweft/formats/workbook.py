"""Reading an Excel workbook's cells as text."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from wordweft import limits
from wordweft.errors import WordweftError
from wordweft.formats.cells import Line
from wordweft.formats.choices import ChoiceError
from wordweft.formats.sheets import EXCEL_ROWS

_COLUMNS = 100
_ESCAPE = re.compile(r"_x(00[0-9A-F]{2}|FFF[EF])_")  # as `sheets` writes, and as Excel spells CR
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True, slots=True)
class Workbook:
    UNIT: ClassVar = "row"

    path: Path
    data: bytes
    notes: tuple[str, ...] = ()

    def error(self, line: int, cause: str) -> WordweftError:
        return WordweftError(f"{self.path}, row {line}: {cause}.")


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str | None
    lines: list[Line]
    """Without the empty rows."""
    among: tuple[str, ...]


def matches(data: bytes) -> bool:
    return data.startswith((b"PK\3\4", _OLD_EXCEL))


def read(file: Workbook, name: str | None = None) -> Sheet:
    """The sheet of that name or number, or else the first that has a row of two cells."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about formatting, which is not read
            return _read(file, name)
    except (WordweftError, MemoryError):
        raise
    except Exception:  # openpyxl lets the errors of every layer below it through
        raise WordweftError(
            f"{file.path} can't be read as a workbook; save it as CSV, or as XLSX with no password."
        ) from None


def _read(file: Workbook, name: str | None) -> Sheet:
    import openpyxl  # takes a quarter of a second; with defusedxml, it refuses XML entities

    # zipfile gives no more of a part than the size that it declares.
    size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(file.data)).infolist())
    _check_size(file, size)
    opened = openpyxl.load_workbook(io.BytesIO(file.data), True, data_only=True, keep_links=False)
    with closing(opened) as book:
        sheets = sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible")
        names = tuple(sheet.title for sheet in sheets)
        left = EXCEL_ROWS  # for all sheets together, since empty rows take no room in a file
        for sheet in [sheets[_place(file, names, name)]] if name else sheets:
            lines = list(_lines(file, sheet.iter_rows(1, left, 1, _COLUMNS, values_only=True)))
            left -= lines[-1].number if lines else 0
            if name or left <= 0 or any(len(line.filled) > 1 for line in lines):
                return Sheet(sheet.title, _squared(lines), names)
        return Sheet(None, [], names)


def _place(file: Workbook, names: tuple[str, ...], name: str) -> int:
    for choices in ([each.casefold() for each in names], [str(n + 1) for n in range(len(names))]):
        if name.casefold() in choices:
            return choices.index(name.casefold())
    listed = ", ".join(f"“{each}”" for each in names[:20])
    raise ChoiceError(f"{file.path} has no sheet “{name}”, only {listed}.", "sheet")


def _lines(file: Workbook, rows: Iterable[tuple[object, ...]]) -> Iterator[Line]:
    """The rows that aren't empty, and the last one."""
    size = number = 0
    for number, row in enumerate(rows, 1):
        if not (filled := len(row) - row.count(None)):
            continue
        cells = list(map(_cell, row if None in row[:filled] else row[:filled]))
        while cells and not cells[-1]:
            cells.pop()
        if max(map(len, cells), default=0) > limits.LONGEST_LINE:
            raise file.error(
                number, f"a cell passes the limit of {limits.LONGEST_LINE:,} characters"
            )
        _check_size(file, size := size + sum(map(len, cells)))  # cells can share one long text
        yield Line(number, cells)
    yield Line(number, [])


def _squared(lines: list[Line]) -> list[Line]:
    width = max(len(line.cells) for line in lines)
    return [Line(x.number, x.cells + [""] * (width - len(x.cells))) for x in lines if x.cells]


def _cell(value: object) -> str:
    if not isinstance(value, str):
        return "" if value is None else str(value).removesuffix(" 00:00:00")
    return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), value).strip(" \r\n")


def _check_size(file: Workbook, size: int) -> None:
    if size > limits.MOST_UNPACKED:
        raise WordweftError(
            f"{file.path} unpacks to over {limits.MOST_UNPACKED // 10**6} MB; save it as CSV."
        )
