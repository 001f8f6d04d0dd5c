"""Numbers for words, tags and glosses, and the tests that are made once for each of them."""

import re
import time
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

import numpy as np
import regex

from wordweft.analysis.patterns.tree import Attribute, PatternError, WordTest, simple_alternatives
from wordweft.corpus import BOUNDARY_MARKS, normalized
from wordweft.link_arrays import Flags, Integers
from wordweft.project.bulk import Numbering
from wordweft.project.search import in_latin_letters, searchable
from wordweft.text.romanize import romanized, unaccented

APART = "\x1f"
"""Stands between the morphemes, or the glosses, of one word."""
PATIENCE = 0.3
"""Seconds of processor time for one test of one stretch of pairs. Sound tests take a tenth."""
_ACCENTS = re.compile("[\u0300-\u036f]")
_GLOSS_PARTS = re.compile(f"[{BOUNDARY_MARKS}]"), re.compile(f"[{BOUNDARY_MARKS}.:]")
_UNKNOWN = -1


class SpellingRule(NamedTuple):
    """How a word is spelled before it is compared. Joiners and normalisation never count."""

    any_case: bool = True
    any_accents: bool = False
    in_latin: bool = False
    in_ascii: bool = False
    """Romanised without diacritics. A word in Latin letters keeps its own: “a” is not “à”."""

    def spell(self, text: str) -> str:
        joined = text.replace("\u200c", "").replace("\u200d", "")
        text = searchable(joined) if self.any_case else normalized(joined)
        if self.in_latin and (roman := romanized(text)) != text:
            roman = searchable(roman) if self.any_case else normalized(roman)
            text = (self.in_ascii and unaccented(roman)) or roman
        if self.any_accents:
            return normalized(_ACCENTS.sub("", unicodedata.normalize("NFD", text)))
        return text


class _Spellings(dict[str, str]):
    def __init__(self, rule: SpellingRule) -> None:
        self._spell = rule.spell

    def __missing__(self, text: str) -> str:
        spelled = self._spell(text)
        return self.setdefault(text, text if spelled == text else spelled)


class TextNumbers(Numbering):
    """Also keeps the texts by number, and each spelling that has been worked out."""

    def __init__(self) -> None:
        self.texts: list[str] = []
        self._spellings: dict[SpellingRule, _Spellings] = {}

    def __missing__(self, text: str) -> int:
        self.texts.append(text)
        return super().__missing__(text)

    def speller(self, rule: SpellingRule) -> Callable[[str], str]:
        return self._spellings.setdefault(rule, _Spellings(rule)).__getitem__


class PerEntry:
    """A number for each entry of a vocabulary, which is worked out when the entry is first met."""

    def __init__(
        self, vocabulary: TextNumbers, work_out: Callable[[list[str]], Sequence[int] | Integers]
    ) -> None:
        self._texts, self._work_out = vocabulary.texts, work_out
        self._known = np.empty(0, np.int32)

    def of(self, numbers: Integers) -> Integers:
        if len(self._known) < len(self._texts):
            self._known = np.append(self._known, np.full(len(self._texts), _UNKNOWN, np.int32))
        found = self._known[numbers]
        if len(new := numbers[found == _UNKNOWN]):
            new = np.flatnonzero(np.bincount(new))
            self._known[new] = self._work_out(list(map(self._texts.__getitem__, new.tolist())))
            found = self._known[numbers]
        return found


def may_be_romanized(test: WordTest) -> bool:
    """Whether it spells out words in Latin letters, which could stand for another script's."""
    if test.attribute not in (Attribute.WORD, Attribute.MORPHEME):
        return False
    pieces = (piece for each in simple_alternatives(test.value) or () for piece in each)
    return in_latin_letters(searchable("".join(pieces)))


def tester(
    test: WordTest, vocabulary: TextNumbers, *, as_written: bool
) -> Callable[[Integers], Flags]:
    """Says which of some entries pass."""
    any_case = test.any_case or test.attribute is Attribute.TAG
    rule = SpellingRule(any_case, test.any_accents)
    own = rule._replace(any_case=False).spell(test.value)
    literals = simple_alternatives(own) or [[]]
    wanted = {rule.spell(pieces[0]) for pieces in literals if len(pieces) == 1}
    flags = regex.DOTALL | (regex.IGNORECASE | regex.FULLCASE if any_case else 0)
    if test.attribute is Attribute.ROMANIZATION:
        rule = rule._replace(in_latin=True)
    elif not as_written and may_be_romanized(test):
        rule = rule._replace(in_latin=True, in_ascii=own.isascii())
    spell = vocabulary.speller(rule)
    if all(len(pieces) == 1 for pieces in literals):
        passing = partial(_among, wanted)
    else:
        try:
            passing = partial(_matching, regex.compile(own, flags))
        except regex.error:  # a joiner or an accent was all that a part of it had
            passing = partial(_matching, regex.compile(test.value, flags))

    def verdicts(texts: list[str]) -> list[bool]:
        if test.attribute not in (Attribute.MORPHEME, Attribute.GLOSS):
            return passing(list(map(spell, texts)))
        forms = [[spell(form) for form in _forms(test.attribute, text)] for text in texts]
        every = list({form for own in forms for form in own})
        passed = dict(zip(every, passing(every), strict=True))
        return [any(map(passed.__getitem__, own)) for own in forms]

    known = PerEntry(vocabulary, verdicts)
    return lambda numbers: known.of(numbers) > 0


@contextmanager
def stopping_runaways(what: str) -> Iterator[None]:
    try:
        yield
    except (TimeoutError, MemoryError):
        raise PatternError(
            f"{what} was stopped, because it has too many ways to match; "
            "take out a repeat (* or +) that is inside another, or beside one like it."
        ) from None


def _among(wanted: set[str], texts: list[str]) -> list[bool]:
    return list(map(wanted.__contains__, texts))


def _matching(expression: "regex.Pattern[str]", texts: list[str]) -> list[bool]:
    match, clock = expression.fullmatch, time.thread_time
    end = clock() + PATIENCE
    with stopping_runaways(f"The regular expression “{expression.pattern[:60]}”"):
        return [
            match(text, timeout=max(end - clock(), 0), concurrent=False) is not None
            for text in texts
        ]


def _forms(attribute: Attribute, text: str) -> set[str]:
    """A word has a morpheme with its hyphen or without, and a gloss as a whole or in parts."""
    whole = text.split(APART)
    if attribute is Attribute.MORPHEME:
        return {*whole, *(form.strip(BOUNDARY_MARKS) or form for form in whole)}
    parts = (part for gloss in whole for between in _GLOSS_PARTS for part in between.split(gloss))
    return {*whole, *filter(None, parts)}
