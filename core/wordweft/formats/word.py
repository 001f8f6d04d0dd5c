"""Reading the text of a Word document, as it would be with every tracked change accepted.

Footnotes, headers and comments lie in other parts of the file, which are never opened.
"""

import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from wordweft import limits
from wordweft.errors import WordweftError
from wordweft.formats import office, unsupported, workbook
from wordweft.formats.cells import TableLine
from wordweft.formats.text import InputFile

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}t"
_LETTERS = {f"{_W}{name}" for name in ("t", "tab", "ptab", "br", "cr", "noBreakHyphen")}
_NOT_TEXT = {f"{_W}{name}" for name in ("del", "moveFrom", "pPr", "rt", "txbxContent")}
_WRAPPERS = {f"{_W}{name}" for name in ("sdt", "sdtContent", "customXml", "ins", "moveTo")}
_CONTENTS = f"{_W}sdtPr/{_W}docPartObj/{_W}docPartGallery[@{_W}val='Table of Contents']"
_LEFT_OUT = {
    f".//{_W}txbxContent": "text boxes were left out",
    f".//{_W}altChunk": "an inserted document was left out; open the file in Word and save it",
    f".//{_W}sdt/{_CONTENTS}": "the table of contents was left out",
}
_COLUMNS = 64  # Word allows 63

TableRows = list[list[str]]


class WordFile(InputFile):
    UNIT = "row"


@dataclass(frozen=True, slots=True)
class WordBody:
    blocks: list[str | TableRows]
    """Paragraphs and tables, in order. A line break within a paragraph is a line feed."""
    notes: list[str]

    @property
    def paragraphs(self) -> list[str]:
        """With the cells of a table row by row."""
        return list(_flat(self.blocks))


def matches(data: bytes) -> bool:
    return unsupported.describe(data) == unsupported.WORD


def read(file: InputFile) -> WordBody:
    with office.opened(file, "a Word document", "plain text in UTF-8") as archive:
        parts = _xml(file, archive, "_rels/.rels")
        main = next(x for x in parts if x.get("Type").endswith("/officeDocument"))
        body = _xml(file, archive, main.get("Target").lstrip("/")).body
        notes = [file.note(note) for path, note in _LEFT_OUT.items() if _has(body, path)]
        found = WordBody(list(_blocks(body)), notes)
    paragraphs = [text for text in found.paragraphs if text.strip()]
    count = sum(len(b) if isinstance(b, list) else bool(b.strip()) for b in found.blocks)
    limits.check_count(file.path, count, "paragraphs and rows")
    if any(len(text) > limits.LONGEST_LINE for text in paragraphs):
        raise WordweftError(
            f"{file.path} has a paragraph or a cell that passes the limit of "
            f"{limits.LONGEST_LINE:,} characters."
        )
    notes += unsupported.check_letters(file.path, [text[:10_000] for text in paragraphs[:100]])
    return found


def table(file: InputFile) -> workbook.Sheet:
    """The rows of the tables, which are often one table broken up by headings."""
    body = read(file)
    tables = [b for b in body.blocks if isinstance(b, list) and any(_filled(x) > 1 for x in b)]
    if not tables:
        raise WordweftError(
            f"{file.path} has no table with a column for each language; "
            "give its translation as a second file."
        )
    sizes = Counter[int]()
    for rows in tables:
        sizes[max(map(len, rows))] += sum(len(cell) for row in rows for cell in row)
    width = sizes.most_common(1)[0][0]
    kept = [rows for rows in tables if max(map(len, rows)) == width]
    lines = [
        TableLine(number, row + [""] * (width - len(row)))
        for number, row in enumerate((row for rows in kept for row in rows), 1)
        if any(row)
    ]
    taken = set(map(id, kept))
    if rest := [x for x in _flat(b for b in body.blocks if id(b) not in taken) if x.strip()]:
        start = " ".join(rest[0].split())[:40]
        body.notes.append(file.note(f"the text outside the table was left out (“{start}”)"))
    return workbook.Sheet(None, lines, (), body.notes)


def _xml(file: InputFile, archive: zipfile.ZipFile, name: str) -> Any:
    from docx.oxml.parser import parse_xml  # takes a tenth of a second; it expands no entities

    too_large = archive.getinfo(name).file_size > limits.MOST_WORD_BYTES
    if too_large or (data := archive.read(name)).count(b"<") > limits.MOST_WORD_TAGS:
        raise WordweftError(
            f"{file.path} passes the limit for a Word document; split it, or save it as plain text."
        )
    root = parse_xml(data)
    if root.getroottree().docinfo.doctype:
        raise WordweftError(f"{file.path} may define XML entities, which Word never does.")
    return root


def _blocks(container: Any) -> Iterator[str | TableRows]:
    text = ""
    for block in _children(container, "p", "tbl"):
        if block.tag == f"{_W}tbl":
            yield from [text] if text else []
            rows = (row for row in _children(block, "tr") if not _is_deleted(row, f"{_W}trPr"))
            yield list(map(_cells, rows))
            text = ""
            continue
        text += "".join(_letters(block))
        if not _is_deleted(block, f"{_W}pPr/{_W}rPr"):  # or it runs on into the next paragraph
            yield text
            text = ""
    yield from [text] if text else []


def _children(container: Any, *names: str) -> Iterator[Any]:
    """Those with these names, also from inside the fields of a form."""
    tags = [f"{_W}{name}" for name in names]
    for child in container:
        if child.tag in tags:
            yield child
        elif child.tag in _WRAPPERS and not _has(child, _CONTENTS):
            yield from _children(child, *names)


def _cells(row: Any) -> list[str]:
    """Of merged cells, the first holds the text."""
    cells = [""] * min(row.grid_before, _COLUMNS)
    for cell in _children(row, "tc"):
        lines = (line.strip() for text in _flat(_blocks(cell)) for line in text.split("\n"))
        cells.append(" ".join(filter(None, lines)).replace("\t", " "))
        cells += [""] * (min(cell.grid_span, _COLUMNS) - 1)
        del cells[_COLUMNS:]
    return cells


def _letters(element: Any) -> Iterator[str]:
    for child in element:
        if (tag := child.tag) in _LETTERS:
            yield str(child) or (" " if tag == f"{_W}br" else "")  # a page break parts words
        elif tag == f"{_W}sym":
            yield chr(int(child.get(f"{_W}char"), 16)).encode().decode()  # no lone surrogate
        elif tag == _MATH:
            yield child.text or ""
        elif tag == f"{_W}rPr":
            if _is_hidden(child):
                return
        elif tag not in _NOT_TEXT:
            yield from _letters(child)


def _is_hidden(style: Any) -> bool:
    marks = style.iterchildren(f"{_W}vanish")
    return any(mark.get(f"{_W}val") not in ("0", "false", "off") for mark in marks)


def _is_deleted(element: Any, properties: str) -> bool:
    return any(_has(element, f"{properties}/{_W}{mark}") for mark in ("del", "moveFrom"))


def _has(element: Any, path: str) -> bool:
    return element.find(path) is not None


def _flat(blocks: Iterable[str | TableRows]) -> Iterator[str]:
    for block in blocks:
        yield from [block] if isinstance(block, str) else (x for row in block for x in row if x)


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))
