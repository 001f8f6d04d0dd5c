"""Telling the marks that are part of a word from the same marks used as punctuation."""

import re
from collections.abc import Iterator
from functools import cache

import regex

_LETTER = "\N{MODIFIER LETTER APOSTROPHE}"
_DOUBTFUL = re.compile(
    r"['’‘`:!|.](?:(?<=['’‘`])|(?<=[:!|])[^ ]|(?<=[\u0900-\u097f]:)|(?<=No\.)|(?<=Nos\.|Sen\.))"
)
_SYLLABLE = r"(?:(?:\p{L}\p{ccc=Virama})*+\p{L}[\p{M}--\p{ccc=Virama}]*+)"
_VOWEL = r"(?i:[aeiouyà-åè-ïò-öø-üāēīōūãẽĩõũæɐ-ɒɔəɛɨɪɯʉʊʌаеиоуыэюя]\p{M}*)"
# Each starts with its mark and then looks back, which is many times faster to search for.
_IN_WORD = regex.compile(
    rf":(?<={_VOWEL}:|\b\p{{L}}{{1,3}}:)(?=\p{{Ll}})"  # a long sound
    rf"|:(?<=\b{_SYLLABLE}{{1,2}}:)(?=[\u0900-\u0d7f])(?=\p{{L}})"  # typed for a visarga
    r"|:(?<=\b(?:अत|पुन|प्राय|प्रात|स्वत|नम|छ|क्रमश):)"
    r"|[!|](?<=(?:^|[\s\p{Ps}\p{Pi}\"'])[!|]{1,2})(?=\|?['’ʼ]?\p{Latin})"  # a click
    r"|[!|](?<=\b\p{Latin}{1,2}.)(?=['’ʼ]?[\p{Latin}&&\p{Ll}])"
    r"|[‘`](?<=\p{Latin}\p{M}*.)(?=\p{Ll})(?!\w*’)"  # an okina
    r"|‘(?<!\w.)(?=\p{Latin}+‘\p{Ll})"
    r"|['’](?<!\w.)(?=(?:n|em|[tT]is|[tT]was|til|\d0s)\b(?!['’])|n['’] )|['’](?<= ['’]n.)"
    r"|\.(?<=\bNos?\.)(?= \d)|\.(?<=(?<!\p{Lu}\p{Ll}+ )\bSen\.)(?= \p{Lu})",  # else they are words
    regex.V1,
)
_SHORT_FORM = regex.compile(
    rf"\.(?<=\b(?=[\u0900-\u0a7f\u0b00-\u0b7f]){_SYLLABLE}{{1,2}}\p{{ccc=Virama}}?\.)(?= +\p{{L}})",
    regex.V1,
)
_EDGE = regex.compile(r"(?P<opens>['‘’](?<![\w'.,?!।].)(?=[^\s'.,;:?!]))|['’](?<=[^\s'].)(?![\w'])")
_WORD_AFTER = regex.compile(r"[\w'’]{0,60}")
_WORD_BEFORE = regex.compile(r"(?r)[\w'’]{0,60}")
_GLOTTAL = regex.compile(r"\w['’](?!(?i:[smdt]|ll|re|ve)\b)\w")
_ELIDED = regex.compile(r"(?:\win|[βγδθκλμπστφχ]|\b(?:[dD]|[pP]o))$")
_MAY_END_SO = regex.compile(
    r"(?![A-Za-z-]{2,}s$)"  # an English possessive is a clitic
    r"(?:.*[\p{Cased}\p{Hebrew}]\p{M}*|(?=[\p{Bengali}\p{Oriya}\p{Devanagari}])\X)"
)


def masked(text: str, word_characters: str = "") -> str:
    """The text with a letter in the place of each mark that is part of a word."""
    if word_characters:
        text = text.translate(_as_letters(word_characters))
    if ". " in text and ("।" in text or "৷" in text):  # where the danda ends the sentences
        text = _SHORT_FORM.sub(_LETTER, text)
    if not _DOUBTFUL.search(text):
        return text
    text = _IN_WORD.sub(_LETTER, text)
    if not (places := [*_apostrophes(text)]):
        return text
    characters = list(text)
    for place in places:
        characters[place] = _LETTER
    return "".join(characters)


@cache
def _as_letters(characters: str) -> dict[int, str]:
    return {ord(mark): _LETTER for mark in characters if not (mark.isspace() or mark.isalnum())}


def _apostrophes(text: str) -> Iterator[int]:
    """The single marks at the edges of words that are no pair of quotation marks."""
    stretches: list[tuple[int | None, list[int]]] = [(None, [])]
    for edge in _EDGE.finditer(text):
        if edge["opens"]:
            stretches.append((edge.start(), []))
        else:
            stretches[-1][1].append(edge.start())
    for opening, ends in stretches:
        closing = None if opening is None else _closing(text, opening, ends)
        if opening is not None and closing is None and _may_start_so(text, opening):
            yield opening
        yield from (at for at in ends if at != closing and _may_end_so(text, at))


def _closing(text: str, opening: int, ends: list[int]) -> int | None:
    """The end that is likeliest to close a quotation."""
    words = {at: _before(text, at) for at in ends}
    plain = [at for at, word in words.items() if not _is_apostrophe(word)]
    if plain:
        return next((at for at in plain if not words[at]), plain[0])
    if not ends:
        return None
    word = _after(text, opening)
    return None if _GLOTTAL.search(word) and ends[0] > opening + len(word) else ends[-1]


def _may_start_so(text: str, at: int) -> bool:
    """A quotation that goes on in the next sentence starts with ‘ or with a capital."""
    word = _after(text, at)
    glottal = word[:1].isupper() and bool(_GLOTTAL.search(word))
    return text[at] != "‘" and (word[:1].islower() or glottal)


def _may_end_so(text: str, at: int) -> bool:
    nested = text.startswith(('"', "”"), at + 1) and not _is_apostrophe(_before(text, at))
    return not nested and bool(_MAY_END_SO.fullmatch(_before(text, at)))


def _is_apostrophe(after: str) -> bool:
    """Whether the word that a mark follows speaks for its being one."""
    return bool(_GLOTTAL.search(after) or _ELIDED.search(after))


def _before(text: str, at: int) -> str:
    match = _WORD_BEFORE.match(text, 0, at)
    return match.group() if match else ""


def _after(text: str, at: int) -> str:
    match = _WORD_AFTER.match(text, at + 1)
    return match.group() if match else ""
