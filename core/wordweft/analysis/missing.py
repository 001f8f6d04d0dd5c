"""Why a search finds nothing, when the cause is that the project lacks what it tests."""

from wordweft.analysis.lookup import ParsedLookup
from wordweft.analysis.patterns.tree import Attribute, slots, tests
from wordweft.analysis.word_index import HAS_CUTS
from wordweft.links import Side
from wordweft.project.layers import Layer
from wordweft.project.project import Project
from wordweft.text.layered_tags import ANALYSIS, GLOSS, SPAN_ORIGINS

_ORIGINS = {
    Attribute.TAG: f"NOT IN {(GLOSS, ANALYSIS, *SPAN_ORIGINS)}",
    Attribute.GLOSS: f"IN ('{GLOSS}', '{ANALYSIS}')",
    Attribute.MORPHEME: f"= '{ANALYSIS}'",
}
_LACKS = {
    Attribute.TAG: "no tags. Tag it first.",
    Attribute.GLOSS: "no glosses.",
    Attribute.MORPHEME: "no word that is cut into morphemes. Search for how the word ends instead.",
}
_CUTS = f"SELECT 1 FROM work WHERE layer = ? AND {HAS_CUTS} LIMIT 1"


def missing_attribute(project: Project, layer: Layer, query: ParsedLookup) -> str:
    """A sentence that says so, or ""."""
    facing = None if query.side is None else query.side.other
    for pattern, side in ((query.pattern, query.side), (query.translation, facing)):
        conditions = (slot.condition for slot in slots(pattern)) if pattern else ()
        tested = {test.attribute for condition in conditions for test in tests(condition)}
        for attribute in _ORIGINS:
            if attribute in tested and not _has(project, layer, attribute, side):
                subject = "project" if side is None else side.name.lower()
                return f"The {subject} has {_LACKS[attribute]}"
    return ""


def _has(project: Project, layer: Layer, attribute: Attribute, side: Side | None) -> bool:
    sql = f"SELECT 1 FROM tags WHERE coalesce(side = ?, 1) AND origin {_ORIGINS[attribute]} LIMIT 1"
    if project.database.value(sql, side):
        return True
    return attribute is Attribute.MORPHEME and bool(project.database.value(_CUTS, layer.id))
