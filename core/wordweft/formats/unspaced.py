"""Finding the words of a script that puts no spaces between them.

ICU has dictionaries for Chinese, Japanese, Thai, Lao, Khmer and Burmese. Other such text is cut
into characters, each of which is a letter with whatever can't stand without it.
"""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import accumulate, pairwise

import numpy as np
import regex

from wordweft.corpus import Sentence, Span
from wordweft.formats.spacing import sample
from wordweft.link_arrays import in_blocks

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
_IN_DICTIONARY = regex.compile(
    rf"{_IDEOGRAPHIC}|[\p{{Thai}}\p{{Lao}}\p{{Khmer}}\p{{Myanmar}}]", regex.V1
)
_NOT_BURMESE = re.compile("[\u1022\u1028\u1033-\u1035\u105a-\u109f\ua9e0-\ua9ff\uaa60-\uaa7f]")
"""The letters that Mon, Shan and the Karen languages add to the script."""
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


def in_such_script(texts: Sequence[str]) -> list[int]:
    places, first = list[int](), 0
    for block in in_blocks(texts, 200):
        if _may_have_such_script("".join(block)):
            places += [n for n, text in enumerate(block, first) if _ANY.search(text)]
        first += len(block)
    return places


def _may_have_such_script(text: str) -> bool:
    """Most alphabets lie before all of these scripts, and numpy passes over them at once."""
    if text.isascii():
        return False
    units = np.frombuffer(text.encode("utf-16-le", "surrogatepass"), "<u2")
    later = units[units >= ord(_BLOCKS[1])]
    return bool(_ANY.search(later.tobytes().decode("utf-16-le", "surrogatepass")))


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
    """Cuts its tokens further. Zero-width spaces may mark the words, as is usual in Khmer."""
    text, tokens = sentence.text, sentence.spans
    if len(_MARKED_GAP.findall(text)) > 1:
        spans = [found.span() for token in tokens for found in _MARKED_WORD.finditer(text, *token)]
    else:
        ends = _ends_of_words(text)
        spans = [word for token in tokens for word in _words(text, token, ends)]
    return Sentence(text, tuple(spans))


def cut_if_lacking(sentence: Sentence) -> Sentence:
    """For a sentence that is typed alone, with no other lines to judge by."""
    texts = [sentence.text]
    return cut(sentence) if lacking(texts, in_such_script(texts)) else sentence


def _ends_of_words(text: str) -> Container[int]:
    if _NOT_BURMESE.search(text):
        return range(len(text) + 1)
    from icu4py.breakers import WordBreaker

    return set(accumulate(map(len, WordBreaker(text, "und"))))  # its own offsets count UTF-16


def _words(text: str, token: Span, ends: Container[int]) -> Iterator[Span]:
    """Its characters, joined where the dictionary finds no end. So no character is cut."""
    pieces = [found.start() for found in _PIECE.finditer(text, *token)]
    starts = [
        start
        for before, start in pairwise(pieces)
        if start in ends
        or not (_IN_DICTIONARY.match(text, before) and _IN_DICTIONARY.match(text, start))
    ]
    return pairwise([token[0], *starts, token[1]])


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
