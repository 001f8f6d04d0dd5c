"""The small rows that go with a sentence's words: romanisation, morphemes, gloss, tag and span."""

from collections.abc import Sequence
from functools import lru_cache

from wordweft.corpus import Pair, Sentence, Tags, segmented
from wordweft.text.labelled_spans import spans_in
from wordweft.text.romanize import romanized

SmallRows = frozenset[str]
"""Which of them are wanted."""
USUAL = frozenset({"tags", "morphemes", "gloss"})
LINE = 1.7
"""The height of a small row, in its own points."""


@lru_cache(maxsize=256)
def small_rows(sentence: Sentence, rows: SmallRows) -> list[Sequence[str]]:
    """Those of the wanted rows that this sentence has, each with a text for every word."""
    found: list[Sequence[str]] = []
    if "roman" in rows and (roman := tuple(map(romanized, sentence.tokens))) != sentence.tokens:
        both = zip(roman, sentence.tokens, strict=True)
        found.append(["" if spelling == token else spelling for spelling, token in both])
    if "morphemes" in rows and sentence.analyses:
        written = [segmented(analysis) for analysis in sentence.analyses]
        if any(form not in ("", word) for form, word in zip(written, sentence.tokens, strict=True)):
            found.append(written)
    if "gloss" in rows and any(sentence.glosses):
        found.append(sentence.glosses)
    if "tags" in rows and sentence.tags:
        found.append([text or "–" for text in marked(sentence.tags.values, sentence.tags)])
    if "tags" in rows and sentence.labels and any(texts := bracketed(sentence.labels)):
        found.append(texts)
    return found


def has_projected(pair: Pair) -> bool:
    given = (tags for each in (pair.source, pair.target) for tags in (each.tags, each.labels))
    return any(tags and tags.projected for tags in given)


def marked(texts: Sequence[str], tags: Tags) -> list[str]:
    """A text for each word, with a mark before those whose tags are projected."""
    projected = set(tags.projected)
    return [f"~{text}" if text and n in projected else text for n, text in enumerate(texts)]


def bracketed(labels: Tags) -> list[str]:
    """Each word's span, with a bracket where it begins and where it ends."""
    texts = [""] * len(labels.values)
    for start, end, label in spans_in(labels.values):
        texts[start:end] = [label] * (end - start)
        texts[start] = f"[{label}"
        texts[end - 1] += "]"
    return marked(texts, labels)


def small_points(points: float) -> float:
    """The size of the small rows that go with words of this size."""
    return min(max(points * 0.62, 8), points * 0.9)
