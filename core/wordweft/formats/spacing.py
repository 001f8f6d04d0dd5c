"""Telling from its spaces how a text is cut into words.

It may be tokenised already. Or it may be in a script that puts no spaces between words, such as
Chinese, Japanese and Thai, and is then cut here.
"""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import TypeVar

import regex

from wordweft.corpus import Sentence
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

_IDEOGRAPHIC = r"[[\p{Han}\p{Hiragana}\p{Katakana}ー]&&\p{L}]"
_LETTER = rf"[{_IDEOGRAPHIC}[[\p{{Line_Break=SA}}\p{{Tibetan}}]&&\p{{L}}]]"
_SIGNS = r"[\p{M}\p{Cf}]*+"
# A letter, with the vowels, stacked letters and final consonants that can't stand without it.
_CHARACTER = (
    rf"(?=\p{{Tibetan}}){_LETTER}(?:{_LETTER}|\p{{M}})*+་?"
    rf"|[เ-ไເ-ໄ]?{_LETTER}{_SIGNS}"
    rf"(?:(?:[ะาำະາຳーゃゅょャュョァィゥェォ]|(?<=[\u17d2\u1039])\p{{L}}|\p{{L}}(?=\u1037?\u103a)){_SIGNS})*+"
)
# The blocks of these scripts, which `re` finds fastest.
_BLOCKS = "[\u0e00-\u109f\u1780-\u1aff\u3040-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff]"
_ANY = re.compile(_BLOCKS)
_CHARACTERS = regex.compile(_CHARACTER, regex.V1)
_RUN = regex.compile(rf"(?:{_CHARACTER})++", regex.V1)
_GAP = regex.compile(rf"{_LETTER}\p{{M}}*་?[ \u3000]+{_LETTER}", regex.V1)
_OTHER_WORD = regex.compile(rf"[\p{{L}}--{_LETTER}][[\p{{L}}\p{{M}}]--{_LETTER}]*", regex.V1)
_PIECE = regex.compile(rf"{_CHARACTER}|[^{_LETTER}]+", regex.V1)
_MARKED_WORD = regex.compile(r"\u200b*[^\u200b]+\u200b*|\u200b+")
_MARKED_GAP = regex.compile(rf"{_LETTER}\p{{M}}*\u200b(?={_LETTER})", regex.V1)
_KATAKANA = regex.compile(r"\p{Katakana}+")
_MEAN_WORDS = (
    (regex.compile(_IDEOGRAPHIC, regex.V1), 2.8),
    (regex.compile(r"[\p{Myanmar}\p{Tibetan}]"), 2.2),
    (regex.compile(r"."), 4.5),
)
"""For each script, the most characters that words have on average. Phrases are longer."""
_SAMPLED_UNSPACED = 200
_PHRASE = 3  # times the mean
_LONG = re.compile(f"{_BLOCKS}(?:{_BLOCKS}{{8}}|{_BLOCKS}{{2}}[。？！])")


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


def in_such_script(texts: Sequence[str]) -> list[int]:
    return [n for n, text in enumerate(texts) if not text.isascii() and _ANY.search(text)]


def lacking(texts: Sequence[str], places: list[int]) -> list[int]:
    """Those of the places `in_such_script` where nobody has spaced the text into words."""
    if _are_spaced(sample([texts[n] for n in places], _SAMPLED_UNSPACED)):
        return []
    return [n for n in places if _outweighs_other_scripts(texts[n])]


def has_phrase(text: str) -> bool:
    """Whether it has a stretch that is too long for a word. Loans in katakana can be as long."""
    if not _LONG.search(text):
        return False
    longest = _PHRASE if " " in text.strip() else 1
    return any(_in_words(run) > longest for run in _RUN.findall(_KATAKANA.sub(" ", text)))


def cut(sentence: Sentence) -> Sentence:
    """At zero-width spaces if they mark its words, as is usual in Khmer, or else by character."""
    text = sentence.text
    piece = _MARKED_WORD if len(_MARKED_GAP.findall(text)) > 1 else _PIECE
    spans = [found.span() for span in sentence.spans for found in piece.finditer(text, *span)]
    return Sentence(text, tuple(spans))


def _are_spaced(texts: Sequence[str]) -> bool:
    """Spaces may also stand between phrases, as they do in Thai and Burmese."""
    runs = [run for text in texts for run in _RUN.findall(text)]
    return sum(map(_in_words, runs)) <= len(runs) and any(map(_GAP.search, texts))


def _in_words(run: str) -> float:
    return _length(run) / next(mean for script, mean in _MEAN_WORDS if script.match(run))


def _outweighs_other_scripts(text: str) -> bool:
    return _length(text) >= max(2, len(_OTHER_WORD.findall(text)))


def _length(run: str) -> int:
    return len(_CHARACTERS.findall(run))
