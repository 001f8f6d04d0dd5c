"""Cutting a table's lines into cells: its separator, and whose its quotation marks are."""

import csv
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import mode

from wordweft.formats import sheets
from wordweft.formats.text import TextFile
from wordweft.text import languages

_DECLARED = re.compile(r'"?sep=(.)"?\s*')  # Excel's way to name the separator
_WELL_QUOTED = re.compile(r'(?:(?:"(?:[^"]|"")*+"|[^"\t\n]*+)[\t\n])*+')
_ESCAPED_CELL = re.compile(r'"(?:[^"]*+"")++[^"]*+"')
_QUOTED_TOKENS = re.compile(r'" [^"]* "')


@dataclass(slots=True)
class TableLine:
    number: int
    cells: list[str]

    def __getitem__(self, column: int | None) -> str | None:
        return self.cells[column] if column is not None and column < len(self.cells) else None

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def column(lines: Sequence[TableLine], place: int | None) -> list[str | None]:
    """What `line[place]` gives for each line."""
    if place is None:
        return [None] * len(lines)
    return [line.cells[place] if place < len(line.cells) else None for line in lines]


def _separator(file: TextFile) -> str:
    """The separator that splits the most lines into the same number of cells."""
    sample = file.top
    with_tabs = sum("\t" in line for line in sample)
    if 2 * with_tabs >= len(sample) or (with_tabs and file.path.suffix.lower() != ".csv"):
        return "\t"

    def regularity(delimiter: str) -> int:
        widths = [len(next(csv.reader([line], delimiter=delimiter))) for line in sample]
        return max((widths.count(width) for width in widths if width > 1), default=0)

    return max("\t;,|", key=regularity)


def split(
    file: TextFile, headed: Callable[[list[TableLine]], bool]
) -> tuple[list[TableLine], str, bool]:
    """The lines' cells, their separator, and whether quotation marks were taken off them."""
    declared = _DECLARED.fullmatch(file.top[0])
    delimiter = declared[1] if declared else _separator(file)
    lines = plain(file) if delimiter == "\t" else []
    if unquoted := not lines or are_quoted(file, lines, headed=headed(lines)):
        lines = quoted(file, delimiter)
    if declared:
        lines = [line for line in lines if line.number > 1]
    return lines, delimiter, unquoted


def plain(file: TextFile) -> list[TableLine]:
    """Tab-separated cells, in which a quotation mark is text like any other."""
    file.check_count()
    return [_line(number, text.split("\t")) for number, text in file.numbered()]


def quoted(file: TextFile, delimiter: str) -> list[TableLine]:
    """Cells as a spreadsheet quotes them. A mark that would swallow whole rows is text."""
    texts, lines, start = file.lines, list[TableLine](), 0
    rows = _RowTest(file, delimiter)
    while start < len(texts):
        rest, first = (f"{texts[n]}\n" for n in range(start, len(texts))), start
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                end = first + reader.line_num
                if end > start + 1 and rows.are_whole(texts[start:end]):
                    break
                lines.append(_line(start + 1, cells))
                start = end
            else:
                break
        except csv.Error as error:
            end = first + reader.line_num
            closed = "".join(texts[start:end]).count('"') > 1
            if not (closed and rows.are_whole(texts[start:end])):
                cause = f"the quotation marks don't pair up ({error})"
                raise file.error(start + 1, cause) from None
        lines += [_line(n + 1, rows.cells(texts[n])) for n in range(start, end)]
        start = end
    return lines


@dataclass(frozen=True)
class _RowTest:
    """Tells lines that are each a row from the lines of one cell that has line breaks."""

    file: TextFile
    delimiter: str

    def cells(self, text: str) -> list[str]:
        """A comma before a space, or in a number, belongs to the sentence."""
        if self.delimiter in "\t|":
            return text.split(self.delimiter)
        mark = re.escape(self.delimiter)
        return re.split(rf'{mark}(?!["”]? )(?!(?<=\d,)\d{{2,3}}\b)', text)

    def are_whole(self, texts: list[str]) -> bool:
        """Among several rows, one may be untranslated or have a stray separator."""
        whole = [self._is_whole(self.cells(text)) for text in texts if text.strip()]
        one_quotation = "".join(texts).count('"') <= 3
        return all(whole) or (one_quotation and whole[0] and 3 * sum(whole) >= 2 * len(whole))

    def _is_whole(self, row: list[str]) -> bool:
        width, scripts = self._usual
        if '"' in row:  # a mark alone is no cell
            return False
        if self.delimiter == "\t":
            return len(row) >= width
        filled = sum(map(bool, row))  # a line of verse may end in a comma
        return len(row) == width and filled > 1 and _scripts(row) >= min(scripts, filled)

    @cached_property
    def _usual(self) -> tuple[int, int]:
        """How many cells a row has, and in how many scripts."""
        unquoted = [text for text in self.file.top if '"' not in text] or self.file.top
        rows = [row for row in map(self.cells, unquoted) if any(row[1:])] or [["", ""]]
        return mode(map(len, rows)), mode(map(_scripts, reversed(rows)))  # the last is no header


def _scripts(cells: list[str]) -> int:
    return len(set(map(languages.script, cells)) - {""})


def are_quoted(file: TextFile, lines: list[TableLine], *, headed: bool) -> bool:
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
    if not all(cell.endswith('"') for cell in opened) and _has_a_stray_mark(file):
        return False
    return headed or opened in (cells, [cell for cell in cells if "," in cell])


def _has_a_stray_mark(file: TextFile) -> bool:
    """No spreadsheet wrote a file in which a quotation runs across a tab or across whole rows."""
    cells = (cell for line in quoted(file, "\t") for cell in line.cells)
    return any("\t" in cell or cell.count('"') == 1 for cell in cells)


def unguarded(lines: list[TableLine]) -> list[TableLine]:
    return [TableLine(line.number, list(map(sheets.unguarded, line.cells))) for line in lines]


def _line(number: int, cells: list[str]) -> TableLine:
    return TableLine(number, [cell.strip(" ") for cell in cells])
