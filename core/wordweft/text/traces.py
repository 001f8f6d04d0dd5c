"""Following links, cuts and tags from one text to another, character by character."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import chain, pairwise
from typing import cast

import regex

from wordweft.codes import CodedWords
from wordweft.corpus import Pair, Sentence, Span
from wordweft.edits import Basis, Work
from wordweft.links import Alignment, Cut, Link, Side, Token, offsets
from wordweft.syllables import cut_places

Trace = tuple[tuple[Span, Span], ...]
"""Stretches of an old text, each with what it has become in a new one."""


def graphemes(word: str) -> list[Span]:
    """What a reader sees as the word's letters."""
    return [match.span() for match in regex.finditer(r"\X", word)]


def kept(start: int, end: int, to: int) -> Trace:
    """A stretch that is the same, and now starts at `to`."""
    return (((start, end), (to, to + end - start)),)


def compared(old: str, new: str, at: int = 0, to: int = 0) -> Trace:
    """Between two spellings of a text that started at `at`, and now starts at `to`."""
    steps = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return tuple(((at + a, at + b), (to + c, to + d)) for _, a, b, c, d in steps)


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


def _in_parts(pair: Pair, cuts: frozenset[Cut]) -> Pair:
    """With the spans of its morphemes in the text as typed. One may end in half a character."""

    def parts(side: Side) -> Sentence:
        spans = [
            cast(Span, span)
            for word, (start, end) in enumerate(pair.side(side).spans)
            for span in pairwise([start, *(start + at for at in offsets(cuts, side, word)), end])
        ]
        return Sentence(pair.side(side).text, tuple(spans))

    return Pair(parts(Side.SOURCE), parts(Side.TARGET)) if cuts else pair


@dataclass(frozen=True, slots=True)
class Passage:
    """How the text of one pair turns up in another."""

    old: Pair
    new: Pair
    traces: tuple[Trace, Trace]

    def heirs(self, side: Side) -> list[list[int]]:
        return heirs(self.old.side(side), self.new.side(side), self.traces[side])

    def coded(self, words: CodedWords, pair: int) -> CodedWords | None:
        """What is left of these words in the new pair, which has this id."""
        places = list(chain(*self.heirs(words.side)[words.first : words.last + 1]))
        return CodedWords(pair, words.side, min(places), max(places)) if places else None

    def carry(self, alignment: Alignment, *, keep_breaks: bool = False) -> Alignment:
        """With `keep_breaks`, old words that are now one word are linked as its morphemes."""
        old = _in_parts(self.old, alignment.cuts)
        cuts = frozenset(c for side in Side for c in self._cuts(old, side, keep_breaks))
        new = _in_parts(self.new, cuts)
        places = [heirs(old.side(side), new.side(side), self.traces[side]) for side in Side]
        return alignment.moved(lambda token: places[token.side][token.place], cuts)

    def ends_kept(self, alignment: Alignment) -> dict[Link, int]:
        """For each link, how many of its two ends are in the new pair."""
        old = _in_parts(self.old, alignment.cuts)
        sources, targets = (heirs(old.side(s), self.new.side(s), self.traces[s]) for s in Side)
        return {(i, j): bool(sources[i]) + bool(targets[j]) for i, j in alignment.links}

    def _cuts(self, parts: Pair, side: Side, keep_breaks: bool) -> Iterator[Cut]:
        """A new word is cut where it passes from one old part to another."""
        words, new = {start for start, _ in self.old.side(side).spans}, self.new.side(side)
        reached = 0  # the end of the earlier parts in the new text
        for span in parts.side(side).spans:
            if not (images := list(_image(self.traces[side], span))):
                continue
            at = images[0][0]
            for word, (start, end) in enumerate(new.spans):
                if (
                    start < reached <= at < end
                    and (keep_breaks or span[0] not in words)
                    and at - start in cut_places(new.text[start:end])
                ):
                    yield Cut(side, word, at - start)
            reached = images[-1][1]


def together(alignments: Sequence[Alignment]) -> Alignment:
    """The links of several alignments of one pair. Where any is sure of a link, it is sure."""
    cuts = frozenset[Cut]().union(*(alignment.cuts for alignment in alignments))
    each = [alignment.recut(cuts) for alignment in alignments]
    bare = Alignment(unaligned=frozenset[Token]().union(*(a.unaligned for a in each)), cuts=cuts)
    possible = bare.linked((link for a in each for link in a.possible), sure=False)
    return possible.linked(link for a in each for link in a.sure)


def lost_links(alignment: Alignment, passages: Sequence[Passage]) -> frozenset[Link]:
    """Those that none of the new pairs can hold."""
    kept_ends = (passage.ends_kept(alignment).items() for passage in passages)
    return alignment.links - {link for each in kept_ends for link, ends in each if ends == 2}


def carried_work(parts: Sequence[tuple[Work, Passage]], *, keep_breaks: bool = False) -> Work:
    """A person's work on a pair that is made from these ones.

    It is done only if all of it was, no link is broken, and it has no word that they never saw.
    """
    links = together([way.carry(work.alignment, keep_breaks=keep_breaks) for work, way in parts])
    intact = all(w.done and 1 not in way.ends_kept(w.alignment).values() for w, way in parts)
    seen = [{n for _, way in parts for each in way.heirs(side) for n in each} for side in Side]
    done = intact and tuple(map(len, seen)) == parts[0][1].new.shape
    origin = next((work.origin for work, _ in parts if work.origin), None)
    bases = [(work.basis, way) for work, way in parts if work.basis]
    if len(bases) < len(parts):
        return Work(links, done, origin)
    first = carried_work([(basis.first, way) for basis, way in bases], keep_breaks=keep_breaks)
    second = carried_work([(basis.second, way) for basis, way in bases], keep_breaks=keep_breaks)
    waiting = together([way.carry(work.waiting, keep_breaks=keep_breaks) for work, way in parts])
    basis = Basis(first, second, waiting, any(basis.by_rule for basis, _ in bases))
    return Work(links, done and first.done and second.done, origin, basis)
