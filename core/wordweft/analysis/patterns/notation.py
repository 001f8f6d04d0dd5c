"""Reading and writing the bracket notation of CQP, as in `[word="with|by" & tag="ADP"]`."""

import re
from collections.abc import Callable
from math import prod
from typing import NoReturn, TypeVar

import regex

from wordweft.analysis.patterns.tree import (
    AllOf,
    AnyOf,
    Attribute,
    Condition,
    Either,
    Negation,
    PatternError,
    Repeat,
    Series,
    Slot,
    WordPattern,
    WordTest,
    can_be_empty,
    escaped,
    in_series,
)

T = TypeVar("T")
LONGEST_PATTERN = 5000  # characters
_DEEPEST = 20  # parentheses
_MOST_REPEATS = 10_000
"""Of all the counts in braces, multiplied. The matcher makes a copy for each repeat."""
_NAMES = {each.value: each for each in Attribute} | {
    "pos": Attribute.TAG,
    "upos": Attribute.TAG,
    "morpheme": Attribute.MORPHEME,
}
_SIGNS = {"?": (0, 1), "*": (0, None), "+": (1, None)}
# A word processor curls the quotation marks.
_QUOTED = r"""(?s)"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'|“((?:\\.|[^”\\])*)”"""
_BEGINNING = re.compile(
    rf"""\s*((source|target)\s*:)?[(@\s]*(
        \[[!(\s]*( \] | ["“] | \w+\s*!?= | ({"|".join(_NAMES)})\b )
        | "[^"\s]+"(\s*$|\s+[\[("@|]|\s+(not\s+)?linked|\s+beside\s+[\[("@]|[%|)?*+{{;])
    )""",
    re.VERBOSE | re.IGNORECASE,
)


def is_notation(text: str) -> bool:
    """Whether it begins as a pattern does. `[` and `[sic]` are words of a text."""
    return bool(_BEGINNING.match(text))


class NotationReader:
    """Reads from left to right. Its errors name the character that is at fault."""

    def __init__(self, text: str) -> None:
        self._text, self._at, self._depth, self._repeats = text, 0, 0, 1
        if len(text) > LONGEST_PATTERN:
            raise PatternError(f"A pattern can have {LONGEST_PATTERN:,} characters at most.")

    def take(self, expression: str) -> re.Match[str] | None:
        """Goes past it, if it comes next."""
        found = re.compile(expression, re.IGNORECASE).match(self._text, self._next())
        self._at = found.end() if found else self._at
        return found

    def pattern(self) -> WordPattern:
        start, found = self._next(), self._either()
        if can_be_empty(found):
            self._fail("Every part is optional, so the pattern needs no word at all", start)
        return found

    def finish(self) -> None:
        self.take(r"(within\s+s\b)?\s*;?")  # a match never leaves its sentence
        if self._next() < len(self._text):
            self._fail("Expected another word in [ ], “linked to”, or the end of the pattern")

    def _next(self) -> int:
        return len(self._text) - len(self._text[self._at :].lstrip())

    def _fail(self, cause: str, place: int | None = None) -> NoReturn:
        place = self._next() if place is None else place
        rest = self._text[place : place + 12].strip()
        where = f"at character {place + 1}, “{rest}”" if rest else "at the end"
        raise PatternError(f"{cause} ({where}).", self._text, place)

    def _listed(self, read: Callable[[], T], separator: str) -> tuple[T, ...]:
        parts = [read()]
        while self.take(separator):
            parts.append(read())
        return tuple(parts)

    def _inside(self, read: Callable[[], T], closing: str = ")") -> T:
        self._depth += 1
        if self._depth > _DEEPEST:
            self._fail("There are too many brackets inside one another")
        found = read()
        if not self.take(re.escape(closing)):
            self._fail(f"Expected {'&, | or ]' if closing == ']' else closing}")
        self._depth -= 1
        return found

    def _either(self) -> WordPattern:
        parts = self._listed(self._series, r"\|")
        return Either(parts) if parts[1:] else parts[0]

    def _series(self) -> WordPattern:
        return in_series(self._listed(self._repeat, r"""(?=[\[("'“@])"""))

    def _repeat(self) -> WordPattern:
        part = self._inside(self._either) if self.take(r"\(") else self._slot()
        start = self._next()
        if sign := self.take(r"[?*+]"):
            return Repeat(part, *_SIGNS[sign[0]])
        if not self.take(r"\{"):
            return part
        if not (counts := self.take(r"(?=,?\s*\d)(\d{0,9})\s*(,?)\s*(\d{0,9})\s*\}")):
            self._fail("Expected counts, as in {2} or {0,3}", start)
        least = int(counts[1] or 0)
        most = int(counts[3]) if counts[3] else None if counts[2] else least
        if most is not None and most < least:
            self._fail("The smaller count must come first", start)
        self._repeats *= max(least, 1)
        if self._repeats > _MOST_REPEATS:
            self._fail("That is too many repeats", start)
        return Repeat(part, least, most)

    def _slot(self) -> Slot:
        marked = bool(self.take("@"))
        if self.take("""(?=["'“])"""):
            return Slot(self._value(Attribute.WORD), marked)
        if not self.take(r"\["):
            self._fail('Expected a word in [ ], as in [word="with"]')
        return Slot(None if self.take(r"\]") else self._inside(self._any_of, "]"), marked)

    def _any_of(self) -> Condition:
        parts = self._listed(self._all_of, r"\|")
        return AnyOf(parts) if parts[1:] else parts[0]

    def _all_of(self) -> Condition:
        parts = self._listed(self._condition, "&")
        return AllOf(parts) if parts[1:] else parts[0]

    def _condition(self) -> Condition:
        negated = bool(self.take("!"))
        found = self._inside(self._any_of) if self.take(r"\(") else self._test()
        return Negation(found) if negated else found

    def _test(self) -> Condition:
        start, name = self._next(), self.take(r"\w+")
        if not name or name[0].lower() not in _NAMES:
            self._fail("Expected word, tag, gloss, morph or roman", start)
        if not (operator := self.take("!?=")):
            self._fail("Expected = or !=")
        test = self._value(_NAMES[name[0].lower()])
        return test if operator[0] == "=" else Negation(test)

    def _value(self, attribute: Attribute) -> WordTest:
        start = self._next()
        if not (quoted := self.take(_QUOTED)):
            unclosed = self.take("""["'“]""")
            cause = "This quotation mark is not closed" if unclosed else 'Expected a value in " "'
            self._fail(cause, start)
        value = "".join(filter(None, quoted.groups()))
        value = re.sub(r"""\\(["'])|(\\.)""", lambda found: found[1] or found[2], value)
        flags = found[1].lower() if (found := self.take(r"%(\w*)")) else ""
        if found and not (flags and set(flags) <= set("cdl")):
            self._fail("Expected %c, %d or %l", found.start())
        value = escaped(value) if "l" in flags else value
        if fault := expression_fault(value):
            self._fail(fault[0], start + 1 + fault[1])
        any_case = "c" in flags and attribute is not Attribute.TAG  # whose case never counts
        return WordTest(attribute, value, any_case, "d" in flags)


def expression_fault(value: str) -> tuple[str, int] | None:
    """What is wrong with a regular expression, and where."""
    counts = re.findall(r"(?<!\\)\{\s*0*([1-9]\d{0,9})", value)
    if prod(map(int, counts)) > _MOST_REPEATS:
        return "The regular expression has too many repeats", value.index("{")
    try:
        regex.compile(value)
    except regex.error as error:
        if value.startswith("*"):
            return "Write .* for any letters, as a star only repeats what is before it", 0
        return f"The regular expression has a fault: {vars(error)['msg']}", vars(error)["pos"] or 0
    except (RecursionError, OverflowError, ValueError, KeyError):  # the last for clashing flags
        return "The regular expression can't be read", 0
    return None


def written(pattern: WordPattern) -> str:
    def inner(part: WordPattern, *bare: type) -> str:
        return written(part) if isinstance(part, bare) else f"({written(part)})"

    match pattern:
        case Slot(condition, marked):
            return f"{'@' if marked else ''}[{_condition(condition) if condition else ''}]"
        case Repeat(part, least, most):
            counts = f"{least}" if least == most else f"{least},{'' if most is None else most}"
            signs = {times: sign for sign, times in _SIGNS.items()}
            return inner(part, Slot) + signs.get((least, most), f"{{{counts}}}")
        case Series(parts):
            return " ".join(inner(part, Slot, Repeat) for part in parts)
        case Either(parts):
            return " | ".join(inner(part, Slot, Repeat, Series) for part in parts)


def _condition(condition: Condition, operator: str = "=") -> str:
    def inner(part: Condition) -> str:
        return f"({_condition(part)})" if isinstance(part, AllOf | AnyOf) else _condition(part)

    match condition:
        case WordTest(attribute, value, any_case, any_accents):
            value = re.sub(r'(\\.)|"', lambda found: found[1] or r"\"", value)
            flags = ("c" if any_case else "") + ("d" if any_accents else "")
            return f'{attribute.value}{operator}"{value}"{"%" if flags else ""}{flags}'
        case Negation(WordTest() as test):
            return _condition(test, "!=")
        case Negation(part):
            return f"!({_condition(part)})"
        case AllOf(parts):
            return " & ".join(map(inner, parts))
        case AnyOf(parts):
            return " | ".join(map(inner, parts))
