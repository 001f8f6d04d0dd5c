"""The sentences that may have a phrase: from an index in memory, and until then from the file."""

import zlib
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from wordweft.analysis.phrases import SearchPhrase, heading
from wordweft.links import Side
from wordweft.project.pairs import Entry
from wordweft.project.project import Project
from wordweft.project.queries import Filter, Query, Viewpoint, written_in

_BLOCK, _READ = 2000, 100  # pairs
_SIDES = tuple(Side)


class Candidate(NamedTuple):
    position: int
    pair: int
    side: Side
    tokens: Sequence[str]
    facing: Sequence[str]
    """The tokens of the other side."""
    places: Sequence[int]
    """Where among `tokens` the phrase's keyword may be."""


@dataclass(slots=True)
class _TokenBlock:
    """The tokens of consecutive pairs in one row, each source followed by its target."""

    checked: int
    """The project's count of changes when these were last seen to be its pairs."""
    pairs: list[int] = field(default_factory=list)
    bounds: "array[int]" = field(default_factory=lambda: array("I", [0]))
    tokens: list[str] = field(default_factory=list)
    keys: "array[int]" = field(default_factory=lambda: array("I"))


class WordIndex:
    """Makes a search quicker as it fills, and never changes what is found.

    A pair's text is fixed, so a block is good for as long as the same pairs are in its places.
    """

    def __init__(self, project: Project) -> None:
        self._project = project
        self._blocks: dict[int, _TokenBlock] = {}
        self._known: dict[str, tuple[str, int]] = {}
        """One copy of each token, and its key."""

    def fill(self) -> Iterator[None]:
        """Reads what it lacks, in short steps."""
        for within in self.ranges():
            yield
            if self._block(within):
                continue
            block = _TokenBlock(self._project.changes)
            for entry in self._read(within):
                block.pairs.append(entry.id)
                for side in _SIDES:
                    known = list(map(self._learn, entry.pair.side(side).tokens))
                    block.tokens += map(itemgetter(0), known)
                    block.keys.extend(map(itemgetter(1), known))
                    block.bounds.append(len(block.keys))
                yield
            self._blocks[within.start] = block

    def ranges(self) -> list[range]:
        """All the positions, in the portions that `candidates` takes."""
        everything = range(len(self._project.pairs))
        return [everything[start : start + _BLOCK] for start in everything[::_BLOCK]]

    def excluded(self) -> set[int]:
        if not self._project.pairs.excluded:
            return set()
        return set(self._project.positions(Query(filter=Filter.EXCLUDED), Viewpoint(0, None, None)))

    def candidates(
        self, phrase: SearchPhrase, within: range, written_on: Side | None = None
    ) -> Iterator[Candidate]:
        """In order, and with those of excluded pairs.

        Fewer pairs need reading if the phrase is wanted only as it is `written_on` one side.
        """
        if phrase.keyword and (block := self._block(within)):
            return _from_block(block, within.start, _key(phrase.keyword))
        if written_on is not None:
            database = self._project.database
            return self._from_file(list(written_in(database, phrase.clue, written_on, within)))
        return self._from_file(self._project.containing(phrase.clue, within))

    def _from_file(self, positions: list[int]) -> Iterator[Candidate]:
        for entry in self._read(positions):
            sides = entry.pair.source.tokens, entry.pair.target.tokens
            for side, own, facing in zip(_SIDES, sides, sides[::-1], strict=True):
                yield Candidate(entry.position, entry.id, side, own, facing, range(len(own)))

    def _read(self, positions: Sequence[int]) -> Iterator[Entry]:
        for start in range(0, len(positions), _READ):
            for chunk in self._project.pairs.chunks(positions[start : start + _READ]):
                yield from chunk

    def _block(self, within: range) -> _TokenBlock | None:
        project, block = self._project, self._blocks.get(within.start)
        if block and block.checked != project.changes:
            if block.pairs != project.pairs.ids(within.start, within.stop):
                del self._blocks[within.start]
                return None
            block.checked = project.changes
        return block

    def _learn(self, token: str) -> tuple[str, int]:
        return self._known.get(token) or self._known.setdefault(token, (token, _key(token)))


def _key(word: str) -> int:
    return zlib.crc32(heading(word).encode(errors="replace"))


def _from_block(block: _TokenBlock, start: int, key: int) -> Iterator[Candidate]:
    hits, bounds = np.flatnonzero(np.frombuffer(block.keys, np.uint32) == key), block.bounds
    sentences = np.searchsorted(bounds, hits, side="right") - 1
    for n, own in groupby(zip(sentences.tolist(), hits.tolist(), strict=True), itemgetter(0)):
        tokens, facing = (block.tokens[bounds[m] : bounds[m + 1]] for m in (n, n ^ 1))
        places = [hit - bounds[n] for _, hit in own]
        yield Candidate(start + n // 2, block.pairs[n // 2], _SIDES[n % 2], tokens, facing, places)
