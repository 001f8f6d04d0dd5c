"""Each layer's counts against the gold, kept up to date so that reading a score costs nothing."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from wordweft.edits import Work
from wordweft.metrics import Counts, count
from wordweft.project.database import Database
from wordweft.project.layers import Annotation, Layer, Layers


@dataclass(frozen=True, slots=True)
class Total:
    counts: Counts
    seeded: int
    """The pairs whose gold was started from this layer's links, which flatters it."""


class Tally:
    def __init__(self, database: Database, layers: Layers) -> None:
        self._database, self._layers = database, layers

    def total(self, layer: int) -> Total:
        *counts, seeded = self._database.row(
            "SELECT predicted, sure, sure_hits, possible_hits, pairs, seeded"
            " FROM totals WHERE layer = ?",
            layer,
        )
        return Total(Counts(*counts), seeded)

    def of_pair(self, layer: int, pair: int) -> Counts:
        row = self._database.row(
            "SELECT predicted, sure, sure_hits, possible_hits, 1"
            " FROM counts WHERE layer = ? AND pair = ?",
            *(layer, pair),
        )
        return Counts(*row or ())

    def recount(self, changed: Collection[int] | None, pairs: Iterable[int] | None = None) -> None:
        """Brings the counts in line after a change to these layers and pairs; None means all."""
        gold = self._layers.gold
        if gold and changed is not None and gold.id in changed:
            changed = None
        layers = [layer for layer in self._layers if changed is None or _rests_on(layer, changed)]
        if pairs is None:
            self._database.run_many("DELETE FROM counts WHERE layer = ?", [(x.id,) for x in layers])
        if gold is None:
            return
        for pair in self._layers.done_pairs(gold.id) if pairs is None else pairs:
            truth = self._layers.work(gold.id, pair)
            for layer in layers:
                self._count(layer, pair, truth if truth and truth.done and layer != gold else None)

    def _count(self, layer: Layer, pair: int, truth: Work | None) -> None:
        if truth and (shown := self._layers.alignment(layer, pair)):
            c = count(shown.on_words().links, truth.alignment)
            self._database.run(
                "REPLACE INTO counts VALUES (?, ?, ?, ?, ?, ?, ?)",
                *(layer.id, pair, c.predicted, c.sure, c.sure_hits, c.possible_hits),
                truth.origin == layer.id,
            )
        else:
            self._database.run("DELETE FROM counts WHERE layer = ? AND pair = ?", layer.id, pair)


def _rests_on(layer: Layer, changed: Collection[int]) -> bool:
    return layer.id in changed or (isinstance(layer, Annotation) and layer.base in changed)
