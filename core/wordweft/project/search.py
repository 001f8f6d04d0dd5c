"""The forms in which text is searched."""

from collections.abc import Iterable, Iterator

from wordweft.corpus import normalized
from wordweft.lazy import Memo
from wordweft.text.romanize import plain, romanized

_MOST_WORDS = 1 << 19
_REFOLDED = "\x80"
"""Marks the plain form of a word that is not `searchable` as it stands."""


def searchable(text: str) -> str:
    """Joiners only change how a word is drawn, and few people know where they typed one."""
    return normalized(text.casefold().replace("\u200c", "").replace("\u200d", ""))


def indexed_text(*texts: str) -> str:
    """What is searched for one pair: its texts, and in plain letters any that are not."""
    return next(indexed_texts([texts]))


def indexed_texts(pairs: Iterable[Iterable[str]]) -> Iterator[str]:
    """The `indexed_text` of each pair's texts. Each distinct word is worked on only once."""
    plain_form = Memo(_plain_form, _MOST_WORDS).__getitem__
    for texts in pairs:
        folded, romans = [], []
        for text in filter(None, texts):
            roman = _REFOLDED if text.isascii() else " ".join(map(plain_form, text.split(" ")))
            folded.append(searchable(text) if _REFOLDED in roman else text)
            if not folded[-1].isascii():
                romans.append(roman.replace(_REFOLDED, ""))
        yield "\n".join(folded + romans)


def _plain_form(word: str) -> str:
    folded = searchable(word)
    return plain(folded) if folded == word else plain(folded) + _REFOLDED


def needle(text: str) -> str:
    """Latin letters are sought without their diacritics, so "nīḷḷu" and "nillu" find నీళ్ళు."""
    folded = searchable(text)
    return plain(folded) if in_latin_letters(folded) else folded


def in_latin_letters(text: str) -> bool:
    """Whether the text could be the romanisation of another."""
    return romanized(text) == text and bool(plain(text))
