"""Whose tags and spans a sentence shows, when several origins have given it some."""

from collections.abc import Iterable, Iterator
from itertools import compress

from wordweft.corpus import Sentence, Tags
from wordweft.text.labelled_spans import OUTSIDE, over

FILE = "file"
PERSON = "person"
"""The origin of tags that were corrected by hand."""
PROJECTED = "projected"
"""That of tags which came across the links. They stand over a tagger's."""
PROJECTED_SPANS, FILE_SPANS, PERSON_SPANS = SPAN_ORIGINS = (
    "spans projected",
    "spans file",
    "spans person",
)
"""Those of labelled spans. Each stands over the ones before it."""
GLOSS = "gloss"
"""A project keeps glosses as tags of this origin."""
ANALYSIS = "analysis"
"""And so the words' analyses."""


def shown_tags(under: Tags | None, own: Tags | None) -> Tags | None:
    """A person's own tags stand over the others, word by word."""
    if not under or not (own or under.origin == PROJECTED):
        return own or under
    corrected = own.values if own else ("",) * len(under.values)
    values = tuple([mine or theirs for mine, theirs in zip(corrected, under.values, strict=True)])
    projected = _added(corrected, values) if under.origin == PROJECTED else ()
    return Tags(values, under.tagset, PERSON if own else PROJECTED, projected)


def shown_labels(given: Iterable[Tags]) -> Tags | None:
    """A span gives way as a whole to any label that stands over one of its words."""
    shown = None
    for each in sorted(given, key=lambda each: SPAN_ORIGINS.index(each.origin), reverse=True):
        upper = shown.values if shown else ("",) * len(each.values)
        values = over(upper, each.values) if shown else each.values
        projected = _added(upper, values) if each.origin == PROJECTED_SPANS else ()
        shown = Tags(values, "", (shown or each).origin, projected)
    return shown


def by_origin(sentence: Sentence) -> Iterator[Tags]:
    """A sentence's tags and labels, apart again. What stands among projected ones is a person's."""
    if tags := sentence.tags:
        yield from _apart(tags, PROJECTED, PERSON, "") if tags.projected else [tags]
    if labels := sentence.labels:
        if labels.projected:
            yield from _apart(labels, PROJECTED_SPANS, PERSON_SPANS, OUTSIDE)
        else:
            origin = PERSON_SPANS if labels.origin == PERSON_SPANS else FILE_SPANS
            yield Tags(labels.values, "", origin)


def _apart(tags: Tags, under: str, own: str, blank: str) -> Iterator[Tags]:
    projected, numbered = set(tags.projected), list(enumerate(tags.values))
    yield Tags(tuple([v if n in projected else blank for n, v in numbered]), tags.tagset, under)
    if any(corrected := tuple(["" if n in projected else value for n, value in numbered])):
        yield Tags(corrected, "", own)


def _added(before: tuple[str, ...], after: tuple[str, ...]) -> tuple[int, ...]:
    return tuple(compress(range(len(after)), map(str.__ne__, before, after)))
