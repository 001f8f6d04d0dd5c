"""Searching, filtering and sorting the pairs."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from wordweft.project.database import Database
from wordweft.project.pairs import searchable


class Filter(Enum):
    ALL = "All pairs"
    NOT_DONE = "Not done"
    UNTOUCHED = "Untouched"
    IN_PROGRESS = "In progress"
    DONE = "Done"
    WITH_ERRORS = "With errors"
    FLAGGED = "Flagged"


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


def positions(database: Database, query: Query, view: Viewpoint) -> Sequence[int]:
    """The positions of the pairs that match, in order. Every word of the text must occur."""
    done = "(SELECT done FROM work WHERE layer = ?1 AND pair = p.id)"
    hits = "sure_hits" if view.sure_only else "possible_hits"
    aer, aer_a, aer_b = (
        f"(SELECT 1 - 1.0 * (sure_hits + {hits}) / (predicted + sure)"
        f" FROM counts WHERE layer = ?{n} AND pair = p.id)"
        for n in (2, 4, 5)
    )
    result = "(SELECT {} FROM results WHERE layer = ?3 AND pair = p.id)"
    condition = {
        Filter.ALL: "true",
        Filter.NOT_DONE: f"{done} IS NOT 1",
        Filter.UNTOUCHED: f"{done} IS NULL",
        Filter.IN_PROGRESS: f"{done} = 0",
        Filter.DONE: f"{done} = 1",
        Filter.WITH_ERRORS: f"{aer} > 0",
        Filter.FLAGGED: f"{result.format('warning')} IS NOT NULL",
    }[query.filter]
    order = {
        Order.POSITION: "",
        Order.STATUS: f"coalesce({done}, 0.5),",  # in progress, untouched, done
        Order.WORST: f"{aer} DESC NULLS LAST,",
        Order.BEST: f"{aer} NULLS LAST,",
        Order.DOUBT: f"{done} IS 1, {result.format('expected_errors')} DESC NULLS LAST,",
        Order.DISPUTED: "",  # needs every link, so the caller sorts by it in the background
        Order.A_BEATS_B: f"{aer_b} - {aer_a} DESC NULLS LAST,",
    }[query.order]
    words = searchable(query.text).split()[:50]
    if words:
        found = " AND ".join(f"instr(text, ?{n})" for n in range(6, 6 + len(words)))
        condition += f" AND id IN (SELECT pair FROM search WHERE {found})"
    rows = database.run(
        f"WITH given AS (SELECT ?1, ?2, ?3, ?4, ?5) SELECT position FROM pairs p WHERE {condition}"
        f" ORDER BY {order} position",
        *(view.annotation, view.scored, view.run, *view.rivals, *words),
    )
    return [position for (position,) in rows]
