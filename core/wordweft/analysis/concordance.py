"""Every occurrence of a word or a phrase, and the words that a layer links it to."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import groupby, islice
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from wordweft.analysis.phrases import Phrase, joined, spelling
from wordweft.formats.sheets import write_table
from wordweft.links import Alignment, Link, Side
from wordweft.project.layers import Layer
from wordweft.project.pairs import Entry
from wordweft.project.project import Project

# Pairs searched, and pairs read, in one step. Either takes a few milliseconds.
_SEARCHED, _READ = 2000, 50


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


class Occurrence(NamedTuple):
    position: int
    pair: int
    revision: int
    side: Side
    words: tuple[int, ...]
    partners: tuple[int, ...]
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
        """Takes the occurrences of further pairs."""
        self.occurrences += found
        self.pairs += len({occurrence.position for occurrence in found})
        for occurrence in found:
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
    project: Project, layer: Layer, lookup: Lookup
) -> Iterator[tuple[int, list[Occurrence]]]:
    """The occurrences in short steps, each with the number of pairs searched so far."""
    phrase, translation = Phrase(lookup.text), Phrase(lookup.translation)
    everything = range(len(project.pairs) if phrase else 0)
    for start in everything[::_SEARCHED]:
        within = everything[start : start + _SEARCHED]
        positions = project.containing(phrase.clue, within)
        if translation and positions:
            positions = sorted(set(positions) & set(project.containing(translation.clue, within)))
        for first in range(0, len(positions), _READ):
            read = positions[first : first + _READ]
            pairs = project.scan([layer], positions=read, suggestions=not lookup.done_only)
            found = [
                occurrence
                for entry, (alignment,) in pairs
                if alignment or not lookup.done_only
                for occurrence in _in_pair(entry, alignment, lookup, phrase, translation)
            ]
            yield read[-1] + 1, found
        yield within.stop, []


def in_their_pairs(
    project: Project, layers: Sequence[Layer], found: Iterable[Occurrence]
) -> Iterator[tuple[list[Occurrence], Entry | None, tuple[Alignment | None, ...]]]:
    """Each pair's occurrences, with the pair and what these layers show for it now.

    The pair is None if its text or place has changed since the occurrences were found.
    """
    pairs = ((at, list(own)) for at, own in groupby(found, attrgetter("position")))
    while batch := dict(islice(pairs, _READ)):
        read = project.scan(layers, positions=list(batch))
        current = {(e.position, e.id, e.revision): (e, shown) for e, shown in read}
        for position, own in batch.items():
            yield own, *current.get((position, own[0].pair, own[0].revision), (None, ()))


def write_occurrences(
    project: Project,
    found: Iterable[Occurrence],
    path: Path,
    report: Callable[[int], None] = lambda _: None,
) -> None:
    """Writes a table with a row for each. `report` is told how many are behind."""

    def rows() -> Iterator[tuple[int | str, ...]]:
        pairs = in_their_pairs(project, [], found)
        for n, (entry, each) in enumerate((e, each) for own, e, _ in pairs if e for each in own):
            if n % 1000 == 0:
                report(n)
            own, other = entry.pair.side(each.side), entry.pair.side(each.side.other)
            start, end = own.spans[each.words[0]][0], own.spans[each.words[-1]][1]
            context = own.text[:start].strip(), own.text[start:end], own.text[end:].strip()
            yield each.position + 1, each.side.name.lower(), *context, each.translation, other.text

    write_table(path, ("pair", "side", "before", "words", "after", "translation", "facing"), rows())


def partners(links: Iterable[Link], side: Side, words: Sequence[int]) -> tuple[int, ...]:
    other = side.other
    return tuple(sorted({link[other] for link in links if link[side] in words}))


def _in_pair(
    entry: Entry, alignment: Alignment | None, lookup: Lookup, phrase: Phrase, translation: Phrase
) -> Iterator[Occurrence]:
    for side in Side if lookup.side is None else (lookup.side,):
        if not (matches := phrase.find(entry.pair.side(side))):
            continue
        other = entry.pair.side(side.other)
        links = alignment.on_words().links if alignment else frozenset()
        found = [(words, partners(links, side, words)) for words in matches]
        if translation:
            if not (wanted := {word for words in translation.find(other) for word in words}):
                continue
            linked = [(words, own) for words, own in found if not wanted.isdisjoint(own)]
            if lookup.relation is Relation.LINKED:
                found = linked
            elif lookup.relation is Relation.UNLINKED and linked:
                continue
        for words, own in found:
            yield Occurrence(
                entry.position, entry.id, entry.revision, side, words, own, joined(other, own)
            )
