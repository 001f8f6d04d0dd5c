"""Printing millions of entries as TSV, by copying bytes with numpy instead of making strings."""

from collections.abc import Iterator, Sequence

import numpy as np

from wordweft.analysis.spans import IntArray
from wordweft.cores import side_by_side
from wordweft.lexicon.bitext import INVISIBLE
from wordweft.lexicon.export import rounded
from wordweft.lexicon.table import EntryTable
from wordweft.links import Side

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
    # Each word comes twice: as a phrase's last, and with a space after it.
    texts, firsts = list[str](), []
    for text in table.text.sides:
        firsts.append(len(texts))
        texts += (word + end for word in text.spellings for end in "\t ")
        texts[firsts[-1] + 2 * INVISIBLE + 1] = ""
    shares = list(side_by_side(lambda side: _shares(table, side), Side))
    for side, (_, distinct) in zip(Side, shares, strict=True):
        firsts.append(len(texts))
        for count, total in distinct:
            share = rounded(count / total)
            texts.append(f"{share}\n" if side else f"{count}\t{share}\t")
    pieces = _PaddedTexts(texts)

    def lines(start: int) -> bytes:
        some = rows[start : start + _CHUNK]
        lengths, occurrence = table.lengths[:, some].astype(int), table.firsts[some]
        ends = (lengths.sum(axis=0) + 2).cumsum()
        chosen, at = np.empty(ends[-1], int), ends - lengths.sum(axis=0) - 2
        for side, text in zip(Side, table.text.sides, strict=True):
            words = text.tokens[_ranges(table.starts[side][occurrence], lengths[side])]
            chosen[_ranges(at, lengths[side])] = firsts[side] + 2 * words + 1
            at += lengths[side]
            chosen[at - 1] -= 1
            chosen[ends - 2 + side] = firsts[2 + side] + shares[side][0][some]
        return pieces.joined(chosen)

    return side_by_side(lines, range(0, len(rows), _CHUNK))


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
