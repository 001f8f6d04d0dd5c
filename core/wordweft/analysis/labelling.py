"""What a translation is grouped by: its words' stems, endings or tags, or its links' shape."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from functools import partial

import numpy as np

from wordweft.analysis.endings import known_ending, known_stem
from wordweft.analysis.lookup import Grouping
from wordweft.analysis.patterns.tree import Attribute
from wordweft.analysis.patterns.vocabulary import APART, PerEntry
from wordweft.analysis.ragged import Ragged
from wordweft.analysis.word_index import PairStretch, WordIndex
from wordweft.link_arrays import Flags, Integers
from wordweft.links import Side
from wordweft.project.layers import Layer

NO_TAG = "(no tag)"
_STEP = 500  # pairs


class LinkShape(Enum):
    """What an occurrence is linked to. A word is shared if other words are linked to it too."""

    OWN_WORD = "One word of its own"
    SHARED_WORD = "One shared word"
    OWN_WORDS = "Several words of its own"
    SHARED_WORDS = "Several words, some shared"
    MORPHEME = "Part of a cut word"
    NONE = ""


@dataclass(frozen=True)
class LinkedMatches:
    """The matches on one side of some pairs, with what they are linked to."""

    stretch: PairStretch
    side: Side
    rows: Integers
    """Of each match's pair in the stretch."""
    words: Ragged
    partners: Ragged
    shared: Flags
    """For each match, whether a word outside it is linked to one of its partners."""
    pending: Flags
    """And whether its pair is not aligned yet."""

    def only(self, chosen: Integers) -> "LinkedMatches":
        ragged = self.words.only(chosen), self.partners.only(chosen)
        flags = self.shared[chosen], self.pending[chosen]
        return LinkedMatches(self.stretch, self.side, self.rows[chosen], *ragged, *flags)

    def of_partners(self, sentences: Ragged) -> Ragged:
        """Picks the partners' entries from one for each word of the other side."""
        places = sentences.bounds[self.rows][self.partners.owners] + self.partners.values
        return Ragged(sentences.values[places], self.partners.bounds)


class Labeller:
    def __init__(self, index: WordIndex, layer: Layer, by: Grouping) -> None:
        self._index, self._layer, self._by = index, layer, by
        self._cut: dict[Side, dict[str, str]] = {side: {} for side in Side}
        self._parts: dict[Side, PerEntry] = {}

    def prepare(self, side: Side) -> Iterator[None]:
        """Learns how this side's words end, in short steps, if the grouping needs that."""
        if self._by not in (Grouping.STEM, Grouping.ENDING) or side in self._parts:
            return
        index = self._index
        yield from index.learn_endings(side)
        cut = index.positions_with_cuts(self._layer)
        for start in range(0, len(cut), _STEP):
            self._note_cuts(index.at(cut[start : start + _STEP]), side)
            yield
        self._parts[side] = PerEntry(index.vocabulary, partial(self._parts_of, side))

    def labels(self, found: LinkedMatches, translations: Ragged) -> Ragged:
        vocabulary, other = self._index.vocabulary, found.side.other
        read = found.stretch.reader(self._layer, other)
        if self._by is Grouping.WORD:
            return translations
        if self._by is Grouping.TAG:
            tags = found.of_partners(read(Attribute.TAG))
            untagged = tags.values == vocabulary[""]
            return Ragged(np.where(untagged, vocabulary[NO_TAG], tags.values), tags.bounds)
        if self._by is Grouping.SHAPE:
            return Ragged.singles(self._shapes(found))
        words = found.of_partners(read(Attribute.MORPHEME))
        return Ragged(self._parts[other].of(words.values), words.bounds)

    def _note_cuts(self, stretch: PairStretch, side: Side) -> None:
        texts, words = self._index.vocabulary.texts, stretch.words(side).values
        parts = stretch.reader(self._layer, side)(Attribute.MORPHEME).values
        for place in np.flatnonzero(words != parts).tolist():
            self._cut[side][texts[words[place]]] = texts[parts[place]]

    def _parts_of(self, side: Side, words: Integers) -> Integers:
        vocabulary = self._index.vocabulary
        return vocabulary.of([self._part(side, vocabulary.texts[n]) for n in words.tolist()])

    def _part(self, side: Side, word: str) -> str:
        """A word that the person has cut in another pair is cut in the same way."""
        morphemes, endings = self._cut[side].get(word, word).split(APART), self._index.endings[side]
        if self._by is Grouping.STEM:
            return known_stem(morphemes) if morphemes[1:] else endings.stem(word)
        return known_ending(morphemes) if morphemes[1:] else endings.ending(word)

    def _shapes(self, found: LinkedMatches) -> Integers:
        shapes, sizes = list(LinkShape), found.partners.sizes
        kinds = np.where(sizes, 2 * (sizes > 1) + found.shared, shapes.index(LinkShape.NONE))
        side, cut = found.side, found.stretch.with_cuts(self._layer)
        for n in np.flatnonzero(np.isin(found.rows, [*cut]) & (sizes == 1)).tolist():
            links = cut[found.rows[n]]
            own = {part for word in found.words.row(n) for part in links.places(side, word)}
            linked = {link[side.other] for link in links.links if link[side] in own}
            if not linked.issuperset(links.places(side.other, found.partners.row(n)[0])):
                kinds[n] = shapes.index(LinkShape.MORPHEME)
        return self._index.vocabulary.of([shape.value for shape in shapes])[kinds]
