"""The plain way to write a pattern: words, with a star for any letters and a gap for any words."""

import re

from wordweft.analysis.patterns.notation import NotationReader, is_notation, written
from wordweft.analysis.patterns.tree import (
    ANY_WORDS,
    Attribute,
    Slot,
    WordPattern,
    WordTest,
    in_series,
    series_parts,
    simple_alternatives,
    starred,
)
from wordweft.project.search import searchable

GAP = " … "
"""Stands between words of a phrase that are not next to each other."""
_WILDCARD = re.compile(r"(?<!\\)\*+")


def pattern_of(text: str) -> WordPattern | None:
    """From plain words or from the bracket notation. None if nothing is typed."""
    if is_notation(text):
        pattern = (reader := NotationReader(text)).pattern()
        reader.finish()
        return pattern
    if text.startswith("\\") and is_notation(text[1:]):
        text = text[1:]
    words = [word for word in text.split(" ") if searchable(word)]
    parts: list[WordPattern] = []
    for run in " ".join(words).split(GAP):
        parts += [ANY_WORDS, *map(_word, run.split(" "))]
    return in_series(parts[1:]) if words else None


def exactly(text: str) -> str:
    """The text as a phrase in which a star is only a star, and a bracket only a bracket."""
    text = text.replace("*", r"\*")
    return f"\\{text}" if is_notation(text) else text


def simplest(pattern: WordPattern) -> str:
    """Plain words if they can say it, and else the bracket notation."""
    words = []
    for part in series_parts(pattern):
        match part:
            case Slot(WordTest(value=value)) if alternatives := simple_alternatives(value):
                words.append("*".join(piece.replace("*", r"\*") for piece in alternatives[0]))
            case _:
                words.append(GAP.strip())
    text = " ".join(words)
    return text if not is_notation(text) and pattern_of(text) == pattern else written(pattern)


def star_pieces(word: str) -> list[str]:
    """What lies between the wildcards. Stars with nothing beside them are a word of the text."""
    pieces = _WILDCARD.split(word) if word.strip("*") else [word]
    return [piece.replace(r"\*", "*") for piece in pieces]


def _word(text: str) -> Slot:
    return Slot(WordTest(Attribute.WORD, starred(star_pieces(text)), any_case=True))
