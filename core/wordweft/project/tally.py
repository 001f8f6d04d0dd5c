"""Each layer's counts against the gold, kept up to date so that reading a score costs nothing."""

import time
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from wordweft.project import codec, counts
from wordweft.project.bulk import PairBlock
from wordweft.project.database import Database
from wordweft.project.layers import Annotation, Layer, Layers
from wordweft.scoring.metrics import Counts

_SLICE_SECONDS = 0.025
_STEP = 3000
"""Alignments that are counted between two looks at the clock."""
_STRETCH = 20_000
"""Positions that are searched for gold in one query."""
_SCORED = """SELECT pair, position, origin, basis FROM places CROSS JOIN work USING (pair)
    WHERE layer = ? AND done AND NOT excluded AND"""
_ScoredPair = tuple[int, int, int | None, str | None]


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
        *sums, seeded = counts.total(self._database, layer)
        return Total(Counts(*sums), seeded)

    def of_pair(self, layer: int, pair: int) -> Counts:
        found = counts.of_pair(self._database, layer, pair)
        return Counts(*found, pairs=1) if found else Counts()  # type: ignore[misc]

    def table(self, layer: int) -> counts.Records:
        """A record for each pair that has gold and links in this layer, in order of id."""
        return counts.read(self._database, layer)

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
        with self._database.transaction():
            for layer in layers:
                counts.clear(self._database, layer.id)
                if gold and layer != gold:
                    self._database.run("REPLACE INTO backlog VALUES (?, 0)", layer.id)
            self.catch_up()
            while self.patient and self.behind:
                self.catch_up()

    def catch_up(self) -> None:
        """Counts the next slice of the backlog."""
        deadline = time.perf_counter() + _SLICE_SECONDS
        with self._database.transaction():
            while behind := self.behind:
                self._step([layer for layer in self._layers if layer.id in behind])
                if time.perf_counter() > deadline:
                    return

    def _step(self, layers: Sequence[Layer]) -> None:
        database, gold = self._database, self._layers.gold
        start, most = (
            database.value("SELECT min(position) FROM backlog"),
            _STEP // (len(layers) + 1),
        )
        rows = database.run(
            f"{_SCORED} position >= ? AND position < ? ORDER BY position LIMIT ?",
            *(gold and gold.id, start, start + _STRETCH, most + 1),
        )
        self._store(layers, [row[0] for row in rows], rows)
        reached = rows[-1][1] + 1 if len(rows) > most else start + _STRETCH
        database.run("UPDATE backlog SET position = max(position, ?)", reached)
        database.run(
            "DELETE FROM backlog WHERE position > (SELECT coalesce(max(position), -1) FROM places)"
        )

    def _count(self, layers: Sequence[Layer], pairs: Sequence[int]) -> None:
        gold = self._layers.gold
        sql = f"{_SCORED} position IS NOT NULL AND pair"
        self._store(layers, pairs, self._database.among(sql, gold and gold.id, pairs))

    def _store(
        self, layers: Sequence[Layer], pairs: Sequence[int], scored: Sequence[_ScoredPair]
    ) -> None:
        """`scored` are those of the pairs that are included and have gold."""
        gold, found = self._layers.gold, {}
        if gold and scored and (others := [layer for layer in layers if layer != gold]):
            found = _counted(self._database, scored, gold, others)
        for layer in layers:
            records = found.get(layer.id, np.empty(0, counts.RECORD))
            counts.replace(self._database, layer.id, pairs, records)


def _counted(
    database: Database, scored: Sequence[_ScoredPair], gold: Annotation, layers: Sequence[Layer]
) -> dict[int, counts.Records]:
    block, seeds, found = PairBlock(database, [row[0] for row in scored]), _seeds(scored), {}
    truth = block.links(gold, suggestions=False)
    # An annotation with no work in these pairs shows the very links of its run.
    counted = cache(lambda links: links.counted_against(truth))
    for layer in layers:
        links, records = block.links(layer), np.zeros(len(block), counts.RECORD)
        records["pair"], records["counts"] = block.ids, counted(links)
        records["seeded"][seeds[layer.id]] = True
        found[layer.id] = records.compress(links.given)
    return found


def _seeds(scored: Sequence[_ScoredPair]) -> dict[int | None, list[int]]:
    """For each run, the places among these pairs of those whose gold was started from it."""
    seeds: dict[int | None, list[int]] = defaultdict(list)
    for place, (_, _, origin, stored) in enumerate(scored):
        seeds[origin].append(place)
        if basis := codec.load_basis(stored):
            seeds[basis.first.origin].append(place)
            seeds[basis.second.origin].append(place)
    return seeds


def _rests_on(layer: Layer, changed: Collection[int]) -> bool:
    return layer.id in changed or (isinstance(layer, Annotation) and layer.base in changed)
