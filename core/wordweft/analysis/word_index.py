"""A project's words as numbers, a stretch of pairs at a time: from memory, or from the file."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain, product

import numpy as np

from wordweft.analysis.endings import WordEndings
from wordweft.analysis.patterns.tree import Attribute
from wordweft.analysis.patterns.vocabulary import SpellingRule, TextNumbers
from wordweft.analysis.phrases import glosses_of, morphemes_of
from wordweft.analysis.ragged import Ragged
from wordweft.analysis.token_numbers import PackedText, TokenNumbers
from wordweft.corpus import WordAnalysis
from wordweft.link_arrays import Integers
from wordweft.links import Alignment, Side, offsets
from wordweft.project import codec
from wordweft.project.bulk import PairBlock, blocks
from wordweft.project.layers import Layer
from wordweft.project.project import Project
from wordweft.text.layered_tags import ANALYSIS, GLOSS

HAS_CUTS = """instr(alignment, '"cuts"')"""
"""SQL that is true for work in which a word is cut."""
_STRETCH = 1000  # pairs, which take about a frame to read
_SAMPLE = 4000  # pairs
_SPELLED = 4000  # words in a step
_SPARSE = 0.6
"""Where a greater share of the pairs has a clue, it is quicker to read them all."""
_USUAL_SPELLINGS = SpellingRule(), SpellingRule(in_latin=True, in_ascii=True)


class PairStretch:
    """Some pairs, in order. Their words are kept, since a pair's text never changes."""

    def __init__(
        self, index: "WordIndex", ids: Integers, positions: Integers, words: dict[Side, Ragged]
    ) -> None:
        self.ids, self.positions, self._index, self._words = ids, positions, index, words
        self._tagged: dict[Side, tuple[int, Ragged]] = {}
        """With the project's count of changes when they were read."""

    def __len__(self) -> int:
        return len(self.ids)

    def block(self) -> PairBlock:
        return PairBlock(self._index.project.database, self.ids.tolist())

    def only(self, rows: Integers) -> "PairStretch":
        words = {side: own.only(rows) for side, own in self._words.items()}
        some = PairStretch(self._index, self.ids[rows], self.positions[rows], words)
        some._tagged = {side: (at, own.only(rows)) for side, (at, own) in self._tagged.items()}
        return some

    def knows(self, side: Side) -> bool:
        return side in self._words

    def words(self, side: Side) -> Ragged:
        if side not in self._words:
            names = "{0}, {0}_spans".format(side.name.lower())
            stored = self.block().columns(names, "pairs", "pairs.id = id.value")
            self._words[side] = Ragged.sized(*self._index.numberer.number(PackedText(*stored)))
        return self._words[side]

    def reader(self, layer: Layer, side: Side) -> Callable[[Attribute], Ragged]:
        """Tags, glosses and cuts can change, so they are read again after any change."""

        def read(attribute: Attribute) -> Ragged:
            if attribute is Attribute.TAG:
                return self._tags(side)
            if attribute is Attribute.GLOSS:
                return self._glosses(side)
            if attribute is Attribute.MORPHEME:
                return self._morphemes(layer, side)
            return self.words(side)

        return read

    def with_cuts(self, layer: Layer) -> dict[int, Alignment]:
        """By row, the links of the pairs in which the layer has cut a word."""
        condition = f"layer = ? AND pair = id.value AND {HAS_CUTS}"
        [stored] = self.block().columns("alignment", "work", condition, layer.id)
        return {row: codec.load_alignment(text) for row, text in enumerate(stored) if text}

    def _by_word(self, side: Side, given: Integers, sizes: Integers) -> Ragged:
        """A sentence without them has "" for each word."""
        if sizes.all():
            return Ragged.sized(given, sizes)
        words = self.words(side)
        values = np.full(len(words.values), self._index.vocabulary[""])
        values[np.repeat(sizes > 0, words.sizes)] = given
        return Ragged(values, words.bounds)

    def _tags(self, side: Side) -> Ragged:
        project = self._index.project
        if self._tagged.get(side, (None,))[0] != project.changes:
            rows = project.pairs.packed_tags(self.ids.tolist(), side)
            packed = PackedText([text for text, _ in rows], [spans for _, spans in rows])
            found = self._by_word(side, *self._index.numberer.number(packed))
            self._tagged[side] = project.changes, found
        return self._tagged[side][1]

    def _analyses(self, side: Side) -> dict[int, list[WordAnalysis]]:
        stored = enumerate(self.block().stored_tags(side, ANALYSIS))
        return {row: list(map(self._index.analysis, own.values)) for row, own in stored if own}

    def _glosses(self, side: Side) -> Ragged:
        rows = [own.values if own else () for own in self.block().stored_tags(side, GLOSS)]
        for row, analyses in self._analyses(side).items():
            rows[row] = tuple(map(glosses_of, rows[row] or [""] * len(analyses), analyses))
        given = self._index.vocabulary.of(list(chain.from_iterable(rows)))
        return self._by_word(side, given, np.array(list(map(len, rows)), int))

    def _morphemes(self, layer: Layer, side: Side) -> Ragged:
        words, vocabulary = self.words(side), self._index.vocabulary
        values, analysed, cut = words.values.copy(), self._analyses(side), self.with_cuts(layer)
        for row in {*analysed, *cut}:
            cuts = cut.get(row, Alignment()).cuts
            for place, number in enumerate(words.row(row)):
                analysis = analysed[row][place] if row in analysed else ()
                text = morphemes_of(vocabulary.texts[number], offsets(cuts, side, place), analysis)
                values[words.bounds[row] + place] = vocabulary[text]
        return Ragged(values, words.bounds)


class WordIndex:
    """Makes a search quicker as it fills, and never changes what is found."""

    def __init__(self, project: Project) -> None:
        self.project, self.vocabulary = project, TextNumbers()
        self.numberer = TokenNumbers(self.vocabulary)
        self.analysis = cache(codec.load_analysis)
        self.endings: dict[Side, WordEndings] = {}
        self._stretches: dict[int, tuple[int, PairStretch]] = {}
        """Each with the project's count of changes when its pairs were last seen in place."""

    def fill(self) -> Iterator[None]:
        """Reads what it lacks, in short steps."""
        known = 0
        for within in self.ranges():
            for side in Side:
                yield
                self._whole(within).words(side)
            new, known = np.arange(known, len(self.vocabulary)), len(self.vocabulary)
            for start, rule in product(range(0, len(new), _SPELLED), _USUAL_SPELLINGS):
                yield
                self.vocabulary.spelled(rule, new[start : start + _SPELLED])
        for side in Side:
            yield from self.learn_endings(side)

    def learn_endings(self, side: Side) -> Iterator[None]:
        """From pairs all over the project, in short steps, unless that is done."""
        if side in self.endings:
            return
        counts, size = Counter[int](), len(self.project.pairs)
        sample = range(0, size, size // _SAMPLE + 1)
        for start in range(0, len(sample), _STRETCH):
            counts.update(self.at(sample[start : start + _STRETCH]).words(side).values.tolist())
            yield
        words, endings = np.array([*counts], int), WordEndings()
        for start in range(0, len(words), _SPELLED):
            some = words[start : start + _SPELLED]
            folded = self.vocabulary.spelled(SpellingRule(), some)
            endings.count(folded, map(counts.__getitem__, some.tolist()))
            yield
        self.endings[side] = endings

    def ranges(self) -> list[range]:
        """All the positions, in the portions that `stretch` takes."""
        everything = range(len(self.project.pairs))
        return [everything[start : start + _STRETCH] for start in everything[::_STRETCH]]

    def stretch(self, within: range, sides: Sequence[Side], clues: Sequence[str]) -> PairStretch:
        """Without excluded pairs. It may also leave out those whose text has none of the clues."""
        _, kept = self._stretches.get(within.start, (0, None))
        if clues and not (kept and all(map(kept.knows, sides))):
            found = {at for clue in clues for at in self.project.containing(clue, within)}
            if len(found) < len(within) * _SPARSE:
                return self.at(sorted(found))
        return self._whole(within)

    def at(self, positions: Sequence[int]) -> PairStretch:
        block = next(blocks(self.project.database, positions, size=len(positions) or 1), None)
        ids, places = (block.ids, block.positions) if block else ((), ())
        return PairStretch(self, np.array(ids, np.int64), np.array(places, np.int32), {})

    def positions_with_cuts(self, layer: Layer) -> list[int]:
        sql = "SELECT position FROM work JOIN places USING (pair) WHERE layer = ? AND position >= 0"
        return sorted(at for (at,) in self.project.database.run(f"{sql} AND {HAS_CUTS}", layer.id))

    def _whole(self, within: range) -> PairStretch:
        checked, kept = self._stretches.get(within.start, (0, None))
        if kept is None or checked != self.project.changes:
            fresh = self.at(within)
            if kept is None or not np.array_equal(kept.ids, fresh.ids):
                kept = fresh
            kept.positions = fresh.positions
            self._stretches[within.start] = self.project.changes, kept
        return kept
