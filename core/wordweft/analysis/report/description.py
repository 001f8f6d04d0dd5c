"""The tables that need no gold: what one layer's links say about the two languages."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wordweft.analysis.report.evidence import STAGES, Evidence
from wordweft.analysis.report.groups import (
    MOST_RANKED,
    Countables,
    RowGroups,
    has_tags,
    matrix,
    tag_pairs,
)
from wordweft.analysis.report.tables import Need, ReportRow, ReportTable
from wordweft.analysis.spans import Mask
from wordweft.links import Side


def stages(evidence: Evidence) -> ReportTable:
    caption = (
        "A corrected pair is marked done, or was imported with its links. A partly corrected one "
        "has been changed, but is not done. The links of the others are an aligner's."
    )
    rows = _pairs(evidence, RowGroups.named(STAGES, evidence.pairs.stage))
    return _shares("Corrected and suggested pairs", caption, "links", rows)


def shapes(evidence: Evidence, side: Side) -> ReportTable:
    name, (source, target) = evidence.names[side], evidence.names
    groups = RowGroups.of_shapes(evidence, evidence.links.drawn)
    rows = groups.rows(Countables.all_words(evidence), {"words": evidence.words.on(side)})
    caption = f"One-to-many is one {source} word linked to several {target} words."
    return _shares(f"Link shapes of {name} words", caption, "shape", rows)


def shapes_by_tag(evidence: Evidence, side: Side) -> ReportTable:
    name = evidence.names[side]
    title = f"Link shapes by {name} part of speech"
    if not has_tags(evidence, side):
        return ReportTable(title, need=Need.TAGS)
    down = RowGroups.of_tags(evidence, side)
    across = RowGroups.of_shapes(evidence, evidence.links.drawn)
    rows = matrix(Countables.all_words(evidence), down, across, evidence.words.on(side))
    caption = f"The {name} words with each tag, shaded by their share of the row."
    return ReportTable(title, caption, (f"{name} tag",), rows, percentages=True)


def tag_matrix(evidence: Evidence) -> ReportTable:
    title, (down, across) = "Links by tag pair", evidence.names
    if not has_tags(evidence, *Side):
        return ReportTable(title, need=Need.TAGS)
    rows = matrix(Countables.links(evidence), *tag_pairs(evidence), evidence.links.drawn)
    caption = (
        f"Links with {down} tags down the side and {across} tags on top, "
        "shaded by their share of the row."
    )
    return ReportTable(title, caption, (f"{down} tag",), rows, percentages=True)


def reordering(evidence: Evidence) -> ReportTable:
    rows = _pairs(evidence, RowGroups.of_reordering(evidence, evidence.links.drawn))
    caption = "Pairs by how often two linked words swap their order in translation."
    return _shares("Reordering", caption, "reordering", rows)


def unlinked_words(evidence: Evidence, side: Side) -> ReportTable:
    words, name = evidence.words, evidence.names[side]
    columns = _linked_or_not(evidence, side)
    times = np.bincount(words.form.compress(columns["unlinked"]), minlength=len(words.spellings))
    top = np.argsort(-times, kind="stable")[: min(np.count_nonzero(times), MOST_RANKED)]
    rank = np.full(len(times), len(top), np.int16)
    rank[top] = range(len(top))
    groups = RowGroups.named([words.spellings[form] for form in top], rank[words.form])
    rows = groups.rows(Countables.all_words(evidence), columns)
    caption = f"The {name} words that most often have no link, and how much of the time."
    title = f"Unlinked {name} words"
    return ReportTable(title, caption, ("word",), rows, ("unlinked",), "share")


def unlinked_tags(evidence: Evidence, side: Side) -> ReportTable:
    name = evidence.names[side]
    title = f"Unlinked {name} words by part of speech"
    if not has_tags(evidence, side):
        return ReportTable(title, need=Need.TAGS)
    groups = RowGroups.of_tags(evidence, side)
    rows = groups.rows(Countables.all_words(evidence), _linked_or_not(evidence, side))
    rows = sorted((row for row in rows if row.whole), key=lambda row: -row.cells["unlinked"].count)
    caption = "The tags with the most unlinked words come first."
    return ReportTable(title, caption, (f"{name} tag",), rows, ("unlinked",), "share")


def _linked_or_not(evidence: Evidence, side: Side) -> dict[str, Mask]:
    linked = np.zeros(len(evidence.words.pair), np.bool_)
    linked[evidence.links.ends[side].compress(evidence.links.drawn)] = True
    return {"unlinked": evidence.words.on(side) & ~linked, "linked": linked}


def _pairs(evidence: Evidence, groups: RowGroups) -> list[ReportRow]:
    return groups.rows(Countables.pairs(evidence), {"pairs": np.ones(len(groups.key), np.bool_)})


def _shares(title: str, caption: str, heading: str, rows: Sequence[ReportRow]) -> ReportTable:
    whole = sum(row.whole for row in rows)
    shares = [replace(row, whole=whole) for row in rows]
    return ReportTable(title, caption, (heading,), shares, tuple(rows[0].cells), "share")
