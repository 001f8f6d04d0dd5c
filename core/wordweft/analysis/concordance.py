"""Every occurrence of a word, a phrase or a pattern, and the words that a layer links it to."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby, islice
from operator import attrgetter
from pathlib import Path

import numpy as np

from wordweft.analysis.chosen import chosen_flags
from wordweft.analysis.coded import with_codes
from wordweft.analysis.grouping import NOT_ALIGNED, GroupTally, TranslationGroup
from wordweft.analysis.labelling import Labeller, LinkedMatches
from wordweft.analysis.lookup import Grouping, Lookup, ParsedLookup, Relation
from wordweft.analysis.occurrences import Occurrence, OccurrenceBatch, OccurrenceSequence
from wordweft.analysis.patterns.matching import Matcher
from wordweft.analysis.phrases import Places
from wordweft.analysis.ragged import Ragged
from wordweft.analysis.word_index import PairStretch, WordIndex
from wordweft.corpus import Sentence
from wordweft.formats.sheets import SheetRows, write_table
from wordweft.link_arrays import Flags, Integers, LinkColumns
from wordweft.links import Link, Side
from wordweft.progress import Report, ignore, reporting
from wordweft.project.bulk import PairBlock
from wordweft.project.layers import Annotation, Layer
from wordweft.project.pairs import Entry
from wordweft.project.project import Project
from wordweft.project.queries import latin_sides

__all__ = [
    "OCCURRENCE_COLUMNS",
    "Concordance",
    "Grouping",
    "Lookup",
    "Occurrence",
    "Relation",
    "SearchStep",
    "TooHastyError",
    "concordance",
    "in_their_pairs",
    "occurrence_rows",
    "partners",
    "search",
    "write_occurrences",
]

OCCURRENCE_COLUMNS = "pair", "side", "before", "words", "after", "translation", "facing"
SearchStep = tuple[int, OccurrenceBatch | tuple[()]]
"""How many pairs have been searched so far, and the occurrences that are new."""
_NO_STEP: SearchStep = 0, ()
_UNHURRIED = 2  # steps, in which most words of the Latin side are met
_STEP = 100  # pairs, which take a few milliseconds
_ROWS = 2000
_BITS = 32  # of a word's place, in a key that also has its pair or its match


class TooHastyError(Exception):
    """The occurrences that were given are wrong, and the search must be made again."""


class Concordance:
    """Occurrences in the order of the corpus, and the same in groups."""

    def __init__(self) -> None:
        self.occurrences = OccurrenceSequence()
        self.pairs = 0
        self._groups = GroupTally(attrgetter("labels"), pending=NOT_ALIGNED)
        self._translations = GroupTally(attrgetter("translations"))

    def extend(self, found: OccurrenceBatch | tuple[()]) -> None:
        """Takes occurrences in pairs that come after those it has."""
        if found:
            self.occurrences.add(found)
            self.pairs += int(np.count_nonzero(np.diff(found.positions))) + 1
            self._groups.follow(self.occurrences.batches)

    def groups(self, most: int | None = None) -> list[TranslationGroup]:
        """By the grouping that the search was given, commonest first."""
        return self._groups.groups(most)

    def in_group(self, name: str) -> OccurrenceSequence:
        return self.occurrences.only(self._groups.members(name))

    def group_names(self, some: OccurrenceSequence | None = None) -> list[str]:
        """One for each occurrence, or for each of some of them."""
        names = self._groups.names()
        return names if some is None else [names[number] for number in some.numbers]

    def translations(self, most: int | None = None) -> list[tuple[str, int]]:
        """With their counts, commonest first. Each is spelled as where it first occurs."""
        self._translations.follow(self.occurrences.batches)
        return [(group.name, group.occurrences) for group in self._translations.groups(most)]


def concordance(
    project: Project,
    layer: Layer,
    lookup: Lookup,
    by: Grouping = Grouping.WORD,
    among: Sequence[int] | None = None,
) -> Concordance:
    result = Concordance()
    for _, found in search(project, layer, lookup, by=by, among=among):
        result.extend(found)
    return result


def search(
    project: Project,
    layer: Layer,
    lookup: Lookup,
    index: WordIndex | None = None,
    by: Grouping = Grouping.WORD,
    *,
    hasty: bool = False,
    among: Sequence[int] | None = None,
) -> Iterator[SearchStep]:
    """The occurrences in short steps. A bad or runaway pattern raises `PatternError`.

    A romanisation counts only if the side in Latin letters lacks the text. A `hasty` search gives
    its first occurrences before it knows that, and raises `TooHastyError` if it was wrong.
    `among` limits it to the pairs at those positions.
    """
    if not (query := lookup.parsed()):
        return
    index = index or WordIndex(project)
    chosen = chosen_flags(among, len(project.pairs))
    steps_when = partial(_steps, index, layer, query, by, lookup.done_only, chosen)
    steps, given = steps_when(as_written=False), False
    for n, written in enumerate(() if lookup.romanized else _on_a_latin_side(layer, query, index)):
        if written and given:
            raise TooHastyError
        if written:
            steps = steps_when(as_written=True)
            break
        step = next(steps, _NO_STEP) if hasty and n >= _UNHURRIED and not given else _NO_STEP
        given |= bool(step[1])
        yield step
    yield from steps


def _steps(
    index: WordIndex,
    layer: Layer,
    query: ParsedLookup,
    by: Grouping,
    done_only: bool,
    chosen: Flags,
    *,
    as_written: bool,
) -> Iterator[SearchStep]:
    matcher = Matcher(query.pattern, index.vocabulary, as_written=as_written)
    wanted = Matcher(query.translation, index.vocabulary) if query.translation else None
    labeller, sides = Labeller(index, layer, by), list(Side) if query.side is None else [query.side]
    clues = matcher.clues
    for within in index.ranges():
        if not chosen[within.start : within.stop].any():
            yield within.stop, ()
            continue
        stretch, batches = index.stretch(within, sides, clues), []
        if not (wanted_here := chosen[stretch.positions]).all():
            stretch = stretch.only(np.flatnonzero(wanted_here))
        if done_only and isinstance(layer, Annotation):
            stretch = stretch.only(np.flatnonzero(stretch.block().progression(layer).done))
        matches = {side: matcher.find(stretch.reader(layer, side)) for side in sides if stretch}
        if sum(len(rows) for rows, _ in matches.values()) > len(within):
            clues = []  # nearly every pair has them
        for each in _with_links(stretch, layer, matches):
            found = each.only(_related(each, layer, query.relation, wanted))
            if len(found.rows):
                yield from ((within.start, ()) for _ in labeller.prepare(found.side.other))
                batches.append(_batch(found, labeller, index))
        if batches[1:]:
            batches = [batches[0].merged(batches[1])]
        yield within.stop, batches[0] if batches else ()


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
    project: Project,
    found: Sequence[Occurrence],
    path: Path,
    report: Report = ignore,
    groups: Sequence[str] | None = None,
) -> None:
    """Writes a table with a row for each, and with the name of its group if those are given."""
    header: Sequence[str] = OCCURRENCE_COLUMNS
    rows: SheetRows = occurrence_rows(project, found, report)
    if groups is not None:
        header = [*header, "group"]
        rows = ([*row, group] for row, group in zip(rows, groups, strict=True))
    write_table(path, *with_codes(project, found, header, rows))


def occurrence_rows(
    project: Project, found: Sequence[Occurrence], report: Report = ignore
) -> Iterator[tuple[int, str, str, str, str, str, str]]:
    """A pair's text never changes, so even one that has been mended since gives its row."""
    every = iter(reporting(found, report, len(found), every=1000))
    while some := list(islice(every, _ROWS)):
        block = PairBlock(project.database, list({each.pair for each in some}))
        names = "source, target, source_spans, target_spans"
        columns = zip(*block.columns(names, "pairs", "pairs.id = id.value"), strict=True)
        stored = dict(zip(block.ids, columns, strict=True))
        for (pair, side), own in groupby(some, attrgetter("pair", "side")):
            text, facing, name = stored[pair][side], stored[pair][1 - side], side.name.lower()
            spans = list(Sentence.of_packed(text, stored[pair][2 + side]).each_span())
            for each in own:
                start, end = spans[each.words[0]][0], spans[each.words[-1]][1]
                context = text[:start].strip(), text[start:end], text[end:].strip()
                yield each.position + 1, name, *context, each.translation, facing


def partners(links: Iterable[Link], side: Side, words: Sequence[int]) -> Places:
    other = 1 - side
    return tuple(sorted({link[other] for link in links if link[side] in words}))


def _on_a_latin_side(layer: Layer, query: ParsedLookup, index: WordIndex) -> Iterator[bool]:
    """Step by step, whether a side that is searched is in Latin letters, and has a match."""
    matcher = Matcher(query.pattern, index.vocabulary, as_written=True)
    latin = latin_sides(index.project.database) if matcher.may_be_romanized else []
    if query.side is not None or len(latin) != 1:
        yield query.side in latin or len(latin) == len(Side)
        return
    for within in index.ranges():
        stretch = index.stretch(within, latin, matcher.clues)
        yield bool(stretch) and len(matcher.find(stretch.reader(layer, latin[0]))[0]) > 0


def _keys(rows: Integers, places: Integers) -> Integers:
    return rows.astype(np.int64) << _BITS | places


def _with_links(
    stretch: PairStretch, layer: Layer, matches: dict[Side, tuple[Integers, Ragged]]
) -> list[LinkedMatches]:
    """Reads the links of only those pairs that have a match."""
    if not (matches := {side: found for side, found in matches.items() if len(found[0])}):
        return []
    having = np.flatnonzero(np.bincount(np.concatenate([rows for rows, _ in matches.values()])))
    stretch = stretch if len(having) == len(stretch) else stretch.only(having)
    links = stretch.block().links(layer)
    return [
        _linked(stretch, links, side, np.searchsorted(having, rows), words)
        for side, (rows, words) in matches.items()
    ]


def _linked(
    stretch: PairStretch, links: LinkColumns, side: Side, rows: Integers, words: Ragged
) -> LinkedMatches:
    own, other = (_keys(links.pair, links.places(each)) for each in (side, side.other))
    order, sought = np.argsort(own, kind="stable"), _keys(rows[words.owners], words.values)
    spans = Ragged.ranges(*(np.searchsorted(own[order], sought, end) for end in ("left", "right")))
    reached = _keys(words.owners[spans.owners], links.places(side.other)[order[spans.values]])
    reached, links_inside = np.unique(reached, return_counts=True)
    matches, places = np.divmod(reached, 1 << _BITS)
    other, sought = np.sort(other), _keys(rows[matches], places)
    all_links = np.searchsorted(other, sought, "right") - np.searchsorted(other, sought)
    shared = np.bincount(matches[all_links > links_inside], minlength=len(rows)) > 0
    partners = Ragged.sized(places, np.bincount(matches, minlength=len(rows)))
    return LinkedMatches(stretch, side, rows, words, partners, shared, ~links.given[rows])


def _related(
    found: LinkedMatches, layer: Layer, relation: Relation, translation: Matcher | None
) -> Integers:
    """Which of the matches stand so to the translation."""
    if relation is Relation.NOTHING:
        return np.flatnonzero((found.partners.sizes == 0) & ~found.pending)
    if not translation:
        return np.arange(len(found.rows))
    rows, words = translation.find(found.stretch.reader(layer, found.side.other))
    owners = found.partners.owners
    wanted = _keys(rows[words.owners], words.values)
    linked = np.unique(owners[np.isin(_keys(found.rows[owners], found.partners.values), wanted)])
    if relation is Relation.LINKED:
        return linked
    if relation is Relation.UNLINKED:
        rows = np.setdiff1d(rows, found.rows[linked])
    return np.flatnonzero(np.isin(found.rows, rows))


def _batch(found: LinkedMatches, labeller: Labeller, index: WordIndex) -> OccurrenceBatch:
    stretch, rows = found.stretch, found.rows
    translations = found.of_partners(stretch.words(found.side.other))
    return OccurrenceBatch(
        *(index.vocabulary.texts, stretch.positions[rows], stretch.ids[rows]),
        *(np.full(len(rows), found.side, np.int8), found.words, found.partners),
        *(translations, labeller.labels(found, translations), found.pending),
    )
