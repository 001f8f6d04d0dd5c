"""Making a report, from pairs and alignments or from a project."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from wordweft.analysis.report import by_link, by_word, description, reading, word_order
from wordweft.analysis.report.evidence import Evidence
from wordweft.analysis.report.tables import LayerReport, ReportTable
from wordweft.cores import side_by_side
from wordweft.corpus import Corpus, Pair
from wordweft.links import Alignment, Scores, Side
from wordweft.progress import Report
from wordweft.project.layers import Layer, Run
from wordweft.project.project import Project

TableMakers = Mapping[str, Callable[[Evidence], ReportTable]]
_PROJECTED = "The {} tags are projected, so they copy the other side's and hide differences."


def analyze(
    pairs: Corpus | Sequence[Pair],
    alignments: Sequence[Alignment | None],
    gold: Sequence[Alignment | None] | None = None,
    *,
    scores: Sequence[Scores] | None = None,
) -> LayerReport:
    """The errors in the pairs that have gold or, with none given, a description of the links.

    `scores`, each pair's scored candidates, give the table of thresholds.
    """
    evidence = reading.from_pairs(pairs, alignments, gold, scores)
    return _description(evidence, _DESCRIPTION) if gold is None else _errors(evidence, None)


def of_project(
    path: Path,
    layer: Layer,
    gold: Layer | None,
    sure_only: bool,
    done_only: bool,
    among: Sequence[int] | None,
    report: Report,
) -> LayerReport:
    """With gold, it scores the same pairs as the project's tally.

    Without, it describes all the links that the layer shows, or only an annotation's done pairs.
    `among` limits it to the pairs at those positions.
    """
    with Project.open(path) as project:
        evidence = reading.from_project(
            project, layer, gold, report, sure_only=sure_only, done_only=done_only, among=among
        )
    if gold:
        return _errors(evidence, layer.threshold if isinstance(layer, Run) else None)
    return _description(evidence, {"pairs": description.stages, **_DESCRIPTION})


def _by_side(name: str, make: Callable[..., ReportTable]) -> TableMakers:
    return {f"{side.name.lower()}-{name}": partial(make, side=side) for side in Side}


_ERRORS: TableMakers = {
    "accuracy": by_word.accuracy,
    "confusion": by_link.confusion,
    "shapes": by_word.by_shape,
    "shape-confusion": by_word.shape_confusion,
    **_by_side("tags", by_link.by_tag),
    "tag-matrix": by_link.tag_matrix,
    "tag-pairs": by_link.by_tag_pair,
    **_by_side("frequency", by_link.by_frequency),
    "length": by_link.by_length,
    "reordering": by_link.by_reordering,
    "wrong-words": partial(by_link.word_pairs, outcome="wrong"),
    "missed-words": partial(by_link.word_pairs, outcome="missed"),
}
_DESCRIPTION: TableMakers = {
    **_by_side("shapes", description.shapes),
    "reordering": description.reordering,
    **_by_side("order", word_order.of_relations),
    **_by_side("neighbours", word_order.of_neighbours),
    **_by_side("unlinked-words", description.unlinked_words),
    **_by_side("unlinked-tags", description.unlinked_tags),
    **_by_side("tag-shapes", description.shapes_by_tag),
    "tag-matrix": description.tag_matrix,
}


def _errors(evidence: Evidence, threshold: float | None) -> LayerReport:
    makers: TableMakers = {**_ERRORS, "thresholds": partial(by_link.by_threshold, own=threshold)}
    tables = _tables(evidence, makers)
    return LayerReport(len(evidence.pairs.position), by_link.totals(evidence), tables)


def _description(evidence: Evidence, makers: TableMakers) -> LayerReport:
    caution = " ".join(_PROJECTED.format(evidence.names[x]) for x in sorted(evidence.projected))
    return LayerReport(len(evidence.pairs.position), None, _tables(evidence, makers), caution)


def _tables(evidence: Evidence, makers: TableMakers) -> dict[str, ReportTable]:
    tables = side_by_side(lambda make: make(evidence), makers.values())
    return dict(zip(makers, tables, strict=True))
