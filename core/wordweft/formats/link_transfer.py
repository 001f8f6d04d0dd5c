"""Using the links of one file with the pairs of another.

The pairs must be the same. Where they are tokenised differently, links are carried by the letters
that their tokens share.
"""

import html
import unicodedata
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate
from pathlib import Path

import regex

from wordweft.corpus import Corpus, Pair, Sentence, normalized
from wordweft.errors import SwappedLinksError, WordweftError
from wordweft.formats.choices import Choices
from wordweft.formats.rows import spaced
from wordweft.formats.text import InputFile
from wordweft.links import Alignment, Side

_NO_LETTER = regex.compile(r"[[\p{P}\s\p{Cf}`|৷]--[%&#§]]+", regex.V1)
_QUOTE = regex.compile(r"``|''|[“”„«»]")
# As the Penn Treebank, Moses and word processors write some marks.
_RESPELLED = {"-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]", "-lcb-": "{", "-rcb-": "}"}
_RESPELLED |= {"@-@": "-", "‘": "'", "’": "'", "`": "'", "…": "..."}


def matched(
    expected: Sequence[Pair],
    origin: Path,
    corpus: Corpus,
    path: Path,
    choices: Choices,
    *,
    any_tokens: bool = False,
) -> Corpus:
    """The corpus, if it has the expected tokens, apart from case and blank lines at the end.

    With `any_tokens`, the same letters are enough.
    """
    pairs, common = corpus.pairs, min(len(expected), len(corpus.pairs))
    if any(any(extra.shape) for extra in (*expected[common:], *pairs[common:])):
        raise WordweftError(f"{path} has {len(pairs):,} pairs but {origin} has {len(expected):,}.")
    key = letters if any_tokens else _spelling
    if not (number := first_difference(expected, pairs, key)):
        return corpus
    if first_difference(expected, (other := corpus.turned()).pairs, key):
        how = ", and not just in where they are cut" if any_tokens else ""
        raise WordweftError(
            f"{path}, pair {number}: the tokens differ from those in {origin}{how}."
        )
    if not choices.swap_links:
        raise SwappedLinksError(f"{path} has the pairs of {origin} with the sides swapped.")
    return replace(other, notes=(*corpus.notes, f"{path.name}: the sides were read target first."))


def _spelling(pair: Pair) -> list[str]:
    return [normalized(spaced(pair.side(side))).casefold() for side in Side]


def first_difference(
    expected: Sequence[Pair], pairs: Sequence[Pair], key: Callable[[Pair], object] = _spelling
) -> int | None:
    """The number, from 1, of the first pair with other tokens."""
    if expected is pairs:
        return None
    for number, (one, other) in enumerate(zip(expected, pairs, strict=False), 1):
        if not one.has_tokens_of(other) and key(one) != key(other):
            return number
    return None


def letters(pair: Pair) -> tuple[str, str]:
    """What a pair keeps however it is tokenised: all but its spaces, punctuation and case."""
    return letters_in(pair.source.tokens), letters_in(pair.target.tokens)


def letters_in(words: Iterable[str]) -> str:
    return "".join(map(_letters, words))


def characters_in(words: Iterable[str]) -> str:
    """Their letters with their punctuation."""
    return "".join(map(_plain, words)).replace("’", "'").replace("‘", "'")


def is_mark(token: str) -> bool:
    return not _letters(token)


def carry(alignment: Alignment, old: Pair, new: Pair) -> tuple[Alignment, bool]:
    """The links on the new tokens, and whether one of them had no token to go to.

    Each part of a word gets its links, but a mark that is cut from a word gets none. A mark that
    joins a word loses its own, which would otherwise link two words that are not partners.
    """
    if all(_same_tokens(old.side(side), new.side(side)) for side in Side):
        return alignment, False
    words = alignment.on_words()
    places = [heirs_by_letters(old.side(side), new.side(side)) for side in Side]
    lost = not all(places[Side.SOURCE][i] and places[Side.TARGET][j] for i, j in words.links)
    return words.moved(lambda token: places[token.side][token.place], ()), lost


def carried(
    alignments: Sequence[Alignment | None],
    old: Sequence[Pair],
    new: Sequence[Pair],
    file: InputFile,
) -> tuple[list[Alignment | None], list[str]]:
    """The links of each old pair on the new one, and notes."""
    result, moved, lost = list(alignments), [], []
    if old is new:
        return result, []
    for n, (links, one, other) in enumerate(zip(alignments, old, new, strict=False)):
        if links and not one.has_tokens_of(other):
            result[n], loses = carry(links, one, other)
            if result[n] is not links:
                moved.append(n + 1)
            if loses:
                lost.append(n + 1)
    return result, [
        *file.note_on(moved, "the tokens differ, so the links were carried by their words", "pair"),
        *file.note_on(lost, "a link was left out, since its mark is not a token here", "pair"),
    ]


def with_tokens_of(pairs: Sequence[Pair], corpus: Corpus) -> Corpus:
    """The corpus, in which any linked pair that is also among `pairs` is tokenised as there."""
    known = {pair.words for pair in pairs}
    twins = {letters(pair): pair for pair in pairs}
    own, alignments = list(corpus.pairs), list(corpus.alignments)
    for n, (pair, links) in enumerate(zip(corpus.pairs, corpus.alignments, strict=True)):
        if links and pair.words not in known and (twin := twins.get(letters(pair))):
            own[n], alignments[n] = twin, carry(links, pair, twin)[0]
    return replace(corpus, pairs=tuple(own), alignments=tuple(alignments))


def _same_tokens(old: Sentence, new: Sentence) -> bool:
    return len(old) == len(new) and [*map(_plain, old.tokens)] == [*map(_plain, new.tokens)]


def heirs_by_letters(old: Sentence, new: Sentence) -> list[list[int]]:
    """For each old token, the new ones that hold some of it."""
    tokens = new.tokens
    words = [n for n, token in enumerate(tokens) if not is_mark(token)]
    ends = list(accumulate(len(_letters(tokens[n])) for n in words))
    heirs, start = [], 0
    for token in old.tokens:
        end = start + len(_letters(token))
        first, last = bisect_right(ends, start), bisect_left(ends, end)
        heirs.append(words[first : last + 1] if start < end else [])
        start = end
    marks = _marks(new)
    for key, places in _marks(old).items():
        for place, heir in zip(places, marks.get(key, ()), strict=False):
            heirs[place] = [heir]
        if marks.get(key):  # as where ... was three tokens
            for place in places[len(marks[key]) :]:
                heirs[place] = marks[key][-1:]
    return heirs


def _marks(sentence: Sentence) -> dict[tuple[int, str], list[int]]:
    """The tokens of punctuation, by the number of letters before them and their first mark."""
    found, at = defaultdict(list), 0
    for place, token in enumerate(sentence.tokens):
        if is_mark(token):
            found[at, _plain(token)[:1]].append(place)
        at += len(_letters(token))
    return found


@lru_cache(maxsize=1 << 17)
def _plain(token: str) -> str:
    text = html.unescape(token) if ";" in token else token
    text = unicodedata.normalize("NFD", text.casefold())
    return _RESPELLED.get(text) or _QUOTE.sub('"', text)


@lru_cache(maxsize=1 << 17)
def _letters(token: str) -> str:
    return _NO_LETTER.sub("", _plain(token))
