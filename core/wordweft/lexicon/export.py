"""A table's entries as rows for a file."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count
from pathlib import Path

import numpy as np

from wordweft.analysis.spans import IntArray
from wordweft.api import FileName
from wordweft.errors import WordweftError
from wordweft.formats.sheets import SheetValue, write_table
from wordweft.lexicon.search import COLUMNS, Search, find, without_punctuation
from wordweft.lexicon.table import EntryTable, LexiconEntry
from wordweft.limits import MOST_ENTRIES
from wordweft.progress import Report

_RELIABLE = 0.03
"""The least product of an entry's two probabilities, for a word list."""


def cells(entries: Iterable[LexiconEntry]) -> Iterator[tuple[SheetValue, ...]]:
    """Under `COLUMNS`."""
    return ((*e[:3], rounded(e.forward), rounded(e.backward)) for e in entries)


@lru_cache(maxsize=1 << 16)
def rounded(probability: float) -> float:
    return float(f"{probability:.4g}")


def write_entries(path: FileName, entries: Iterable[LexiconEntry]) -> None:
    write_table(Path(path), COLUMNS, cells(entries))


def word_list(table: EntryTable, rows: IntArray | None = None) -> list[LexiconEntry]:
    """The entries to give the dictionary aligner, which trusts all of them alike.

    It matches punctuation by itself.
    """
    rows = find(table, Search()) if rows is None else rows
    rows = rows[np.prod(table.counts[rows] / table.totals[:, rows], axis=0) >= _RELIABLE]
    entries = list(table.entries(without_punctuation(table, rows)[:MOST_ENTRIES]))
    if not entries:
        raise WordweftError("No entry is common and sure enough for a word list.")
    return entries


def write_word_list(table: EntryTable, rows: IntArray, wanted: Path, _: Report) -> tuple[Path, int]:
    """Returns the file, and how many entries it has.

    A run reads its list again when it goes on, so an earlier list is never replaced.
    """
    names = (wanted if n == 1 else wanted.with_stem(f"{wanted.stem}-{n}") for n in count(1))
    path = next(name for name in names if not name.exists())
    write_entries(path, entries := word_list(table, rows))
    return path, len(entries)
