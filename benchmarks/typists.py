"""Imitations of the ways in which people type Indic text in Latin letters."""

import random
import re
from collections.abc import Callable

from indic_transliteration.sanscript import transliterate

from wordweft.text import languages
from wordweft.text.romanize import romanized, unaccented

Typist = Callable[[str], str]
_VOWEL = "[aāiīuūeēoō]"
_CONSONANT = "[^aāiīuūeēoōṁ]h?"
_VOICED = str.maketrans("kṭtpc", "gḍdbs")
_HABITS = {
    "ā": ("a", "aa"), "ī": ("i", "ee", "ii"), "ū": ("u", "oo", "uu"), "ē": ("e", "e", "e", "ae"),
    "t": ("t", "th"), "d": ("d", "d", "dh"), "v": ("v", "v", "w"), "ś": ("s", "sh"), "ṣ": ("sh",),
    "cc": ("ch", "cch", "chch"), "c": ("ch",), "ch": ("ch", "chh"), "ḻ": ("zh", "zh", "l"),
    "ph": ("ph", "f"), "th": ("th",), "dh": ("dh", "d"), "r̥": ("ru", "ri"),
    "ṟṟ": ("tr", "rr"), "ṅk": ("nk", "ng"), "ṛ": ("d", "r"), "m̐": ("n", ""), "jñ": ("gn", "gy"),
    "au": ("au", "ou", "ow"),
}  # fmt: skip
_HABIT = re.compile("|".join(sorted(_HABITS, key=len, reverse=True)))


def strict(scheme: str) -> Typist:
    """By indic-transliteration, from the letters of ISO 15919."""

    def typed(word: str) -> str:
        return word if word.isascii() else str(transliterate(romanized(word), "iso", scheme))

    return typed


def bare(word: str) -> str:
    """ISO 15919 without its diacritics, and with sh and ch."""
    if word.isascii():
        return word
    letters = re.sub("[śṣ]", "sh", romanized(word)).replace("c", "ch")
    return unaccented(letters) or word


def casual(seed: int) -> Typist:
    """Types what a word sounds like, and spells one sound now this way and now that."""
    chance = random.Random(seed)

    def typed(word: str) -> str:
        if word.isascii():
            return word
        letters = _HABIT.sub(lambda found: chance.choice(_HABITS[found[0]]), _spoken(word))
        if chance.random() < 0.1:
            letters = re.sub(r"([^aeiou])\1", r"\1", letters, count=1)
        return unaccented(letters) or word

    return typed


def _spoken(word: str) -> str:
    script, said = languages.script(word), romanized(word)
    if script in ("Tamil", "Malayalam"):
        between = f"(?<=[aāiīuūeēoōṅñṇnm])[kṭtpc](?={_VOWEL})|^c"
        return re.sub(between, lambda found: found[0].translate(_VOICED), said)
    if script in ("Telugu", "Kannada"):
        return re.sub("ṁ(?=[^pbmsśvh])", "n", said)
    if script != "Odia":
        said = re.sub(f"(?<={_VOWEL})(ṁ?{_CONSONANT})a$", r"\1", said)
        said = re.sub(f"({_VOWEL}{_CONSONANT})a(?={_CONSONANT}{_VOWEL})", r"\1", said)
    if script == "Bengali":
        said = re.sub("^y", "j", said).replace("a", "o")
    return said.replace("ṁ", "n")


TYPISTS: dict[str, Typist] = {
    "ISO 15919": romanized,
    "IAST": strict("iast"),
    "ITRANS": strict("itrans"),
    "Harvard-Kyoto": strict("hk"),
    "informal, bare": bare,
    "informal, casual": casual(1),
}
