"""Choosing and ordering a table's entries."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import methodcaller

import numpy as np
from numpy.typing import NDArray

from wordweft.aligners.dictionary.words import word
from wordweft.analysis.spans import IntArray, Mask
from wordweft.corpus import is_punctuation
from wordweft.formats.wordlist import LEXICON_COLUMNS
from wordweft.lexicon.table import EntryTable
from wordweft.links import Side

COLUMNS = LEXICON_COLUMNS


@dataclass(frozen=True, slots=True)
class Search:
    text: str = ""
    """Each of its words must be part of a word of the entry, on either side."""
    min_count: int = 1
    multiword: bool = False
    """Only entries with more than one word on a side."""
    punctuation: bool = True
    """Also entries in which a token has no letter or digit."""
    order: str = "count"
    """One of `COLUMNS`. By count, entries that equal the text come first."""
    descending: bool = True


def find(table: EntryTable, search: Search) -> IntArray:
    """The rows that match, in order. Ties go by count, and then by the alphabet."""
    rows: IntArray = np.flatnonzero(table.counts >= search.min_count)
    if search.multiword:
        rows = rows[table.lengths[:, rows].max(axis=0) > 1]
    parts = list(filter(None, map(word, search.text.split())))
    for part in parts:
        rows = rows[_holds(table, rows, methodcaller("__contains__", part))]
    if not search.punctuation:
        rows = without_punctuation(table, rows)
    rows = rows[np.argsort(-table.counts[rows], kind="stable")]
    if search.order != "count" or not search.descending:
        key = _key(table, rows, search.order)
        return rows[np.argsort(-key if search.descending else key, kind="stable")]
    if parts:
        equal = _equals(table, rows, Side.SOURCE, parts) | _equals(table, rows, Side.TARGET, parts)
        return np.concatenate([rows[equal], rows[~equal]])
    return rows


def _key(table: EntryTable, rows: IntArray, order: str) -> NDArray[np.number]:
    column = COLUMNS.index(order)
    if column < 2:
        return np.asarray(table.ranks[column, rows])
    counts = table.counts[rows].astype(np.float64)
    return counts if order == "count" else np.asarray(counts / table.totals[column - 3, rows])


def without_punctuation(table: EntryTable, rows: IntArray) -> IntArray:
    return rows[~_holds(table, rows, is_punctuation)]


def _holds(table: EntryTable, rows: IntArray, test: Callable[[str], bool]) -> Mask:
    """Which entries have a word that passes the test, which each word takes only once."""
    found = np.zeros(len(rows), bool)
    for side, text in zip(Side, table.text.sides, strict=True):
        before = np.zeros(len(text.tokens) + 1, np.int32)
        np.cumsum(np.array([test(key) for key in text.keys], np.int32)[text.tokens], out=before[1:])
        starts = table.starts[side, table.firsts[rows]]
        found |= before[starts + table.lengths[side, rows]] > before[starts]
    return found


def _equals(table: EntryTable, rows: IntArray, side: Side, words: list[str]) -> Mask:
    text, starts = table.text.sides[side], table.starts[side, table.firsts[rows]]
    equal: Mask = table.lengths[side, rows].astype(np.int32) == len(words)
    for step, each in enumerate(words):
        equal &= text.tokens.take(starts + step, mode="clip") == text.number(each)
    return equal
