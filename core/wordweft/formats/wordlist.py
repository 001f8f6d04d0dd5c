"""Reading a bilingual word list, from a table as people keep it: CSV, TSV or an Excel workbook."""

import re
from collections.abc import Iterator
from itertools import islice, product, starmap
from pathlib import Path

import regex

from wordweft.corpus import Pair, Sentence
from wordweft.errors import WordweftError
from wordweft.formats import cells, conllu, header, jsonl, reader, tmx, unsupported, workbook
from wordweft.formats.cells import TableLine
from wordweft.formats.column_names import SIDES, heading
from wordweft.formats.text import TextFile
from wordweft.limits import MOST_ENTRIES
from wordweft.tokenize import tokenize

LEXICON_COLUMNS = ("source", "target", "count", "p_target_given_source", "p_source_given_target")
"""The header of a lexicon that we wrote, in which a slash or a bracket is part of its word."""
_COLUMNS = 30
_LONGEST_CELL = 300

_NAMES = {
    "source": r"(head ?)?words?|terms?|lemma|entry",
    "target": r"meanings?|gloss|equivalents?|translations",
    "note": r"pos|part of speech|tag|category|counts?|freq(uency)?|score|examples?|definition",
}
_WORD_CLASS = re.compile(
    r"(?i:n|v|noun|verb|adj(ective)?|adv(erb)?|pro(pn|n|noun)|(prep|postp)(osition)?|adp|aux"
    r"|num(eral)?|det|[cs]?conj(unction)?)\.?|[A-Z]+(_[A-Z]+)+|NNP?|VM|JJ|RB|PSP"
)
_REMARK = re.compile(r"\([^()]*\)|\[[^][]*\]")
_BETWEEN_SENSES = regex.compile(r"[,;](?!\d)|\n|\s/\s|(?<=\w{4})/|/(?=\w{4})")  # not km/h or 1,000


def read_wordlist(path: Path) -> list[Pair]:
    """The entries in order, without repeats. A cell of alternatives gives an entry for each."""
    rows = [line for line in _lines(path) if len(line.filled) > 1]
    entries = list(islice(_entries(path, rows), MOST_ENTRIES + 1)) if rows else []
    if not entries:
        raise WordweftError(f"{path} needs a column of words and a column of translations.")
    if len(entries) > MOST_ENTRIES:
        raise WordweftError(f"{path} has more than {MOST_ENTRIES:,} entries; give a shorter list.")
    return list(dict.fromkeys(entries))


def _lines(path: Path) -> list[TableLine]:
    if not isinstance(file := reader.load(path), TextFile):
        return workbook.read(file).lines
    unsupported.refuse_text(file.path, file.top)
    if tmx.matches(file) or jsonl.matches(file) or conllu.matches(file):
        raise WordweftError(f"{path} is not a table; save the word list as XLSX, CSV or TSV.")
    return cells.unguarded(cells.split(file, lambda _: True)[0]) if file.top else []


def _entries(path: Path, rows: list[TableLine]) -> Iterator[Pair]:
    if head := _header(rows):
        rows = [row for row in rows if row.number > head.number and row.cells != head.cells]
    if len(columns := _columns(path, head, rows)) < 2:
        return
    senses = _whole if head and tuple(head.cells) == LEXICON_COLUMNS else _senses
    for row in rows:
        sources, targets = (senses(row[column] or "") for column in columns)
        yield from starmap(Pair, product(sources, targets))


def _header(rows: list[TableLine]) -> TableLine | None:
    """“No” and “English” are entries too, so one name makes a header only above another script."""
    for n, row in enumerate(rows[:5]):
        names = {cell.lower() for cell in row.filled if _role(cell)}
        if len(names) == 2 and len(set(map(heading, names))) == 1 and heading(min(names)).role:
            return None  # “English” and “anglais”
        set_apart = n == 0 or row.number > rows[n - 1].number + 1
        if len(names) > 1 and (set_apart or all(len(name) > 2 for name in names)):
            return row
        if n == 0 and any(len(name) > 3 for name in names) and _is_ascii(row):
            return None if all(map(_is_ascii, rows[:5])) else row
        if not _is_ascii(row):
            break
    return rows[0] if header.find(rows) is rows[0] else None


def _is_ascii(row: TableLine) -> bool:
    return all(map(str.isascii, row.cells))


def _role(cell: str | None) -> str | None:
    named = (role for role, names in _NAMES.items() if re.fullmatch(names, cell or "", re.I))
    role = next(named, None) or heading(cell).role
    return None if role in ("text", "reference") else role


def _columns(path: Path, head: TableLine | None, rows: list[TableLine]) -> list[int]:
    width = min(max((len(row.cells) for row in rows), default=0), _COLUMNS)
    roles = [_role(head[column]) if head else None for column in range(width)]
    sides = [column for column in range(width) if roles[column] in SIDES]
    for column in sides[2:]:  # after both sides, “Source” says where an entry comes from
        if roles[column] == "source":
            roles[column] = "note"
    if {"source", "target"} <= set(roles):
        return [roles.index("source"), roles.index("target")]
    found = [column for column in range(width) if roles[column] in SIDES]
    if len(found) == 2:
        found.sort(key=lambda column: SIDES.index(str(roles[column])))
    else:
        open_columns = (column for column in range(width) if roles[column] in (None, *SIDES))
        found = [c for c in open_columns if 2 * sum(_is_word(row[c]) for row in rows) >= len(rows)]
    if len(found) > 2:
        raise WordweftError(
            f"{path} has {len(found)} columns of words; head two of them “source” and “target”."
        )
    return found


def _is_word(cell: str | None) -> bool:
    """Not a count, an id or a part of speech."""
    if not cell or _WORD_CLASS.fullmatch(cell):
        return False
    return any(map(str.isalpha, cell)) and not any(map(str.isdigit, cell))


def _whole(cell: str) -> list[Sentence]:
    return [tokenize(cell)] if 0 < len(cell) <= _LONGEST_CELL else []


def _senses(cell: str) -> list[Sentence]:
    """“bank (river), shore” gives “bank” and “shore”. A very long cell is no entry."""
    if len(cell) > _LONGEST_CELL:
        return []
    senses = (" ".join(sense.split()) for sense in _BETWEEN_SENSES.split(_REMARK.sub(" ", cell)))
    return [tokenize(sense) for sense in list(filter(None, senses)) or cell.split()[:1]]
