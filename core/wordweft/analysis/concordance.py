"""Every occurrence of a word or a phrase, and the words that a layer links it to."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import groupby, islice
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from wordweft.analysis.phrases import Places, SearchPhrase, joined, spelling
from wordweft.analysis.word_index import Candidate, WordIndex
from wordweft.formats.sheets import write_table
from wordweft.links import Alignment, Link, Side
from wordweft.progress import Report, ignore, reporting
from wordweft.project.layers import Layer
from wordweft.project.pairs import Entry
from wordweft.project.project import Project
from wordweft.project.queries import latin_sides

_STEP = 100  # pairs or sentences, which take a few milliseconds


class Relation(Enum):
    """How an occurrence stands to a translation that is in its pair."""

    ANY = "beside"
    LINKED = "linked to"
    UNLINKED = "not linked to"
    """No occurrence in the pair is linked to it."""


@dataclass(frozen=True, slots=True)
class Lookup:
    text: str
    side: Side | None = None
    """None is either side."""
    translation: str = ""
    """If given, only the pairs that have this on their other side count."""
    relation: Relation = Relation.ANY
    done_only: bool = False
    romanized: bool = False
    """Whether text that a side in Latin letters has is sought in the romanisation too.

    Other text always is: “devudu” finds దేవుడు, where English “to” doesn't find తో.
    """


class Occurrence(NamedTuple):
    position: int
    pair: int
    side: Side
    words: Places
    partners: Places
    """The words on the other side that any of `words` is linked to."""
    translation: str
    """The partners' text, or "" if there are none."""


class Concordance:
    """Occurrences in the order of the corpus, and the same by translation."""

    def __init__(self) -> None:
        self.occurrences: list[Occurrence] = []
        self.pairs = 0
        self._groups: dict[str, list[Occurrence]] = {}

    def extend(self, found: Sequence[Occurrence]) -> None:
        """Takes occurrences that come after those it has."""
        for occurrence in found:
            self.pairs += not self.occurrences or self.occurrences[-1].pair != occurrence.pair
            self.occurrences.append(occurrence)
            self.translated_as(occurrence.translation).append(occurrence)

    def translated_as(self, translation: str) -> list[Occurrence]:
        """The list grows as the concordance does."""
        return self._groups.setdefault(spelling(translation), [])

    def translations(self, most: int | None = None) -> list[tuple[str, int]]:
        """With their counts, commonest first. Each is spelled as where it first occurs."""
        groups = sorted(filter(None, self._groups.values()), key=len, reverse=True)
        return [(group[0].translation, len(group)) for group in groups[:most]]


def concordance(project: Project, layer: Layer, lookup: Lookup) -> Concordance:
    result = Concordance()
    for _, found in search(project, layer, lookup):
        result.extend(found)
    return result


def search(
    project: Project, layer: Layer, lookup: Lookup, index: WordIndex | None = None
) -> Iterator[tuple[int, list[Occurrence]]]:
    """The occurrences in short steps, each with the number of pairs searched so far."""
    index = index or WordIndex(project)
    as_written = not lookup.romanized and (yield from _on_a_latin_side(project, lookup, index))
    phrase = SearchPhrase(lookup.text, as_written=as_written)
    translation = SearchPhrase(lookup.translation)
    excluded = index.excluded()
    for within in index.ranges() if phrase else ():
        candidates = index.candidates(phrase, within)
        while step := list(islice(candidates, _STEP)):
            hits = [
                (each, matches)
                for each in step
                if lookup.side in (None, each.side) and each.position not in excluded
                if (matches := phrase.find(each.tokens, each.places))
            ]
            pairs = [each.pair for each, _ in hits]
            shown = project.layers.alignments(layer, pairs, suggestions=not lookup.done_only)
            found = [
                occurrence
                for each, matches in hits
                if each.pair in shown or not lookup.done_only
                for occurrence in _linked(each, matches, shown.get(each.pair), lookup, translation)
            ]
            yield step[-1].position, found
        yield within.stop, []


def in_their_pairs(
    project: Project, found: Iterable[Occurrence]
) -> Iterator[tuple[list[Occurrence], Entry | None]]:
    """Each pair's occurrences, with the pair, or None if its text or place has changed since."""
    pairs = ((at, list(own)) for at, own in groupby(found, attrgetter("position")))
    while batch := dict(islice(pairs, _STEP)):
        current = {(e.position, e.id): e for e, _ in project.scan([], positions=list(batch))}
        for position, own in batch.items():
            yield own, current.get((position, own[0].pair))


def write_occurrences(
    project: Project, found: Sequence[Occurrence], path: Path, report: Report = ignore
) -> None:
    """Writes a table with a row for each."""

    def rows() -> Iterator[tuple[int | str, ...]]:
        pairs = in_their_pairs(project, reporting(found, report, len(found), every=1000))
        for entry, each in ((entry, each) for own, entry in pairs if entry for each in own):
            own, other = entry.pair.side(each.side), entry.pair.side(each.side.other)
            start, end = own.spans[each.words[0]][0], own.spans[each.words[-1]][1]
            context = own.text[:start].strip(), own.text[start:end], own.text[end:].strip()
            yield each.position + 1, each.side.name.lower(), *context, each.translation, other.text

    write_table(path, ("pair", "side", "before", "words", "after", "translation", "facing"), rows())


def partners(links: Iterable[Link], side: Side, words: Sequence[int]) -> Places:
    other = 1 - side
    return tuple(sorted({link[other] for link in links if link[side] in words}))


def _on_a_latin_side(
    project: Project, lookup: Lookup, index: WordIndex
) -> Generator[tuple[int, list[Occurrence]], None, bool]:
    """Whether a side that is searched is in Latin letters, and has the text. Takes empty steps."""
    phrase = SearchPhrase(lookup.text, as_written=True)
    latin = latin_sides(project.database) if phrase.in_latin else []
    if lookup.side is not None or len(latin) != 1:
        return lookup.side in latin or len(latin) == len(Side)
    [side] = latin
    for within in index.ranges():
        candidates = index.candidates(phrase, within, side)
        while step := list(islice(candidates, _STEP)):
            if any(each.side is side and phrase.find(each.tokens, each.places) for each in step):
                return True
            yield 0, []
        yield 0, []
    return False


def _linked(
    sentence: Candidate,
    matches: list[Places],
    alignment: Alignment | None,
    lookup: Lookup,
    translation: SearchPhrase,
) -> list[Occurrence]:
    position, pair, side, _, facing, _ = sentence
    links = alignment.on_words().links if alignment else frozenset()
    found = []
    for words in matches:
        own = partners(links, side, words)
        found.append(Occurrence(position, pair, side, words, own, joined(facing, own)))
    if not translation:
        return found
    wanted = {word for words in translation.find(facing) for word in words}
    linked = [each for each in found if not wanted.isdisjoint(each.partners)]
    if lookup.relation is Relation.LINKED:
        return linked
    return [] if not wanted or (linked and lookup.relation is Relation.UNLINKED) else found
