"""What the formats make of a file, before its text is tokenised and its links are diagnosed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from wordweft.corpus import Remark, Sentence
from wordweft.links import Alignment

NO_REMARK = Remark()
_BREAK = re.compile(r"[ \t\n\r]")


class RawPair(NamedTuple):
    """One pair. A Sentence or an Alignment is final, where text is still to be made sense of."""

    line: int
    source: str | Sentence
    target: str | Sentence
    links: str | Alignment | None = None
    label: str | None = None
    paragraph: str | None = None
    remark: Remark = NO_REMARK


@dataclass(frozen=True, slots=True)
class RawCorpus:
    rows: list[RawPair]
    tokenized: bool = False
    languages: tuple[str, str] = ("", "")
    notes: tuple[str, ...] = ()
    numbered: bool = False
    """Whether a file of links names these pairs by their labels, as in NAACL text."""
    links_from: Literal[0, 1] | None = None
    """Where the format settles it."""


class RawSentence(NamedTuple):
    """One sentence of a file in one language."""

    line: int
    sentence: str | Sentence
    label: str | None = None
    paragraph: str | None = None


@dataclass(frozen=True, slots=True)
class RawSide:
    """A file in one language."""

    sentences: list[RawSentence]
    notes: tuple[str, ...] = ()
    unit: str = "sentences"


def text_of(sentence: str | Sentence) -> str:
    return sentence if isinstance(sentence, str) else sentence.text


def spaced(sentence: Sentence) -> str:
    """The tokens with a space between them, and with no space that would part one."""
    if sentence.at_spaces and not has_broken_token(sentence):
        return sentence.text
    return " ".join(unbroken(sentence.tokens))


def has_broken_token(sentence: Sentence) -> bool:
    if sentence.at_spaces:
        return "\t" in (text := sentence.text) or "\n" in text or "\r" in text
    return has_break(sentence.tokens)


def has_break(tokens: Sequence[str]) -> bool:
    text = "".join(tokens)
    return " " in text or "\t" in text or "\n" in text or "\r" in text


def unbroken(tokens: Sequence[str]) -> Sequence[str]:
    """A word may hold a space, which in tokenised text would end it."""
    if not has_break(tokens):
        return tokens
    return [_BREAK.sub("\N{NO-BREAK SPACE}", token) for token in tokens]
