"""Joining up hard-wrapped text, in which a line ends because the next word did not fit."""

from collections.abc import Sequence
from itertools import pairwise

import regex

_END = r"[\p{Sentence_Terminal}…|][\p{Quotation_Mark}\p{Pe}]*"
_ENDED = regex.compile(rf"(?r)(?:{_END}|[:;])[\s\p{{Quotation_Mark}}]*$")
_INNER_END = regex.compile(rf"(?:[\p{{L}}\p{{M}}]{{3}} ?{_END} +|[。！？])\P{{Ll}}")
_FIRST_WORD = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]|\S{1,30}")
_UNSPACED = regex.compile(r"[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\uff01-\uff60]{2}")
_BROKEN = regex.compile(r"(?r)([\p{L}\p{M}]+)[-\xad]$")
_WORD = regex.compile(r"[\p{L}\p{M}]+")
_WIDTHS = range(20, 161)
_FULL = 0.75
"""Of the width. A page set in proportional type has more letters in one line than in another."""


def paragraphs(lines: Sequence[str]) -> list[str]:
    if not (width := wrapped_at(lines)):
        return [line.strip() for line in lines if line.strip()]
    words = set(_WORD.findall("\n".join(lines).lower()))
    found: list[list[str]] = []
    for above, line in pairwise(["", *lines]):
        if line.strip() and _runs_on(above, line, width):
            found[-1][-1] = _continued(found[-1][-1], line.strip(), words)
            found[-1].append(line.strip())
        elif line.strip():
            found.append([line.strip()])
    return ["".join(parts) for parts in found]


def wrapped_at(lines: Sequence[str]) -> int | None:
    """The width of the text, if it is hard-wrapped.

    Most lines are then full and stop in the middle of a sentence, while sentences end inside lines.
    """
    steps = [(a, b) for a, b in pairwise(lines[:5000]) if a.strip() and b.strip()]
    lengths = sorted(len(above.rstrip()) for above, _ in steps)
    if not steps or (width := lengths[len(lengths) * 9 // 10]) not in _WIDTHS:
        return None
    broken = sum(_is_full(*step, width) and not _ENDED.search(step[0]) for step in steps)
    filled = [line for line in lines[:5000] if line.strip()]
    inner = sum(bool(_INNER_END.search(line)) for line in filled)
    short = len(filled) < 5 and _ENDED.search(filled[-1])
    return width if 2 * broken >= len(steps) and (short or 8 * inner >= len(filled)) else None


def _is_full(line: str, below: str, width: int) -> bool:
    word = _FIRST_WORD.search(below)
    return len(line.rstrip()) + 1 + len(word[0] if word else "") > _FULL * width


def _runs_on(above: str, line: str, width: int) -> bool:
    """After the end of a sentence, an indent starts a paragraph however full the line was."""
    indented = len(line) - len(line.lstrip()) > len(above) - len(above.lstrip())
    if not above.strip() or (indented and _ENDED.search(above)):
        return False
    return _is_full(above, line, width) or (line.lstrip()[0].islower() and not _ENDED.search(above))


def _continued(line: str, below: str, words: set[str]) -> str:
    """The line as it stands before the next. A hyphen goes if the text has the word without one."""
    if (start := _BROKEN.search(line)) and (rest := _WORD.match(below)):
        whole = line.endswith("\xad") or (start[1] + rest[0]).lower() in words
        return line[:-1] if whole else line
    return line if _UNSPACED.match(line[-1] + below[0]) else f"{line} "
