"""Reading a project a block of pairs at a time, as lists and arrays instead of objects."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np

from wordweft.corpus import Tags
from wordweft.link_arrays import Flags, Integers, LinkColumns, numbers_in
from wordweft.links import Alignment, Side
from wordweft.project import codec
from wordweft.project.database import Database
from wordweft.project.layers import Annotation, Layer, Layers, Run
from wordweft.project.pairs import Pairs
from wordweft.text.layered_tags import GLOSS

BLOCK = 2000
"""So many pairs take a few milliseconds to read, which is as long as a write has to wait."""


class Numbering(dict[str, int]):
    """Gives each distinct text the next number, so `list(numbering)` has the texts by number."""

    def __missing__(self, text: str) -> int:
        self[text] = number = len(self)
        return number

    def of(self, texts: Sequence[str]) -> Integers:
        return np.fromiter(map(self.__getitem__, texts), np.int32, len(texts))


@dataclass(frozen=True)
class SideWords:
    """The words on one side of a block, in one row."""

    tokens: list[str]
    bounds: Integers
    """Those of pair `n` are `tokens[bounds[n] : bounds[n + 1]]`."""

    @cached_property
    def lengths(self) -> Integers:
        return np.diff(self.bounds)


@dataclass(frozen=True)
class Progression:
    """For each pair of a block, how far a person has come with it in one annotation."""

    touched: Flags
    done: Flags


class PairBlock:
    """Some pairs, by id. Each method reads from the file, and answers in the order of `ids`."""

    def __init__(self, database: Database, ids: Sequence[int], positions: Sequence[int] = ()):
        self.ids, self.positions = ids, positions
        self._database, self._wanted = database, json.dumps(list(ids))
        self._words: dict[Side, SideWords] = {}
        self._candidates: dict[int, LinkColumns] = {}
        self._above: dict[tuple[int, float], LinkColumns] = {}

    def __len__(self) -> int:
        return len(self.ids)

    def columns(self, names: str, table: str, condition: str, *parameters: object) -> list[Any]:
        """Columns of the row that meets the condition for each id, which it calls `id.value`."""
        rows = self._database.run(
            f"SELECT {names} FROM json_each(?) id LEFT JOIN {table} ON {condition}",
            *(self._wanted, *parameters),
        )
        return list(zip(*rows, strict=True)) or [()] * len(names.split(", "))

    def words(self, side: Side) -> SideWords:
        if side not in self._words:
            sentences = list(map(codec.load_tokens, *self._texts(side)))
            bounds = np.cumsum([0, *map(len, sentences)])
            self._words[side] = SideWords(list(chain.from_iterable(sentences)), bounds)
        return self._words[side]

    def spaced(self, side: Side) -> list[str]:
        """Each sentence's words, with one space between them."""
        return [
            text if spans is None else " ".join(codec.load_tokens(text, spans))
            for text, spans in zip(*self._texts(side), strict=True)
        ]

    def tags(self, side: Side) -> list[str]:
        """One for each of the side's words, or "" where it has none."""
        return self._by_word(side, Pairs(self._database).tags(self.ids, side))

    def glosses(self, side: Side) -> list[str]:
        return self._by_word(side, self.stored_tags(side, GLOSS))

    def stored_tags(self, side: Side, origin: str) -> list[Tags | None]:
        condition = "pair = id.value AND side = ? AND origin = ?"
        [texts] = self.columns("tags", "tags", condition, side, origin)
        return list(map(codec.load_tags, texts))

    def links(self, layer: Layer, *, suggestions: bool = True) -> LinkColumns:
        """What `Layers.alignments` gives, between whole words."""
        if isinstance(layer, Run):
            return self._run_links(layer)
        return self._shown(layer, self._stored_work(layer, suggestions), suggestions)

    def alignments(self, layer: Layer, *, suggestions: bool = True) -> list[Alignment | None]:
        """What `Layers.alignments` gives, with marks and cuts."""
        if isinstance(layer, Run):
            links, stored = self.links(layer), []
        else:
            links = self._shown(layer, stored := self._stored_work(layer, suggestions), suggestions)
        both = zip(links.alignments(), links.given.tolist(), strict=True)
        found = [alignment if given else None for alignment, given in both]
        for n, text in enumerate(stored):
            if text and ('"cuts"' in text or '"unaligned"' in text):
                found[n] = codec.load_alignment(text)
        return found

    def _stored_work(self, layer: Annotation, unfinished: bool) -> list[str | None]:
        condition = "layer = ? AND pair = id.value AND (done OR ?)"
        return list(*self.columns("alignment", "work", condition, layer.id, unfinished))

    def _shown(
        self, layer: Annotation, stored: Sequence[str | None], suggestions: bool
    ) -> LinkColumns:
        own = _work(stored)
        wanted = suggestions and not own.given.all()
        run = Layers(self._database).run_behind(layer) if wanted else None
        return own.over(self.links(run)) if run else own

    def candidates(self, run: Run) -> LinkColumns:
        """All the links that the run has scored, also those under its threshold."""
        if run.id not in self._candidates:
            [blobs] = self.columns("scores", "results", "layer = ? AND pair = id.value", run.id)
            self._candidates[run.id] = LinkColumns.of_scores(blobs)
        return self._candidates[run.id]

    def progression(self, annotation: Annotation) -> Progression:
        [done] = self.columns("done", "work", "layer = ? AND pair = id.value", annotation.id)
        return Progression(_present(done), np.array(done, bool))

    def _texts(self, side: Side) -> list[Any]:
        name = side.name.lower()
        return self.columns(f"{name}, {name}_spans", "pairs", "pairs.id = id.value")

    def _run_links(self, run: Run) -> LinkColumns:
        if (key := (run.id, run.threshold)) not in self._above:
            candidates = self.candidates(run)
            # As doubles, or a score that was stored just above the threshold could fall on it.
            self._above[key] = candidates.only(candidates.score > np.float64(run.threshold))
        return self._above[key]

    def _by_word(self, side: Side, found: Sequence[Tags | None]) -> list[str]:
        both = zip(found, self.words(side).lengths.tolist(), strict=True)
        return list(chain.from_iterable(t.values if t else [""] * length for t, length in both))


def blocks(
    database: Database,
    positions: Sequence[int] | None = None,
    *,
    excluded: bool = False,
    size: int = BLOCK,
) -> Iterator[PairBlock]:
    """The pairs at these positions, or all of them. Excluded ones come only if asked for."""
    positions = range(len(Pairs(database))) if positions is None else positions
    for start in range(0, len(positions), size):
        rows = database.run(
            "SELECT pair, position FROM json_each(?) wanted CROSS JOIN places"
            " ON position = wanted.value WHERE NOT excluded OR ?",
            *(json.dumps(np.asarray(positions[start : start + size]).tolist()), excluded),
        )
        if rows:
            yield PairBlock(database, *zip(*rows, strict=True))


def _present(values: Sequence[object]) -> Flags:
    return np.array([value is not None for value in values], bool)


def _work(stored: Sequence[str | None]) -> LinkColumns:
    """Takes the links out of the codec's JSON as text, which is many times sooner than parsing."""
    given = _present(stored)
    texts = [_on_words(text) if '"cuts"' in text else text for text in stored if text]
    sure = [text.partition('"sure":[')[2].partition("]]")[0] for text in texts]
    possible = [text.partition('"possible":[')[2].partition("]]")[0] for text in texts]
    lists = sure + possible
    sizes = np.array([listed.count("[") for listed in lists], np.int64)
    pair = np.tile(np.flatnonzero(given).astype(np.int32), 2).repeat(sizes)
    ends, is_sure = numbers_in("".join(lists)), np.arange(len(pair)) < sizes[: len(sure)].sum()
    return LinkColumns.ordered(given, pair, ends[::2], ends[1::2], is_sure)


def _on_words(text: str) -> str:
    return codec.dump_alignment(codec.load_alignment(text).on_words())
