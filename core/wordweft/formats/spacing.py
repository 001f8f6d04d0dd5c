"""Telling from its spaces and marks whether a text is tokenised already."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import TypeVar

import regex

from wordweft.text.orthography import masked

T = TypeVar("T")
_SAMPLED_LINES = 2000
_STRAY_SHARE = 0.1  # of a tokenised text's marks may touch a word, as in published gold standards
_FEW = 2
_LEAST_MARKED_SHARE = 0.05  # of the lines; fewer marks that stand apart are slips of typing
_APART = regex.compile(
    r"(?<= )(?:[,.)\]，。、）]|n't|'s|&apos;s|&quot;|-[LR]RB-|@-@)(?= |$)(?! \.)(?<!\. \.)"
    r"|(?<![^ ])[(\[（](?= )"
)
# French and several Indian languages are typed with a space before these.
_OFTEN_APART = regex.compile(r"(?<= )[?!;:।॥৷|؟۔،។။？！](?= |$)")
_TOUCHING = regex.compile(
    r"[,;?!)\]”»\"।॥৷؟۔،។။](?<=[\w\xa0\u202f%][.'’]?.)(?![\w-])(?<!&\w+;|&#\d+;)"
    r"|[，。、？！](?<=\p{L}.)|[(\[“«\"](?<![^ ].)(?=\w)|,(?<=[\p{L}\p{M}],)(?=\p{L})"
    r"|[.|](?<=\w[)\"”’']?.)(?<!\b\p{L}\.\p{L}\.)\s*$"
)
_CUTTABLE = regex.compile(r"[^\w\s-](?:(?<=\w.)|(?=\w))")


class Spacing(Enum):
    RAW = auto()
    TOKENIZED = auto()
    LOOSE = auto()
    """No mark touches a word, but those that stand apart are often typed so."""
    UNCLEAR = auto()


def sample(lines: Sequence[T], most: int = _SAMPLED_LINES) -> Sequence[T]:
    return lines[:: len(lines) // most + 1]


def of(texts: Sequence[str], word_characters: str = "") -> Spacing:
    lines = [masked(text, word_characters) for text in sample(texts) if text]
    apart, touching = (sum(len(x.findall(line)) for line in lines) for x in (_APART, _TOUCHING))
    if touching > _STRAY_SHARE * apart:
        return Spacing.UNCLEAR if touching <= min(apart, _FEW) else Spacing.RAW
    enough = _LEAST_MARKED_SHARE * len(lines)
    if apart > enough:
        return Spacing.TOKENIZED
    loose = apart + sum(bool(_OFTEN_APART.search(line)) for line in lines)
    return Spacing.LOOSE if loose > enough else Spacing.UNCLEAR


def is_tokenized(own: Spacing, other: Spacing = Spacing.RAW) -> bool:
    """A side that has too little punctuation to judge by is taken to be like the other."""
    if own is Spacing.UNCLEAR:
        return other is Spacing.TOKENIZED
    return own is not Spacing.RAW


def matters(texts: Sequence[str]) -> bool:
    """Whether tokenising could cut any of its tokens further."""
    return any(map(_CUTTABLE.search, sample(texts)))


def looks_raw(text: str) -> bool:
    """Whether a sentence is out of place among tokenised ones."""
    ends_apart = text[-2:-1] == " "
    return not ends_apart and bool(_TOUCHING.search(text)) and not _APART.search(text)
