"""Tokenising raw text, on NLTK's word tokenizer, without changing a character of it.

NLTK expects one English sentence. So it is given one run of text between spaces at a time, once
the marks that it would miss (the danda, ₹) or rewrite (quotes) have been set apart.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise

import numpy as np
import regex

from wordweft.corpus import Sentence, Span
from wordweft.lazy import Memo
from wordweft.link_arrays import in_blocks
from wordweft.text.abbreviations import ABBREVIATIONS, SHORT_FORM
from wordweft.text.orthography import masked

# Bangla writers often type the sign ৷ for a danda, and Odia writers a bar.
_MARKS = r'।॥৷|"`“”„‘«»‹›…،؛؟۔។៕၊။。、，！？：；¿¡\p{Ps}\p{Pe}\p{Sc}'
_RUN = regex.compile(rf"(?:[^\s'{_MARKS}]+|'(?!'))+|''|\|+|\S")
_PLAIN_WORD = regex.compile(r"[\p{L}\p{M}\p{N}\u200c\u200d]+")
_STOPPED_WORD = regex.compile(r"([\p{L}\p{M}]{6,})[.,;:?!]")
_APOSTROPHE = regex.compile(r"(?<=\w)’(?=\w)")
_ADDRESS = regex.compile(r"(?:https?://|www\.|[\w.+-]{1,64}@)\S*[\w/]")
_ABBREVIATION = regex.compile(SHORT_FORM)
_INDIC = r"[[\p{L}\p{M}\u200c\u200d]--\p{Latin}]"
_MISSING_SPACE = regex.compile(
    rf"(?<={_INDIC}{{5}}\.)(?=\p{{L}})"  # a long word before a full stop is no abbreviation
    r"|(?<=\D[,:]|^[,:])(?=\d)"
    rf"|(?<={_INDIC})(?=[-/]$)|(?<=^[-/])(?={_INDIC})",
    regex.V1,
)
_INVISIBLE = regex.compile(r"\p{Cf}+")
_TRAILING_INVISIBLE = regex.compile(r"(?<=\p{P})\p{Cf}+$")


def tokenize(text: str, word_characters: str = "") -> Sentence:
    """`word_characters` are marks that count as letters wherever they stand."""
    return tokenize_all([text], word_characters)[0]


def tokenize_all(texts: Sequence[str], word_characters: str = "") -> list[Sentence]:
    """Each distinct piece between two spaces is cut only once."""
    sentences = list[Sentence]()
    for block in in_blocks(texts):
        rows = [_borders_in(masked(text, word_characters)) for text in block]
        counts, starts = np.frombuffer(b"".join(rows), np.uint8), np.cumsum([0, *map(len, rows)])
        places = np.flatnonzero(counts > 0)
        borders = np.repeat(places, counts[places])
        bounds = np.searchsorted(borders, starts)
        packed = (borders - np.repeat(starts[:-1], np.diff(bounds))).astype("<u4").tobytes()
        spans = [packed[start:end] for start, end in pairwise((4 * bounds).tolist())]
        sentences += map(Sentence.of_packed, block, spans)
    if len(_INNER) > _KEPT_PIECES:
        _INNER.clear()
    return sentences


def at_spaces(texts: Sequence[str]) -> list[Sentence]:
    """What `Sentence.tokenized` makes of each text, with the spaces of many found at once."""
    sentences = list[Sentence]()
    for block in in_blocks(texts, 200):
        joined = " ".join(["", *block, ""]).encode("utf-32-le", "surrogatepass")
        spaces = np.flatnonzero(np.frombuffer(joined, "<u4") == ord(" "))
        starts = np.cumsum([0, *map(len, block)]) + np.arange(len(block) + 1)
        lengths = np.diff(np.searchsorted(spaces, starts)).tolist()
        made = list(map(Sentence.single_spaced, block, lengths))
        doubled = spaces[:-1][np.diff(spaces) == 1]
        for n in {*(np.searchsorted(starts, doubled, "right") - 1).tolist()}:
            made[n] = Sentence.tokenized(block[n])
        sentences += made
    return sentences


def _borders_in(text: str) -> bytes:
    """For each character and for the end, how many tokens start or end just before it."""
    before, space, _ = text.rstrip().rpartition(" ")
    ending = _ENDINGS[text[len(before) + len(space) :]]
    return b"".join([*map(_INNER.__getitem__, before.split(" ")), ending]) if space else ending


def _borders(piece: str, *, last: bool) -> bytes:
    counts = bytearray(len(piece) + 1)
    for start, end in _tokens(piece, last):
        counts[start] += 1
        counts[end] += 1
    return bytes(counts)


_KEPT_PIECES = 1 << 14
"""From one call to the next. The words of a whole corpus would take too much memory."""
_INNER = Memo[str, bytes](lambda piece: _borders(piece, last=False), 1 << 19)
_ENDINGS = Memo[str, bytes](lambda piece: _borders(piece, last=True))


def _tokens(piece: str, last: bool) -> Iterator[Span]:
    for part in _pieces().finditer(piece if last else f"{piece} "):
        if part.lastindex:
            at = part.start()
            yield from ((at + start, at + end) for start, end in _spans(part[1], last))
        else:
            yield part.span()


@cache
def _pieces() -> re.Pattern[str]:
    """Matches a token that needs no thought, or else captures all that lies before a space.

    Most tokens are a plain word or the mark after one, and `re` finds those fastest.
    """
    common = "".join(map(chr, range(0x2000)))  # has every alphabet of South Asia and Europe
    letter, digit = ("".join(regex.findall(kind, common)) for kind in (r"[\p{L}\p{M}]", r"\p{Nd}"))
    word = rf"[{letter}{digit}][{letter}{digit}\u200c\u200d]*+"
    long = "|".join(sorted(short for short in ABBREVIATIONS if len(short) >= 6))
    return re.compile(
        "(?! )(?:"  # so that a space fails at once
        rf"{word}(?:-{word})*+(?= |\Z|[,;:?!](?: |\Z)|\.\Z)"
        rf"|(?!(?:{long})\.)[{letter}]{{6,}}+(?=\. )"  # too long for any other abbreviation
        r"|(?<=[^ ])[.,;:?!]|([^ ]+))"
    )


def _spans(piece: str, last: bool) -> tuple[Span, ...]:
    spans: list[Span] = []
    final = len(piece.rstrip()) if last else None
    for run in _RUN.finditer(piece):
        start, end = run.span()
        for length in _lengths(run.group(), end == final):
            spans.append((start, start + length))
            start += length
    return tuple(_joined(piece, spans) if _INVISIBLE.search(piece) else spans)


def _joined(text: str, spans: list[Span]) -> list[Span]:
    """Invisible characters go with the token that they touch, so no token is a blank."""
    joined: list[Span] = []
    for span in spans:
        touching = joined and joined[-1][1] == span[0]
        if touching and any(_INVISIBLE.fullmatch(text, *one) for one in (joined[-1], span)):
            span = joined.pop()[0], span[1]
        joined.append(span)
    return joined


def _lengths(run: str, last: bool) -> tuple[int, ...]:
    if len(run) == 1 or run == "''" or _PLAIN_WORD.fullmatch(run):
        return (len(run),)
    if (stopped := _STOPPED_WORD.fullmatch(run)) and stopped[1] not in ABBREVIATIONS:
        return len(stopped[1]), 1
    visible = _TRAILING_INVISIBLE.sub("", run) or run
    *lengths, final = map(len, _split(_APOSTROPHE.sub("'", visible), last))
    return *lengths, final + len(run) - len(visible)


def _split(run: str, last: bool) -> list[str]:
    """Pieces that join up to `run`."""
    if whole := _ADDRESS.match(run) or (not last and _ABBREVIATION.match(run)):
        rest = run[whole.end() :]
        return _by_nltk(run) if rest[:1].isalnum() else [whole.group(), *_by_nltk(rest)]
    return [token for part in _MISSING_SPACE.split(run) for token in _by_nltk(part)]


def _by_nltk(run: str) -> list[str]:
    tokens = _nltk()(run)
    return tokens if "".join(tokens) == run else [run]


@cache
def _nltk() -> Callable[[str], list[str]]:
    from nltk.tokenize import NLTKWordTokenizer  # takes over a second

    tokenizer: Callable[[str], list[str]] = NLTKWordTokenizer().tokenize
    return tokenizer
