"""The tables of errors that count words, and the phrases, sentences and paragraphs of them."""

import numpy as np

from wordweft.analysis.report import structure
from wordweft.analysis.report.by_link import ERRORS
from wordweft.analysis.report.evidence import Evidence
from wordweft.analysis.report.groups import Countables, RowGroups, matrix
from wordweft.analysis.report.tables import Need, ReportCell, ReportRow, ReportTable
from wordweft.analysis.spans import Mask


def accuracy(evidence: Evidence) -> ReportTable:
    pairs, right_words = evidence.pairs, _outcomes(evidence)["correct"]
    right_pairs = np.ones(len(pairs.position), np.bool_)
    right_pairs[evidence.words.pair[~right_words]] = False
    levels = {
        "word": _split(Countables.all_words(evidence), right_words),
        "phrase": _phrases(evidence, right_words),
        "sentence": _split(Countables.pairs(evidence), right_pairs),
        "paragraph": _paragraphs(evidence, right_pairs),
    }
    rows = [
        ReportRow((level,), {"correct": right, "incorrect": others}, right.count + others.count)
        for level, (right, others) in levels.items()
    ]
    caption = (
        "A word is correct with no wrong or missed link; the rest, when all their words are. "
        "A phrase is 2 to 4 source words that the gold keeps as a unit."
    )
    need = None if pairs.paragraph.any() else Need.PARAGRAPHS
    return ReportTable("Accuracy", caption, ("by",), rows, ("correct",), "accuracy", need)


def by_shape(evidence: Evidence) -> ReportTable:
    groups = RowGroups.of_shapes(evidence, evidence.links.allowed)
    rows = groups.rows(Countables.all_words(evidence), _outcomes(evidence))
    caption = (
        "Words of both sides, by the shape of their links in the gold. A word is wrong if it has "
        "a wrong link, and missed if it only lacks one."
    )
    return ReportTable("Errors by link shape", caption, ("shape",), rows, ERRORS, "error rate")


def shape_confusion(evidence: Evidence) -> ReportTable:
    gold = RowGroups.of_shapes(evidence, evidence.links.allowed)
    own = RowGroups.of_shapes(evidence, evidence.links.drawn)
    rows = matrix(Countables.all_words(evidence), gold, own, np.ones(len(gold.key), np.bool_))
    caption = "Words of both sides: their shape in the gold down the side, and in the layer on top."
    return ReportTable("Confusion of shapes", caption, ("gold",), rows)


def _outcomes(evidence: Evidence) -> dict[str, Mask]:
    """Each word has exactly one."""
    wrong, missed = np.zeros((2, len(evidence.words.pair)), np.bool_)
    outcomes = evidence.links.outcomes
    for end in evidence.links.ends:
        wrong[end[outcomes["wrong"]]] = missed[end[outcomes["missed"]]] = True
    return {"correct": ~wrong & ~missed, "wrong": wrong, "missed": missed & ~wrong}


def _split(items: Countables, right: Mask) -> tuple[ReportCell, ReportCell]:
    return items.cell(right), items.cell(~right)


def _phrases(evidence: Evidence, right_words: Mask) -> tuple[ReportCell, ReportCell]:
    errors_before = np.concatenate([[0], ~right_words], dtype=np.int32).cumsum(dtype=np.int32)
    errors_up_to, found = errors_before[1:], []
    for start, end, low, high in structure.phrases(evidence, evidence.links.allowed):
        right = errors_before[start] == errors_up_to[end]
        right &= errors_before[low] == errors_up_to[high]
        found.append(_split(Countables(evidence, evidence.words.pair[start], (start, end)), right))
    correct, incorrect = (ReportCell.joined(cells) for cells in zip(*found, strict=True))
    return correct, incorrect


def _paragraphs(evidence: Evidence, right_pairs: Mask) -> tuple[ReportCell, ReportCell]:
    paragraph, position = evidence.pairs.paragraph, evidence.pairs.position
    spoiled = np.isin(paragraph, paragraph[~right_pairs])
    right, others = (
        ReportCell.of(len(np.unique(paragraph[chosen])), position[chosen])
        for chosen in ((paragraph > 0) & ~spoiled, (paragraph > 0) & spoiled)
    )
    return right, others
