"""Numbers for words, tags and glosses, and the tests that are made once for each of them."""

import re
import time
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import compress, filterfalse
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import ArrayLike

from wordweft.analysis.patterns.notation import expression_fault
from wordweft.analysis.patterns.tree import (
    Attribute,
    PatternError,
    WordTest,
    simple_alternatives,
    starred,
)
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
_FEW_STARS = 2
_BETWEEN = "\0"


class SpellingRule(NamedTuple):
    """How a word is spelled before it is compared. Joiners and normalisation never count."""

    any_case: bool = True
    any_accents: bool = False
    in_latin: bool = False
    in_ascii: bool = False
    """Romanised without diacritics. A word in Latin letters keeps its own: “a” is not “à”."""

    def spell(self, texts: list[str]) -> list[str]:
        """All in one string, which is several times quicker than one by one."""
        fold = searchable if self.any_case else _without_joiners
        own = fold(_BETWEEN.join(texts))
        if own.count(_BETWEEN) >= len(texts):
            return self.spell([text.replace(_BETWEEN, "\ufffd") for text in texts]) if texts else []
        spelled = own.split(_BETWEEN)
        if self.in_latin and not own.isascii():
            romans = (roman := fold(romanized(own))).split(_BETWEEN)
            plain = unaccented(roman).split(_BETWEEN) if self.in_ascii else romans
            every = zip(spelled, romans, plain, strict=True)
            spelled = [word if word == full else bare or full for word, full, bare in every]
        if self.any_accents:
            apart = unicodedata.normalize("NFD", _BETWEEN.join(spelled))
            spelled = normalized(_ACCENTS.sub("", apart)).split(_BETWEEN)
        return spelled


class TextNumbers(Numbering):
    """Also keeps the texts by number, and each spelling that has been worked out."""

    def __init__(self) -> None:
        self.texts: list[str] = []
        self._spellings: dict[SpellingRule, dict[int, str]] = {}

    def __missing__(self, text: str) -> int:
        self[text] = number = len(self.texts)
        self.texts.append(text)
        return number

    def spelled(self, rule: SpellingRule, numbers: Integers) -> list[str]:
        known, wanted = self._spellings.setdefault(rule, {}), numbers.tolist()
        new = list(filterfalse(known.__contains__, wanted))
        known.update(zip(new, rule.spell(list(map(self.texts.__getitem__, new))), strict=True))
        return list(map(known.__getitem__, wanted))


class PerEntry:
    """A number for each entry of a vocabulary, which is worked out when the entry is first met."""

    def __init__(self, vocabulary: TextNumbers, work_out: Callable[[Integers], ArrayLike]) -> None:
        self._texts, self._work_out = vocabulary.texts, work_out
        self._known = np.empty(0, np.int32)

    def of(self, numbers: Integers) -> Integers:
        if len(self._known) < len(self._texts):
            self._known = np.append(self._known, np.full(len(self._texts), _UNKNOWN, np.int32))
        found = self._known.take(numbers)
        if len(new := numbers[found == _UNKNOWN]):
            new = np.flatnonzero(np.bincount(new))
            self._known[new] = self._work_out(new)
            found = self._known.take(numbers)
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
    rule = SpellingRule(test.any_case or test.attribute is Attribute.TAG, test.any_accents)
    passing = _comparison(test.value, rule)
    if test.attribute is Attribute.ROMANIZATION:
        rule = rule._replace(in_latin=True)
    elif not as_written and may_be_romanized(test):
        rule = rule._replace(in_latin=True, in_ascii=test.value.isascii())

    def verdicts(numbers: Integers) -> list[bool]:
        texts = vocabulary.spelled(rule, numbers)
        if test.attribute not in (Attribute.MORPHEME, Attribute.GLOSS):
            return passing(texts)
        forms = [_forms(test.attribute, text) for text in texts]
        every = list(set().union(*forms))
        passed = set(compress(every, passing(every)))
        return [not passed.isdisjoint(own) for own in forms]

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


def _without_joiners(text: str) -> str:
    return normalized(text.replace("\u200c", "").replace("\u200d", ""))


def _comparison(value: str, rule: SpellingRule) -> Callable[[list[str]], list[bool]]:
    """For texts that are spelled by the rule. Words with few stars need no watching."""
    alternatives = [rule.spell(pieces) for pieces in simple_alternatives(value) or ()]
    longest = max(map(len, alternatives), default=0)
    if longest == 1:
        wanted = {word for [word] in alternatives}
        return lambda texts: list(map(wanted.__contains__, texts))
    if 1 < longest <= _FEW_STARS + 1:
        simple = re.compile("|".join(map(starred, alternatives)), re.DOTALL)
        return lambda texts: list(map(bool, map(simple.fullmatch, texts)))
    [own] = rule._replace(any_case=False).spell([value])
    flags = regex.DOTALL | (regex.IGNORECASE | regex.FULLCASE if rule.any_case else 0)
    # It can't be read if a joiner or an accent was all that one of its parts had.
    return partial(_matching, regex.compile(value if expression_fault(own) else own, flags))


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
