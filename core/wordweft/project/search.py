"""The forms in which text is searched."""

from wordweft.corpus import normalized
from wordweft.text.romanize import plain, romanized


def searchable(text: str) -> str:
    """Joiners only change how a word is drawn, and few people know where they typed one."""
    return normalized(text.casefold().replace("\u200c", "").replace("\u200d", ""))


def indexed_text(*texts: str) -> str:
    """What is searched for one pair: its texts, and in plain letters any that are not."""
    folded = [searchable(text) for text in texts if text]
    return "\n".join([*folded, *(plain(text) for text in folded if not text.isascii())])


def needle(text: str) -> str:
    """Latin letters are sought without their diacritics, so "nīḷḷu" and "nillu" find నీళ్ళు."""
    folded = searchable(text)
    return plain(folded) if in_latin_letters(folded) else folded


def in_latin_letters(text: str) -> bool:
    """Whether the text could be the romanisation of another."""
    return romanized(text) == text and bool(plain(text))
