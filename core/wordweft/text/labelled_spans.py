"""Labelled spans, such as names, and the BIO labels that hold them word by word.

A word's label is `B-X` at the start of a span, `I-X` inside one, `O` outside all of them, or ""
if nobody has said.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

OUTSIDE = "O"


class LabelledSpan(NamedTuple):
    start: int
    end: int
    """The place after its last word."""
    label: str

    @property
    def places(self) -> range:
        return range(self.start, self.end)

    @property
    def bio(self) -> list[str]:
        return [f"B-{self.label}", *[f"I-{self.label}"] * (self.end - self.start - 1)]


def spans_in(labels: Sequence[str]) -> list[LabelledSpan]:
    """An `I-X` that continues nothing starts a span, as it does in the IOB1 scheme."""
    spans: list[LabelledSpan] = []
    for place, label in enumerate(labels):
        if label in ("", OUTSIDE):
            continue
        if label[0] == "I" and spans and spans[-1][1:] == (place, label[2:]):
            spans[-1] = spans[-1]._replace(end=place + 1)
        else:
            spans.append(LabelledSpan(place, place + 1, label[2:]))
    return spans


def with_spans(labels: Iterable[str], spans: Iterable[LabelledSpan]) -> tuple[str, ...]:
    """The labels, with these spans written over them."""
    result = list(labels)
    for span in spans:
        result[span.start : span.end] = span.bio
    return tuple(result)


def over(upper: Sequence[str], lower: Sequence[str]) -> tuple[str, ...]:
    """The upper labels, and the lower ones where there are none. No span is kept in part."""
    whole = (span for span in spans_in(lower) if not any(upper[span.start : span.end]))
    rest = (mine or (OUTSIDE if theirs else "") for mine, theirs in zip(upper, lower, strict=True))
    return with_spans(rest, whole)


def carried_labels(
    labels: Sequence[str], heirs: Sequence[Sequence[int]], size: int
) -> tuple[str, ...]:
    """The labels of `size` new words, given for each old word the new ones that hold some of it.

    A new word that holds parts of two spans goes to the first.
    """
    outside = {new for old, label in enumerate(labels) if label for new in heirs[old]}
    spans, free = [], 0
    for span in spans_in(labels):
        if places := [new for old in span.places for new in heirs[old] if new >= free]:
            free = max(places) + 1
            spans.append(LabelledSpan(min(places), free, span.label))
    return with_spans((OUTSIDE if place in outside else "" for place in range(size)), spans)
