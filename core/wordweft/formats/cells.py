"""Cutting a table's lines into cells: its separator, and whose its quotation marks are."""

import csv
import re
from collections.abc import Callable
from dataclasses import dataclass

from wordweft.formats import sheets
from wordweft.formats.text import TextFile

_DECLARED = re.compile(r'"?sep=(.)"?\s*')  # Excel's way to name the separator
_WELL_QUOTED = re.compile(r'(?:(?:"(?:[^"]|"")*+"|[^"\t\n]*+)[\t\n])*+')
_ESCAPED_CELL = re.compile(r'"(?:[^"]*+"")++[^"]*+"')
_QUOTED_TOKENS = re.compile(r'" [^"]* "')


@dataclass(slots=True)
class Line:
    number: int
    cells: list[str]

    def __getitem__(self, column: int | None) -> str | None:
        return self.cells[column] if column is not None and column < len(self.cells) else None

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def declared_separator(file: TextFile) -> str | None:
    return match[1] if (match := _DECLARED.fullmatch(file.top[0])) else None


def separator(file: TextFile) -> str:
    """The separator that splits the most lines into the same number of cells."""
    if declared := declared_separator(file):
        return declared
    sample = file.top
    with_tabs = sum("\t" in line for line in sample)
    if 2 * with_tabs >= len(sample) or (with_tabs and file.path.suffix.lower() != ".csv"):
        return "\t"

    def regularity(delimiter: str) -> int:
        widths = [len(next(csv.reader([line], delimiter=delimiter))) for line in sample]
        return max((widths.count(width) for width in widths if width > 1), default=0)

    return max("\t;,|", key=regularity)


def split(file: TextFile, headed: Callable[[list[Line]], bool]) -> tuple[list[Line], str, bool]:
    """The lines' cells, their separator, and whether quotation marks were taken off them."""
    delimiter = separator(file)
    lines = plain(file) if delimiter == "\t" else []
    if unquoted := not lines or are_quoted(file, lines, headed=headed(lines)):
        lines = quoted(file, delimiter)
    if declared_separator(file):
        lines = [line for line in lines if line.number > 1]
    return lines, delimiter, unquoted


def plain(file: TextFile) -> list[Line]:
    """Tab-separated cells, in which a quotation mark is text like any other."""
    return [_line(number, text.split("\t")) for number, text in enumerate(file.lines, 1)]


def quoted(file: TextFile, delimiter: str) -> list[Line]:
    texts = (f"{line}\n" for line in file.lines)
    reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True, strict=True)
    lines: list[Line] = []
    start = 1
    try:
        for cells in reader:
            lines.append(_line(start, cells))
            start = reader.line_num + 1
    except csv.Error as error:
        raise file.error(start, f"the quotation marks don't pair up ({error})") from None
    return lines


def are_quoted(file: TextFile, lines: list[Line], *, headed: bool) -> bool:
    """Whether the quotation marks in tab-separated lines are a spreadsheet's, not the text's.

    Spreadsheets quote every cell, or those with a quotation mark, or (Excel) a comma too.
    """
    if b'"' not in file.data:
        return False
    cells = [cell for line in lines for cell in line.cells if cell]
    opened = [cell for cell in cells if cell.startswith('"')]
    if not opened or not _WELL_QUOTED.fullmatch("\n".join(file.lines) + "\n"):
        return False
    if any(map(_ESCAPED_CELL.fullmatch, opened)):
        return True
    if all(map(_QUOTED_TOKENS.fullmatch, opened)):
        return False
    return headed or opened in (cells, [cell for cell in cells if "," in cell])


def unguarded(lines: list[Line]) -> list[Line]:
    return [Line(line.number, list(map(sheets.unguarded, line.cells))) for line in lines]


def _line(number: int, cells: list[str]) -> Line:
    return Line(number, [cell.strip(" ") for cell in cells])
