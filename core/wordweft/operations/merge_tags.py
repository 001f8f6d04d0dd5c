"""Taking a colleague's tags, glosses and labelled spans for one pair. Ours always stay."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from wordweft.corpus import Tags
from wordweft.edits import SetTags
from wordweft.links import Side
from wordweft.project.pairs import Entry
from wordweft.project.project import Project
from wordweft.text import labelled_spans, traces
from wordweft.text.layered_tags import GLOSS, PERSON, PERSON_SPANS, PROJECTED, SPAN_ORIGINS

TagEdits = dict[tuple[int, Side, str], SetTags]
"""By pair, side and origin."""
_PERSONAL = (PERSON, GLOSS, PERSON_SPANS)


def take(
    edits: TagEdits, ours: Project, theirs: Project, pair: int, own: Entry, passage: traces.Passage
) -> Iterator[str]:
    """Adds to the edits what their pair has for our own one, and yields the conflicts.

    What was projected, or read from a file of spans, comes only to a sentence that has none.
    """
    for (side, origin), given in theirs.pairs.stored_tags(pair).items():
        if origin not in (*_PERSONAL, PROJECTED, *SPAN_ORIGINS):
            continue
        if (before := ours.pairs.own_tags(own.id, side, origin)) and origin not in _PERSONAL:
            continue
        words, heirs = own.pair.side(side).tokens, passage.heirs(side)
        so_far = edit.after if (edit := edits.get((own.id, side, origin))) else before
        join = _with_spans if origin in SPAN_ORIGINS else _with_words
        values, conflicts = join(
            so_far.values if so_far else [""] * len(words), given, heirs, words
        )
        yield from conflicts if origin in _PERSONAL else ()
        if any(values) and values != (before and before.values):
            edits[own.id, side, origin] = SetTags(
                own.id, side, before, replace(given, values=values)
            )


def _with_words(
    own: Sequence[str], given: Tags, heirs: Sequence[Sequence[int]], words: Sequence[str]
) -> tuple[tuple[str, ...], list[str]]:
    theirs = ["".join(held[:1]) for held in traces.labels(given.values, heirs, len(words))]
    verb = "glossed" if given.origin == GLOSS else "tagged"
    conflicts = [
        f"{verb} {word} as {other}"
        for word, mine, other in zip(words, own, theirs, strict=True)
        if mine and other not in ("", mine)
    ]
    return tuple(mine or other for mine, other in zip(own, theirs, strict=True)), conflicts


def _with_spans(
    own: Sequence[str], given: Tags, heirs: Sequence[Sequence[int]], words: Sequence[str]
) -> tuple[tuple[str, ...], list[str]]:
    theirs = labelled_spans.carried_labels(given.values, heirs, len(words))
    values = labelled_spans.over(own, theirs)
    kept, offered = map(labelled_spans.spans_in, (values, theirs))
    conflicts = [
        f"labelled {' '.join(words[span.start : span.end])} as {span.label}"
        for span in offered
        if span not in kept
    ]
    conflicts += [
        f"took the label {span.label} from {' '.join(words[span.start : span.end])}"
        for span in kept
        if {*theirs[span.start : span.end]} == {labelled_spans.OUTSIDE}
    ]
    return values, conflicts
