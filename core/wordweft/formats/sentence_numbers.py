"""Making ids of the numbers that people put before sentences, as in `1. The river is full.`"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, pairwise
from typing import NamedTuple

import regex

from wordweft.corpus import Sentence
from wordweft.formats.rows import RawCorpus, RawPair, text_of
from wordweft.formats.text import InputFile

_NUMBER = regex.compile(
    r"""[\s\u200e\u200f]* [(\[（#]? [ ]? (?P<number>
        (?: [A-Z]{1,2}  # Q7
          | (?:\d[ ]?)? [\p{Lu}\p{Lo}][\p{L}\p{M}\u200c\u200d]++ \.? [ ] (?=\d+:\d) )?  # Luke 2:14
        \d{1,9}+ (?:[.:]\d{1,9}+)*+ [a-z]?
      | (?:[a-z]|[ivxl]{2,7}) (?=[)\]）]) )  # (a), iv)
    (?: [ ]? (?P<mark> [)\]）]\.? | \.\) | [.:।۔．、](?![\d.]) | [-–—](?=\s) ) \s*  # 1. 1) (1) 1 -
      | \s+ | $ )""",
    regex.VERBOSE,
)
_SAMPLE = 500
_MOST = 0.75
"""The share of the lines that must have a number. A title has none, and people forget some."""
_LEAST_BARE = 5


class LeadingNumber(NamedTuple):
    """The number at the start of a text."""

    number: str
    """In ASCII digits, so that it is the same in every language."""
    marked: bool
    """A full stop, a bracket or a dash follows it."""
    rest: str


def set_apart(file: InputFile, found: RawCorpus) -> RawCorpus:
    """Takes the numbers out of sentences that are numbered, and makes them the pairs' ids.

    Text that has links or ids, or is known to be tokenised, is left as it is.
    """
    rows = found.rows
    if found.tokenized or any(row.links or row.label for row in rows):
        return found
    sides = starts([row.source for row in rows], [row.target for row in rows])
    if not any(map(any, sides)):
        return found
    note = file.note("the numbers before the sentences were read as the pairs' ids")
    return replace(found, rows=list(map(_without, rows, *sides)), notes=(*found.notes, note))


def starts(
    sources: Sequence[str | Sentence], targets: Sequence[str | Sentence]
) -> tuple[list[LeadingNumber | None], list[LeadingNumber | None]]:
    """For each text of both sides, the number that is no part of its sentence, if it has one."""
    samples = _sample(sources), _sample(targets)
    ours, theirs = ([start.number for start in sample] for sample in samples)
    agree = len(ours) > 1 and 2 * len(set(ours) & set(theirs)) > len(ours)
    in_lower_case = any(2 * sum(s.rest[:1].islower() for s in each) > len(each) for each in samples)

    def side(
        texts: Sequence[str | Sentence], sample: list[LeadingNumber]
    ) -> list[LeadingNumber | None]:
        marked = [start for start in sample if start.marked]
        if 2 * len(marked) > len(sample) and (agree or _count_up(marked)):
            return [start if start and start.marked else None for start in map(_start, texts)]
        # Without a mark, numbers that count up may still be words: “1 apple”, “2 apples”.
        # So it takes several of them, unless each has a book's name.
        enough = len(sample) >= _LEAST_BARE or all(" " in start.number for start in sample)
        if enough and not in_lower_case and _count_up(sample):
            if 2 * sum(map(_is_verse, sample)) > len(sample):  # a passage may start anywhere
                return [start if _is_verse(start) else None for start in map(_start, texts)]
            if _last_part(sample[0]) <= 1:
                return _in_sequence(list(map(_start, texts)))
        return [None] * len(texts)

    return side(sources, samples[0]), side(targets, samples[1])


def in_ascii_digits(text: str) -> str:
    return text if text.isascii() else re.sub(r"\d", lambda digit: str(int(digit[0])), text)


def _start(text: str | Sentence) -> LeadingNumber | None:
    if not (isinstance(text, str) and (match := _NUMBER.match(text))):
        return None
    return LeadingNumber(in_ascii_digits(match["number"]), bool(match["mark"]), text[match.end() :])


def _sample(texts: Sequence[str | Sentence]) -> list[LeadingNumber]:
    """The first numbers, if most texts have one. A list of numerals has no text after them."""
    filled = list(islice((text for text in texts if text_of(text).strip()), _SAMPLE))
    found = [start for start in map(_start, filled) if start]
    worded = sum(bool(start.rest) for start in found)
    return found if len(found) >= _MOST * len(filled) and 2 * worded > len(found) else []


def _is_verse(start: LeadingNumber | None) -> bool:
    return start is not None and ":" in start.number


def _last_part(start: LeadingNumber) -> int:
    """A letter or a Roman numeral counts as 0, so the two sides must agree on those."""
    return int(re.findall(r"\d+", f"0 {start.number}")[-1])


def _count_up(sample: Sequence[LeadingNumber]) -> bool:
    """Dates such as “3. Oktober” may rise too, but seldom one at a time."""
    steps = [after - before for before, after in pairwise(map(_last_part, sample))]
    return 2 * steps.count(1) >= len(steps) > 0


def _in_sequence(found: list[LeadingNumber | None]) -> list[LeadingNumber | None]:
    """Leaves out a number that is far from those on both sides of it, such as a year."""
    places = [(n, _last_part(start)) for n, start in enumerate(found) if start]
    near = {n for a, b in pairwise(places) if 0 <= b[1] - a[1] <= 10 for n in (a[0], b[0])}
    return [start if n in near else None for n, start in enumerate(found)]


def _without(row: RawPair, source: LeadingNumber | None, target: LeadingNumber | None) -> RawPair:
    if not (first := source or target):
        return row
    return row._replace(
        source=source.rest if source else row.source,
        target=target.rest if target else row.target,
        label=first.number,
    )
