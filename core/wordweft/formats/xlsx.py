"""Making a workbook of one sheet, as ECMA-376 describes it.

A table of links can have a million rows. openpyxl makes an object of each cell, which takes
several times as long as spelling them. It may also cut a sheet short silently when a disk is full.
"""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from html import escape
from itertools import chain, islice, product
from math import isfinite
from string import ascii_uppercase

from wordweft.errors import WordweftError

SheetValue = str | int | float | None
EXCEL_ROWS, _EXCEL_CELL = 1 << 20, 32_767
_LARGEST_SHEET = 2_000_000_000  # bytes; more would need ZIP64, which not every program reads

# XML can't hold these characters, so a workbook spells them _x000B_ (ST_Xstring).
_NOT_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_KINDS = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_SHEET = "xl/worksheets/sheet1.xml"


def _relations(**targets: str) -> str:
    each = (
        f'<Relationship Id="rId{n}" Type="{_RELATIONS}/{kind}" Target="{target}"/>'
        for n, (kind, target) in enumerate(targets.items(), 1)
    )
    space = f"{_SCHEMAS}/package/2006/relationships"
    return f'<Relationships xmlns="{space}">{"".join(each)}</Relationships>'


_FONT = '<sz val="11"/><name val="Calibri"/>'
_STYLE = 'numFmtId="0" fillId="0" borderId="0"'
_PARTS = {
    "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
    '<Default Extension="rels"'
    ' ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    '<Default Extension="xml" ContentType="application/xml"/>'
    f'<Override PartName="/xl/workbook.xml" ContentType="{_KINDS}.sheet.main+xml"/>'
    f'<Override PartName="/{_SHEET}" ContentType="{_KINDS}.worksheet+xml"/>'
    f'<Override PartName="/xl/styles.xml" ContentType="{_KINDS}.styles+xml"/></Types>',
    "_rels/.rels": _relations(officeDocument="xl/workbook.xml"),
    "xl/_rels/workbook.xml.rels": _relations(worksheet=_SHEET[3:], styles="styles.xml"),
    "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_RELATIONS}">'
    "<bookViews><workbookView/></bookViews>"
    '<sheets><sheet name="Wordweft" sheetId="1" r:id="rId1"/></sheets></workbook>',
    "xl/styles.xml": f"<styleSheet {_MAIN}>"
    f'<fonts count="2"><font>{_FONT}</font><font><b/>{_FONT}</font></fonts>'
    '<fills count="2"><fill><patternFill patternType="none"/></fill>'
    '<fill><patternFill patternType="gray125"/></fill></fills>'
    '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>'
    f'<cellStyleXfs count="1"><xf {_STYLE} fontId="0"/></cellStyleXfs>'
    f'<cellXfs count="2"><xf {_STYLE} fontId="0" xfId="0"/>'
    f'<xf {_STYLE} fontId="1" xfId="0" applyFont="1"/></cellXfs>'
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>'
    "</styleSheet>",
}
"""All but the sheet. The second style is bold."""
_FROZEN_HEADER = (
    '<sheetViews><sheetView workbookViewId="0">'
    '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>'
    "</sheetView></sheetViews>"
)


def packed(header: Sequence[str], rows: Iterable[Sequence[SheetValue]]) -> bytes:
    """The whole file. A text is never taken for a formula, an error or a number."""
    file, texts = io.BytesIO(), _sheet(header, iter(rows))
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        for name, text in _PARTS.items():
            archive.writestr(name, _DECLARATION + text)
        with archive.open(_SHEET, "w") as part:
            size = 0
            while data := "".join(islice(texts, 2000)).encode():
                if (size := size + len(data)) > _LARGEST_SHEET:
                    raise WordweftError("That is too much text for a workbook; choose CSV.")
                part.write(data)
    return file.getvalue()


def too_many_rows() -> WordweftError:
    return WordweftError(f"A workbook's sheet holds {EXCEL_ROWS:,} rows; choose CSV, or less data.")


def _sheet(header: Sequence[str], rows: Iterator[Sequence[SheetValue]]) -> Iterator[str]:
    first = list(islice(rows, 100))
    columns = zip(header, *first, strict=False)
    widths = (max(len(str(value or "")) for value in column) + 2 for column in columns)
    sizes = "".join(
        f'<col min="{n}" max="{n}" width="{min(max(width, 8), 60)}" customWidth="1"/>'
        for n, width in enumerate(widths, 1)
    )
    yield f"{_DECLARATION}<worksheet {_MAIN}>{_FROZEN_HEADER}{sizes and f'<cols>{sizes}</cols>'}"
    letters = ["".join(x) for size in (1, 2, 3) for x in product(ascii_uppercase, repeat=size)]
    heads = (f'<c s="1" r="{at}1"{_cell(name)}' for at, name in zip(letters, header, strict=False))
    yield f'<sheetData><row r="1">{"".join(heads)}</row>'
    cell = lru_cache(1 << 16, typed=True)(_cell)
    for number, row in enumerate(chain(first, rows), 2):
        if number > EXCEL_ROWS:
            raise too_many_rows()
        line, placed = f'{number}"', zip(letters, row, strict=False)
        cells = [f'<c r="{at}{line}{cell(value)}' for at, value in placed if value is not None]
        yield f'<row r="{line}>{"".join(cells)}</row>'
    yield "</sheetData></worksheet>"


def _cell(value: str | float) -> str:
    """What follows a cell's address."""
    if isinstance(value, bool):
        return f' t="b"><v>{value:d}</v></c>'
    if not isinstance(value, str):
        return f"><v>{value}</v></c>" if isfinite(value) else "/>"
    text = _NOT_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", value)
    if len(text) > _EXCEL_CELL:
        raise WordweftError(f"A workbook's cell holds {_EXCEL_CELL:,} characters; choose CSV.")
    space = "" if text == text.strip() else ' xml:space="preserve"'
    return f' t="inlineStr"><is><t{space}>{escape(text, False)}</t></is></c>' if text else "/>"
