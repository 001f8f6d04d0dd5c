"""Recognising a table's header, and what it says that each column holds."""

import re
from dataclasses import dataclass

from wordweft import languages
from wordweft.formats import pharaoh
from wordweft.formats.cells import Line

_NAMES = {
    "label": "id # no number index",
    "remark": "note notes comment comments remark remarks",
    "links": "links link alignment alignments gold",
    "source": "source src original",
    "target": "target tgt trg translation",
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split()}
_FILLER = {"text", "sentence", "sentences", "tokens", "pair", "word", "language", "s", "sl"}
_LOCALE = re.compile(r"([a-z]{2,3})[-_](?:[A-Z]{2}|[A-Z][a-z]{3})")  # te-IN, tel_Telu
_SEARCHED_LINES = 20


@dataclass(frozen=True, slots=True)
class Heading:
    role: str | None = None
    """A key of `_NAMES`, or "language" for a column that is headed by that alone."""
    language: str = ""


def heading(cell: str | None) -> Heading:
    """What a cell says, if every word of it is a column's name or a language's."""
    cell = locale[1] if (locale := _LOCALE.fullmatch(cell or "")) else cell or ""
    words = set(re.split(r'[\s_.:"()-]+', cell.lower())) - _FILLER - {""}
    named = {_ROLES[word] for word in words & _ROLES.keys()}
    codes = [languages.code(word) for word in words - _ROLES.keys()]
    if len(codes) > 1 or "" in codes:
        return Heading()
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
        if (n == rows[0] or not top[n - 1].filled) and _has_two_names(top[n]):
            return top[n]
    return None


def _has_two_names(line: Line) -> bool:
    return len({heading(cell) for cell in line.filled} - {Heading()}) >= 2


def _has_a_name(line: Line, below: list[Line]) -> bool:
    """One name can be enough, as beside a language that we have never heard of."""
    roles = {cell: heading(cell).role for cell in line.filled}
    if len(roles) > 2 and {"links", "label"} & set(roles.values()):
        return True
    single_words = all(cell.isascii() and cell.isalpha() for cell in roles)
    over_sentences = any(" " in cell for row in below for cell in row.cells)
    in_full = any(role == "language" and len(cell) > 3 for cell, role in roles.items())
    return len(roles) > 1 and single_words and over_sentences and in_full
