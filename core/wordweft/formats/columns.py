"""Which of a table's columns holds what: by the user's word, the header, or the cells."""

import re
from collections.abc import Sequence
from pathlib import Path

from wordweft import languages
from wordweft.errors import WordweftError
from wordweft.formats import pharaoh
from wordweft.formats.cells import Line
from wordweft.formats.choices import ROLES, ChoiceError, Choices
from wordweft.formats.header import heading

_SIDES = ("source", "language", "target")
_WIDEST = 1000
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d-\d\d-\d{4}")


def letter(column: int) -> str:
    """As a spreadsheet names it: A is column 0, and AA follows Z."""
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def headings(head: Line | None, lines: Sequence[Line]) -> list[str]:
    """One for each column; "" where there is no header."""
    width = min(max(len(line.cells) for line in (*lines, head or lines[0])), _WIDEST)
    return [(head and head[column]) or "" for column in range(width)]


def chosen(path: Path, names: Sequence[str], choices: Choices) -> dict[str, int | None]:
    """What the user has said, with columns counted from 0."""
    if unknown := choices.columns.keys() - ROLES:
        raise WordweftError(f"A column can't be “{min(unknown)}”, only {', '.join(ROLES)}.")
    said = {role: _find(path, names, name) for role, name in choices.columns.items()}
    codes = [heading(name).language for name in names]
    wanted = [languages.code(name) for name in choices.languages or ()]
    if len({*wanted} & {*codes} - {""}) == 2 and not said.keys() & _SIDES:
        said = {"source": codes.index(wanted[0]), "target": codes.index(wanted[1]), **said}
    used = [column for column in said.values() if column is not None]
    if len(set(used)) < len(used):
        raise ChoiceError(f"{path}: one column is chosen for two things.", "columns")
    return said


def _find(path: Path, names: Sequence[str], name: str | int | None) -> int | None:
    if name is None:
        return None
    places = range(len(names))
    spellings = [names, list(map(letter, places)), [str(n + 1) for n in places]]
    for spelling in spellings[2:] if isinstance(name, int) else spellings:
        if (wanted := str(name).casefold()) in (folded := [s.casefold() for s in spelling]):
            return folded.index(wanted)
    known = ", ".join(filter(None, names[:20])) or f"A to {letter(len(names) - 1)}"
    raise ChoiceError(f"{path} has no column “{name}”, only {known}.", "columns")


def assign(
    path: Path, names: Sequence[str], lines: Sequence[Line], said: dict[str, int | None]
) -> dict[str, int]:
    """The column of each role that has one. Source and target always do."""
    cells: list[list[str]] = [[] for _ in names]
    for line in lines:
        for column, cell in zip(cells, line.cells, strict=False):
            if cell:
                column.append(cell)
    roles = [heading(name).role for name in names]
    free = [column for column in range(len(names)) if column not in said.values()]
    found = dict(said)
    for role in ("links", "id", "paragraph", "note"):
        if role not in found and (named := [c for c in free if roles[c] == role]):
            found[role] = named[0]
    free = [c for c in free if roles[c] in (None, *_SIDES)]
    left = [c for c in free if cells[c]]
    lacking = [side for side in ("source", "target") if found.get(side) is None]
    for role, candidates, fits in (("links", left[::-1], _are_links), ("id", left[:1], _are_ids)):
        if role not in found and len(left) > len(lacking):
            likely = [c for c in candidates if c in left and not roles[c] and fits(cells[c])]
            if likely:
                found[role] = likely[0]
                left.remove(likely[0])
    if lacking:
        sides = _sides(roles, free, left, lacking)
        if len(sides) > len(lacking):
            widest = max(lines, key=lambda line: len(line.filled)).number
            cause = "there are more than two columns of text; choose the source and the target"
            raise ChoiceError(f"{path}, line {widest}: {cause}.", "columns")
        if len(sides) < len(lacking) or (len(names) == 2 and not said and _is_one_text(*cells)):
            raise WordweftError(f"{path} has one column of text, where pairs need two.")
        found |= zip(lacking, sides, strict=True)
    return {role: column for role, column in found.items() if column is not None}


def _sides(
    roles: list[str | None], free: list[int], filled: list[int], lacking: list[str]
) -> list[int]:
    """The candidates for the sides that are lacking."""
    by_name = [next((c for c in free if roles[c] == side), -1) for side in lacking]
    if -1 not in by_name:
        return by_name
    if len(named := [c for c in free if roles[c]]) == len(lacking):
        return sorted(named, key=lambda column: _SIDES.index(str(roles[column])))
    return filled if len(filled) >= len(lacking) else sorted({*filled, *free[: len(lacking)]})


def _are_links(cells: list[str]) -> bool:
    """Even mistyped ones, but not dates."""
    return any(pharaoh.resembles(cell) and not _DATE.match(cell) for cell in cells)


def _are_ids(cells: list[str]) -> bool:
    return all(" " not in cell and any(map(str.isdigit, cell)) for cell in cells)


def _is_one_text(first: list[str], second: list[str]) -> bool:
    """Sentences beside their links, or ids beside sentences."""
    numbered = len(first) > 1 and _are_ids(first[len(first) > 2 :])  # under any heading
    sentences = numbered and 2 * sum(" " in cell for cell in second) > len(second)
    return sentences or (bool(second) and all(map(pharaoh.is_links, second)))
