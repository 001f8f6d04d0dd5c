"""Printing millions of entries, by copying bytes with numpy instead of making strings."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wordweft.analysis.spans import IntArray
from wordweft.cores import side_by_side
from wordweft.files import write_pieces
from wordweft.formats import sheets
from wordweft.lexicon.bitext import INVISIBLE
from wordweft.lexicon.export import cells, rounded, write_entries
from wordweft.lexicon.search import COLUMNS
from wordweft.lexicon.table import EntryTable
from wordweft.links import Side
from wordweft.progress import Report, ignore, reporting

_CHUNK = 20_000
_PADDING = b"\xff"  # is never in UTF-8


class _PaddedTexts:
    """Texts to copy from. Each is padded to a multiple of eight bytes, which are copied as one."""

    def __init__(self, texts: Sequence[str]) -> None:
        encoded = [text.encode(errors="surrogateescape") for text in texts]
        sizes = [(len(piece) + 7) // 8 for piece in encoded]
        padded = (piece.ljust(8 * n, _PADDING) for piece, n in zip(encoded, sizes, strict=True))
        self._data, self._sizes = np.frombuffer(b"".join(padded), np.int64), np.array(sizes, int)
        self._starts = self._sizes.cumsum() - self._sizes

    def joined(self, chosen: IntArray) -> bytes:
        data = self._data[_ranges(self._starts[chosen], self._sizes[chosen])].view(np.uint8)
        return bytes(data[data != _PADDING[0]].data)


def tsv(table: EntryTable, rows: IntArray) -> Iterator[bytes]:
    """The lines of `export.cells` for these rows, many at a time and never quoted."""
    return side_by_side(_printer(table, "\t", "\n"), _chunks(rows))


def write(path: Path, table: EntryTable, rows: IntArray, report: Report = ignore) -> None:
    """Writes the same file as `export.write_entries`, and is quicker for CSV and TSV."""
    if path.suffix.lower() not in sheets.SEPARATED:
        write_entries(path, reporting(table.entries(rows), report, len(rows), every=5000))
        return
    separator, encoding = sheets.SEPARATED[path.suffix.lower()]
    (header,) = sheets.separated(COLUMNS, (), separator)
    printed = _printer(table, separator, ending=header.removeprefix(header.rstrip()))
    is_plain = _plain_entries(table, separator)

    def lines(some: IntArray) -> bytes:
        plain, merged = is_plain[some], np.empty(len(some), object)
        _, *others = sheets.separated(COLUMNS, cells(table.entries(some[~plain])), separator)
        merged[~plain] = [line.encode() for line in others]
        merged[plain] = printed(some[plain]).splitlines(keepends=True)
        return b"".join(merged.tolist())

    chunks = _chunks(rows)
    body = reporting(side_by_side(lines, chunks), report, len(chunks), every=1)
    write_pieces(path, chain([header.encode(encoding)], body))


def _chunks(rows: IntArray) -> list[IntArray]:
    return [rows[start : start + _CHUNK] for start in range(0, len(rows), _CHUNK)]


def _plain_entries(table: EntryTable, separator: str) -> NDArray[np.bool_]:
    """For each entry, whether its cells need no quotes and no guard."""
    plain = np.ones(len(table), bool)
    for side, text in zip(Side, table.text.sides, strict=True):
        awkward = np.array([not sheets.is_plain(word, separator) for word in text.spellings])
        so_far = np.concatenate([[0], awkward[text.tokens].cumsum()])
        starts = table.starts[side][table.firsts]
        plain &= so_far[starts] == so_far[starts + table.lengths[side]]
    return plain


def _printer(table: EntryTable, separator: str, ending: str) -> Callable[[IntArray], bytes]:
    # Each word comes twice: as a phrase's last, and with a space after it.
    texts, firsts = list[str](), []
    for text in table.text.sides:
        firsts.append(len(texts))
        texts += (word + end for word in text.spellings for end in (separator, " "))
        texts[firsts[-1] + 2 * INVISIBLE + 1] = ""
    shares = list(side_by_side(lambda side: _shares(table, side), Side))
    for side, (_, distinct) in zip(Side, shares, strict=True):
        firsts.append(len(texts))
        for count, total in distinct:
            share = rounded(count / total)
            texts.append(f"{share}{ending}" if side else f"{count}{separator}{share}{separator}")
    pieces = _PaddedTexts(texts)

    def lines(some: IntArray) -> bytes:
        lengths, occurrence = table.lengths[:, some].astype(int), table.firsts[some]
        sizes = lengths.sum(axis=0) + 2
        ends = sizes.cumsum()
        chosen, at = np.empty(sizes.sum(), int), ends - sizes
        for side, text in zip(Side, table.text.sides, strict=True):
            words = text.tokens[_ranges(table.starts[side][occurrence], lengths[side])]
            chosen[_ranges(at, lengths[side])] = firsts[side] + 2 * words + 1
            at += lengths[side]
            chosen[at - 1] -= 1
            chosen[ends - 2 + side] = firsts[2 + side] + shares[side][0][some]
        return pieces.joined(chosen)

    return lines


def _shares(table: EntryTable, side: Side) -> tuple[IntArray, list[tuple[int, int]]]:
    """Each entry's index among the distinct counts with their totals, and those."""
    keys = table.counts.astype(np.int64) << 32 | table.totals[side]
    ordered = np.sort(keys)
    distinct = ordered[np.diff(ordered, prepend=0) > 0]
    return distinct.searchsorted(keys), [divmod(key, 1 << 32) for key in distinct.tolist()]


def _ranges(starts: IntArray, sizes: IntArray) -> IntArray:
    """The numbers of each range, one range after another."""
    numbers: IntArray = (starts - sizes.cumsum() + sizes).repeat(sizes)
    return numbers + np.arange(len(numbers))
