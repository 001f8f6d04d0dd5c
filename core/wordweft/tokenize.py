"""Tokenising raw text, on NLTK's word tokenizer, without changing a character of it.

NLTK expects one English sentence. So it is given one run of text between spaces at a time, once
the marks that it would miss (the danda, ₹) or rewrite (quotes) have been set apart.
"""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache

import regex

from wordweft.corpus import Sentence, Span

# Bangla writers often type the sign ৷ for a danda, and Odia writers a bar.
_MARKS = r'।॥৷|"`“”„‘«»‹›…،؛؟۔。、，！？：；¿¡\p{Ps}\p{Pe}\p{Sc}'
_RUN = regex.compile(rf"(?:[^\s'{_MARKS}]+|'(?!'))+|''|\|+|\S")
_PLAIN_WORD = regex.compile(r"[\p{L}\p{M}\p{N}\u200c\u200d]+")
_STOPPED_WORD = regex.compile(r"([\p{L}\p{M}]{6,})[.,;:?!]")  # the commonest case, spared NLTK
_APOSTROPHE = regex.compile(r"(?<=\w)’(?=\w)")
_ADDRESS = regex.compile(r"(?:https?://|www\.|[\w.+-]{1,64}@)\S*[\w/]")
_ABBREVIATION = regex.compile(
    r"(?:(?:(?=\p{L})\X{1,2}\.)+(?=\p{L})\X{1,2}|\p{Lu}|Mrs?|Ms|Dr|Prof|St|Jr|Sr|Rs|vs|etc"
    r"|డా|రూ|ఉదా|திரு|ரூ|ডা|ডঃ|ড|ଡା|ଡଃ|ଡ|डॉ|प्रो|रु)\."
)
_INDIC = r"[[\p{L}\p{M}\u200c\u200d]--\p{Latin}]"
_MISSING_SPACE = regex.compile(
    rf"(?<={_INDIC}{{5}}\.)(?=\p{{L}})"  # a long word before a full stop is no abbreviation
    r"|(?<=\D[,:]|^[,:])(?=\d)"
    rf"|(?<={_INDIC})(?=[-/]$)|(?<=^[-/])(?={_INDIC})",
    regex.V1,
)
_INVISIBLE = regex.compile(r"\p{Cf}+")
_TRAILING_INVISIBLE = regex.compile(r"(?<=\p{P})\p{Cf}+$")


def tokenize(text: str) -> Sentence:
    spans: list[Span] = []
    last = len(text.rstrip())
    for run in _RUN.finditer(text):
        start, end = run.span()
        for length in _lengths(run.group(), end == last):
            spans.append((start, start + length))
            start += length
    return Sentence(text, tuple(_joined(text, spans) if _INVISIBLE.search(text) else spans))


def _joined(text: str, spans: list[Span]) -> list[Span]:
    """Invisible characters go with the token that they touch, so no token is a blank."""
    joined: list[Span] = []
    for span in spans:
        touching = joined and joined[-1][1] == span[0]
        if touching and any(_INVISIBLE.fullmatch(text, *one) for one in (joined[-1], span)):
            span = joined.pop()[0], span[1]
        joined.append(span)
    return joined


@lru_cache(maxsize=1 << 14)
def _lengths(run: str, last: bool) -> tuple[int, ...]:
    if len(run) == 1 or run == "''" or _PLAIN_WORD.fullmatch(run):
        return (len(run),)
    if stopped := _STOPPED_WORD.fullmatch(run):
        return len(stopped[1]), 1
    visible = _TRAILING_INVISIBLE.sub("", run) or run
    *lengths, final = map(len, _split(_APOSTROPHE.sub("'", visible), last))
    return *lengths, final + len(run) - len(visible)


def _split(run: str, last: bool) -> Iterator[str]:
    """Pieces that join up to `run`."""
    if whole := _ADDRESS.match(run) or (not last and _ABBREVIATION.match(run)):
        rest = run[whole.end() :]
        if rest[:1].isalnum():
            yield from _by_nltk(run)
        else:
            yield whole.group()
            yield from _by_nltk(rest)
    else:
        for part in _MISSING_SPACE.split(run):
            yield from _by_nltk(part)


def _by_nltk(run: str) -> list[str]:
    tokens = _nltk()(run)
    return tokens if "".join(tokens) == run else [run]


@cache
def _nltk() -> Callable[[str], list[str]]:
    from nltk.tokenize import NLTKWordTokenizer  # takes over a second

    tokenizer: Callable[[str], list[str]] = NLTKWordTokenizer().tokenize
    return tokenizer
