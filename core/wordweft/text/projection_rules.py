"""The rules by which tags and labelled spans cross the links of one pair."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import inf
from typing import NamedTuple

from wordweft.corpus import is_punctuation
from wordweft.text.labelled_spans import OUTSIDE, LabelledSpan, spans_in, with_spans

_WORD_CLASSES = {
    "verb": ("VERB", "VB", "VM", "VF", "V_VM"),
    "noun": ("NOUN", "PROPN", "NN", "N_"),
    "adjective": ("ADJ", "JJ"),
    "numeral": ("NUM", "CD", "QC", "QT"),
    "pronoun": ("PRON", "PRP", "WP", "PR_"),
    "adverb": ("ADV", "RB"),
    "auxiliary": ("AUX", "MD", "VAUX", "V_VAUX"),
}
"""Each with how its tags begin in the UPOS, Penn, ILMT and BIS tagsets."""

TAG_RULES = {
    "content": (
        "The content word's tag",
        f"A word with several partners gets the tag that comes first of {', '.join(_WORD_CLASSES)}"
        " and the rest. Among equals, the strongest link decides.",
    ),
    "strongest": (
        "The strongest link's tag",
        "A word with several partners gets the tag of its link with the highest score.",
    ),
    "first": ("The first partner's tag", "A word with several partners gets the first one's tag."),
    "last": ("The last partner's tag", "A word with several partners gets the last one's tag."),
    "agreed": (
        "No tag if the partners differ",
        "A word with several partners gets a tag only if they all have it.",
    ),
}
"""Each rule's title, and what it does. The first is the default."""
SPAN_RULES = {
    "compact": (
        "The linked words, without strays",
        "A span goes from its first linked word to its last. But a stray word is left out if"
        " two or more words with other partners part it from the rest.",
    ),
    "outer": (
        "From the first linked word to the last",
        "A span goes from its first linked word to its last, and takes every word between them.",
    ),
    "unbroken": (
        "The longest row of linked words",
        "A span takes the longest row of words that are all linked to it.",
    ),
}
SHARED_WORD = "A word that is linked to two spans goes with its strongest link."
_GAP_COSTS = {"compact": (0.9, 0.0), "outer": (0.0, 0.0), "unbroken": (inf, inf)}
"""What it costs a span to take a word with other partners, and one with none. Its own bring 1."""


class Tie(NamedTuple):
    """A link, from the word that gives a tag to the word that receives it."""

    giver: int
    receiver: int
    sure: bool = True
    strength: float = inf
    """The aligner's score. A link that the aligner didn't make is stronger than any other."""


@dataclass(frozen=True, slots=True)
class Crossing:
    """The words of a pair, and the links of each receiving word that count."""

    givers: Sequence[str]
    receivers: Sequence[str]
    ties: Mapping[int, Sequence[Tie]]

    @classmethod
    def of(cls, givers: Sequence[str], receivers: Sequence[str], ties: Iterable[Tie]) -> "Crossing":
        """A link from a word to punctuation doesn't count, nor a possible one beside a sure one."""
        found = defaultdict[int, list[Tie]](list)
        for tie in sorted(ties):
            if is_punctuation(givers[tie.giver]) == is_punctuation(receivers[tie.receiver]):
                found[tie.receiver].append(tie)
        counted = {place: [t for t in own if t.sure] or own for place, own in found.items()}
        return cls(givers, receivers, counted)

    def tags(self, given: Sequence[str], tagset: str, rule: str) -> tuple[str, ...]:
        """A word without a tagged partner gets no tag, unless it is plainly punctuation."""
        mark = "PUNCT" if tagset == "UPOS" else ""
        values = [mark if is_punctuation(word) else "" for word in self.receivers]
        for place, ties in self.ties.items():
            if tie := deciding(ties, given, rule):
                values[place] = given[tie.giver]
        return tuple(values)

    def labels(self, given: Sequence[str], rule: str) -> tuple[str, ...]:
        found = filter(None, self.spans(spans_in(given), rule))
        return with_spans([OUTSIDE] * len(self.receivers), found)

    def spans(self, given: Sequence[LabelledSpan], rule: str) -> list[LabelledSpan | None]:
        """What becomes of each span. None runs over a word that belongs to another."""
        owner_of = {place: n for n, span in enumerate(given) for place in span.places}
        owners: dict[int, int] = {}
        for place, ties in self.ties.items() if given else ():
            if inside := [tie for tie in ties if tie.giver in owner_of]:
                owners[place] = owner_of[_strongest(inside).giver]
        own = defaultdict[int, list[int]](list)
        for place in sorted(owners):
            own[owners[place]].append(place)
        return [
            LabelledSpan(*self._stretch(own[n], owners, rule), span.label) if n in own else None
            for n, span in enumerate(given)
        ]

    def _stretch(self, own: list[int], owners: Mapping[int, int], rule: str) -> tuple[int, int]:
        """The stretch that is worth most, from one of a span's own words to another."""
        linked, unlinked = _GAP_COSTS[rule]
        stretches, start, worth, power = [], own[0], 0.0, 0.0
        for before, place in zip([own[0] - 1, *own], own, strict=False):
            for between in range(before + 1, place):
                worth -= inf if between in owners else linked if between in self.ties else unlinked
            if worth <= 0:
                start, worth, power = place, 0, 0
            worth, power = worth + 1, power + _strongest(self.ties[place]).strength
            stretches.append((worth, power, start, place + 1))
        return max(stretches, key=lambda stretch: stretch[:2])[2:]


def deciding(ties: Sequence[Tie], given: Sequence[str], rule: str) -> Tie | None:
    """Of a word's links, in the order of their partners, the one across which its tag comes."""
    tagged = [tie for tie in ties if given[tie.giver]]
    if len(tagged) < 2:
        return tagged[0] if tagged else None
    match rule:
        case "content":
            return min(tagged, key=lambda t: (_rank(given[t.giver]), -t.strength, -t.giver))
        case "strongest":
            return _strongest(tagged)
        case "first":
            return tagged[0]
        case "last":
            return tagged[-1]
    return tagged[0] if len({given[tie.giver] for tie in tagged}) == 1 else None


def _strongest(ties: Sequence[Tie]) -> Tie:
    return max(ties, key=lambda tie: tie.strength)


@lru_cache(maxsize=1024)
def _rank(tag: str) -> int:
    ranks = (n for n, starts in enumerate(_WORD_CLASSES.values()) if tag.upper().startswith(starts))
    return next(ranks, len(_WORD_CLASSES))
