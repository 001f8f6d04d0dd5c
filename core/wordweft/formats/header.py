"""Recognising a table's header, and what it says that each column holds."""

import re
from dataclasses import dataclass
from itertools import takewhile

from wordweft import languages
from wordweft.formats import pharaoh
from wordweft.formats.cells import Line

_NAMES = {
    "paragraph": "paragraph paragraphs para par",
    "id": "id # no number index",
    "note": "note notes comment comments remark remarks",
    "links": "links link alignment alignments gold",
    "source": "source src original",
    "target": "target tgt trg translation",
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split()}
_FILLER = {"text", "sentence", "sentences", "tokens", "pair", "word", "language", "s", "sl"}
_LOCALE = re.compile(r"([a-z]{2,3})[-_](?:[A-Z]{2}|[A-Z][a-z]{3})")  # te-IN, tel_Telu
_SEARCHED_LINES = 20
_LONGEST = 100


@dataclass(frozen=True, slots=True)
class Heading:
    role: str | None = None
    """A key of `_NAMES`, or "language" for a column that is headed by that alone."""
    language: str = ""


def heading(cell: str | None) -> Heading:
    """What a cell says, if every word of it is a column's name or a language's."""
    if cell and len(cell) > _LONGEST:
        return Heading()
    cell = locale[1] if (locale := _LOCALE.fullmatch(cell or "")) else cell or ""
    words = set(re.split(r'[\s_.:"()-]+', cell.lower())) - _FILLER - {""}
    named = {_ROLES[word] for word in words & _ROLES.keys()}
    codes = [languages.recognized(word) for word in words - _ROLES.keys()]
    if len(codes) > 1 or "" in codes:
        return Heading()
    if codes or named & {"source", "target"}:
        named.discard("paragraph")  # “English paragraph” is the text itself
    role = next((role for role in _NAMES if role in named), "language" if codes else None)
    return Heading(role, "".join(codes))


def find(lines: list[Line]) -> Line | None:
    """The first row of several cells, or a later one under an empty row, if they are names."""
    top = lines[:_SEARCHED_LINES]
    rows = [n for n, line in enumerate(top) if len(line.filled) > 1]
    for n in rows:
        if any(map(pharaoh.is_links, top[n].filled)):
            break
        if n == rows[0] and _has_a_name(top[n], lines[n + 1 : n + _SEARCHED_LINES]):
            return top[n]
        if (n == rows[0] or _after_a_gap(top[n - 1], top[n])) and _has_two_names(top[n]):
            return top[n]
    return None


def title(lines: list[Line]) -> list[Line]:
    """Rows of one cell at the top, with no separator or with an empty row under them."""
    top = list(takewhile(lambda line: len(line.filled) < 2, lines[:_SEARCHED_LINES]))
    rows = zip(top, lines[1:], strict=False)
    ends = (n for n, (x, below) in enumerate(rows, 1) if len(x.cells) < 2 or _after_a_gap(x, below))
    end = max(ends, default=0)
    titled = len(top) < len(lines[:_SEARCHED_LINES]) and any(line.filled for line in top[:end])
    return top[:end] if titled else []


def _after_a_gap(above: Line, line: Line) -> bool:
    return not above.filled or line.number > above.number + 1


def _has_two_names(line: Line) -> bool:
    return len({heading(cell) for cell in line.filled} - {Heading()}) >= 2


def _has_a_name(line: Line, below: list[Line]) -> bool:
    """One name can be enough, as beside a language that we have never heard of."""
    roles = {cell: heading(cell).role for cell in line.filled}
    if len(roles) > 2 and {"links", "id"} & set(roles.values()):
        return True
    single_words = all(cell.isascii() and cell.isalpha() for cell in roles)
    over_sentences = any(" " in cell for row in below for cell in row.cells)
    in_full = any(role == "language" and len(cell) > 3 for cell, role in roles.items())
    return len(roles) > 1 and single_words and over_sentences and in_full
