"""How each source word is rendered in every language of a set."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path

import numpy as np

from wordweft.analysis.grouping import NO_LINK
from wordweft.corpus import is_punctuation
from wordweft.errors import WordweftError
from wordweft.formats.sheets import SheetValue, write_table
from wordweft.link_arrays import Integers, owners
from wordweft.links import Side
from wordweft.progress import Progress, Report, ignore
from wordweft.project.bulk import Numbering, blocks
from wordweft.project.layers import Annotation, Layer
from wordweft.project.project import Project
from wordweft.project.search import indexed_text, needle, searchable
from wordweft.sets import members
from wordweft.sets.companions import Companion
from wordweft.sets.linked_words import MemberLinks
from wordweft.sets.matching import PairMatching
from wordweft.text.wording import counted

LONG_HEADER = ("source", "language", "rendering", "count", "percent", "first_pair")
_UNKNOWN = -1
"""In place of a rendering, where a member lacks the word, or has not aligned its pair."""
_IN_A_CELL = 5


@dataclass(frozen=True, slots=True)
class WordRendering:
    language: str
    text: str
    """The words that the source word is linked to, or "" if it has no link."""
    count: int
    percent: float
    """Of the word's occurrences that are aligned in this language."""
    positions: Integers
    """The pair of each occurrence, from 0."""
    places: Integers
    """The source word's place in each of those pairs."""


@dataclass(frozen=True, eq=False)
class RenderingsTable:
    """A row for each source word, the commonest first. Case and punctuation don't count."""

    languages: list[str]
    words: list[str]
    notes: list[str]
    """Which links were counted, and which members could not be read."""
    _bounds: Integers
    _positions: Integers
    _places: Integers
    _numbers: list[Integers]
    """For each language, the rendering of each occurrence. A word's lie between its `_bounds`."""
    _texts: list[list[str]]

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, word: str) -> dict[str, list[tuple[str, int]]]:
        """By language, the word's renderings with their counts."""
        row = self.row_of(word)
        return {name: self.counts(row, n) for n, name in enumerate(self.languages)}

    def row_of(self, word: str) -> int:
        wanted = searchable(word.strip())
        for row, each in enumerate(self.words):
            if searchable(each) == wanted:
                return row
        raise WordweftError(f"The source has no word “{word}”.")

    @cached_property
    def searched(self) -> list[str]:
        """Each word as a search sees it."""
        return [indexed_text(word) for word in self.words]

    def find(self, text: str) -> Sequence[int]:
        """The rows whose word holds the text, also when romanised. An exact match comes first."""
        if not (wanted := needle(text.strip())):
            return range(len(self))
        rows = [row for row, word in enumerate(self.searched) if wanted in word]
        return sorted(rows, key=lambda row: wanted not in self.searched[row].split("\n"))

    def occurrences(self, row: int) -> int:
        return int(self._bounds[row + 1] - self._bounds[row])

    def counts(self, row: int, language: int, most: int | None = None) -> list[tuple[str, int]]:
        return [(self._texts[language][n], count) for n, count in self._ranked(row, language, most)]

    def renderings(self, row: int, language: int) -> list[WordRendering]:
        part, ranked = slice(*self._bounds[row : row + 2]), self._ranked(row, language)
        order = np.argsort(numbers := self._numbers[language][part], kind="stable")
        starts = np.searchsorted(numbers[order], [number for number, _ in ranked]).tolist()
        positions, places = self._positions[part][order], self._places[part][order]
        total = sum(count for _, count in ranked)
        return [
            WordRendering(
                *(self.languages[language], self._texts[language][number], count),
                *(100 * count / total, positions[at : at + count], places[at : at + count]),
            )
            for (number, count), at in zip(ranked, starts, strict=True)
        ]

    def cell(self, row: int, language: int) -> list[tuple[str, int]]:
        """The commonest few, as they are shown."""
        return [(text or NO_LINK, count) for text, count in self.counts(row, language, _IN_A_CELL)]

    def sheet(
        self, rows: Iterable[int] | None = None, *, wide: bool = False
    ) -> tuple[Sequence[str], Iterator[Sequence[SheetValue]]]:
        """A header and a line for each rendering, or with `wide` for each source word."""
        rows, columns = range(len(self)) if rows is None else rows, range(len(self.languages))
        if wide:
            return ("source", "count", *self.languages), (
                (self.words[row], self.occurrences(row), *(self._joined(row, n) for n in columns))
                for row in rows
            )
        each = [self._lines(language) for language in columns]
        return LONG_HEADER, chain.from_iterable(lines(row) for row in rows for lines in each)

    def _lines(self, language: int) -> Callable[[int], Iterator[Sequence[SheetValue]]]:
        """The sheet's lines for a row. All rows are counted at once, which is much quicker."""
        name, texts = self.languages[language], self._texts[language]
        known = np.flatnonzero((numbers := self._numbers[language]) != _UNKNOWN)
        rows = owners(np.diff(self._bounds))[known].astype(np.int64)
        keys = rows * len(texts) + numbers[known]
        _, first, counts = np.unique(keys, return_index=True, return_counts=True)
        order = np.lexsort((-counts, rows[first]))
        first, counts = first[order], counts[order]
        bounds = np.searchsorted(rows[first], np.arange(len(self) + 1))
        found = np.stack([numbers[known[first]], counts, self._positions[known[first]] + 1], axis=1)

        def lines(row: int) -> Iterator[Sequence[SheetValue]]:
            word, own = self.words[row], found[bounds[row] : bounds[row + 1]].tolist()
            total = sum(count for _, count, _ in own)
            for number, count, pair in own:
                yield word, name, texts[number], count, round(100 * count / total, 1), pair

        return lines

    def _joined(self, row: int, language: int) -> str:
        return "; ".join(f"{text} {count}" for text, count in self.cell(row, language))

    def _ranked(self, row: int, language: int, most: int | None = None) -> list[tuple[int, int]]:
        numbers = self._numbers[language][self._bounds[row] : self._bounds[row + 1]]
        distinct, counts = np.unique(numbers[numbers != _UNKNOWN], return_counts=True)
        order = np.argsort(-counts, kind="stable")[:most]
        return list(zip(distinct[order].tolist(), counts[order].tolist(), strict=True))


def count_renderings(
    project: Project,
    layer: Layer,
    companions: Sequence[Companion],
    report: Report = ignore,
    *,
    their_layer: str | None = None,
    suggestions: bool = True,
    among: Sequence[int] | None = None,
) -> RenderingsTable:
    """Each companion gives the links of `their_layer`, or else of the layer that it shows."""
    source = list(blocks(project.database, None if among is None else sorted(among)))
    spellings, tokens, positions, places = Numbering(), [], [], []
    for block in source:
        words = block.words(Side.SOURCE)
        tokens.append(spellings.of(words.tokens))
        positions.append(np.array(block.positions, np.int32)[pair := owners(words.lengths)])
        places.append((np.arange(len(pair)) - words.bounds[pair]).astype(np.uint16))
    numbers, texts = _merged(_in_one(tokens), spellings)
    counts = np.bincount(numbers, minlength=len(texts))
    rows = [n for n in np.argsort(-counts, kind="stable").tolist() if not is_punctuation(texts[n])]
    row_of = np.full(len(texts), len(rows))
    row_of[rows] = np.arange(len(rows))
    bounds = np.cumsum([0, *counts[rows].tolist()])
    order = np.argsort(row_of[numbers], kind="stable")[: bounds[-1]]
    table = RenderingsTable(
        *([], [texts[n] for n in rows], [], bounds),
        *(_in_one(positions)[order], _in_one(places)[order], [], []),
    )

    def add(name: str, theirs: Project, shown: Layer, matching: PairMatching | None) -> None:
        links = MemberLinks(project, theirs, shown, matching, suggestions)
        spelled, found, aligned = Numbering(), [], 0
        for n, block in enumerate(source):
            report(Progress(n, len(source), f"Counting the renderings in {name}"))
            linked = links.of(block)
            found.append(own := np.where(linked.known, spelled[""], _UNKNOWN).astype(np.int32))
            with_links, renderings = linked.renderings()
            own[with_links] = spelled.of(renderings)
            aligned += len(np.unique(positions[n][linked.known]))
        numbers, texts = _merged(_in_one(found), spelled)
        table.languages.append(name)
        table._numbers.append(numbers[order])
        table._texts.append(texts)
        state = f"{shown.done:,} done" if isinstance(shown, Annotation) else f"by {shown.name}"
        table.notes.append(f"{name}: {counted(aligned, 'pair')}, {state}.")

    by_id = {each.member.id: each for each in companions}
    for member, name in members.names_by_id(project).items():
        if member == project.setting("id", ""):
            add(name, project, layer, None)
        elif companion := by_id.get(member):
            try:
                with companion.reading() as theirs:
                    named = theirs.layers.named(their_layer) if their_layer else None
                    add(name, theirs, named or members.shown_layer(theirs), companion.matching)
            except WordweftError as error:
                table.notes.append(f"{name} is left out: {error}")
    return table


def of_file(
    path: Path,
    layer: Layer,
    companions: Sequence[Companion],
    suggestions: bool,
    among: Sequence[int] | None,
    report: Report,
) -> RenderingsTable:
    with Project.open(path) as project:
        table = count_renderings(
            project, layer, companions, report, suggestions=suggestions, among=among
        )
    table.find("a")  # so that the first search need not romanise the words
    return table


def write(table: RenderingsTable, rows: Iterable[int], wide: bool, path: Path, _: Report) -> None:
    write_table(path, *table.sheet(rows, wide=wide))


def _in_one(parts: Sequence[Integers]) -> Integers:
    return np.concatenate(parts) if parts else np.zeros(0, np.int32)


def _merged(numbers: Integers, spellings: Numbering) -> tuple[Integers, list[str]]:
    """Makes one of the texts that differ only in case or encoding, in its commonest spelling."""
    folded = Numbering()
    new = folded.of([searchable(text) for text in spellings])
    counts = np.bincount(numbers[numbers != _UNKNOWN], minlength=len(spellings))
    texts, old = [""] * len(folded), list(spellings)
    for n in np.argsort(counts, kind="stable").tolist():
        texts[new[n]] = old[n]
    return np.append(new, np.int32(_UNKNOWN))[numbers], texts
