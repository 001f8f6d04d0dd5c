"""Tab- and comma-separated tables, as tools write them and as spreadsheets save them.

A tab-separated file without a header is line-based: it is not quoted, and blank lines keep their
place. Anything else is a spreadsheet, whose title and empty rows are dropped.
"""

import csv
import re
from dataclasses import dataclass

from wordweft import languages
from wordweft.errors import WordweftError
from wordweft.formats import pharaoh
from wordweft.formats.text import Row, Rows, TextFile

_NAMES = {
    "source": {"source", "src", "original"},
    "target": {"target", "tgt", "trg", "translation"},
    "links": {"links", "link", "alignment", "alignments", "gold"},
    "label": {"id", "#", "no", "number", "index", "s no", "sl no"},
    "remark": {"note", "notes", "comment", "comments", "remarks"},
}
_FILLER = {"text", "sentence", "sentences", "tokens", "pair"}
_QUOTED_CELL = r'"(?:[^"]|"")*+"'
_WELL_QUOTED = re.compile(rf'(?:(?:{_QUOTED_CELL}|[^"\t\n]*+)[\t\n])*+')
_ESCAPED_CELL = re.compile(r'(?:^|\t)"(?:[^"\t\n]*+"")++[^"\t\n]*+"(?:\t|$)', re.MULTILINE)


@dataclass(frozen=True, slots=True)
class _Line:
    number: int
    cells: list[str]

    def __getitem__(self, column: int | None) -> str | None:
        return self.cells[column] if column is not None and column < len(self.cells) else None

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def matches(file: TextFile) -> bool:
    return file.path.suffix.lower() in (".csv", ".tsv") or any("\t" in x for x in file.lines[:100])


def read(file: TextFile) -> Rows:
    delimiter = _delimiter(file)
    lines = _lines(file, delimiter)
    header = _header(lines)
    if header or delimiter != "\t":
        lines = [x for x in lines if x.filled and x.number > (header.number if header else 0)]
    source, target, links, label = _columns(file, header, lines)
    rows = []
    for line in lines:
        if line.filled and line[max(source, target)] is None:
            raise file.error(line.number, "there is only one column, where a pair needs two")
        sides = line[source] or "", line[target] or ""
        rows.append(Row(line.number, *sides, line[links], line[label] or None))
    if not header:
        return Rows(rows)
    codes = languages.code(_name(header[source])), languages.code(_name(header[target]))
    note = f"{file.path.name}: line {header.number} is a header ({', '.join(header.filled)})."
    return Rows(rows, languages=codes, notes=(note,))


def _delimiter(file: TextFile) -> str:
    """The separator that splits the most lines into the same number of cells."""
    sample = [line[:10_000] for line in file.lines[:100] if line.strip()]
    if 2 * sum("\t" in line for line in sample) >= len(sample):
        return "\t"

    def regularity(delimiter: str) -> int:
        widths = [len(next(csv.reader([line], delimiter=delimiter))) for line in sample]
        return max((widths.count(width) for width in widths if width > 1), default=0)

    if file.path.suffix.lower() != ".csv" and any("\t" in line for line in sample):
        return "\t"
    return max("\t;,|", key=regularity)


def _lines(file: TextFile, delimiter: str) -> list[_Line]:
    if delimiter == "\t":
        plain = [_line(n, text.split("\t")) for n, text in enumerate(file.lines, 1)]
        if not _is_quoted("\n".join(file.lines) + "\n", plain):
            return plain
    reader = csv.reader((f"{x}\n" for x in file.lines), delimiter=delimiter, strict=True)
    lines: list[_Line] = []
    start = 1
    try:
        for cells in reader:
            lines.append(_line(start, cells))
            start = reader.line_num + 1
    except csv.Error as error:
        raise file.error(start, f"the quotation marks don't pair up ({error})") from None
    return lines


def _line(number: int, cells: list[str]) -> _Line:
    return _Line(number, [cell.strip(" ") for cell in cells])


def _is_quoted(text: str, plain: list[_Line]) -> bool:
    """Whether the quotation marks in a tab-separated file are a spreadsheet's, not the text's."""
    if '"' not in text or not _WELL_QUOTED.fullmatch(text):
        return False
    all_quoted = all(cell.startswith('"') for line in plain for cell in line.filled)
    return all_quoted or bool(_header(plain) or _ESCAPED_CELL.search(text))


def _name(cell: str | None) -> str:
    words = re.split(r'[\s_."()-]+', (cell or "").lower())
    return " ".join(word for word in words if word and word not in _FILLER)


def _role(cell: str | None) -> str | None:
    name = _name(cell)
    role = next((role for role, names in _NAMES.items() if name in names), None)
    return role or ("language" if languages.code(name) else None)


def _header(lines: list[_Line]) -> _Line | None:
    """The first row of several cells, if they are names. Rows of one cell above it are titles."""
    first = next((line for line in lines[:20] if len(line.filled) > 1), None)
    if first is None or any(map(pharaoh.is_links, first.filled)):
        return None
    roles = [_role(cell) for cell in first.filled]
    named = len(set(map(_name, first.filled))) > 1 and len(roles) - roles.count(None) >= 2
    return first if named or (len(roles) > 2 and {"links", "label"} & set(roles)) else None


def _columns(
    file: TextFile, header: _Line | None, lines: list[_Line]
) -> tuple[int, int, int | None, int | None]:
    """Which columns hold the source, the target, the links and the user's ids."""
    width = max((len(line.cells) for line in lines), default=0)
    cells = [[cell for line in lines if (cell := line[column])] for column in range(width)]
    roles = [_role(header[column]) if header else None for column in range(width)]
    left = [column for column in range(width) if cells[column] and roles[column] != "remark"]

    def take(role: str, likely: list[int]) -> int | None:
        found = [c for c in left if roles[c] == role] or (likely if len(left) > 2 else [])
        if found:
            left.remove(found[0])
        return found[0] if found else None

    links = take("links", [c for c in left[::-1] if any(map(pharaoh.is_links, cells[c][:100]))])
    label = take("label", [c for c in left[:1] if all(map(_is_label, cells[c]))])
    if {"source", "target"} <= set(roles):
        return roles.index("source"), roles.index("target"), links, label
    if len(left) > 2:
        left = [column for column in left if roles[column] == "language"] or left
    if len(left) > 2:
        line = next((x for x in lines if len(x.filled) > 2 and x[left[2]]), lines[0])
        raise file.error(
            line.number, "there are more than two columns of text; head two “source” and “target”"
        )
    if len(left) == 2:
        return left[0], left[1], links, label
    if width < 2 or 0 in (links, label):
        raise WordweftError(f"{file.path} has one column of text, where pairs need two.")
    return 0, 1, links, label


def _is_label(cell: str) -> bool:
    return " " not in cell and any(map(str.isdigit, cell))
