"""Making a report, from pairs and alignments or from a project."""

from collections.abc import Iterator, Sequence
from itertools import count, repeat
from pathlib import Path

from wordweft.analysis.report import by_link, by_word, description
from wordweft.analysis.report.evidence import Evidence, Sample, gather
from wordweft.analysis.report.tables import LayerReport
from wordweft.corpus import Corpus, Pair
from wordweft.errors import WordweftError
from wordweft.links import Alignment, Scores, Side
from wordweft.progress import Report, reporting
from wordweft.project.layers import Layer, Run
from wordweft.project.pairs import Entry
from wordweft.project.project import Project
from wordweft.text import languages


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
    names = _names(pairs.languages if isinstance(pairs, Corpus) else ("", ""))
    pairs = pairs.pairs if isinstance(pairs, Corpus) else pairs
    for name, given in (("alignments", alignments), ("gold alignments", gold), ("scores", scores)):
        if given is not None and len(given) != len(pairs):
            raise WordweftError(f"There are {len(given):,} {name} for {len(pairs):,} pairs.")
    if gold is None:
        return _description(gather(map(Sample, count(), pairs, alignments), names))
    samples = (
        Sample(n, pair, own or Alignment(), truth, scored) if truth else Sample(n, pair, None)
        for n, pair, own, truth, scored in zip(
            count(), pairs, alignments, gold, scores or repeat({})
        )
    )
    return _errors(gather(samples, names), None)


def of_project(
    path: Path, layer: Layer, gold: Layer | None, sure_only: bool, report: Report
) -> LayerReport:
    """Scores the same pairs as the project's tally. A description leaves suggestions out."""

    def scan(scanned: Layer) -> Iterator[tuple[Entry, Alignment | None]]:
        read = project.scan([scanned], suggestions=False)
        for entry, (alignment,) in reporting(read, report, len(project.pairs), every=1000):
            yield entry, alignment

    def scored(entry: Entry, truth: Alignment | None) -> Sample:
        at, pair = entry.position, entry.pair
        if not truth:
            return Sample(at, pair, None)
        truth = Alignment(truth.on_words().sure) if sure_only else truth
        if not isinstance(layer, Run):
            return Sample(at, pair, project.layers.alignment(layer, entry.id), truth)
        if not (found := project.layers.prediction(layer.id, entry.id)):
            return Sample(at, pair, None)
        return Sample(at, pair, Alignment.above(found.scores, layer.threshold), truth, found.scores)

    threshold = layer.threshold if isinstance(layer, Run) else None
    with Project.open(path) as project:
        names = _names(project.languages)
        if gold:
            return _errors(gather((scored(*found) for found in scan(gold)), names), threshold)
        samples = (Sample(entry.position, entry.pair, own) for entry, own in scan(layer) if own)
        return _description(gather(samples, names))


def _names(codes: tuple[str, str]) -> tuple[str, str]:
    source, target = (languages.name(code) for code in codes)
    return (source, target) if source and target and source != target else ("source", "target")


def _errors(evidence: Evidence, threshold: float | None) -> LayerReport:
    tables = {
        "accuracy": by_word.accuracy(evidence),
        "confusion": by_link.confusion(evidence),
        "shapes": by_word.by_shape(evidence),
        "shape-confusion": by_word.shape_confusion(evidence),
        "source-tags": by_link.by_tag(evidence, Side.SOURCE),
        "target-tags": by_link.by_tag(evidence, Side.TARGET),
        "tag-matrix": by_link.tag_matrix(evidence),
        "tag-pairs": by_link.by_tag_pair(evidence),
        "source-frequency": by_link.by_frequency(evidence, Side.SOURCE),
        "target-frequency": by_link.by_frequency(evidence, Side.TARGET),
        "length": by_link.by_length(evidence),
        "reordering": by_link.by_reordering(evidence),
        "wrong-words": by_link.word_pairs(evidence, "wrong"),
        "missed-words": by_link.word_pairs(evidence, "missed"),
        "thresholds": by_link.by_threshold(evidence, threshold),
    }
    return LayerReport(len(evidence.pairs.position), by_link.totals(evidence), tables)


def _description(evidence: Evidence) -> LayerReport:
    tables = {
        "source-shapes": description.shapes(evidence, Side.SOURCE),
        "target-shapes": description.shapes(evidence, Side.TARGET),
        "reordering": description.reordering(evidence),
        "source-tag-shapes": description.shapes_by_tag(evidence, Side.SOURCE),
        "target-tag-shapes": description.shapes_by_tag(evidence, Side.TARGET),
        "tag-matrix": description.tag_matrix(evidence),
    }
    return LayerReport(len(evidence.pairs.position), None, tables)
