"""Finding a pattern in many sentences at once.

Each test is made once for each distinct word, which gives every word of the sentences a class.
The classes are written as a string, in which the pattern is an ordinary regular expression.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, reduce
from itertools import chain, combinations, pairwise

import numpy as np
import regex

from wordweft.analysis.patterns import tree
from wordweft.analysis.patterns.tree import (
    AllOf,
    AnyOf,
    Attribute,
    Condition,
    Either,
    Negation,
    Repeat,
    Series,
    Slot,
    WordPattern,
    WordTest,
)
from wordweft.analysis.patterns.vocabulary import (
    PATIENCE,
    TextNumbers,
    may_be_romanized,
    stopping_runaways,
    tester,
)
from wordweft.analysis.ragged import Ragged
from wordweft.link_arrays import Flags, Integers

AttributeReader = Callable[[Attribute], Ragged]
"""Gives a row for each sentence, with a number from the vocabulary for each word."""
_FIRST_CLASS = 0x10000  # a character, after which none is special
_MOST_JOINTS = 4
_MOST_CLUES = 6
_JOINT = regex.compile(r"(?<=.)(?=[^\p{L}\p{M}\p{N}\p{Cf}])|(?<=[^\p{L}\p{M}\p{N}\p{Cf}])(?=.)")
_CLITIC = regex.compile(r"(?<=\p{L})(?=\p{L}['’]\p{L})")


class Matcher:
    """Matches go from left to right, and don't overlap.

    Unless they are to be found `as_written`, words in Latin letters also find what romanises to
    them.
    """

    def __init__(
        self, pattern: WordPattern, vocabulary: TextNumbers, *, as_written: bool = False
    ) -> None:
        self.clues = _clues(pattern)
        """If there are any, the text of every pair that has a match holds one of them."""
        self._pattern = _loosened(pattern)
        slots = list(tree.slots(self._pattern))
        self._marked = any(slot.marked for slot in slots)
        self._conditions = list(dict.fromkeys(s.condition for s in slots if s.condition))
        self._needed = {slot.condition for slot in tree.needed(self._pattern)}
        self._tests = {
            test: tester(test, vocabulary, as_written=as_written)
            for condition in self._conditions
            for test in tree.tests(condition)
        }
        self.may_be_romanized = any(map(may_be_romanized, self._tests))

    def find(self, read: AttributeReader) -> tuple[Integers, Ragged]:
        """The sentence of each match, and the places of its words there."""
        read = cache(read)
        sentences = read(next((test.attribute for test in self._tests), Attribute.WORD))
        passes: dict[Condition, Flags] = {}
        for condition in self._conditions:
            passes[condition] = self._passes(condition, read)
            if condition in self._needed and not passes[condition].any():
                return np.empty(0, int), Ragged.singles(np.empty(0, int))
        if isinstance(self._pattern, Slot):
            [passed] = passes.values() or [np.ones(len(sentences.values), bool)]
            found = Ragged.singles(np.flatnonzero(passed))
        else:
            found = self._in_order(passes, sentences)
        rows = np.searchsorted(sentences.bounds, found.values[found.bounds[:-1]], "right") - 1
        return rows, Ragged(found.values - sentences.bounds[rows][found.owners], found.bounds)

    def _passes(self, condition: Condition, read: AttributeReader) -> Flags:
        match condition:
            case WordTest():
                return self._tests[condition](read(condition.attribute).values)
            case Negation(part):
                return ~self._passes(part, read)
            case AllOf(parts):
                return reduce(np.logical_and, (self._passes(part, read) for part in parts))
            case AnyOf(parts):
                return reduce(np.logical_or, (self._passes(part, read) for part in parts))

    def _in_order(self, passes: dict[Condition, Flags], sentences: Ragged) -> Ragged:
        """The words of each match, counted through all the sentences."""
        classes = np.full(len(sentences.values), _FIRST_CLASS, "<u4")
        for passed in passes.values():  # each condition splits the classes that it touches
            _, split = np.unique(classes[passed], return_inverse=True)
            classes[passed] = classes.max(initial=0) + 1 + split
        members = {
            condition: "".join(map(chr, np.unique(classes[passed]).tolist())) or "x"
            for condition, passed in passes.items()
        }
        text = np.insert(classes, sentences.bounds[1:], ord("\n")).tobytes().decode("utf-32-le")
        expression = regex.compile(self._expression(self._pattern, members))
        with stopping_runaways("The pattern"):
            matches = list(expression.finditer(text, timeout=PATIENCE, concurrent=False))
        starts = [own for match in matches if (own := match.starts("word"))]
        offsets = np.fromiter(chain.from_iterable(starts), int)
        line_ends = sentences.bounds[1:] + np.arange(len(sentences))
        return Ragged.sized(offsets - np.searchsorted(line_ends, offsets), list(map(len, starts)))

    def _expression(self, pattern: WordPattern, members: dict[Condition, str]) -> str:
        """The words that belong to the match are captured. A gap is as short as it can be."""

        def times(repeat: Repeat) -> str:
            return f"{{{repeat.least},{'' if repeat.most is None else repeat.most}}}"

        match pattern:
            case Slot(condition, marked):
                one = f"[{members[condition]}]" if condition else "."
                return f"(?P<word>{one})" if marked or not self._marked else one
            case Repeat(part):
                return f"(?:{self._expression(part, members)}){times(pattern)}"
            case Series(parts):
                return "".join(
                    f".{times(part)}?"
                    if isinstance(part, Repeat) and part.part == Slot() and 0 < n < len(parts) - 1
                    else self._expression(part, members)
                    for n, part in enumerate(parts)
                )
            case Either(parts):
                return f"(?:{'|'.join(self._expression(part, members) for part in parts)})"


def _joints(text: str) -> list[int]:
    """Where a tokeniser may have parted it: beside punctuation, and as in “do n't”."""
    return sorted({found.start() for rule in (_JOINT, _CLITIC) for found in rule.finditer(text)})


def _loosened(pattern: WordPattern) -> WordPattern:
    """“Don't” or “yes,” is found also where it is several tokens, and “New York” where it's one."""
    match pattern:
        case Repeat(part, least, most):
            return Repeat(_loosened(part), least, most)
        case Either(parts):
            return Either(tuple(map(_loosened, parts)))
        case Series(parts):
            apart, joined = Series(tuple(map(_loosened, parts))), tuple(_joinings(parts))
            return Either((apart, *joined)) if joined else apart
        case Slot(WordTest(Attribute.WORD, value, any_case, any_accents), marked):
            ways = [
                Series(
                    tuple(
                        Slot(WordTest(Attribute.WORD, token, any_case, any_accents), marked)
                        for token in tokens
                    )
                )
                for pieces in tree.simple_alternatives(value) or ()
                for tokens in _partings(pieces)
            ]
            return Either((pattern, *ways)) if ways else pattern
    return pattern


def _joinings(parts: tuple[WordPattern, ...]) -> Iterator[Series]:
    """Each way in which some neighbours in a phrase may be one token, with spaces in it."""
    tests = [part.condition for part in parts if isinstance(part, Slot) and not part.marked]
    words = [x for x in tests if isinstance(x, WordTest) and x.attribute is Attribute.WORD]
    if len(words) < len(parts) or any(
        len(tree.simple_alternatives(word.value) or ()) != 1 for word in words
    ):
        return
    borders = range(len(words) + 1) if len(words) <= _MOST_JOINTS else (0, len(words))
    for start, end in combinations(borders, 2):
        if end - start > 1:
            one = replace(words[start], value=" ".join(word.value for word in words[start:end]))
            yield Series((*parts[:start], Slot(one), *parts[end:]))


def _partings(pieces: list[str]) -> Iterator[list[str]]:
    """Each way to part a word with stars into several, as their regular expressions."""
    star = "\U000f0000"
    word, joints, start = star.join(pieces), [], 0
    for piece in pieces:
        joints += [start + joint for joint in _joints(piece)]
        start += len(piece) + 1
    counts = range(1, len(joints) + 1) if len(joints) <= _MOST_JOINTS else [len(joints)]
    for chosen in (each for count in counts for each in combinations(joints, count)):
        yield [tree.starred(word[a:b].split(star)) for a, b in pairwise([0, *chosen, len(word)])]


def _clues(pattern: WordPattern) -> list[str]:
    def longest(pieces: list[str]) -> str:
        runs = (p[a:b] for p in pieces for a, b in pairwise([0, *_joints(p), len(p)]))
        return max(runs, key=len)

    choices = [
        list(map(longest, alternatives))
        for slot in tree.needed(pattern)
        for test in (
            slot.condition.parts if isinstance(slot.condition, AllOf) else [slot.condition]
        )
        if isinstance(test, WordTest) and test.attribute is Attribute.WORD and not test.any_accents
        if (alternatives := tree.simple_alternatives(test.value))
    ]
    usable = (clues for clues in choices if all(clues) and len(clues) <= _MOST_CLUES)
    return max(usable, key=lambda clues: min(map(len, clues)), default=[])
