"""What a tier's name says about it. Toolbox, ELAN and FieldWorks share most of their names."""

import re
from enum import Enum, auto
from functools import lru_cache

from wordweft.text import languages


class TierRole(Enum):
    NOTE = auto()
    REFERENCE = auto()
    OTHER = auto()
    """It is known to be none of the others, as a date or a lemma is."""
    WORD_CLASS = auto()
    TRANSLATION = auto()
    GLOSS = auto()
    MORPHEMES = auto()
    WORDS = auto()
    TEXT = auto()
    UNKNOWN = auto()


# For each role, the words that show it anywhere in a name, and the names that show it as a whole.
_SIGNS = {
    TierRole.NOTE: (
        r"notes?|notas?|comments?|commentaires?|remarks?|nt|cmt",
        r"n|nq|nt\w|cm|com+|rem",
    ),
    TierRole.REFERENCE: (r"ref|reference|segnum|(?:utterance|sentence) id", r"id|r|rf|num|no|nr"),
    TierRole.OTHER: (
        r"title|lemma|cf|hn|type|date|speaker$|participant$|gestures?|elan\w*|media|sound|wav",
        r"dt|sp|spk|lx|lg|lang|language|part|aud\w*|snd",
    ),
    TierRole.WORD_CLASS: (r"pos|msa|ps", r"p|cat|wc|mc|rx"),
    TierRole.TRANSLATION: (
        r"ft\w{0,3}|free\w*|transl|translations?|tradu\w+|übersetzung|перевод|lit|literal"
        r"|(?:phrase|sentence|utterance) (?:gls|gloss)",
        r"f|f[enrgs]|fr[et]|t[lfe]|tr|lt|e|xe|xn",
    ),
    TierRole.GLOSS: (r"gls|gloss|glosse?s|glose|gl|ge", r"g|g[nrfs]|eg|mgl?|wg"),
    TierRole.MORPHEMES: (r"morphs?|morphemes?|mb", r"m|m[rodp]|mph|mor"),
    TierRole.WORDS: (r"words?|tokens?|mots?|wd", r"w|gw"),
    TierRole.TEXT: (
        r"tx|txt|text[eo]?|transcri\w+|orth\w*|utterances?|sentences?|phrases?|baseline|speech",
        r"t|tv|trs|otx|ut|utt|xv",
    ),
}
_WORD = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\d_A-Z]*")


@lru_cache(maxsize=1000)
def role(name: str) -> TierRole:
    words = " ".join(_words(name))
    for found, (anywhere, whole) in _SIGNS.items():
        if re.search(rf"\b(?:{anywhere})\b|^(?:{whole})$", words):
            return found
    return TierRole.UNKNOWN


@lru_cache(maxsize=1000)
def language(name: str) -> str:
    """The language that a name mentions, as `ft-eng` and `Translation (Hindi)` do."""
    if role(name) is TierRole.REFERENCE:
        return ""
    words = [
        word
        for n, word in enumerate(_words(name))
        if len(word) > 1 and (role(word) is TierRole.UNKNOWN or (n > 0 and word in languages.NAMES))
    ]
    return next(filter(None, map(languages.recognized, words[:5])), "")


def _words(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(name[:200])]
