"""Searching, filtering and sorting the pairs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum

import numpy as np

from wordweft.project.database import Database
from wordweft.project.pairs import Pairs
from wordweft.project.search import needle

_SLICE = 4000
"""Pairs to a query, since an edit can't be saved while one runs."""


class Filter(Enum):
    ALL = "All pairs"
    NOT_DONE = "Not done"
    UNTOUCHED = "Untouched"
    IN_PROGRESS = "In progress"
    DONE = "Done"
    WITH_ERRORS = "With errors"
    FLAGGED = "Flagged"
    WITH_NOTES = "With notes"
    EXCLUDED = "Excluded"


class Order(Enum):
    POSITION = "Corpus order"
    STATUS = "Status"
    WORST = "Highest AER"
    BEST = "Lowest AER"
    DOUBT = "Most doubtful"
    DISPUTED = "Most disputed"
    A_BEATS_B = "A beats B"


@dataclass(frozen=True, slots=True)
class Query:
    text: str = ""
    filter: Filter = Filter.ALL
    order: Order = Order.POSITION


@dataclass(frozen=True, slots=True)
class Viewpoint:
    """The layers that a pair's status, AER and doubt are read from."""

    annotation: int
    scored: int | None
    run: int | None
    sure_only: bool = False
    rivals: tuple[int, int] = (0, 0)
    """The layers A and B."""


def positions(
    database: Database, query: Query, view: Viewpoint, between: Callable[[], object] = lambda: None
) -> Sequence[int]:
    """The positions of the pairs that match, in order. Every word of the text must occur."""
    done = "(SELECT done FROM work WHERE layer = ?1 AND pair = p.pair)"
    hits = "sure_hits" if view.sure_only else "possible_hits"
    aer, aer_a, aer_b = (
        f"(SELECT 1 - 1.0 * (sure_hits + {hits}) / (predicted + sure)"
        f" FROM counts WHERE layer = ?{n} AND pair = p.pair)"
        for n in (2, 4, 5)
    )
    result = "(SELECT {} FROM results WHERE layer = ?3 AND pair = p.pair)"
    condition = {
        Filter.ALL: "true",
        Filter.NOT_DONE: f"NOT excluded AND {done} IS NOT 1",
        Filter.UNTOUCHED: f"NOT excluded AND {done} IS NULL",
        Filter.IN_PROGRESS: f"NOT excluded AND {done} = 0",
        Filter.DONE: f"NOT excluded AND {done} = 1",
        Filter.WITH_ERRORS: f"{aer} > 0",
        Filter.FLAGGED: f"(flagged OR {result.format('warning')} IS NOT NULL)",
        Filter.WITH_NOTES: "note != ''",
        Filter.EXCLUDED: "excluded",
    }[query.filter]
    key = {
        Order.STATUS: f"coalesce({done}, 0.5)",  # in progress, untouched, done
        Order.WORST: f"-{aer}",
        Order.BEST: aer,
        Order.DOUBT: f"1e6 * (excluded OR {done} IS 1)"
        f" - coalesce({result.format('expected_errors')}, -1)",
        Order.A_BEATS_B: f"{aer_a} - {aer_b}",
    }.get(query.order, "0")  # the most disputed need every link, so the caller sorts by that
    words = [needle(word) for word in query.text.split()[:50]]
    if words:
        found = " AND ".join(f"instr(text, ?{n})" for n in range(7, 7 + len(words)))
        condition += f" AND (SELECT {found} FROM search WHERE pair = p.pair)"
    sql = (
        f"WITH given AS (SELECT ?1, ?2, ?3, ?4, ?5) SELECT position, coalesce({key}, 1e9)"
        f" FROM places p WHERE position >= ?6 AND position < ?6 + {_SLICE} AND {condition}"
        " ORDER BY position"
    )
    slices, layers = [], (view.annotation, view.scored, view.run, *view.rivals)
    for start in range(0, len(Pairs(database)), _SLICE):
        between()
        slices.append(np.array(database.run(sql, *layers, start, *words), float).reshape(-1, 2))
    rows = np.concatenate(slices)
    ordered: list[int] = rows[rows[:, 1].argsort(kind="stable"), 0].astype(int).tolist()
    return ordered


def containing(database: Database, text: str, within: range) -> list[int]:
    sql = (
        "SELECT position FROM places JOIN search USING (pair)"
        " WHERE position >= ? AND position < ? AND instr(text, ?) ORDER BY position"
    )
    slices = ((start, min(start + _SLICE, within.stop)) for start in within[::_SLICE])
    return [found for bounds in slices for (found,) in database.run(sql, *bounds, needle(text))]
