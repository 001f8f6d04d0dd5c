"""Telling a table's header and title from its first pairs.

Known names make a header. Without them, a row of short labels is one if it is unlike the rows
below it in a way in which no pair would be.
"""

import re
from collections import Counter
from itertools import takewhile

import regex

from wordweft.formats import pharaoh
from wordweft.formats.cells import TableLine
from wordweft.formats.column_names import CODE, SIDES, Heading, heading, mentions, named_languages
from wordweft.text import languages

_SEARCHED_LINES = 20
_MOST_WORDS = 6
_SENTENCE_END = regex.compile(r"[\p{Sentence_Terminal}…|][\p{Quotation_Mark}\p{Pe} ]*$")
_COUNTED = re.compile(  # L1, Text B, Column2
    r"(?:l|lang|language|col|column|field|side|text|sent|sentence|segment)(?:[ _-]?\d|[ _-][a-d])",
    re.IGNORECASE,
)


def find(lines: list[TableLine]) -> TableLine | None:
    """The first row of several cells, or a later one under an empty row, if they are names."""
    top = lines[:_SEARCHED_LINES]
    rows = [n for n, line in enumerate(top) if len(line.filled) > 1]
    for n in rows:
        if any(map(pharaoh.is_links, top[n].filled)):
            break
        if n == rows[0] and _is_unlike_a_pair(top[n], _below(lines, n)):
            return top[n]
        if (n == rows[0] or _after_a_gap(top[n - 1], top[n])) and _has_two_names(top[n]):
            return top[n]
    return top[0] if top and may_be_one(lines) and languages.has_two_names(top[0].filled) else None


def title(lines: list[TableLine]) -> list[TableLine]:
    """Rows of one cell at the top, with no separator or with an empty row under them."""
    top = list(takewhile(lambda line: len(line.filled) < 2, lines[:_SEARCHED_LINES]))
    rows = zip(top, lines[1:], strict=False)
    ends = (n for n, (x, below) in enumerate(rows, 1) if len(x.cells) < 2 or _after_a_gap(x, below))
    end = max(ends, default=0)
    titled = len(top) < len(lines[:_SEARCHED_LINES]) and any(line.filled for line in top[:end])
    return top[:end] if titled else []


def may_be_one(lines: list[TableLine]) -> bool:
    """Whether the first row is of short labels, above rows that are sentences."""
    below = _below(lines, 0)
    ended = sum(any(map(_SENTENCE_END.search, row.filled)) for row in below)
    labels = len(lines[0].filled) > 1 and all(map(_is_label, lines[0].filled))
    linked = any(map(pharaoh.is_links, lines[0].filled))
    return labels and not linked and len(below) > 2 and ended >= 0.75 * len(below)


def heads_two_files(source: str, target: str) -> bool:
    """Whether two first lines are headings, as when a table's columns are saved apart."""
    found = {heading(line.strip()) for line in (source, target) if len(line.strip()) > 3}
    return len(found) == 2 and all(each.role in SIDES for each in found)


def _below(lines: list[TableLine], n: int) -> list[TableLine]:
    rows = lines[n + 1 : n + _SEARCHED_LINES]
    return [row for row in rows if len(row.filled) > 1 and row.cells != lines[n].cells]


def _after_a_gap(above: TableLine, line: TableLine) -> bool:
    return not above.filled or line.number > above.number + 1


def _has_two_names(line: TableLine) -> bool:
    """Two names that mean the same, as “English” and “anglais” do, are a pair."""
    counted = {cell.lower() for cell in line.filled if _COUNTED.fullmatch(cell)}
    return len({heading(cell) for cell in line.filled} - {Heading()}) + len(counted) >= 2


def _is_unlike_a_pair(line: TableLine, below: list[TableLine]) -> bool:
    cells = line.filled
    over_sentences = any(" " in cell for row in below for cell in row.cells)
    if cells in (["SL", "TL"], ["A", "B"]):
        return over_sentences
    if cells == [str(n) for n in range(len(cells))]:  # as pandas numbers its columns
        return over_sentences and not any(cell.isdigit() for r in below for cell in r.cells[1:])
    if len(cells) > 2 and {"links", "id"} & {heading(cell).role for cell in cells}:
        return not any(cell.isdigit() for cell in cells)
    spellings = {"".join(filter(str.isalnum, cell.casefold())) for cell in cells}
    if len(spellings) < len(cells) or not all(map(_is_label, cells)):
        return False
    columns = {cell: [row[n] or "" for row in below] for n, cell in enumerate(line.cells) if cell}
    if len(set(map(languages.script, cells)) - {""}) > 1:  # as the sides of a pair may be
        named = [codes for codes in map(named_languages, cells) if codes]
        return len(named) > 1 and named[0] != named[1]
    if len(cells) > 2 and any(_heads_numbers(*column) for column in columns.items()):
        return True
    if any(_has_another_script(*column) for column in columns.items()):
        worded = [cell for cell in cells if len(cell) > 3]  # “No” and “Hi” are sentences too
        if any(map(mentions, worded)) or (over_sentences and worded == cells):
            return True
    return over_sentences and (_speaks_of_columns(cells) or _are_codes(cells, below))


def _is_label(cell: str) -> bool:
    """A full stop may end a short form, as in “S. No.”"""
    ended = _SENTENCE_END.search(cell[-20:]) and heading(cell).role != "id"
    return len(cell) <= 60 and len(cell.split()) <= _MOST_WORDS and not ended


def _heads_numbers(cell: str, column: list[str]) -> bool:
    numbers = [x for x in column if x.rstrip(".)").isdigit() or pharaoh.is_links(x)]
    worded = cell != pharaoh.NONE and not any(map(str.isdigit, cell))
    return worded and len(numbers) == len(column) > 1


def _has_another_script(cell: str, column: list[str]) -> bool:
    """Short forms such as “TV” keep their Latin letters in any language."""
    ours = _scripts(cell)
    theirs = [scripts for scripts in map(_scripts, column) if scripts]
    if not ours or len(theirs) < 2 or (cell.isupper() and len(cell) <= 3):
        return False
    usual = Counter(script for scripts in theirs for script in scripts).most_common(1)[0][0]
    sharing = [scripts for scripts in theirs if scripts & ours]
    return usual not in ours and ours not in sharing and 2 * len(sharing) < len(theirs)


def _scripts(cell: str) -> set[str]:
    return set(map(languages.script, set(cell[:200]))) - {""}


def _speaks_of_columns(cells: list[str]) -> bool:
    """A title and its translation mention the same things, if they mention any."""
    said = {cell: found for cell in cells if (found := mentions(cell))}
    if len(said) == 1:
        return any(heading(cell).role and len(cell) > 3 for cell in said)
    last_words = {cell.lower().split()[-1] for cell in said}
    same_ending = len(last_words) == 1 and bool(mentions(min(last_words)) - {"source", "target"})
    return same_ending or len(set(said.values())) > 1


def _are_codes(cells: list[str], below: list[TableLine]) -> bool:
    all_longer = len(below) > 1 and all(len(cell) > 3 for row in below for cell in row.filled)
    return all_longer and all(map(CODE.fullmatch, cells)) and bool({"en", "eng"} & set(cells))
