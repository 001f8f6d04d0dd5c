"""Parting a word into a stem and an ending, with no list of any language's endings.

Letters are an ending if many words are other words with those letters added. Indic words are
compared in romanisation, because an ending often begins inside a written syllable.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate
from math import sqrt

from wordweft.analysis.patterns.vocabulary import SpellingRule
from wordweft.corpus import BOUNDARY_MARKS
from wordweft.project.search import searchable
from wordweft.syllables import cut_places, spelled_parts
from wordweft.text.romanize import romanized

_INDIC = re.compile("[\u0900-\u0d7f]")
_LONGEST_ENDING, _SHORTEST_STEM = 9, 2  # letters
_SHORTEST_GUESS, _CHANGED = 4, 3  # letters of a stem that is no known word
_FEWEST_STEMS, _LEAST_SHARE = 3, 0.12
"""An ending follows so many known words, which are this share of all that end so."""
_SURE_SHARE = 0.35
"""Above this share, it comes off even a word that is commoner than its stem."""
_NEW_STEM = 0.4
"""What an ending counts for if it leaves no known word."""
_FEW = 0.03
_COMMON = 0.002  # of all words
_LAST = chr(0x10FFFF)
_MARKS = tuple(BOUNDARY_MARKS)


def known_stem(morphemes: Sequence[str]) -> str:
    """The first morpheme that is no prefix."""
    return morphemes[_root(morphemes)].strip(BOUNDARY_MARKS)


def known_ending(morphemes: Sequence[str]) -> str:
    """The last morpheme, with a hyphen if it comes after the stem."""
    last = morphemes[-1]
    return last if last.startswith(_MARKS) or _root(morphemes) == len(morphemes) - 1 else f"-{last}"


def _root(morphemes: Sequence[str]) -> int:
    return next((n for n, form in enumerate(morphemes) if not form.endswith(_MARKS)), 0)


class WordEndings:
    """Count a sample of one language's text first, and then ask about any word."""

    def __init__(self) -> None:
        self._sounds: dict[str, str] = {}
        self._counts = Counter[str]()
        self._written: dict[str, str] = {}
        self._endings: dict[str, tuple[int, float] | None] = {}
        self._from_end: dict[str, float | None] = {}

    def count(self, words: list[str], counts: Iterable[int]) -> None:
        """Takes words as `searchable` spells them."""
        romans = SpellingRule(in_latin=True).spell(words)
        for word, roman, count in zip(words, romans, counts, strict=True):
            sounds = self._sounds[word] = roman if _INDIC.search(word) else word
            if not sounds:
                continue
            self._written.setdefault(sounds, word)
            self._counts[sounds] = self._counts.get(sounds, 0) + count

    def ending(self, word: str) -> str:
        """With a hyphen before it. A word that has none is given whole."""
        parts = self._parted(word)
        return f"-{parts[1]}" if parts else word

    def stem(self, word: str) -> str:
        """Endings come off for as long as a known word is left, and the last one in any case."""
        forms = [word]
        while parts := self._parted(forms[-1], to_known_stem=True):
            written, _, sounds = parts
            known = self._written.get(self._word_for(sounds) or self._word_near(sounds))
            if not known or known in forms:
                guessed = not (known or forms[1:]) and len(sounds) >= _SHORTEST_GUESS
                return written if guessed else forms[-1]
            forms.append(known)
        return forms[-1]

    def _word_near(self, stem: str) -> str:
        """A suffix may have changed the stem's last letters, or be too rare to be known."""
        sizes = range(len(stem) - 1, max(len(stem) - _CHANGED, _SHORTEST_GUESS) - 1, -1)
        near = (stem[:size] + vowel for size in sizes for vowel in ("", "a"))
        return next(filter(self._counts.__contains__, near), "")

    def _is_base(self, word: str, stem: str) -> bool:
        """Whether nearly all words with this stem have the rest of the word too, and more."""
        family = self._tokens_beginning(word.removesuffix("a"))
        others = self._tokens_beginning(stem) - family
        return 0 <= others < family * _FEW and family > 2 * self._counts[word] > 0

    def _parted(self, word: str, *, to_known_stem: bool = False) -> tuple[str, str, str] | None:
        """The stem and the ending as they are written, and the stem's sounds."""
        sounds = self._sounds.get(word) or _sounds(searchable(word))
        places = range(max(_SHORTEST_STEM, len(sounds) - _LONGEST_ENDING), len(sounds))
        found = {at: evidence for at in places if (evidence := self._evidence(sounds[at:]))}

        def strength(at: int) -> float:
            stems, share = found[at]
            return share * sqrt(stems) * (1 if self._word_for(sounds[:at], sounds) else _NEW_STEM)

        for best in sorted(found, key=strength, reverse=True):
            # An ending that is a commoner one with letters before it has taken those from the stem.
            inner = (at for at in found if best <= at < len(sounds) - 1)
            at = max((at for at in inner if found[at][1] > found[best][1] * 0.6), default=best)
            stem, ending = sounds[:at], sounds[at:]
            if sounds + ending in self._counts:  # it takes that ending, so it doesn't have it yet
                continue
            if not to_known_stem and len(ending) > 1 and self._is_base(sounds, stem):
                return None
            wanted = to_known_stem and self._word_for(stem, sounds)
            if not wanted and self._stands_alone(sounds, stem, found[at][1]):
                return None
            parts = self._cut(searchable(word), ending)
            if parts and len(parts[0]) > 1 and parts[1][0].isalpha():
                return parts[0], parts[1], stem
        return None

    def _word_for(self, stem: str, longer: str = "") -> str:
        """The known word that has this stem. A last vowel or a glide may be gone or added."""
        for word in (stem, f"{stem}a", f"{stem}u", stem[:-1] if stem[-1] in "yv" else ""):
            if word in self._counts and len(word) >= _SHORTEST_STEM and word != longer:
                return word
        return ""

    def _evidence(self, ending: str) -> tuple[int, float] | None:
        """How many known words it follows, and their share. None if it is no ending."""
        if ending not in self._endings:
            start, stop = _beginning_with(self._backwards, ending[::-1])
            words = [word[::-1] for word in self._backwards[start:stop] if word[len(ending) + 2 :]]
            stems = sum(bool(self._word_for(word[: -len(ending)], word)) for word in words)
            share = stems / (len(words) or 1)
            is_ending = stems >= _FEWEST_STEMS and share >= _LEAST_SHARE and ending[0].isalpha()
            self._endings[ending] = (stems, share) if is_ending else None
        return self._endings[ending]

    def _stands_alone(self, word: str, stem: str, share: float) -> bool:
        """A short word that is commoner than its stem, as a postposition is."""
        count, known = self._counts[word], self._word_for(stem, word)
        if count < _FEWEST_STEMS or len(word) > _LONGEST_ENDING:
            return False
        if known and share >= _SURE_SHARE and len(word) - len(stem) > 1:
            return False
        if known and count > self._sums[-1] * _COMMON:
            return count > self._counts[known]
        return count > self._tokens_beginning(stem) - self._tokens_beginning(word)

    def _tokens_beginning(self, letters: str) -> int:
        start, stop = _beginning_with(self._forwards, letters)
        return self._sums[stop] - self._sums[start]

    def _cut(self, word: str, ending: str) -> list[str] | None:
        """None if the script can't be cut there."""
        if not _INDIC.search(word):
            return [word[: -len(ending)], ending]
        back = self._from_end.get(ending)
        for places in ([len(word) - back] if back else [], None):
            for place in cut_places(word)[::-1] if places is None else places:
                if place > 0 and _sounds((parts := spelled_parts(word, [place]))[1]) == ending:
                    self._from_end[ending] = len(word) - place
                    return parts
        return None

    @cached_property
    def _forwards(self) -> list[str]:
        return sorted(self._counts)

    @cached_property
    def _backwards(self) -> list[str]:
        return sorted(word[::-1] for word in self._counts)

    @cached_property
    def _sums(self) -> list[int]:
        return list(accumulate(map(self._counts.__getitem__, self._forwards), initial=0))


def _sounds(word: str) -> str:
    return romanized(word) if _INDIC.search(word) else word


def _beginning_with(ordered: list[str], letters: str) -> tuple[int, int]:
    return bisect_left(ordered, letters), bisect_left(ordered, letters + _LAST)
