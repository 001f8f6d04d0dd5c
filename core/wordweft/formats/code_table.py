"""The columns of a concordance's table that hold codes, and reading them back."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from wordweft.codes import folded_name
from wordweft.errors import WordweftError
from wordweft.formats import cells, reader, workbook
from wordweft.formats.cells import TableLine
from wordweft.formats.text import InputFile, TextFile

_NEEDED = "pair", "side", "before", "words", "after"
_OWN = {*_NEEDED, "translation", "facing", "group"}
_MARK = " (code)"


@dataclass(frozen=True, slots=True)
class CodedRow:
    where: str
    """For messages."""
    pair: int
    side: str
    before: str
    words: str
    after: str
    codes: Mapping[str, str]


def heading(column: str) -> str:
    """Set apart from the table's own columns, where a name is like one of theirs."""
    taken = folded_name(column) in _OWN or column.casefold().endswith(_MARK)
    return column + _MARK if taken else column


def read(path: Path) -> Iterator[CodedRow]:
    """Every column that the concordance does not write by itself may hold codes."""
    file = reader.load(path)
    lines = (line for line in _lines(file) if line.filled)
    if not (
        head := next((x for x in lines if {*map(folded_name, x.cells)}.issuperset(_NEEDED)), None)
    ):
        raise WordweftError(
            f"{path} has no row that names the columns {', '.join(_NEEDED)}. "
            "Export the concordance, and fill in that table."
        )
    keys = list(map(folded_name, head.cells))
    if twice := next((key for key in keys if key and keys.count(key) > 1), None):
        raise file.error(head.number, f"two columns are called “{twice}”")
    named = enumerate(map(str.strip, head.cells))
    columns = {name.removesuffix(_MARK): n for n, name in named if name and keys[n] not in _OWN}
    for line in lines:
        if any(line.cells[len(head.cells) :]):
            raise file.error(line.number, "there are more cells than in the header")
        if line.cells != head.cells:
            pair, side, before, words, after = (line[keys.index(key)] or "" for key in _NEEDED)
            codes = {name: line[n] or "" for name, n in columns.items()}
            where = f"{path}, {file.UNIT} {line.number}"
            yield CodedRow(where, _number(file, line, pair), side, before, words, after, codes)


def _lines(file: InputFile) -> list[TableLine]:
    if isinstance(file, workbook.Workbook):
        return workbook.read(file).lines
    if isinstance(file, TextFile) and file.top:
        return cells.unguarded(cells.split(file, lambda _: True)[0])
    return []


def _number(file: InputFile, line: TableLine, text: str) -> int:
    digits = (
        text.strip().removesuffix(".0").replace(",", "")
    )  # as pandas and spreadsheets write numbers
    if not (digits.isdecimal() and len(digits) < 10):
        raise file.error(line.number, f"“{text[:40]}” is not the number of a pair")
    return int(digits)
