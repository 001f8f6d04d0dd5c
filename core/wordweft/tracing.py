"""Following links, cuts and tags from one text to another, character by character."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

import regex

from wordweft.corpus import Pair, Sentence, Span
from wordweft.links import Alignment, Cut, Side, Token

Trace = tuple[tuple[Span, Span], ...]
"""Stretches of an old text, each with what it has become in a new one."""


def graphemes(word: str) -> list[Span]:
    """A word may be cut between any two of these."""
    return [match.span() for match in regex.finditer(r"\X", word)]


def kept(start: int, end: int, to: int) -> Trace:
    """A stretch that is the same, and now starts at `to`."""
    return (((start, end), (to, to + end - start)),)


def compared(old: str, new: str, at: int = 0) -> Trace:
    """Between two spellings of a text that starts at `at`."""
    steps = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return tuple(((at + a, at + b), (at + c, at + d)) for _, a, b, c, d in steps)


def _image(trace: Trace, span: Span) -> Iterator[Span]:
    for (start, end), (new_start, new_end) in trace:
        low, high = max(start, span[0]), min(end, span[1])
        if low < high and new_start < new_end:
            shift, same = new_start - start, end - start == new_end - new_start
            yield (low + shift, high + shift) if same else (new_start, new_end)


def heirs(old: Sentence, new: Sentence, trace: Trace) -> list[list[int]]:
    """For each old token, the new ones that hold some of it."""
    if old.spans == new.spans and trace == kept(0, len(old.text), 0):
        return [[place] for place in range(len(old))]
    images = [list(_image(trace, span)) for span in old.spans]
    return [
        [n for n, (start, end) in enumerate(new.spans) if any(a < end and start < b for a, b in of)]
        for of in images
    ]


def labels(values: Sequence[str], places: Sequence[Sequence[int]], size: int) -> list[list[str]]:
    """For each of `size` new tokens, the tags or glosses of the old ones that it holds."""
    held: list[list[str]] = [[] for _ in range(size)]
    for value, new in zip(values, places, strict=True):
        for place in new if value else ():
            held[place].append(value)
    return held


@dataclass(frozen=True, slots=True)
class Passage:
    """How the text of one pair turns up in another."""

    old: Pair
    new: Pair
    traces: tuple[Trace, Trace]

    def heirs(self, side: Side) -> list[list[int]]:
        return heirs(self.old.side(side), self.new.side(side), self.traces[side])

    def carry(self, alignment: Alignment, *, keep_breaks: bool = False) -> Alignment:
        """With `keep_breaks`, old words that are now one word are linked as its morphemes."""
        old = self.old.cut(alignment.cuts)
        cuts = frozenset(c for side in Side for c in self._cuts(old, side, keep_breaks))
        new = self.new.cut(cuts)
        places = [heirs(old.side(side), new.side(side), self.traces[side]) for side in Side]
        return alignment.moved(lambda token: places[token.side][token.place], cuts)

    def loses(self, alignment: Alignment) -> bool:
        """Whether a link has one end in the new pair and one outside it."""
        places = [self.heirs(side) for side in Side]
        links = alignment.on_words().links
        return any(bool(places[Side.SOURCE][i]) != bool(places[Side.TARGET][j]) for i, j in links)

    def _cuts(self, parts: Pair, side: Side, keep_breaks: bool) -> Iterator[Cut]:
        words, new = {start for start, _ in self.old.side(side).spans}, self.new.side(side)
        breaks = (span for span in parts.side(side).spans if keep_breaks or span[0] not in words)
        for at in (first[0] for s in breaks if (first := next(_image(self.traces[side], s), None))):
            for word, (start, end) in enumerate(new.spans):
                if start < at < end and at - start in dict(graphemes(new.text[start:end])):
                    yield Cut(side, word, at - start)


def together(alignments: Sequence[Alignment]) -> Alignment:
    """The links of several alignments of one pair. Where any is sure of a link, it is sure."""
    cuts = frozenset[Cut]().union(*(alignment.cuts for alignment in alignments))
    each = [alignment.recut(cuts) for alignment in alignments]
    bare = Alignment(unaligned=frozenset[Token]().union(*(a.unaligned for a in each)), cuts=cuts)
    possible = bare.linked((link for a in each for link in a.possible), sure=False)
    return possible.linked(link for a in each for link in a.sure)
