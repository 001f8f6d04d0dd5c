"""How words were cut and glossed before, and what that suggests for a word that comes again."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest
from typing import Generic, TypeVar

from wordweft.corpus import BOUNDARY_MARKS, Pair, Sentence, is_punctuation, normalized
from wordweft.links import Alignment, Side, Token, ends, offsets
from wordweft.syllables import cut_places, spelled_parts

T = TypeVar("T")
Forms = tuple[str, ...]
_SHORTEST_STEM = 3  # letters, for a stem that has not been seen
_LONGEST_WORD = 80
_INVISIBLE = dict.fromkeys(map(ord, "\u200c\u200d"))


@dataclass(frozen=True, slots=True)
class Proposal:
    """Cuts and glosses for a word, which are only suggested until a person accepts them."""

    word: Token
    cuts: tuple[float, ...]
    parts: Forms
    gloss: str
    """Hyphens part the glosses of its morphemes."""
    guessed: bool = False
    """The word is new, and only its ending is known."""


@dataclass(frozen=True, slots=True)
class _Precedent:
    """One word that was cut or glossed. Forms are folded."""

    side: Side
    word: str
    gloss: str
    parts: Forms = ()
    part_glosses: Forms = ()
    partners: tuple[Forms, ...] = ()
    """The words that each part is linked to."""
    endings: tuple[tuple[str, Forms], ...] = ()
    """Each run of its last suffixes, as it is written and in parts."""


class _Votes(Generic[T]):
    """For each form on each side, how often it was given each value."""

    def __init__(self) -> None:
        self._counts = defaultdict[tuple[Side, str], Counter[T]](Counter)

    def count(self, side: Side, form: str, value: T, sign: int) -> None:
        if value:
            counts = self._counts[side, form]
            counts[value] = counts.pop(value, 0) + sign  # the latest goes last
            if not counts[value]:
                del counts[value]

    def all(self, side: Side, form: str) -> Counter[T]:
        return self._counts.get((side, form)) or Counter()

    def best(self, side: Side, form: str) -> T | None:
        """The most frequent, and of those the latest."""
        counts = self._counts.get((side, form))
        return max(reversed(counts), key=counts.__getitem__) if counts else None


class Precedents:
    """Holds counts in memory, so a proposal takes the same time in a corpus of any size."""

    def __init__(self) -> None:
        self._pairs: dict[int, list[_Precedent]] = {}
        self._distinct: dict[_Precedent, _Precedent] = {}
        """Most words come again, and then take no more memory."""
        self._cuts, self._endings = _Votes[Forms](), _Votes[Forms]()
        self._glosses, self._partners = _Votes[str](), _Votes[str]()
        self._suffix_glosses, self._stems = _Votes[str](), _Votes[bool]()
        self._last_letters = Counter[tuple[Side, str]]()

    def note(self, key: int, pair: Pair, links: Alignment | None) -> None:
        """Takes the place of what was noted under this key."""
        self.forget(key)
        every = (x for side in Side for x in _precedents(pair, links or Alignment(), side))
        if found := [self._distinct.setdefault(each, each) for each in every]:
            self._pairs[key] = found
            self._count(found, 1)

    def among(self, keys: Sequence[int]) -> set[int]:
        """Those of these pairs that it has precedents from."""
        return self._pairs.keys() & keys

    def forget(self, key: int) -> None:
        self._count(self._pairs.pop(key, []), -1)

    def _count(self, precedents: Sequence[_Precedent], sign: int) -> None:
        for each in precedents:
            side = each.side
            self._cuts.count(side, each.word, each.parts, sign)
            self._glosses.count(side, each.word, each.gloss, sign)
            self._stems.count(side, each.parts[0] if each.parts else each.word, True, sign)
            for n, (part, gloss) in enumerate(zip(each.parts, each.part_glosses, strict=False)):
                (self._suffix_glosses if n else self._glosses).count(side, part, gloss, sign)
            for part, partners in zip(each.parts, each.partners, strict=False):
                for partner in partners:
                    self._partners.count(side, part, partner, sign)
            for ending, parts in each.endings:
                self._endings.count(side, ending, parts, sign)
                self._last_letters[side, each.word[-1]] += sign

    def partners(self, side: Side, part: str) -> Counter[str]:
        """The words that this morpheme was linked to, folded."""
        return self._partners.all(side, folded(part))

    def proposals(self, pair: Pair, links: Alignment) -> list[Proposal]:
        """For each word that could get a cut or a gloss. What a word has already is kept."""
        found = (
            self._proposal(pair.side(side), Token(side, place), text, links)
            for side in (Side if self._pairs else ())
            for place, text in enumerate(pair.side(side).tokens)
            if len(text) <= _LONGEST_WORD and not is_punctuation(text)
        )
        return [proposal for proposal in found if proposal]

    def _proposal(
        self, sentence: Sentence, word: Token, text: str, links: Alignment
    ) -> Proposal | None:
        side, own_cuts = word.side, tuple(offsets(links.cuts, *word))
        own_gloss = sentence.glosses[word.place] if sentence.glosses else ""
        analysed = _analysed(sentence, word.place)
        known_cuts = _located(text, analysed or self._cuts.best(side, folded(text)) or ())
        cuts = own_cuts or known_cuts
        known_gloss = self._glosses.best(side, folded(text)) or ""
        guessed = not (cuts or analysed or (known_gloss and "-" not in known_gloss))
        if guessed:
            cuts = self._by_ending(side, text)
        parts = spelled_parts(text, cuts)
        known = known_gloss.split("-", len(cuts))
        if len(known) < len(parts) or (own_cuts and known_cuts not in ((), own_cuts)):
            known = []  # it is the gloss of other parts
        glosses = [
            own or whole or self._gloss(side, part, suffix=n > 0)
            for n, (part, own, whole) in enumerate(
                zip_longest(parts, own_gloss.split("-", len(cuts)), known)
            )
        ]
        gloss = "-".join(glosses) if any(glosses) else ""
        if analysed and own_gloss:
            gloss = own_gloss
        if (cuts, gloss.rstrip("-")) == (own_cuts, own_gloss.rstrip("-")):
            return None
        return Proposal(word, cuts, tuple(parts), gloss, guessed and bool(cuts))

    def _gloss(self, side: Side, part: str, *, suffix: bool) -> str:
        gloss = (self._suffix_glosses if suffix else self._glosses).best(side, folded(part))
        return (gloss or "").replace("-", ".")

    def _by_ending(self, side: Side, text: str) -> tuple[float, ...]:
        """Cuts off known suffixes: those that leave a known stem, or else the longest."""
        if not self._last_letters[side, folded(text)[-1:]]:
            return ()
        found = []
        for stem, ending in _halves(text):
            if suffixes := self._endings.best(side, ending):
                known = bool(self._stems.best(side, stem))
                # Any word may happen to end in one letter, so that must have been seen twice.
                seen = len(ending) > 1 or self._endings.all(side, ending).total() > 1
                if known or (seen and len(stem) >= _SHORTEST_STEM):
                    found.append((known, len(ending), (stem, *suffixes)))
        return _located(text, max(found)[2]) if found else ()


@lru_cache(maxsize=1 << 16)
def folded(text: str) -> str:
    """One form for a word however it was typed."""
    return normalized(text).casefold().translate(_INVISIBLE)


def _precedents(pair: Pair, links: Alignment, side: Side) -> Iterator[_Precedent]:
    sentence, cut_words = pair.side(side), {cut.word for cut in links.cuts if cut.side is side}
    others = pair.cut(links.cuts).side(side.other).tokens if cut_words else ()
    for place, text in enumerate(sentence.tokens):
        gloss = sentence.glosses[place] if sentence.glosses else ""
        word, analysed = folded(text), _analysed(sentence, place)
        if not word or len(text) > _LONGEST_WORD:
            continue
        if place in cut_words:
            at = offsets(links.cuts, side, place)
            parts = tuple(map(folded, spelled_parts(text, at)))
            own = (links.touching([Token(side, n)]) for n in links.places(side, place))
            partners = tuple(
                tuple(folded(others[ends(link)[side.other].place]) for link in each) for each in own
            )
            tails = (folded(spelled_parts(text, [offset])[1]) for offset in at)
            endings = tuple((tail, parts[n:]) for n, tail in enumerate(tails, 1))
            glosses = tuple(gloss.split("-", len(at))) if "-" in gloss else ()
            yield _Precedent(side, word, gloss, parts, glosses, partners, endings)
        elif analysed:
            morphemes = sentence.analyses[place]
            endings = tuple(
                ("".join(analysed[n:]), analysed[n:])
                for n in range(1, len(analysed))
                if all(each.form.startswith(tuple(BOUNDARY_MARKS)) for each in morphemes[n:])
            )
            glosses = tuple(each.gloss.strip(BOUNDARY_MARKS) for each in morphemes)
            yield _Precedent(side, word, gloss, analysed, glosses, endings=endings)
        elif gloss:
            yield _Precedent(side, word, gloss)


def _analysed(sentence: Sentence, place: int) -> Forms:
    """The morphemes that a file gave the word, if there are several."""
    morphemes = sentence.analyses[place] if sentence.analyses else ()
    if len(morphemes) < 2:
        return ()
    return tuple(folded(each.form.strip(BOUNDARY_MARKS)) for each in morphemes)


@lru_cache(maxsize=1 << 12)
def _halves(text: str) -> list[Forms]:
    return [tuple(map(folded, spelled_parts(text, [place]))) for place in cut_places(text)]


@lru_cache(maxsize=1 << 14)
def _located(text: str, parts: Forms) -> tuple[float, ...]:
    """The cuts that give these parts, or none if they don't spell the word."""
    cuts: list[float] = []
    for place in cut_places(text) if parts else ():
        made = spelled_parts(text, [*cuts[-1:], place])[-2]
        if len(cuts) < len(parts) - 1 and folded(made) == parts[len(cuts)]:
            cuts.append(place)
    return tuple(cuts) if tuple(map(folded, spelled_parts(text, cuts))) == parts else ()
