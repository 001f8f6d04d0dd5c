"""The tables of errors that count links, each group with its own precision, recall and AER."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from wordweft.analysis.report.evidence import Evidence
from wordweft.analysis.report.groups import (
    MOST_RANKED,
    Countables,
    RowGroups,
    RowLabels,
    has_tags,
    matrix,
    tag_pairs,
)
from wordweft.analysis.report.tables import Need, ReportCell, ReportRow, ReportTable
from wordweft.links import Side
from wordweft.scoring.metrics import Counts

ERRORS = ("wrong", "missed")
_FREQUENCIES = (1, 2, 4, 10, 30, 100, 1_000, 10_000)
_LENGTHS = (1, 6, 11, 16, 21, 31, 41, 61)
_THRESHOLDS = (0, 0.0001, 0.001, 0.01, 0.02, *(n / 20 for n in range(1, 20)), 0.99)


def totals(evidence: Evidence) -> Counts:
    links = evidence.links
    chosen = (links.drawn, links.sure, links.drawn & links.sure, links.drawn & links.allowed)
    sizes = (int(np.count_nonzero(mask)) for mask in chosen)
    return replace(Counts(*sizes), pairs=len(evidence.pairs.position))


def by_tag(evidence: Evidence, side: Side) -> ReportTable:
    name = evidence.names[side]
    title = f"Errors by {name} part of speech"
    if not has_tags(evidence, side):
        return ReportTable(title, need=Need.TAGS)
    rows = _rows(evidence, RowGroups.of_tags(evidence, side).at(evidence.links.ends[side]))
    caption = f"Links by the tag of their {name} word, with the most errors first."
    return _table(title, caption, (f"{name} tag",), _worst_first(rows))


def by_tag_pair(evidence: Evidence) -> ReportTable:
    title = "Tag pairs with the most errors"
    if not has_tags(evidence, *Side):
        return ReportTable(title, need=Need.TAGS)
    source, target = tag_pairs(evidence)
    rows = _worst_first(_rows(evidence, source.times(target)))[:MOST_RANKED]
    headings = tuple(f"{name} tag" for name in evidence.names)
    return _table(title, "Links by the tags of both their words.", headings, rows)


def tag_matrix(evidence: Evidence) -> ReportTable:
    title, (down, across) = "Errors by tag pair", evidence.names
    if not has_tags(evidence, *Side):
        return ReportTable(title, need=Need.TAGS)
    outcomes = evidence.links.outcomes
    errors = outcomes["wrong"] | outcomes["missed"]
    rows = matrix(Countables.links(evidence), *tag_pairs(evidence), errors)
    caption = f"Wrong and missed links, with {down} tags down the side and {across} tags on top."
    return ReportTable(title, caption, (f"{down} tag",), [replace(row, whole=0) for row in rows])


def by_frequency(evidence: Evidence, side: Side) -> ReportTable:
    words, name = evidence.words, evidence.names[side]
    forms = words.form[evidence.links.ends[side]]
    groups = RowGroups.binned(words.frequencies, _FREQUENCIES).at(forms)
    caption = f"Links by how often their {name} word occurs in the whole corpus."
    return _table(f"Errors by {name} word frequency", caption, ("times",), _rows(evidence, groups))


def by_length(evidence: Evidence) -> ReportTable:
    groups = RowGroups.binned(evidence.pairs.lengths[:, Side.SOURCE], _LENGTHS)
    rows = _rows(evidence, groups.at(Countables.links(evidence).pair))
    caption = f"Links by the number of words in their {evidence.names[0]} sentence."
    return _table("Errors by sentence length", caption, ("words",), rows)


def by_reordering(evidence: Evidence) -> ReportTable:
    groups = RowGroups.of_reordering(evidence, evidence.links.allowed)
    rows = _rows(evidence, groups.at(Countables.links(evidence).pair))
    caption = "Links by their pair's reordering in the gold: how often two words swap order."
    return _table("Errors by reordering", caption, ("reordering",), rows)


def word_pairs(evidence: Evidence, outcome: str) -> ReportTable:
    """The word pairs whose links most often have this outcome."""
    words, outcomes = evidence.words, evidence.links.outcomes
    source, target = (words.form[end] for end in evidence.links.ends)
    codes = source.astype(np.int64) * len(words.spellings) + target
    found, times = np.unique(codes[outcomes[outcome]], return_counts=True)
    top = np.sort(found[np.argsort(-times, kind="stable")[:MOST_RANKED]])
    forms = (divmod(code, len(words.spellings)) for code in top)
    spelled = [(words.spellings[a], words.spellings[b]) for a, b in forms]
    likely = np.flatnonzero(np.isin(source, top // len(words.spellings), kind="table"))
    among, key = likely[np.isin(codes[likely], top)], np.full(len(codes), len(top), np.int16)
    key[among] = top.searchsorted(codes[among])
    columns = {name: outcomes[name] for name in ("correct", outcome)}
    rows = RowGroups(spelled, key).rows(Countables.links(evidence), columns)
    rows.sort(key=lambda row: -row.cells[outcome].count)
    caption = {
        "wrong": "Linked, though the gold doesn't link them there.",
        "missed": "Not linked, though the gold has a sure link there.",
    }[outcome]
    title = f"Word pairs most often {outcome}"
    return ReportTable(title, caption, evidence.names, rows, (outcome,))


def by_threshold(evidence: Evidence, own: float | None) -> ReportTable:
    """Of thresholds that give the same links, only the layer's own or the highest has a row."""
    title, links, items = "Errors by threshold", evidence.links, Countables.links(evidence)
    tried = [*_THRESHOLDS, *([] if own is None else [own])]
    distinct = {np.count_nonzero(links.score > threshold): threshold for threshold in tried}
    thresholds = sorted(threshold for size, threshold in distinct.items() if size)
    if len(thresholds) < 2:
        return ReportTable(title, need=Need.SCORES)
    rows, sure = [], int(np.count_nonzero(links.sure))
    for threshold in thresholds:
        outcomes = links.outcomes_of(links.score > threshold)
        cells = {name: items.cell(chosen) for name, chosen in outcomes.items()}
        rows.append(_scored((f"{threshold:g}",), cells, sure))
    caption = "The links that the run would have with each threshold."
    return _table(title, caption, ("threshold",), rows)


def confusion(evidence: Evidence) -> ReportTable:
    """Every source word with every target word of its pair is one decision."""
    links, pairs, items = evidence.links, evidence.pairs, Countables.links(evidence)
    known = links.drawn | links.allowed
    rest = pairs.lengths.prod(axis=1) - np.bincount(items.pair[known], minlength=len(pairs.lengths))
    possible = links.allowed & ~links.sure
    cells = {
        "sure link": {
            "correct": items.cell(links.sure & links.drawn),
            "missed": items.cell(links.sure & ~links.drawn),
        },
        "possible link": {
            "correct": items.cell(possible & links.drawn),
            "optional": items.cell(possible & ~links.drawn),
        },
        "no link": {
            "wrong": items.cell(links.drawn & ~links.allowed),
            "correct": ReportCell.of(int(rest.sum()), pairs.position[rest > 0]),
        },
    }
    rows = []
    for label, both in cells.items():
        linked, apart = (replace(cell, name=name) for name, cell in both.items())
        if whole := linked.count + apart.count:
            rows.append(ReportRow((label,), {"linked": linked, "not linked": apart}, whole))
    caption = "Each source word with each target word: the gold down the side, the layer on top."
    return ReportTable("Confusion matrix", caption, ("gold",), rows)


def _rows(evidence: Evidence, groups: RowGroups) -> list[ReportRow]:
    rows = groups.rows(Countables.links(evidence), evidence.links.outcomes)
    found = zip(rows, groups.sizes(evidence.links.sure), strict=True)
    return [_scored(row.labels, row.cells, sure) for row, sure in found if row.whole]


def _scored(labels: RowLabels, cells: Mapping[str, ReportCell], sure: int) -> ReportRow:
    """AER is the wrong and missed links' share of |A| + |S|, so a bar of both is as long as it."""
    correct, wrong, missed = (cell.count for cell in cells.values())
    counts = Counts(correct + wrong, sure, sure - missed, correct)
    return ReportRow(labels, cells, counts.predicted + sure, counts)


def _worst_first(rows: Iterable[ReportRow]) -> list[ReportRow]:
    return sorted(rows, key=lambda row: -sum(row.cells[column].count for column in ERRORS))


def _table(title: str, caption: str, headings: RowLabels, rows: list[ReportRow]) -> ReportTable:
    return ReportTable(title, caption, headings, rows, ERRORS, "AER")
