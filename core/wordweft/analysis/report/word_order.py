"""The tables of which words keep their order in translation, and which swap places."""

import numpy as np

from wordweft.analysis.report import relations
from wordweft.analysis.report.evidence import Evidence
from wordweft.analysis.report.groups import MOST_RANKED, Countables, RowGroups, has_tags
from wordweft.analysis.report.tables import Need, ReportRow, ReportTable
from wordweft.analysis.spans import IntArray, Mask, reach
from wordweft.corpus import is_punctuation
from wordweft.links import Side

OUTCOMES = ("same order", "swapped", "one word", "unlinked")


def of_relations(evidence: Evidence, side: Side) -> ReportTable:
    name, other = evidence.names[side], evidence.names[side.other]
    title = f"Word order from {name} to {other}"
    if not has_tags(evidence, side):
        return ReportTable(title, need=Need.TAGS)
    found = relations.relations(evidence.words, side)
    if not any(len(relation.first) for relation in found):
        return ReportTable(title, need=Need.RELATIONS)
    first = np.concatenate([relation.first for relation in found])
    second = np.concatenate([relation.second for relation in found])
    key = np.arange(len(found)).repeat([len(relation.first) for relation in found])
    groups = RowGroups.named([relation.name for relation in found], key)
    rows, caption = _rows(evidence, side, groups, first, second), _outcomes_explained(other)
    method = f"The {name} words are found by rules on their tags, not by a parser."
    rules = (method, *relations.explained(found))
    headings = (f"in {name}",)
    return ReportTable(title, caption, headings, rows, OUTCOMES, percentages=True, rules=rules)


def of_neighbours(evidence: Evidence, side: Side) -> ReportTable:
    words, name, other = evidence.words, evidence.names[side], evidence.names[side.other]
    title = f"Neighbouring {name} words that swap places"
    if not has_tags(evidence, side):
        return ReportTable(title, need=Need.TAGS)
    marks = np.array(list(map(is_punctuation, words.spellings)), bool)
    counted = words.on(side) & ~marks[words.form]
    first = np.flatnonzero(counted[:-1] & counted[1:] & (words.place[1:] > 0))
    tags = RowGroups.of_tags(evidence, side)
    rows = _rows(evidence, side, tags.at(first).times(tags.at(first + 1)), first, first + 1)
    rows.sort(key=lambda row: (-row.cells["swapped"].count, -row.whole))
    rows = [row for row in rows[:MOST_RANKED] if row.whole]
    caption = (
        f"Every two {name} words in a row, by their tags, with the most swaps first. "
        f"Punctuation is left out. {_outcomes_explained(other)}"
    )
    return ReportTable(title, caption, ("first", "second"), rows, OUTCOMES, percentages=True)


def _outcomes_explained(other: str) -> str:
    return (
        f"“One word” means that both words are linked to the same {other} word, as with a "
        "suffix. “Unlinked” means that at least one of them has no link."
    )


def _rows(
    evidence: Evidence, side: Side, groups: RowGroups, first: IntArray, second: IntArray
) -> list[ReportRow]:
    """A word's translation stands where its first linked word does."""
    ends = evidence.links.ends_of(evidence.links.drawn)
    low, high = reach(ends[side], ends[side.other], len(evidence.words.pair))
    linked = (high[first] >= 0) & (high[second] >= 0)
    joined = linked & (low[first] <= high[second]) & (low[second] <= high[first])
    joined[joined] = _share_a_word(ends[side], ends[side.other], first[joined], second[joined])
    apart, swapped = linked & ~joined, low[first] > low[second]
    outcomes = apart & ~swapped, apart & swapped, joined, ~linked
    items = Countables(evidence, evidence.words.pair[first], (first, second))
    return groups.rows(items, dict(zip(OUTCOMES, outcomes, strict=True)))


def _share_a_word(words: IntArray, partners: IntArray, first: IntArray, second: IntArray) -> Mask:
    """Of words that all have links."""
    if not len(first):
        return np.zeros(0, bool)
    from scipy.sparse import csr_array  # takes a fifth of a second

    links = csr_array((np.ones(len(words), bool), (words, partners)))
    shared: IntArray = np.diff(links[first].multiply(links[second]).indptr)
    return shared > 0
