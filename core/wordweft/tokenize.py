"""Tokenising raw text, on NLTK's word tokenizer, without changing a character of it.

NLTK expects one English sentence. So it is given one run of text between spaces at a time, once
the marks that it would miss (the danda) or rewrite (quotes) have been set apart.
"""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache

import regex

from wordweft.corpus import Sentence, Span

_MARK = r'[।॥|"`“”„«»…،؛؟۔。、，！？：；（）「」¿¡]'
_RUN = regex.compile(rf"\|+|{_MARK}|''|(?:(?!{_MARK}|'')\S)+")
_PLAIN_WORD = regex.compile(r"[\p{L}\p{M}\p{N}\u200c\u200d]+")
_APOSTROPHE = regex.compile(r"(?<=\w)’(?=\w)")
_ADDRESS = regex.compile(r"(?:https?://|www\.|[\w.+-]{1,64}@)\S*[\w/]")
_ABBREVIATION = regex.compile(
    r"(?:\p{Lu}|(?:(?=\p{L})\X{1,2}\.)+(?=\p{L})\X{1,2}|Mrs?|Ms|Dr|Prof|St|Jr|Sr|Rs|vs|etc"
    r"|డా|రూ|திரு|ரூ|ডা|ড|ଡା|ଡ|डॉ|रु)\."
)
# Some writers put no space after a full stop; two long words around one are not an abbreviation.
_GLUED_STOP = regex.compile(r"(?<=[[\p{L}\p{M}]--\p{Latin}]{5}\.)(?=\p{L})", regex.V1)


def tokenize(text: str) -> Sentence:
    runs = list(_RUN.finditer(text))
    spans = (
        (run.start() + start, run.start() + end)
        for run in runs
        for start, end in _spans(run.group(), run is runs[-1])
    )
    return Sentence(text, tuple(spans))


@lru_cache(maxsize=50_000)
def _spans(run: str, last: bool) -> tuple[Span, ...]:
    spans, start = [], 0
    for token in _split(_APOSTROPHE.sub("'", run), last):
        spans.append((start, start + len(token)))
        start += len(token)
    return tuple(spans)


def _split(run: str, last: bool) -> Iterator[str]:
    """Pieces that join up to `run`."""
    if len(run) == 1 or run == "''" or _PLAIN_WORD.fullmatch(run):
        yield run
    elif whole := _ADDRESS.match(run) or (not last and _ABBREVIATION.match(run)):
        rest = run[whole.end() :]
        if rest[:1].isalnum():
            yield from _by_nltk(run)
        else:
            yield whole.group()
            yield from _by_nltk(rest)
    else:
        for part in _GLUED_STOP.split(run):
            yield from _by_nltk(part)


def _by_nltk(run: str) -> list[str]:
    tokens = _nltk()(run)
    return tokens if "".join(tokens) == run else [run]


@cache
def _nltk() -> Callable[[str], list[str]]:
    from nltk.tokenize import NLTKWordTokenizer  # takes over a second

    tokenizer: Callable[[str], list[str]] = NLTKWordTokenizer().tokenize
    return tokenizer
