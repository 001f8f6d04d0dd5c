"""Finding three grammatical relations from one side's tags alone, by rules that users can read.

Each rule first asks the whole text which of its two words comes first in this language.
`benchmarks/word_order.py` checks the rules against the dependencies of treebanks.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wordweft.analysis.report.evidence import WordArrays
from wordweft.analysis.spans import IntArray, Mask
from wordweft.links import Side

_OTHER, _NOUN, _PRONOUN, _ADJECTIVE, _MODIFIER, _ADPOSITION, _VERB, _AUXILIARY = range(8)
# The tags of UPOS, Penn, ILMT and BIS
_TAGS = {
    _NOUN: r"NOUN|PROPN|NN\w*|NST|NLOC|N[_-].+",
    _PRONOUN: r"PRON|PRP|PR[_-].+",
    _ADJECTIVE: r"ADJ|JJ[RS]?",
    _MODIFIER: r"DET|NUM|ADV|P?DT|CD|PRP\$|RB[RS]?|DEM|INTF|Q[CFO]|QFNUM|(DM|QT)[_-].+",
    _ADPOSITION: r"ADP|IN|PSP|PREP",
    _AUXILIARY: r"AUX|MD|(V[_-]+)?VAUX.*",
    _VERB: r"VERB|VB[DGNPZ]?|VF?M|VJJ|VNN|VRB|V[_-].+",
}
_IN_A_PHRASE = _NOUN, _PRONOUN, _ADJECTIVE, _MODIFIER
_PHRASE = (
    "A phrase is an unbroken row of nouns, pronouns, determiners, numbers, adjectives and adverbs."
)


@dataclass(frozen=True, slots=True)
class TagRelation:
    name: str
    """Its two words, in the order that they have in this language."""
    rule: str
    first: IntArray
    """For each occurrence, the index of its earlier word."""
    second: IntArray


def relations(words: WordArrays, side: Side) -> list[TagRelation]:
    """Of an adposition, of a verb and of an adjective."""
    text = _TaggedText(words, side)
    return [_of_adposition(text), _of_verb(text), _of_adjective(text)]


class _TaggedText:
    """The kinds of one side's words, with a gap before and after each sentence."""

    def __init__(self, words: WordArrays, side: Side) -> None:
        members = np.flatnonzero(words.on(side))
        pair = words.pair[members]
        spots = np.arange(1, len(members) + 1) + pair
        size = int(spots.max(initial=0)) + 2
        self._kinds = np.full(size, _OTHER, np.int8)
        self._kinds[spots] = np.array(list(map(_kind, words.tags)), np.int8)[words.tag[members]]
        self._word, self.pair = np.zeros((2, size), np.int32)
        self._word[spots], self.pair[spots] = members, pair

    def all(self, *kinds: int) -> IntArray:
        return np.flatnonzero(np.isin(self._kinds, kinds))

    def has(self, spots: IntArray, *kinds: int) -> Mask:
        return np.isin(self._kinds[spots], kinds)

    def past(self, spots: IntArray, step: int, *kinds: int) -> IntArray:
        """From each spot, the nearest in this direction that has none of the kinds."""
        reached, moving = spots + step, np.arange(len(spots))
        while len(moving := moving[self.has(reached[moving], *kinds)]):
            reached[moving] += step
        return reached

    def head_after(self, spots: IntArray) -> IntArray:
        """The last noun or pronoun of the phrase after each spot, or else the spot itself."""
        ends = self.past(spots, 1, *_IN_A_PHRASE)
        return self.past(ends, -1, _ADJECTIVE, _MODIFIER)

    def relation(
        self, name: str, rule: str, first: IntArray, second: IntArray, found: Mask
    ) -> TagRelation:
        return TagRelation(name, rule, self._word[first[found]], self._word[second[found]])


def _kind(tag: str) -> int:
    return next((kind for kind, tags in _TAGS.items() if re.fullmatch(tags, tag, re.I)), _OTHER)


def _of_adposition(text: _TaggedText) -> TagRelation:
    spots = text.all(_ADPOSITION)
    heads, after_noun = text.head_after(spots), text.has(spots - 1, _NOUN, _PRONOUN)
    # Adpositions that lack a phrase after them are a seventh as many as those that lack a noun
    # before them in English, and three quarters as many in Odia.
    if 3 * np.count_nonzero(~text.has(spots + 1, *_IN_A_PHRASE)) > np.count_nonzero(~after_noun):
        rule = "the noun or pronoun just before an adposition"
        return text.relation("noun and postposition", rule, spots - 1, spots, after_noun)
    rule = "an adposition, and the last noun or pronoun of the phrase after it"
    return text.relation("preposition and noun", rule, spots, heads, heads > spots)


def _of_verb(text: _TaggedText) -> TagRelation:
    spots, either = text.all(_VERB), text.all(_VERB, _NOUN)
    last = either[np.diff(text.pair[either], append=-1) != 0]
    for others in (spots, text.all(_NOUN)):  # only sentences that have both
        last = last[np.isin(text.pair[last], text.pair[others])]
    if 2 * text.has(last, _VERB).sum() > len(last):
        rule = (
            "the noun or pronoun just before a verb. It is often not the object, "
            "because tags can't tell an object from a subject there"
        )
        found = text.has(spots - 1, _NOUN, _PRONOUN)
        return text.relation("noun and verb", rule, spots - 1, spots, found)
    heads = text.head_after(spots)
    rule = "a verb, and the last noun or pronoun of the phrase after it, unless a verb comes next"
    found = (heads > spots) & ~text.has(heads + 1, _VERB, _AUXILIARY)
    return text.relation("verb and object", rule, spots, heads, found)


def _of_adjective(text: _TaggedText) -> TagRelation:
    spots = text.all(_ADJECTIVE)
    if text.has(spots - 1, _NOUN).sum() > text.has(spots + 1, _NOUN).sum():
        nouns = text.past(spots, -1, _ADJECTIVE)
        rule = "an adjective, and the noun before it, with only adjectives between them"
        return text.relation("noun and adjective", rule, nouns, spots, text.has(nouns, _NOUN))
    nouns = text.past(spots, 1, _ADJECTIVE)
    rule = "an adjective, and the noun after it, with only adjectives between them"
    return text.relation("adjective and noun", rule, spots, nouns, text.has(nouns, _NOUN))


def explained(found: Sequence[TagRelation]) -> tuple[str, ...]:
    """The rules, as sentences."""
    said = tuple(f"“{each.name.capitalize()}” is {each.rule}." for each in found)
    return (*said, _PHRASE) if any("phrase" in each.rule for each in found) else said
