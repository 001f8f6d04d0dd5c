"""The tables that need no gold: what one layer's links say about the two languages."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wordweft.analysis.report.evidence import Evidence
from wordweft.analysis.report.groups import Countables, RowGroups, has_tags, matrix, tag_pairs
from wordweft.analysis.report.tables import Need, ReportRow, ReportTable
from wordweft.links import Side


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
    return ReportTable(title, caption, (f"{name} tag",), rows)


def tag_matrix(evidence: Evidence) -> ReportTable:
    title, (down, across) = "Links by tag pair", evidence.names
    if not has_tags(evidence, *Side):
        return ReportTable(title, need=Need.TAGS)
    rows = matrix(Countables.links(evidence), *tag_pairs(evidence), evidence.links.drawn)
    caption = (
        f"Links with {down} tags down the side and {across} tags on top, "
        "shaded by their share of the row."
    )
    return ReportTable(title, caption, (f"{down} tag",), rows)


def reordering(evidence: Evidence) -> ReportTable:
    groups = RowGroups.of_reordering(evidence, evidence.links.drawn)
    rows = groups.rows(Countables.pairs(evidence), {"pairs": np.ones(len(groups.key), np.bool_)})
    caption = "Pairs by how often two linked words swap their order in translation."
    return _shares("Reordering", caption, "reordering", rows)


def _shares(title: str, caption: str, heading: str, rows: Sequence[ReportRow]) -> ReportTable:
    whole = sum(row.whole for row in rows)
    shares = [replace(row, whole=whole) for row in rows]
    return ReportTable(title, caption, (heading,), shares, tuple(rows[0].cells), "share")
