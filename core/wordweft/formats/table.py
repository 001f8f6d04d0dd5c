"""Reading and writing tables, as tools write them and as spreadsheets save them: TSV, CSV and XLSX.

A tab-separated file without a header is line-based: it is not quoted, and blank lines keep their
place. Anything else is a spreadsheet, whose empty rows are dropped.
"""

import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from wordweft.corpus import Pair, Remark
from wordweft.formats import cells, column_names, columns, header, pharaoh, word, workbook
from wordweft.formats.cells import TableLine
from wordweft.formats.choices import ROLES, ChoiceError, Choices, Layout, Tell
from wordweft.formats.rows import NO_REMARK, RawCorpus, RawPair, spaced
from wordweft.formats.text import InputFile, TextFile
from wordweft.links import Alignment
from wordweft.text import languages


def matches(file: TextFile) -> bool:
    return file.path.suffix.lower() in (".csv", ".tsv") or any("\t" in x for x in file.top)


def read_text(file: TextFile, choices: Choices, tell: Tell) -> RawCorpus:
    lines, separator, unquoted = cells.split(file, lambda lines: bool(header.find(lines)))
    notes = ["quotation marks around cells were left out"] if unquoted and separator == "\t" else []
    if separator != "\t" or header.find(lines):
        lines = cells.unguarded(lines)
    head, lines, said = _body(file, lines, choices.header)
    if head or separator != "\t":
        lines = [line for line in lines if any(line.cells)]
    return read(file, head, lines, choices, tell, [*notes, *said])


def links_alone(file: TextFile, model: TextFile, pairs: int) -> TextFile | None:
    """The third column, if it holds links beside the very text of a model with so many pairs.

    Aligners' files for one corpus differ only there, so their text need be read only once.
    """
    column = []
    for line, known in zip_longest(io.BytesIO(file.data), io.BytesIO(model.data), fillvalue=b""):
        *text, links = line.split(b"\t")
        if len(text) != 2 or not known.startswith(line.removesuffix(links)):
            return None
        column.append(links if links.endswith(b"\n") else links + b"\n")
    found = TextFile(file.path, b"".join(column), file.notes)
    is_links = found.top and all(map(pharaoh.is_links, found.top))
    return found if is_links and len(column) == pairs else None


def read_workbook(file: InputFile, choices: Choices, tell: Tell) -> RawCorpus:
    sheet = (
        word.table(file) if isinstance(file, word.WordFile) else workbook.read(file, choices.sheet)
    )

    def tell_sheet(layout: Layout) -> None:
        tell(replace(layout, sheets=sheet.among, sheet=sheet.name))

    tell_sheet(Layout())
    sheets = len(sheet.among)
    notes = [f"the sheet “{sheet.name}” was read, of {sheets}"] if sheets > 1 else []
    head, lines, said = _body(file, sheet.lines, choices.header)
    found = read(file, head, lines, choices, tell_sheet, [*notes, *said])
    return replace(found, notes=(*sheet.notes, *found.notes))


def read(
    file: InputFile,
    head: TableLine | None,
    lines: list[TableLine],
    choices: Choices,
    tell: Tell,
    notes: Sequence[str] = (),
) -> RawCorpus:
    if not any(line.filled for line in lines):
        return RawCorpus([])
    names = columns.headings(head, lines)
    first = max(lines[:20], key=lambda line: len(line.filled))
    shown = tuple((name or first[n] or "")[:40] for n, name in enumerate(names))
    texts = columns.with_text(names, lines)
    tell(layout := Layout(header=head.number if head else 0, headings=shown, texts=texts))
    if head and (spilled := next((x for x in lines if any(x.cells[len(head.cells) :])), None)):
        cause = "there are more cells than in the header; look for a stray separator"
        raise file.error(spilled.number, cause)
    places = columns.assign(file.path, names, lines, columns.chosen(file.path, names, choices))
    tell(replace(layout, columns=places))
    source, target = names[places["source"]], names[places["target"]]
    exact = "tokens" in source.lower() and "tokens" in target.lower()
    if unread := [n for n in range(len(names)) if n not in places.values() and first[n]]:
        notes = [*notes, f"column {', '.join(map(columns.letter, unread[:20]))} was left out"]
    rows = list(_rows(file, lines, places, exact=exact))
    codes = column_names.language_codes(source, target)
    return RawCorpus(rows, exact, codes, tuple(map(file.note, notes)))


def _body(
    file: InputFile, lines: list[TableLine], number: int | None
) -> tuple[TableLine | None, list[TableLine], list[str]]:
    """The header, the lines that hold pairs, and notes on what lay above them."""
    head = header.find(lines) if number is None else None
    if number and not (head := next((x for x in lines if x.number == number and x.filled), None)):
        raise ChoiceError(f"{file.path} has no header in row {number}.", "header")
    if head:
        below = [x for x in lines if x.number > head.number and x.cells != head.cells]
        names = ", ".join(head.filled)[:200]
        return head, below, [f"{file.UNIT} {head.number} is a header ({names})"]
    if number is not None or not lines:
        return None, lines, []
    notes = []
    if title := header.title(lines):
        text = next(cell for line in title for cell in line.filled)
        notes.append(f"“{text[:40]}” is a title, and was left out")
        lines = lines[len(title) :]
    first = f"{file.UNIT} {lines[0].number} was read as a pair"
    if not title and len(lines) > 1 and len(lines[0].filled) == 1 < len(lines[1].filled):
        notes.append(f"{first}; if it is a title, make it the header")
    elif header.may_be_one(lines):
        notes.append(f"{first}; if it names the columns, make it the header")
    return None, lines, notes


def _rows(
    file: InputFile, lines: list[TableLine], places: dict[str, int], *, exact: bool
) -> Iterator[RawPair]:
    """In a table of tokens, as we write it, an empty cell means just that nothing is there."""
    last = max(places["source"], places["target"])
    if short := next((x for x in lines if len(x.cells) <= last and x.filled), None):
        raise file.error(short.number, "there is only one column, where a pair needs two")
    sources, targets, links, labels, paragraphs, notes = (
        cells.column(lines, places.get(role)) for role in ROLES
    )
    if not exact and any(paragraphs):  # of merged cells, only the first holds the value
        for n in range(1, len(paragraphs)):
            paragraphs[n] = paragraphs[n] or paragraphs[n - 1]
    return map(
        RawPair,
        [line.number for line in lines],
        [text or "" for text in sources],
        [text or "" for text in targets],
        [text or None for text in links] if exact else links,
        [label or None for label in labels],
        [paragraph or None for paragraph in paragraphs],
        [Remark(note) if note else NO_REMARK for note in notes],
    )


def dump_line(number: int, pair: Pair, alignment: Alignment | None) -> str:
    links = "" if alignment is None else f"\t{pharaoh.dump(alignment)}"
    return f"{spaced(pair.source)}\t{spaced(pair.target)}{links}\n"


def dump_sheet(
    items: Iterable[tuple[Pair, Alignment | None]], codes: tuple[str, str]
) -> tuple[list[str], list[list[str | None]]]:
    """A header and rows, with only those of the optional columns that hold something."""
    source, target = (f" ({languages.name(code)})" if code else "" for code in codes)
    names = ["id", "paragraph", f"source tokens{source}", f"target tokens{target}", "links", "note"]
    rows = [
        [
            *(pair.label, pair.paragraph, spaced(pair.source), spaced(pair.target)),
            (pharaoh.dump(alignment) or pharaoh.NONE) if alignment else None,
            pair.remark.note or None,
        ]
        for pair, alignment in items
    ]
    kept = [n for n in range(len(names)) if n in (2, 3, 4) or any(row[n] for row in rows)]
    return [names[n] for n in kept], [[row[n] for n in kept] for row in rows]
