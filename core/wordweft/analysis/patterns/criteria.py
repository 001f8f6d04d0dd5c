"""A query as the lines of a form, which needs no syntax."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum

from wordweft.analysis.patterns.notation import expression_fault
from wordweft.analysis.patterns.plain import star_pieces
from wordweft.analysis.patterns.tree import (
    AllOf,
    AnyOf,
    Attribute,
    Condition,
    Negation,
    PatternError,
    Repeat,
    Slot,
    WordPattern,
    WordTest,
    can_be_empty,
    in_series,
    series_parts,
    simple_alternatives,
    starred,
)

RepeatCounts = tuple[int, int | None]
ONCE: RepeatCounts = 1, 1
_COMMA = re.compile(r"(?<=\S)\s*,\s*(?=\S)")


class Joint(Enum):
    """How a line follows the one before it."""

    AND = "and"
    OR = "or"
    THEN = "followed by"


class Comparator(Enum):
    IS = "is"
    IS_NOT = "is not"
    BEGINS = "begins with"
    ENDS = "ends with"
    CONTAINS = "contains"
    MATCHES = "matches regex"
    MATCHES_NOT = "doesn't match"


_STARS = {
    Comparator.CONTAINS: (1, 1),
    Comparator.BEGINS: (0, 1),
    Comparator.ENDS: (1, 0),
}
"""Before the value and after it."""


@dataclass(frozen=True, slots=True)
class Criterion:
    joint: Joint = Joint.THEN
    attribute: Attribute | None = Attribute.WORD
    """None is any word."""
    comparator: Comparator = Comparator.IS
    value: str = ""
    """Commas part its alternatives, unless it is a regular expression."""
    match_case: bool = False
    times: RepeatCounts = ONCE
    """Of the word that this line begins."""


def pattern_from(criteria: Sequence[Criterion]) -> WordPattern | None:
    """Lines with no value are left out. “And” binds more tightly than “or”."""
    words: list[tuple[RepeatCounts, list[list[Condition]]]] = []
    for line in criteria:
        if line.joint is Joint.THEN or not words:
            words.append((line.times, []))
        if line.attribute is None:
            words[-1][1].append([])
        elif line.value.strip():
            if line.joint is Joint.OR or not words[-1][1]:
                words[-1][1].append([])
            words[-1][1][-1].append(_condition(line.attribute, line))
    parts: list[WordPattern] = []
    for times, choices in (word for word in words if word[1]):
        each = [AllOf(tuple(own)) if own[1:] else own[0] for own in choices if own]
        slot = Slot(AnyOf(tuple(each)) if each[1:] else next(iter(each), None))
        parts.append(slot if times == ONCE else Repeat(slot, *times))
    if parts and can_be_empty(in_series(parts)):
        raise PatternError("Every word is optional; let one of them occur at least once.")
    return in_series(parts) if parts else None


def criteria_of(pattern: WordPattern) -> list[Criterion] | None:
    """None if only the bracket notation can say it."""
    found: list[Criterion] = []
    for part in series_parts(pattern):
        slot = part.part if isinstance(part, Repeat) else part
        if not isinstance(slot, Slot):
            return None
        first, *others = [*_lines(slot.condition)] or [Criterion(attribute=None)]
        times = (part.least, part.most) if isinstance(part, Repeat) else ONCE
        found += replace(first, joint=Joint.THEN, times=times), *others
    try:
        return found if pattern_from(found) == pattern else None
    except PatternError:
        return None


def _condition(attribute: Attribute, line: Criterion) -> Condition:
    value = line.value.strip()
    if line.comparator in (Comparator.MATCHES, Comparator.MATCHES_NOT):
        if fault := expression_fault(value):
            raise PatternError(f"{fault[0]} (at character {fault[1] + 1} of “{value}”).")
    else:
        before, after = ([""] * count for count in _STARS.get(line.comparator, (0, 0)))
        value = "|".join(starred([*before, *star_pieces(x), *after]) for x in _COMMA.split(value))
    test = WordTest(attribute, value, not line.match_case and attribute is not Attribute.TAG)
    negated = line.comparator in (Comparator.IS_NOT, Comparator.MATCHES_NOT)
    return Negation(test) if negated else test


def _lines(condition: Condition | None) -> Iterator[Criterion]:
    """Leaves out what no line can say."""
    if isinstance(condition, AllOf | AnyOf):
        joint = Joint.AND if isinstance(condition, AllOf) else Joint.OR
        for part in condition.parts:
            for n, line in enumerate(_lines(part)):
                yield line if n else replace(line, joint=joint)
    elif isinstance(condition, WordTest):
        yield _line(condition, condition)
    elif condition and isinstance(condition.part, WordTest):
        yield _line(condition.part, condition)


def _line(test: WordTest, condition: Condition) -> Criterion:
    """With the plainest comparison that gives this condition."""
    match_case = not test.any_case and test.attribute is not Attribute.TAG
    line = Criterion(Joint.THEN, test.attribute, value=test.value, match_case=match_case)
    alternatives = simple_alternatives(test.value) or []
    for comparator in (*_STARS, Comparator.IS, Comparator.IS_NOT):
        before, after = _STARS.get(comparator, (0, 0))
        words = [
            "*".join(piece.replace("*", r"\*") for piece in pieces[before : len(pieces) - after])
            for pieces in alternatives
        ]
        plain = replace(line, comparator=comparator, value=", ".join(words))
        if words and all(words) and _condition(test.attribute, plain) == condition:
            return plain
    negated = isinstance(condition, Negation)
    return replace(line, comparator=Comparator.MATCHES_NOT if negated else Comparator.MATCHES)
