"""What each marker of a Toolbox file holds, by its name, or by its place and its content."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from wordweft.formats import tier_names
from wordweft.formats.tier_names import TierRole
from wordweft.formats.tiers import Tier

SPEAKER = "elanparticipant", "eudicop", "speaker", "participant", "sp", "spk"
START = "elanbegin", "eudicot0", "audbegin", "begin"
END = "elanend", "eudicot1", "audend", "end"
_ANALYSIS = TierRole.MORPHEMES, TierRole.GLOSS, TierRole.WORD_CLASS


class MarkedLine(NamedTuple):
    """A field, with the lines that go on from it."""

    line: int
    marker: str
    speaker: str
    """ELAN may export it as part of the marker, as in `\\tx@Ana`."""
    text: str


@dataclass(frozen=True, slots=True)
class Markers:
    """Any but the first two may be "", if the file has no such marker."""

    source: str
    target: str
    title: str
    reference: str
    words: str
    """The line that the others stand under. It is most often the source."""
    below: tuple[str, ...]
    """The morphemes, their glosses and their classes."""

    def uses(self, tier: Tier) -> bool:
        own = self.source, self.target, self.title, self.reference, self.words, *self.below
        return tier.name in own or tier.role is TierRole.NOTE or _is_occasion(tier)


def tiers_of(fields: Sequence[MarkedLine]) -> list[Tier]:
    """The blocks of a wrapped sentence count as one text."""
    texts: dict[str, list[list[str]]] = {}
    open_ = set[str]()
    for field in fields:
        if field.text.strip() and field.marker and not field.marker.startswith("_"):
            role = tier_names.role(field.marker)
            if role in (TierRole.TRANSLATION, TierRole.REFERENCE):
                open_.clear()
            if field.marker not in open_:
                texts.setdefault(field.marker, []).append([])
            texts[field.marker][-1].append(field.text)
            if role in (TierRole.TEXT, TierRole.WORDS) and len(texts[field.marker][-1]) < 10:
                open_.add(field.marker)
            else:
                open_.discard(field.marker)
    return [Tier(m, tier_names.role(m), list(map(" ".join, each))) for m, each in texts.items()]


def of(fields: Sequence[MarkedLine], offered: list[Tier], source: Tier, target: Tier) -> Markers:
    filled = [field.marker for field in fields if field.text.strip()]
    counts, after = Counter(filled), Counter(pairwise(filled))
    free = [tier for tier in offered if tier is not source and tier is not target]

    def is_under(lower: Tier, upper: Tier) -> bool:
        return 2 * after[upper.name, lower.name] > counts[lower.name]

    def unnamed_under(upper: Tier | None) -> Tier | None:
        unnamed = (tier for tier in free if tier.role is TierRole.UNKNOWN)
        return upper and next((tier for tier in unnamed if is_under(tier, upper)), None)

    def named(role: TierRole) -> Tier | None:
        fitting = [tier for tier in free if tier.role is role]
        own = (tier for tier in fitting if target.language and tier.language == target.language)
        return next(own, None) or max(fitting, key=lambda tier: len(tier.texts), default=None)

    parts = named(TierRole.MORPHEMES) or _if_segmented(unnamed_under(source), source)
    glosses = named(TierRole.GLOSS) or _if_item_for_item(unnamed_under(parts), parts)
    classes = named(TierRole.WORD_CLASS) or _if_item_for_item(unnamed_under(glosses), glosses)
    below = [tier.name if tier else "" for tier in (parts, glosses, classes)]
    if source.role in _ANALYSIS or not (first := parts or glosses or classes):
        words, below = "", []
    else:
        texts = (t for t in offered if t.role in (TierRole.TEXT, TierRole.WORDS))
        words = next((tier for tier in texts if is_under(first, tier)), source).name
    # Some projects use \id for the lexicon's number of each morpheme.
    before = offered[: offered.index(source)]
    title = next((tier.name for tier in before if tier.name.lower() == "id"), "")
    ids = [t for t in free if t.holds_ids and t.name.lower() != "id" and not _is_occasion(t)]
    references = [tier for tier in ids if tier.role is TierRole.REFERENCE]
    references = references or [t for t in ids if t in before and len(set(t.texts)) > 1]
    reference = max(references, key=lambda tier: len(tier.texts)).name if references else ""
    return Markers(source.name, target.name, title, reference, words, tuple(below))


def _if_segmented(tier: Tier | None, text: Tier) -> Tier | None:
    return tier if tier and tier.is_like(text) and re.search("[-=]", tier.sample) else None


def _if_item_for_item(tier: Tier | None, upper: Tier | None) -> Tier | None:
    lines = list(zip(upper.texts[:50], tier.texts, strict=False)) if tier and upper else []
    return (
        tier if 2 * sum(len(a.split()) == len(b.split()) for a, b in lines) > len(lines) else None
    )


def _is_occasion(tier: Tier) -> bool:
    return tier.name.lower() in (*SPEAKER, *START, *END)
