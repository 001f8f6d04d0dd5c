"""Which of a table's columns holds what: by the user's word, the header, or the cells."""

import re
from collections.abc import Sequence
from itertools import islice, pairwise
from pathlib import Path

from wordweft.errors import WordweftError
from wordweft.formats import pharaoh
from wordweft.formats.cells import TableLine
from wordweft.formats.choices import ROLES, ChoiceError, Choices
from wordweft.formats.column_names import SIDES, heading, language
from wordweft.text import languages

_WIDEST = 1000

_SAMPLE, _FIRST_LINES = 200, 1000
_NOT_LINKS = re.compile(
    r"""\d+-\d+-\d+(?![\d-]) | \d{4}-    # a date, or years
      | \d+:\d\d | \d+:\d+(?:[-–,]\s?\d+)*$  # a time, or a chapter and its verses""",
    re.VERBOSE,
)
_LINK = re.compile(r"(\d+)[-–?pP:](\d+)")


def letter(column: int) -> str:
    """As a spreadsheet names it: A is column 0, and AA follows Z."""
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def headings(head: TableLine | None, lines: Sequence[TableLine]) -> list[str]:
    """One for each column; "" where there is no header."""
    width = min(max(len(line.cells) for line in (*lines, head or lines[0])), _WIDEST)
    return [(head and head[column]) or "" for column in range(width)]


def chosen(path: Path, names: Sequence[str], choices: Choices) -> dict[str, int | None]:
    """What the user has said, with columns counted from 0."""
    if unknown := choices.columns.keys() - ROLES:
        raise WordweftError(f"A column can't be “{min(unknown)}”, only {', '.join(ROLES)}.")
    said = {role: _find(path, names, name) for role, name in choices.columns.items()}
    wanted = [languages.given(name) for name in choices.languages or ()]
    codes = [language(name, wanted) for name in names]
    if len({*wanted} & {*codes} - {""}) == 2 and not said.keys() & SIDES:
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
    path: Path, names: Sequence[str], lines: Sequence[TableLine], said: dict[str, int | None]
) -> dict[str, int]:
    """The column of each role that has one. Source and target always do."""
    cells: list[list[str]] = [[] for _ in names]
    for line in lines:
        for column, cell in zip(cells, line.cells):  # noqa: B905, since `strict` doubles the time
            if cell:
                column.append(cell)
    roles = [_role(name, column) for name, column in zip(names, cells, strict=True)]
    free = [column for column in range(len(names)) if column not in said.values()]
    found = dict(said)
    for role in ("links", "id", "paragraph", "note"):
        if role not in found and (named := [c for c in free if roles[c] == role]):
            found[role] = named[0]
    free = [c for c in free if roles[c] in (None, "reference", *SIDES)]
    left = [c for c in free if cells[c]]
    lacking = [side for side in ("source", "target") if found.get(side) is None]
    unnamed = (c for c in left[::-1] if not roles[c])
    links = (c for c in unnamed if _are_links(cells[c], headed=bool(names[c])))
    ids = (c for c in left[:1] if roles[c] not in SIDES and _are_ids(cells[c]))
    for role, likely in (("links", links), ("id", ids)):
        if role in found or len(left) <= len(lacking):
            continue
        if (place := next((c for c in likely if c in left), None)) is not None:
            found[role] = place
            left.remove(place)
    if lacking:
        numeric = {c for c in left if roles[c] not in SIDES and _are_references(cells[c])}
        texts = [c for c in free if c not in numeric and roles[c] != "reference"]
        aside = {c for c in numeric if roles[c] == "reference"}
        if "source" in lacking:
            shown = [c for c in texts if c in left or (names[c] and not cells[c])]
            aside |= _citations(path, names, cells, shown)
        free, left, texts = ([c for c in each if c not in aside] for each in (free, left, texts))
        texts = [c for c in texts if c in left]
        sides = _sides(roles, free, texts if len(texts) >= len(lacking) else left, lacking)
        if len(sides) > len(lacking):
            widest = max(lines, key=lambda line: len(line.filled)).number
            cause = "there are more than two columns of text; choose the source and the target"
            raise ChoiceError(f"{path}, line {widest}: {cause}.", "columns")
        if len(sides) < len(lacking) or (len(names) == 2 and not said and _is_one_text(*cells)):
            raise WordweftError(f"{path} has one column of text, where pairs need two.")
        found |= zip(lacking, sides, strict=True)
    return {role: column for role, column in found.items() if column is not None}


def with_text(names: Sequence[str], lines: Sequence[TableLine]) -> dict[int, str]:
    """The columns that may each hold a language's sentences, with the first of them."""
    found = {}
    for column, name in enumerate(names):
        filled = filter(None, (line[column] for line in islice(lines, _FIRST_LINES)))
        cells = list(islice(filled, _SAMPLE))
        role = _role(name, cells)
        if role in SIDES and heading(name).language:  # though it may start far down
            found[column] = "".join(cells[:1])[:200]
        elif role in (None, *SIDES) and not all(map(pharaoh.is_links, cells)):
            cited = name and role != "target" and _are_citations(cells)
            if not (cited or _are_references(cells)):
                found[column] = cells[0][:200]
    return found


def _role(name: str, cells: list[str]) -> str | None:
    """“Sentence” says nothing about which side it is, and “Link” may head web addresses."""
    role = heading(name).role
    if role == "links" and any("://" in cell for cell in cells[:_SAMPLE]):
        return "reference"
    return None if role == "text" else role


def _citations(
    path: Path, names: Sequence[str], cells: list[list[str]], texts: list[int]
) -> set[int]:
    """The column headed “Source”, if it says where each sentence comes from."""
    column = next((c for c in texts if names[c].lower().strip(": ") == "source"), None)
    others = {c: heading(names[c]).role for c in texts if c != column}
    if column is None or not others:
        return set()
    rivals = [c for c, role in others.items() if role != "target"]
    cited, last = _are_citations(cells[column]), column > max(others)
    if any(names[c].lower().startswith(("target", "tgt", "trg")) for c in others):
        return {column} if cited and any(others[c] for c in rivals) else set()
    if rivals and len(others) > 1 and (cited or last):
        return {column}
    # “Source, Translation, Dialect” is clear, where “Source, Kuvi, Translation” is not.
    if (rivals and rivals[0] < max(others)) or (cited and (last or "text" in others.values())):
        cause = "“Source” may head the source text or citations; choose the source and the target"
        raise ChoiceError(f"{path}: {cause}.", "columns")
    return set()


def _sides(
    roles: list[str | None], free: list[int], filled: list[int], lacking: list[str]
) -> list[int]:
    """The candidates for the sides that are lacking."""
    by_name = [next((c for c in free if roles[c] == side), -1) for side in lacking]
    if -1 not in by_name:
        return by_name
    if len(found := [c for c in free if roles[c] in SIDES]) != len(lacking):
        found = filled if len(filled) >= len(lacking) else sorted({*filled, *free[: len(lacking)]})
    return sorted(found, key=lambda c: {"source": 0, "target": 2}.get(roles[c] or "", 1))


def _is_one_text(first: list[str], second: list[str]) -> bool:
    """Sentences beside their links, or ids beside sentences."""
    below = first[1:] if len(first) > 2 else first  # any heading
    numbered = len(first) > 1 and _are_ids(below)
    sentences = numbered and 2 * sum(" " in cell for cell in second) > len(second)
    return sentences or (bool(second) and all(map(pharaoh.is_links, second)))


def _are_links(cells: list[str], *, headed: bool) -> bool:
    """Even mistyped ones. A column that is `headed` has a heading, which doesn't speak of links.

    Verses and pages, such as 2-14, look like links. But a cell holds only one, and they count
    upwards from 1.
    """
    likely = (cell for cell in cells if pharaoh.resembles(cell) and not _NOT_LINKS.match(cell))
    found = [_LINK.findall(cell) for cell in islice(likely, _SAMPLE)]
    numbers = [(int(i[:9]), int(j[:9])) for links in found for i, j in links]
    several = sum(len(links) > 1 for links in found)
    from_zero = any(cell.startswith("0") for links in found for pair in links for cell in pair)
    if headed:
        return 2 * several > len(found) or (from_zero and (0, 0) in numbers)
    rising = sum(a < b for a, b in pairwise(numbers))
    if len(found) > 2 and 4 * several < len(found) and rising > 0.7 * (len(numbers) - 1):
        return from_zero and any(0 in link for link in numbers)
    return bool(found)


def _are_ids(cells: list[str]) -> bool:
    return all(" " not in cell and _has_a_digit(cell) for cell in cells)


def _are_references(cells: list[str]) -> bool:
    """Such as “Luke 2:14”, “p. 11” and “3 Jan 2026”."""
    return all(cell.count(" ") < 3 and _has_a_digit(cell) for cell in cells)


def _are_citations(cells: list[str]) -> bool:
    """Most have a number or a web address, or the same few come again and again."""
    sample = cells[:_SAMPLE]
    numbered = sum(_has_a_digit(cell) or "://" in cell for cell in sample)
    return 4 * numbered >= 3 * len(sample) or 2 * len(set(sample)) <= len(sample)


def _has_a_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell))
