"""Telling who made the links that a layer shows, and how its aligner scored them."""

from collections.abc import Sequence
from itertools import compress

from wordweft.edits import Work
from wordweft.links import Alignment, Provenance, unpacked_scores
from wordweft.project.bulk import PairBlock
from wordweft.project.database import Database
from wordweft.project.layers import Annotation, Layer, Layers


def provenances(database: Database, layer: Layer, pairs: Sequence[int]) -> list[Provenance]:
    """For each of these pairs, by id."""
    layers, block = Layers(database), PairBlock(database, pairs)
    scores: Sequence[bytes | None] = [None] * len(pairs)
    if run := layers.run_behind(layer):
        [scores] = block.columns("scores", "results", "layer = ? AND pair = id.value", run.id)
    if not isinstance(layer, Annotation):
        return [Provenance(packed or b"") for packed in scores]
    state = block.progression(layer)
    unfinished = layers.works(layer.id, compress(pairs, state.touched & ~state.done))
    return [
        _unfinished(layers, pair, unfinished[pair], packed or b"")
        if pair in unfinished
        else Provenance(packed or b"", by_person=done)
        for pair, packed, done in zip(pairs, scores, state.done.tolist(), strict=True)
    ]


def _unfinished(layers: Layers, pair: int, work: Work, scores: bytes) -> Provenance:
    """Without a record of decisions, the person's links are those that the run didn't suggest."""
    if not work.origin:
        return Provenance(scores, by_person=True)
    links = work.alignment
    if work.decisions:  # a fix of many pairs leaves no record, but the aligner never had its links
        candidates = Alignment(frozenset(unpacked_scores(scores))).recut(links.cuts).sure
        own = work.decisions.links | links.possible | (links.sure - candidates if scores else set())
        return Provenance(scores, links=own, words=work.decisions.words)
    run = layers.get(work.origin)
    if not (suggested := run and layers.alignment(run, pair)):
        return Provenance(scores, by_person=True)
    return Provenance(scores, links=suggested.recut(links.cuts).sure ^ links.sure | links.possible)
