"""How each pair's counts against the gold are stored, with their totals.

Pairs with neighbouring ids share a row, so that counting a whole corpus writes few rows.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from wordweft.project.database import Database

RECORD = np.dtype([("pair", "<i8"), ("counts", "<i4", 4), ("seeded", "?")])
"""The counts are the predicted links, sure links, sure hits and possible hits."""
Records = NDArray[np.void]
_SHELF = 64  # ids
_TOTALS = ("predicted", "sure", "sure_hits", "possible_hits", "pairs", "seeded")
_ADD = f"UPDATE totals SET {', '.join(f'{n} = {n} + ?' for n in _TOTALS)} WHERE layer = ?"


def read(database: Database, layer: int | None) -> Records:
    """All of them, in order of id."""
    sql = "SELECT shelf, records FROM counts WHERE layer = ? AND shelf > ? ORDER BY shelf LIMIT 500"
    shelves: list[tuple[int, bytes]] = []
    while more := database.run(sql, layer, shelves[-1][0] if shelves else -1):
        shelves += more
    return _unpacked(shelves)


def of_pair(database: Database, layer: int, pair: int) -> list[int] | None:
    sql = "SELECT shelf, records FROM counts WHERE layer = ? AND shelf = ?"
    records = _unpacked(database.run(sql, layer, pair // _SHELF))
    return next(iter(records["counts"][records["pair"] == pair].tolist()), None)


def aer(
    database: Database, layer: int | None, pairs: NDArray[np.int64], *, sure_only: bool
) -> NDArray[np.float64]:
    """That of each of these pairs, or NaN."""
    if not len(records := read(database, layer)):
        return np.full(len(pairs), np.nan)
    own = records[np.searchsorted(records["pair"], pairs).clip(max=len(records) - 1)]
    predicted, sure, sure_hits, possible_hits = own["counts"].T
    links = np.where((own["pair"] == pairs) & (predicted + sure > 0), predicted + sure, np.nan)
    return np.asarray(1 - (sure_hits + (sure_hits if sure_only else possible_hits)) / links)


def total(database: Database, layer: int) -> Sequence[int]:
    """The four counts, the number of pairs, and the number of those that are seeded."""
    row: Sequence[int] = database.row(
        f"SELECT {', '.join(_TOTALS)} FROM totals WHERE layer = ?", layer
    )
    return row


def replace(database: Database, layer: int, pairs: Sequence[int], new: Records) -> None:
    """Afterwards, those of the pairs that are not in `new` have no counts."""
    sql = "SELECT shelf, records FROM counts WHERE layer = ? AND shelf"
    shelves = database.among(sql, layer, {pair // _SHELF for pair in pairs})
    old = _unpacked(shelves)
    outdated = np.isin(old["pair"], pairs) if len(old) else np.zeros(0, bool)
    if not (len(new) or outdated.any()):
        return
    records = np.concatenate([old.compress(~outdated), new], dtype=RECORD)
    records = records.take(records["pair"].argsort(kind="stable"))
    numbers, starts = np.unique(records["pair"] // _SHELF, return_index=True)
    packed = dict(zip(numbers.tolist(), np.split(records, starts)[1:], strict=True))
    emptied = [(layer, shelf) for shelf, _ in shelves if shelf not in packed]
    database.run_many("DELETE FROM counts WHERE layer = ? AND shelf = ?", emptied)
    rows = [(layer, shelf, own.tobytes()) for shelf, own in packed.items()]
    database.run_many("REPLACE INTO counts VALUES (?, ?, ?)", rows)
    database.run(_ADD, *(_sums(new) - _sums(old[outdated])).tolist(), layer)


def clear(database: Database, layer: int) -> None:
    database.run("DELETE FROM counts WHERE layer = ?", layer)
    database.run("REPLACE INTO totals (layer) VALUES (?)", layer)


def _unpacked(shelves: Sequence[tuple[int, bytes]]) -> Records:
    return np.frombuffer(b"".join(records for _, records in shelves), RECORD)


def _sums(records: Records) -> NDArray[np.int64]:
    sums = records["counts"].sum(0, np.int64)
    return np.array([*sums, len(records), np.count_nonzero(records["seeded"])])
