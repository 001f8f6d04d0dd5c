"""A member's links for a block of this project's pairs, as arrays over this project's words."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wordweft.analysis.phrases import joined
from wordweft.link_arrays import Flags, Integers
from wordweft.links import Side
from wordweft.project.bulk import PairBlock
from wordweft.project.layers import Layer
from wordweft.project.project import Project
from wordweft.sets.beside import beside
from wordweft.sets.matching import PairMatching


@dataclass(frozen=True)
class LinkedWords:
    """Source words are counted through the whole block. The links are in their order."""

    known: Flags
    """For each source word, whether the member has it in a pair that is aligned."""
    sources: Integers
    targets: list[int]
    partners: list[str]
    """These three are by link: its source word, and its target word's place and text."""

    @cached_property
    def _bounds(self) -> list[int]:
        bounds: list[int] = np.searchsorted(self.sources, np.arange(len(self.known) + 1)).tolist()
        return bounds

    def rendering(self, words: Iterable[int]) -> str:
        """Of some words of one pair, taken together."""
        bounds = self._bounds
        links = (n for word in words for n in range(bounds[word], bounds[word + 1]))
        partners = {self.targets[n]: self.partners[n] for n in links}
        return joined(partners, sorted(partners))

    def renderings(self) -> tuple[Integers, list[str]]:
        """The words that have links, and the rendering of each."""
        words, first, counts = np.unique(self.sources, return_index=True, return_counts=True)
        texts = [self.partners[n] for n in first.tolist()]
        for n in np.flatnonzero(counts > 1).tolist():
            texts[n] = self.rendering([int(words[n])])
        return words, texts


@dataclass(frozen=True)
class MemberLinks:
    """Without a matching, the member is the project itself."""

    ours: Project
    theirs: Project
    layer: Layer
    matching: PairMatching | None
    suggestions: bool = True

    def of(self, block: PairBlock) -> LinkedWords:
        words = block.words(Side.SOURCE)
        rows, other = self._with_same_tokens(block)
        theirs = other.words(Side.TARGET)
        [excluded] = other.columns("excluded", "places", "pair = id.value")
        links = other.links(self.layer, suggestions=self.suggestions)
        links = links.in_pairs((theirs.lengths > 0) & ~np.array(excluded, bool))
        for places, lengths in (
            (links.source, words.lengths[rows]),
            (links.target, theirs.lengths),
        ):
            if (places >= lengths[links.pair]).any():
                raise IndexError("a link leads out of its pair")
        aligned = np.zeros(len(block), bool)
        aligned[rows[links.given]] = True
        known = np.repeat(aligned, words.lengths)
        sources = (words.bounds[rows[links.pair]] + links.source).tolist()
        targets = links.target.tolist()
        partners = [theirs.tokens[n] for n in (theirs.bounds[links.pair] + links.target).tolist()]

        for row in np.setdiff1d(np.arange(len(block)), rows).tolist():
            if not (same := self.matching and self.matching.of(block.ids[row])):
                continue
            entry, start = self.ours.pairs.with_id(block.ids[row]), int(words.bounds[row])
            found = beside(
                self.ours, entry, self.theirs, self.layer, same, suggestions=self.suggestions
            )
            if not found.excluded:
                known[[start + place for place in found.known]] = True
                sources += [start + i for i, _ in found.links]
                targets += [j for _, j in found.links]
                partners += [found.words[j] for _, j in found.links]
        order = np.argsort(sources, kind="stable").tolist()
        return LinkedWords(
            *(known, np.array(sources, int)[order]),
            *([targets[n] for n in order], [partners[n] for n in order]),
        )

    def _with_same_tokens(self, block: PairBlock) -> tuple[Integers, PairBlock]:
        """The rows whose links can be used as they are, and the member's pairs for those rows."""
        if not self.matching:
            return np.arange(len(block)), PairBlock(self.ours.database, block.ids)
        single, database = self.matching.single, self.theirs.database
        rows = [row for row, pair in enumerate(block.ids) if pair in single]
        own = block.words(Side.SOURCE)
        other = PairBlock(database, [single[block.ids[row]] for row in rows]).words(Side.SOURCE)
        a, b = own.bounds.tolist(), other.bounds.tolist()
        rows = [
            row
            for n, row in enumerate(rows)
            if own.tokens[a[row] : a[row + 1]] == other.tokens[b[n] : b[n + 1]]
        ]
        return np.array(rows, int), PairBlock(database, [single[block.ids[row]] for row in rows])
