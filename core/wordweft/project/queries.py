"""Searching, filtering and sorting the pairs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum

import numpy as np
from numpy.typing import NDArray

from wordweft.links import Side
from wordweft.project import counts
from wordweft.project.database import Database, Pause, go_on
from wordweft.project.pairs import Pairs
from wordweft.project.search import in_latin_letters, needle, searchable
from wordweft.text import languages
from wordweft.text.layered_tags import GLOSS
from wordweft.text.romanize import unaccented

_SLICE = 4000
"""Pairs to a query, since an edit can't be saved while one runs."""
_SAMPLE = 40  # pairs
_MATCH = np.dtype([("position", np.int64), ("pair", np.int64), ("rank", np.float64)])
_WRITTEN = f"""source || ' ' || target || ' ' || coalesce(label, '') || ' ' || note || ' ' ||
    coalesce((SELECT group_concat(atom, ' ') FROM tags t, json_tree(t.tags)
              WHERE t.pair = p.pair AND origin = '{GLOSS}'), '')"""
"""All that a pair is searched by, without the romanisation that the search table adds."""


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
    romanized: bool = False
    """Whether a word that a side in Latin letters has is sought in the romanisation too.

    Other words always are: “nillu” finds నీళ్ళు, where English “to” doesn't find తో.
    """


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
    database: Database, query: Query, view: Viewpoint, between: Pause = go_on
) -> Sequence[int]:
    """The positions of the pairs that match, in order. Every word of the text must occur."""
    done = "(SELECT done FROM work WHERE layer = ?1 AND pair = p.pair)"
    result = "(SELECT {} FROM results WHERE layer = ?2 AND pair = p.pair)"
    condition = {
        Filter.ALL: "true",
        Filter.NOT_DONE: f"NOT excluded AND {done} IS NOT 1",
        Filter.UNTOUCHED: f"NOT excluded AND {done} IS NULL",
        Filter.IN_PROGRESS: f"NOT excluded AND {done} = 0",
        Filter.DONE: f"NOT excluded AND {done} = 1",
        Filter.WITH_ERRORS: "true",  # the counts decide, below
        Filter.FLAGGED: f"(flagged OR {result.format('warning')} IS NOT NULL)",
        Filter.WITH_NOTES: "note != ''",
        Filter.EXCLUDED: "excluded",
    }[query.filter]
    key = {
        Order.STATUS: f"coalesce({done}, 0.5)",  # in progress, untouched, done
        Order.DOUBT: f"1e6 * (excluded OR {done} IS 1)"
        f" - coalesce({result.format('expected_errors')}, -1)",
    }.get(query.order, "0")  # the most disputed need every link, so the caller sorts by that
    typed = [searchable(word) for word in query.text.split()[:50]]
    words = list(map(needle, typed))
    if words:
        found = " AND ".join(f"instr(text, ?{n})" for n in range(4, 4 + len(words)))
        condition += f" AND (SELECT {found} FROM search WHERE pair = p.pair)"
    sides = latin_sides(database) if typed and not query.romanized else []
    literal = [n for n, word in enumerate(typed) if _is_written(database, word, sides, between)]
    sql = (
        f"WITH given AS (SELECT ?1, ?2) SELECT position, pair, {key},"
        f" {_to_check([4 + n for n in literal], sides)}"
        f" FROM places p WHERE position >= ?3 AND position < ?3 + {_SLICE} AND {condition}"
        " ORDER BY position"
    )
    slices = [np.empty(0, _MATCH)]
    for start in range(0, len(Pairs(database)), _SLICE):
        between()
        kept = [
            row[:3]
            for row in database.run(sql, view.annotation, view.run, start, *words)
            if row[3] is None or all(words[n] in _without_accents(row[3]) for n in literal)
        ]
        slices.append(np.array(kept, _MATCH))
    rows = _by_scores(database, np.concatenate(slices), query, view)
    ordered: list[int] = rows["position"][rows["rank"].argsort(kind="stable")].tolist()
    return ordered


def _by_scores(
    database: Database, rows: NDArray[np.void], query: Query, view: Viewpoint
) -> NDArray[np.void]:
    """Does the part of the query that needs the pairs' AER. A pair without one comes last."""

    def aer(layer: int | None) -> NDArray[np.float64]:
        return counts.aer(database, layer, rows["pair"], sure_only=view.sure_only)

    if query.filter is Filter.WITH_ERRORS:
        rows = rows[aer(view.scored) > 0]
    if query.order is Order.WORST:
        rows["rank"] = -aer(view.scored)
    elif query.order is Order.BEST:
        rows["rank"] = aer(view.scored)
    elif query.order is Order.A_BEATS_B:
        rows["rank"] = aer(view.rivals[0]) - aer(view.rivals[1])
    return rows


def containing(database: Database, text: str, within: range) -> list[int]:
    sql = (
        "SELECT position FROM places JOIN search USING (pair)"
        " WHERE position >= ? AND position < ? AND instr(text, ?) ORDER BY position"
    )
    slices = ((start, min(start + _SLICE, within.stop)) for start in within[::_SLICE])
    return [found for bounds in slices for (found,) in database.run(sql, *bounds, needle(text))]


def latin_sides(database: Database) -> list[Side]:
    """Those that are mostly in Latin letters, going by pairs from all over the project."""
    size = len(Pairs(database))
    sample = database.among(
        "SELECT substr(source, 1, 60), substr(target, 1, 60)"
        " FROM places JOIN pairs ON id = pair WHERE position",
        list(range(0, size, size // _SAMPLE + 1)),
    )

    def is_latin(side: Side) -> bool:
        words = (word for row in sample for word in row[side].split())
        scripts = list(filter(None, map(languages.script, words)))
        return 2 * scripts.count("Latin") > len(scripts)

    return list(filter(is_latin, Side))


def written_in(database: Database, text: str, side: Side, within: range) -> Iterator[int]:
    """The positions at which this side itself has the text, with any accents that it lacks."""
    sql = (
        f"SELECT position, {side.name.lower()} FROM places JOIN search USING (pair)"
        " CROSS JOIN pairs ON id = pair"
        " WHERE position >= ? AND position < ? AND instr(text, ?) ORDER BY position"
    )
    for position, own in database.run(sql, within.start, within.stop, needle(text)):
        if text in searchable(own) or (not own.isascii() and text in _without_accents(own)):
            yield position


def _is_written(database: Database, word: str, sides: Sequence[Side], between: Pause) -> bool:
    if not (sides and in_latin_letters(word)):
        return False
    step = _SLICE // 8  # a common word is met in the first few pairs
    for start in range(0, len(Pairs(database)), step):
        between()
        for side in sides:
            for _ in written_in(database, word, side, range(start, start + step)):
                return True
    return False


def _to_check(parameters: Sequence[int], sides: Sequence[Side]) -> str:
    """SQL for a pair's own text, or for NULL if it plainly has the words in these parameters."""
    if not parameters:
        return "NULL"
    plainly = " AND ".join(
        "(" + " OR ".join(f"instr(lower({side.name.lower()}), ?{n})" for side in sides) + ")"
        for n in parameters
    )
    return f"(SELECT {_WRITTEN} FROM pairs WHERE id = p.pair AND NOT ({plainly}))"


def _without_accents(text: str) -> str:
    return unaccented(text.casefold())
