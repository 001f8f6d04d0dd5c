"""A pattern of words as a tree of plain values, however it was written."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum

from wordweft.errors import WordweftError

STAR = ".*"
_SPECIAL = re.compile(r"[\\.^$*+?{}\[\]|()]")
_ATOM = re.compile(r"\.\*|\\[^0-9A-Za-z]|.", re.DOTALL)


class PatternError(WordweftError):
    """A pattern can't be read, or takes too long to match."""

    def __init__(self, message: str, text: str = "", place: int = 0) -> None:
        super().__init__(message)
        self.text, self.place = text, place
        """What was typed, and the index of the character that is at fault, if one is."""


class Attribute(Enum):
    WORD = "word"
    TAG = "tag"
    GLOSS = "gloss"
    MORPHEME = "morph"
    ROMANIZATION = "roman"


@dataclass(frozen=True, slots=True)
class WordTest:
    attribute: Attribute
    value: str
    """A regular expression, which must match the whole of it."""
    any_case: bool = False
    any_accents: bool = False


@dataclass(frozen=True, slots=True)
class Negation:
    part: "Condition"


@dataclass(frozen=True, slots=True)
class AllOf:
    parts: "tuple[Condition, ...]"


@dataclass(frozen=True, slots=True)
class AnyOf:
    parts: "tuple[Condition, ...]"


Condition = WordTest | Negation | AllOf | AnyOf


@dataclass(frozen=True, slots=True)
class Slot:
    """One word."""

    condition: Condition | None = None
    marked: bool = False
    """If a pattern has marked words, the others are only their context."""


@dataclass(frozen=True, slots=True)
class Repeat:
    part: "WordPattern"
    least: int = 0
    most: int | None = None


@dataclass(frozen=True, slots=True)
class Series:
    parts: "tuple[WordPattern, ...]"


@dataclass(frozen=True, slots=True)
class Either:
    parts: "tuple[WordPattern, ...]"


WordPattern = Slot | Repeat | Series | Either
ANY_WORDS = Repeat(Slot())


def in_series(parts: Sequence[WordPattern]) -> WordPattern:
    return parts[0] if len(parts) == 1 else Series(tuple(parts))


def series_parts(pattern: WordPattern) -> tuple[WordPattern, ...]:
    return pattern.parts if isinstance(pattern, Series) else (pattern,)


def slots(pattern: WordPattern) -> Iterator[Slot]:
    if isinstance(pattern, Slot):
        yield pattern
    else:
        for part in (pattern.part,) if isinstance(pattern, Repeat) else pattern.parts:
            yield from slots(part)


def tests(condition: Condition | None) -> Iterator[WordTest]:
    if isinstance(condition, WordTest):
        yield condition
    elif condition:
        for part in (condition.part,) if isinstance(condition, Negation) else condition.parts:
            yield from tests(part)


def can_be_empty(pattern: WordPattern) -> bool:
    match pattern:
        case Repeat(part, least):
            return not least or can_be_empty(part)
        case Series(parts):
            return all(map(can_be_empty, parts))
        case Either(parts):
            return any(map(can_be_empty, parts))
    return False


def needed(pattern: WordPattern) -> list[Slot]:
    """Those that have a word in every match."""
    match pattern:
        case Slot():
            return [pattern]
        case Repeat(part, least) if least:
            return needed(part)
        case Series(parts):
            return [slot for part in parts for slot in needed(part)]
    return []


def escaped(text: str) -> str:
    """The regular expression for exactly this text."""
    return _SPECIAL.sub(r"\\\g<0>", text)


def starred(pieces: Sequence[str]) -> str:
    """The regular expression for these pieces of text, with any letters between them."""
    return STAR.join(map(escaped, pieces))


def simple_alternatives(value: str) -> list[list[str]] | None:
    """The pieces between the stars of each alternative, if the value has no other operator."""
    found = [[""]]
    for atom in _ATOM.findall(value):
        if atom == "|":
            found.append([""])
        elif atom == STAR:
            found[-1].append("")
        elif _SPECIAL.fullmatch(atom):
            return None
        else:
            found[-1][-1] += atom[-1]
    return found
