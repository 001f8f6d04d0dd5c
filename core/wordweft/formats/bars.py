"""Tokenised `source ||| target` lines, with links as an optional third part."""

from wordweft.formats import pharaoh
from wordweft.formats.text import Row, Rows, TextFile

_BARS = "|||"


def matches(file: TextFile) -> bool:
    lines = file.lines[:100]
    with_bars = sum(_BARS in line for line in lines)
    return with_bars > 0 and with_bars >= sum("\t" in line.strip() for line in lines)


def read(file: TextFile) -> Rows:
    return Rows([_row(file, number, line) for number, line in enumerate(file.lines, 1)], True)


def _row(file: TextFile, number: int, line: str) -> Row:
    if f"{_BARS}|" in line:  # a danda is often typed as a bar
        raise file.error(number, f"a | touches the {_BARS}, so its side is unclear")
    match [part.strip(" \t") for part in line.split(_BARS)]:
        case [blank] if not blank.strip():
            return Row(number, "", "")
        case [_]:
            raise file.error(number, f"there is no {_BARS} between source and target")
        case [source, target]:
            return Row(number, source, target)
        case [source, target, links] if not links or pharaoh.resembles(links):
            return Row(number, source, target, links)
        case _:
            raise file.error(number, f"{_BARS} occurs more than once, so the sides are unclear")
