"""Another member's translation of one pair, with its links carried onto this pair's source."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import accumulate, pairwise

from wordweft.analysis.phrases import joined
from wordweft.corpus import Sentence
from wordweft.formats.link_transfer import characters_in, heirs_by_letters, letters_in
from wordweft.links import Link
from wordweft.project.layers import Annotation, Layer
from wordweft.project.pairs import Entry
from wordweft.project.project import Project
from wordweft.sets.sentences import SameText


@dataclass(frozen=True, slots=True)
class TranslationBeside:
    entries: tuple[Entry, ...]
    """The member's pairs that hold this source. There are several if it is cut elsewhere."""
    words: tuple[str, ...]
    """Their targets, one after another."""
    links: frozenset[Link]
    """From the words of our source to `words`."""
    known: frozenset[int]
    """The words of our source that the member has too, in pairs that have been aligned."""
    done: bool
    other_source: str
    """The member's source, if it is not the same as ours."""

    @property
    def excluded(self) -> bool:
        return any(entry.pair.remark.excluded for entry in self.entries)

    def partners(self, sources: Collection[int]) -> set[int]:
        return {j for i, j in self.links if i in sources}

    def rendering(self, sources: Collection[int]) -> str:
        return joined(self.words, sorted(self.partners(sources)))

    def sources(self, word: int) -> set[int]:
        return {i for i, j in self.links if j == word}


def beside(
    ours: Project,
    entry: Entry,
    theirs: Project,
    layer: Layer,
    same: SameText,
    *,
    suggestions: bool = True,
) -> TranslationBeside:
    """`same` is the matching's answer for `entry`."""
    context = [entry if pair == entry.id else ours.pairs.with_id(pair) for pair in same[0]]
    start = sum(len(each.pair.source) for each in context[: same[0].index(entry.id)])
    own = range(start, start + len(entry.pair.source))
    entries = [theirs.pairs.with_id(pair) for pair in same[1]]
    heirs = _heirs(_sources(entries), _sources(context))
    starts = accumulate((len(each.pair.source) for each in entries), initial=0)
    places = {
        each.id: [[n - start for n in to if n in own] for to in heirs[at:][: len(each.pair.source)]]
        for each, at in zip(entries, starts, strict=False)
    }
    entries = [each for each in entries if any(places[each.id])] or entries
    ids = [each.id for each in entries]
    alignments = theirs.layers.alignments(layer, ids, suggestions=suggestions)
    words, links, known = list[str](), set[Link](), set[int]()
    for each in entries:
        if (alignment := alignments.get(each.id)) and each.pair.target:
            for i, j in alignment.on_words().links:
                place = range(len(words), len(words) + len(each.pair.target))[j]
                links.update((heir, place) for heir in places[each.id][i])
            known.update(*places[each.id])
        words += each.pair.target.tokens
    works = theirs.layers.works(layer.id, ids) if isinstance(layer, Annotation) else {}
    done = all(pair in works and works[pair].done for pair in ids)
    differs = characters_in(_sources(entries)) != characters_in(entry.pair.source.tokens)
    source = " ".join(each.pair.source.text for each in entries) if differs else ""
    return TranslationBeside(
        tuple(entries), tuple(words), frozenset(links), frozenset(known), done, source
    )


def _sources(entries: Iterable[Entry]) -> list[str]:
    return [word for entry in entries for word in entry.pair.source.tokens]


def _heirs(old: Sequence[str], new: Sequence[str]) -> list[list[int]]:
    """For each old word, the new ones that hold its letters. One that was respelled has none."""
    if old == new:
        return [[place] for place in range(len(old))]
    if letters_in(old) == letters_in(new):
        return heirs_by_letters(sentence_of(old), sentence_of(new))
    found: list[list[int]] = [[] for _ in old]
    before, after = ([characters_in([word]) for word in side] for side in (old, new))
    for _, a, b, c, d in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if letters_in(old[a:b]) == letters_in(new[c:d]):
            found[a:b] = [[c + n for n in to] for to in _heirs(old[a:b], new[c:d])]
    return found


def sentence_of(words: Sequence[str]) -> Sentence:
    """With a space between the words, which may also hold spaces themselves."""
    starts = pairwise(accumulate((len(word) + 1 for word in words), initial=0))
    return Sentence(" ".join(words), tuple((start, end - 1) for start, end in starts))
