"""Sharing out a word's links among the morphemes that it has just been cut into."""

import re
from collections.abc import Sequence

from wordweft.corpus import Pair, Sentence
from wordweft.links import Alignment, Token
from wordweft.text.precedents import Precedents, folded

_GRAMMAR_TAGS = {"ADP", "AUX", "CCONJ", "PART", "PRON", "SCONJ"}
_ARTICLES = {"the", "a", "an"}
_ENGLISH_GRAMMAR = frozenset(
    """about after also am and are as at be because been before being by can could did do does for
    from had has have he her him his i if in into is it its may me might must my n't near not of on
    onto or our shall she should since than that their them they through till to towards until upon
    us was we were when which while who will with would you your 's 'll 've""".split()  # noqa: SIM905
)
_NEAR = 3  # words, between a suffix's new partner and one of its stem's


def shared_out(
    pair: Pair, links: Alignment, parts: Sequence[Token], known: Precedents, *, add: bool
) -> Alignment:
    """`parts` come from one word or morpheme, and each still has all its links.

    Every link stays with one of them, so the links between whole words are the same. With `add`,
    a part may also get a free word nearby, to which it was linked before.
    """
    side = parts[0].side
    own, other = pair.side(side), pair.side(side.other)
    forms, words = own.tokens, [folded(word) for word in other.tokens]
    partners = sorted({link[side.other] for link in links.touching(parts)})

    def evidence(part: Token, place: int) -> tuple[bool, int]:
        gloss = own.glosses[part.place] if own.glosses else ""
        glossed = words[place] in re.split(r"[.\s_]", folded(gloss))
        return glossed, known.partners(side, forms[part.place])[words[place]]

    stem = _stem(own, parts)
    affix = parts[-1] if parts[-1] != stem else parts[0]
    grammar = _grammar_words(other, partners)
    for place in partners:
        usual = affix if place in grammar else stem
        keeper = max(parts, key=lambda part: (*evidence(part, place), part == usual))
        links = links.unlinked(part.link_to(place) for part in parts if part != keeper)

    for part in parts if add else ():
        taken = {link[side.other] for link in links.links}
        taken |= {word.place for word in links.unaligned if word.side is side.other}
        near = [
            (distance, place)
            for place in range(len(words))
            if place not in taken and any(evidence(part, place))
            if (distance := min((abs(place - n) for n in partners), default=_NEAR + 1)) <= _NEAR
        ]
        if near and not links.touching([part]):
            links = links.linked([part.link_to(min(near)[1])])
    return links


def _stem(sentence: Sentence, parts: Sequence[Token]) -> Token:
    """The first part, unless its gloss is in capitals or it is as short as a prefix."""
    forms, glosses = sentence.tokens, sentence.glosses
    longest = max(len(forms[part.place]) for part in parts)

    def is_affix(part: Token) -> bool:
        if gloss := glosses and glosses[part.place]:
            return gloss.isupper()
        form = forms[part.place]
        return form.isascii() and len(form) <= 2 < longest

    return next((part for part in parts if not is_affix(part)), parts[0])


def _grammar_words(sentence: Sentence, places: Sequence[int]) -> set[int]:
    """Those that an affix may stand for. If there are only such words, the stem gets one."""
    words, tags = [folded(word) for word in sentence.tokens], sentence.tags
    rest = [place for place in places if words[place] not in _ARTICLES]
    if tags and not _GRAMMAR_TAGS.isdisjoint(tags.values):
        found = {place for place in rest if tags.values[place] in _GRAMMAR_TAGS}
    else:
        found = {place for place in rest if words[place] in _ENGLISH_GRAMMAR}
        if not found and not all(words[place].isascii() for place in rest):
            found = {place for place in rest if len(words[place]) <= 3}
    if rest and len(found) == len(rest):
        found.remove(max(reversed(rest), key=lambda place: len(words[place])))
    return found
