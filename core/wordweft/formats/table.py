"""Tab- and comma-separated tables, as tools write them and as spreadsheets save them.

A tab-separated file without a header is line-based: it is not quoted, and blank lines keep their
place. Anything else is a spreadsheet, whose title and empty rows are dropped.
"""

from itertools import takewhile

from wordweft.errors import WordweftError
from wordweft.formats import cells, header, pharaoh
from wordweft.formats.cells import Line
from wordweft.formats.header import heading
from wordweft.formats.text import Row, Rows, TextFile

_SIDES = ("source", "language", "target")


def matches(file: TextFile) -> bool:
    return file.path.suffix.lower() in (".csv", ".tsv") or any("\t" in x for x in file.lines[:100])


def read(file: TextFile) -> Rows:
    separator = cells.separator(file)
    lines, notes = _lines(file, separator)
    head = header.find(lines)
    if head:
        notes.append(f"line {head.number} is a header ({', '.join(head.filled)})")
        lines = [x for x in lines if x.number > head.number and x.cells != head.cells]
    elif separator != "\t" and (title := _title(lines)):
        notes.append(f"“{title[0].filled[0][:40]}” is a title, and was left out")
        lines = [line for line in lines if line.number > title[-1].number]
    if head or separator != "\t":
        lines = [line for line in lines if line.filled]
    if not any(line.filled for line in lines):
        return Rows([])
    source, target, links, label = _columns(file, head, lines)
    rows = []
    for line in lines:
        if line.filled and line[max(source, target)] is None:
            raise file.error(line.number, "there is only one column, where a pair needs two")
        sides = line[source] or "", line[target] or ""
        rows.append(Row(line.number, *sides, line[links], line[label] or None))
    first, second = (heading(head[side] if head else None).language for side in (source, target))
    return Rows(rows, False, (first, second), tuple(f"{file.path.name}: {x}." for x in notes))


def _lines(file: TextFile, separator: str) -> tuple[list[Line], list[str]]:
    first = int(bool(cells.declared_separator(file)))
    if separator != "\t":
        return cells.quoted(file, separator)[first:], []
    lines = cells.plain(file)[first:]
    if not cells.are_quoted(file, lines, headed=bool(header.find(lines))):
        return lines, []
    return cells.quoted(file, separator)[first:], ["quotation marks around cells were left out"]


def _title(lines: list[Line]) -> list[Line]:
    """Rows of one cell at the top, which an empty row parts from the pairs."""
    top = list(takewhile(lambda line: len(line.filled) < 2, lines))
    end = max((n for n, line in enumerate(top) if not line.filled), default=0)
    return [line for line in top[:end] if line.filled] if len(top) < len(lines) else []


def _columns(
    file: TextFile, head: Line | None, lines: list[Line]
) -> tuple[int, int, int | None, int | None]:
    """Which columns hold the source, the target, the links and the user's ids."""
    width = max(len(line.cells) for line in (*lines, head or lines[0]))
    if head and (spilled := next((x for x in lines if any(x.cells[len(head.cells) :])), None)):
        raise file.error(
            spilled.number, "there are more cells than in the header; look for a stray separator"
        )
    columns = [[cell for line in lines if (cell := line[column])] for column in range(width)]
    roles = [heading(head[column] if head else None).role for column in range(width)]
    left = [column for column in range(width) if columns[column] and roles[column] != "remark"]

    def take(role: str, likely: list[int]) -> int | None:
        unnamed = [c for c in likely if roles[c] is None and len(left) > 2]
        found = [c for c in left if roles[c] == role] or unnamed
        if found:
            left.remove(found[0])
        return found[0] if found else None

    links = take("links", [c for c in left[::-1] if any(map(pharaoh.resembles, columns[c]))])
    label = take("label", [c for c in left[:1] if all(map(_is_label, columns[c]))])
    if {"source", "target"} <= set(roles):
        return roles.index("source"), roles.index("target"), links, label
    if len(named := [column for column in range(width) if roles[column] in _SIDES]) == 2:
        source, target = sorted(named, key=lambda column: _SIDES.index(str(roles[column])))
        return source, target, links, label
    if len(left) > 2:
        raise file.error(
            max(lines, key=lambda line: len(line.filled)).number,
            "there are more than two columns of text; head two “source” and “target”",
        )
    if len(left) == 2 and (width > 2 or _are_two_texts(*columns)):
        return left[0], left[1], links, label
    if width < 2 or len(left) == 2 or {0, 1} & {links, label}:
        raise WordweftError(f"{file.path} has one column of text, where pairs need two.")
    return 0, 1, links, label


def _is_label(cell: str) -> bool:
    return " " not in cell and any(map(str.isdigit, cell))


def _are_two_texts(first: list[str], second: list[str]) -> bool:
    """Not sentences beside their links, nor ids beside sentences."""
    numbered = all(map(_is_label, first)) and 2 * sum(" " in cell for cell in second) > len(second)
    return not (all(map(pharaoh.is_links, second)) or (numbered and len(first) > 1))
