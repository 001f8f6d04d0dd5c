"""Each layer's counts against the gold, kept up to date so that reading a score costs nothing."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from wordweft.project.database import Database
from wordweft.project.layers import Annotation, Layer, Layers
from wordweft.scoring.metrics import Counts, count

_SLICE = 600
"""About as many counts as can be made in a frame."""
_COUNTS = "predicted, sure, sure_hits, possible_hits"


@dataclass(frozen=True, slots=True)
class Total:
    counts: Counts
    seeded: int
    """The pairs whose gold was started from this layer's links, which flatters it."""


class Tally:
    def __init__(self, database: Database, layers: Layers) -> None:
        self._database, self._layers = database, layers
        self.patient = True
        """If not, a long recount is only begun, and the owner calls `catch_up` while `behind`."""

    def total(self, layer: int) -> Total:
        sql = f"SELECT {_COUNTS}, pairs, seeded FROM totals WHERE layer = ?"
        *counts, seeded = self._database.row(sql, layer)
        return Total(Counts(*counts), seeded)

    def of_pair(self, layer: int, pair: int) -> Counts:
        sql = f"SELECT {_COUNTS}, 1 FROM counts WHERE layer = ? AND pair = ?"
        return Counts(*self._database.row(sql, layer, pair) or ())

    def table(self, layer: int) -> NDArray[np.int64]:
        """A row for each pair that has gold and links in this layer: its id, then its counts."""
        # Columns as text cross into Python several times sooner than rows do.
        columns = ", ".join(f"group_concat({name})" for name in ("pair", *_COUNTS.split(", ")))
        rows = "SELECT * FROM counts WHERE layer = ? AND pair > ? ORDER BY pair LIMIT 20000"
        parts, last = [np.empty((0, 5), np.int64)], -1
        while (found := self._database.row(f"SELECT {columns} FROM ({rows})", layer, last))[0]:
            parts.append(np.stack([np.fromstring(c, np.int64, sep=",") for c in found], axis=1))
            last = int(parts[-1][:, 0].max())
        return np.concatenate(parts)

    @property
    def behind(self) -> set[int]:
        """The layers whose counts are not all up to date."""
        return {layer for (layer,) in self._database.run("SELECT layer FROM backlog")}

    def recount(
        self, changed: Collection[int] | None, pairs: Collection[int] | None = None
    ) -> None:
        """Brings the counts in line after a change to these layers and pairs; None means all."""
        gold = self._layers.gold
        if gold and changed is not None and gold.id in changed and pairs is not None:
            changed = None
        layers = [layer for layer in self._layers if changed is None or _rests_on(layer, changed)]
        if pairs is not None:
            self._count(layers, list(pairs))
            return
        self._database.run_many("REPLACE INTO backlog VALUES (?, 0)", [(x.id,) for x in layers])
        self.catch_up()
        while self.patient and self.behind:
            self.catch_up()

    def catch_up(self) -> None:
        """Counts the next slice of the backlog."""
        database, gold, behind = self._database, self._layers.gold, self.behind
        layers = [layer for layer in self._layers if layer.id in behind]
        start, most = (
            database.value("SELECT min(position) FROM backlog"),
            _SLICE // (len(layers) + 1),
        )
        with database.transaction():
            rows = database.run(
                "SELECT pair, position FROM places p WHERE position >= ?1 AND position < ?1 + 20000"
                " AND (EXISTS (SELECT 1 FROM work WHERE layer = ?2 AND pair = p.pair) OR EXISTS"
                " (SELECT 1 FROM backlog CROSS JOIN counts USING (layer) WHERE pair = p.pair))"
                " ORDER BY position LIMIT ?3",
                *(start, gold and gold.id, most + 1),
            )
            self._count(layers, [pair for pair, _ in rows])
            reached = rows[-1][1] + 1 if len(rows) > most else (start or 0) + 20000
            database.run("UPDATE backlog SET position = max(position, ?)", reached)
            database.run("DELETE FROM backlog WHERE position > (SELECT max(position) FROM places)")

    def _count(self, layers: Sequence[Layer], pairs: Sequence[int]) -> None:
        database, gold = self._database, self._layers.gold
        included = [
            pair for (pair,) in database.among("SELECT pair FROM included WHERE pair", pairs)
        ]
        works = self._layers.works(gold.id, included) if gold else {}
        truths = {pair: work for pair, work in works.items() if work.done}
        for layer in layers:
            database.among("DELETE FROM counts WHERE layer = ? AND pair", layer.id, pairs)
            shown = self._layers.alignments(layer, list(truths)) if truths and layer != gold else {}
            counts = ((p, count(a.on_words().links, truths[p].alignment)) for p, a in shown.items())
            database.run_many(
                "INSERT INTO counts VALUES (?, ?, ?, ?, ?, ?, ?)",
                (
                    (
                        *(layer.id, pair, c.predicted, c.sure, c.sure_hits, c.possible_hits),
                        truths[pair].started_from(layer.id),
                    )
                    for pair, c in counts
                ),
            )


def _rests_on(layer: Layer, changed: Collection[int]) -> bool:
    return layer.id in changed or (isinstance(layer, Annotation) and layer.base in changed)
