"""Finding which morphemes, glosses and classes stand under each word in Toolbox's lines.

Toolbox lines them up by bytes, and other programs by characters. Editing by hand upsets both.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from wordweft.corpus import BOUNDARY_MARKS
from wordweft.formats.interlinear import NO_VALUE, GlossedWord, morphemes

_RUN = re.compile(r"[^ \t]+")
_PADDING = re.compile("[ \xa0]\xa0|\xa0 ")
"""A no-break space holds a gloss together, unless a web page has put it in for padding."""
_MARKS = tuple(BOUNDARY_MARKS)
_WIDTHS: tuple[Callable[[str], int], ...] = (
    lambda text: len(text.encode()),
    len,
    lambda text: sum(unicodedata.category(letter) not in ("Mn", "Cf") for letter in text),
)


class _ColumnItem(NamedTuple):
    text: str
    columns: tuple[int, ...]
    """Where it starts, by each way of counting."""


_ItemGroups = list[list[_ColumnItem]]
"""For each item of a line, those of a lower line that belong to it."""


def words(text: str, parts: str, glosses: str, classes: str) -> list[GlossedWord] | None:
    """One block of lines, of which any but the text may be empty. None if they don't fit."""
    lines = text, parts, glosses, classes
    if any(map(_PADDING.search, lines)) or ("\xa0" in text and " " not in text.strip()):
        text, parts, glosses, classes = (line.replace("\xa0", " ") for line in lines)
    top = _items(text, join_marks=False)
    middle = _items(parts) or top
    groups = _morphemes_of(top, middle) if middle is not top else [[word] for word in top]
    gloss_of, class_of = (_labels(middle, _items(line)) for line in (glosses, classes))
    own_gloss, own_class = (
        _labels(top, _items(line)) if found is None else {}
        for line, found in ((glosses, gloss_of), (classes, class_of))
    )
    if groups is None or own_gloss is None or own_class is None:
        return None
    gloss_of, class_of = gloss_of or {}, class_of or {}
    if middle is top:
        return [GlossedWord(w.text, gloss_of.get(w, ""), class_of.get(w, "")) for w in top]
    return [
        GlossedWord(
            *(word.text, own_gloss.get(word, ""), own_class.get(word, "")),
            tuple(
                [
                    m
                    for p in group
                    for m in morphemes(p.text, gloss_of.get(p, ""), class_of.get(p, ""))
                ]
            ),
        )
        for word, group in zip(top, groups, strict=True)
    ]


def _items(line: str, *, join_marks: bool = True) -> list[_ColumnItem]:
    """A hyphen that stands alone goes with the item before it, as in `wa   - mea`."""
    found, at, columns = list[_ColumnItem](), 0, (0,) * len(_WIDTHS)
    for run in _RUN.finditer(line):
        passed, at = line[at : run.start()], run.start()
        columns = tuple([c + width(passed) for c, width in zip(columns, _WIDTHS, strict=True)])
        if join_marks and found and run[0] in _MARKS:
            found[-1] = _ColumnItem(found[-1].text + run[0], found[-1].columns)
        else:
            found.append(_ColumnItem(run[0], columns))
    return found


def _morphemes_of(top: Sequence[_ColumnItem], parts: Sequence[_ColumnItem]) -> _ItemGroups | None:
    """By their columns if the hyphens agree, or else by the hyphens, or else by columns alone."""
    lined_up = list(_by_columns(top, parts))
    for groups in lined_up:
        if all(map(_is_whole, top, groups)):
            return groups
    joined: _ItemGroups = []
    for part in parts:
        if joined and (part.text.startswith(_MARKS) or joined[-1][-1].text.endswith(_MARKS)):
            joined[-1].append(part)
        else:
            joined.append([part])
    return (
        _one_each(top, joined) or next(iter(lined_up), None) or _one_each(top, [[p] for p in parts])
    )


def _is_whole(word: _ColumnItem, parts: Sequence[_ColumnItem]) -> bool:
    if not parts:
        return not _has_letters(word)
    starts = word.text.startswith(_MARKS) or not parts[0].text.startswith(_MARKS)
    return starts and (word.text.endswith(_MARKS) or not parts[-1].text.endswith(_MARKS))


def _labels(
    upper: Sequence[_ColumnItem], lower: Sequence[_ColumnItem]
) -> dict[_ColumnItem, str] | None:
    """The gloss or class of each item. A gloss may be several words, and may be missing."""
    if not lower:
        return {}
    counted = _one_each(upper, [[item] for item in lower])
    lined_up = next(_by_columns(upper, lower), None)
    # Single spaces put items in a column only by chance.
    is_padded = lined_up and counted and sum(map(bool, lined_up)) >= max(3, len(lower) - 1)
    if (groups := lined_up if is_padded else counted or lined_up) is None:
        return None
    texts = (" ".join(item.text for item in group) for group in groups)
    return {item: text for item, text in zip(upper, texts, strict=True) if text not in NO_VALUE}


def _one_each(upper: Sequence[_ColumnItem], groups: _ItemGroups) -> _ItemGroups | None:
    """Punctuation may have nothing under it, and a mark such as # may stand under nothing."""
    if len(groups) == len(upper):
        return groups
    if len(groups) != sum(map(_has_letters, upper)):
        groups = [group for group in groups if any(map(_has_letters, group))]
    if len(groups) != sum(map(_has_letters, upper)):
        return None
    rest = iter(groups)
    return [next(rest) if _has_letters(item) else [] for item in upper]


def _by_columns(
    upper: Sequence[_ColumnItem], lower: Sequence[_ColumnItem]
) -> Iterator[_ItemGroups]:
    """Each way in which most upper items have a group that starts exactly under them."""
    for way in range(len(_WIDTHS)):
        # Lines are either padded to their markers' length, or not.
        for shift in dict.fromkeys((0, upper[0].columns[way] - lower[0].columns[way])):
            groups: _ItemGroups = [[] for _ in upper]
            n, exact = 0, True
            for item in lower:
                column = item.columns[way] + shift
                while n + 1 < len(upper) and upper[n + 1].columns[way] <= column:
                    n += 1
                exact = exact and bool(groups[n] or upper[n].columns[way] == column)
                groups[n].append(item)
            if exact and 2 * sum(map(bool, groups)) >= sum(map(_has_letters, upper)):
                yield groups


def _has_letters(item: _ColumnItem) -> bool:
    return any(map(str.isalnum, item.text))
