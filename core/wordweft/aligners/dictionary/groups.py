"""Local word groups: a noun with its adpositions, a verb with its auxiliaries."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from wordweft.aligners.dictionary import closed
from wordweft.corpus import Tags, is_punctuation
from wordweft.links import Link
from wordweft.text import languages

BOTH_SIDES = 0.4
ONE_SIDE = 0.3


class Leaning(NamedTuple):
    kind: str
    step: int
    """Towards the head: -1 for a word that follows it, 1 for one that comes before."""


_LISTED = {
    word: leaning
    for listed, leaning in (
        (closed.POSTPOSITIONS, Leaning("adposition", -1)),
        (closed.AUXILIARIES_AFTER, Leaning("auxiliary", -1)),
        (closed.PREPOSITIONS, Leaning("adposition", 1)),
        (closed.AUXILIARIES_BEFORE, Leaning("auxiliary", 1)),
    )
    for word in listed
}
# UPOS, BIS, ILMT and Penn
_KINDS = dict.fromkeys(("ADP", "PSP", "PREP", "IN", "TO"), "adposition") | dict.fromkeys(
    ("AUX", "V_VAUX", "VAUX", "MD"), "auxiliary"
)
_BETWEEN = {
    "adposition": closed.DETERMINERS | {"DET", "ADJ", "NUM", "DT", "JJ", "CD", "PRP$"},
    "auxiliary": {"not", "n't", "ADV", "RB"},
}
"""The words and tags that can stand between a word and the head after it."""
_HEAD_FIRST = {"Latin", "Cyrillic", "Greek", "Hebrew"}

WordGroups = dict[int, list[tuple[int, str]]]
"""For each head, the words that lean on it and their kinds."""


def groups(words: Sequence[str], tags: Tags | None) -> WordGroups:
    given = tags.values if tags and tags.tagset else ("",) * len(words)
    leanings = list(map(_leaning, words, given))
    found: WordGroups = defaultdict(list)
    for place, leaning in enumerate(leanings):
        if leaning is None:
            continue
        between = _BETWEEN[leaning.kind] if leaning.step > 0 else set()
        for head in range(place, len(words) if leaning.step > 0 else -1, leaning.step):
            if leanings[head] != leaning and between.isdisjoint((words[head], given[head])):
                if not leanings[head] and _can_head(words[head], leaning):
                    found[head].append((place, leaning.kind))
                break
    return found


def _can_head(word: str, leaning: Leaning) -> bool:
    """In “is the” and “has it” there is no verb to help, though “to them” is a group."""
    return not is_punctuation(word) and not (leaning.kind == "auxiliary" and word in closed.ENGLISH)


def extend(
    links: Mapping[Link, float], source: WordGroups, target: WordGroups
) -> dict[Link, float]:
    """Links for the unlinked members of linked heads' groups.

    A member goes to those of its kind in the other group, or else to the other head, which is
    taken to have it as an ending.
    """
    rows, columns = {row for row, _ in links}, {column for _, column in links}
    new: dict[Link, float] = {}
    for row, column in links:
        ours = [(n, kind) for n, kind in source.get(row, ()) if n not in rows]
        theirs = [(n, kind) for n, kind in target.get(column, ()) if n not in columns]
        for n, kind in ours:
            alike = {(n, m): BOTH_SIDES for m, other in theirs if other == kind}
            new |= alike or {(n, column): ONE_SIDE}
        kinds = {kind for _, kind in ours}
        new |= {(row, m): ONE_SIDE for m, kind in theirs if kind not in kinds}
    return new


@lru_cache(maxsize=1 << 17)
def _leaning(word: str, tag: str) -> Leaning | None:
    """A tag overrules the lists."""
    if not tag:
        return _LISTED.get(word)
    if kind := _KINDS.get("_".join(tag.split("_")[:2])):
        return Leaning(kind, 1 if languages.script(word) in _HEAD_FIRST else -1)
    return None
