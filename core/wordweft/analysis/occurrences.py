"""Occurrences, held as arrays so that millions cost little, and given out one at a time."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from itertools import chain
from typing import NamedTuple, overload

import numpy as np

from wordweft.analysis.phrases import Places, joined
from wordweft.analysis.ragged import Ragged
from wordweft.codes import CodedWords
from wordweft.link_arrays import Flags, Integers
from wordweft.links import Side

_SIDES = tuple(Side)


class Occurrence(NamedTuple):
    position: int
    pair: int
    side: Side
    words: Places
    partners: Places
    """The words on the other side that any of `words` is linked to."""
    translation: str
    """The partners' text, or "" if there are none."""

    @property
    def coded_words(self) -> CodedWords:
        return CodedWords(self.pair, self.side, self.words[0], self.words[-1])


@dataclass(frozen=True)
class OccurrenceBatch:
    """Those of one step of a search. Each array has an entry, or a row, for each of them."""

    texts: Sequence[str]
    """What the numbers in `translations` and `labels` stand for."""
    positions: Integers
    pairs: Integers
    sides: Integers
    words: Ragged
    partners: Ragged
    translations: Ragged
    labels: Ragged
    """What each partner is grouped by; or one label for them all."""
    pending: Flags
    """Whether the pair is not aligned yet."""

    def __len__(self) -> int:
        return len(self.positions)

    def __iter__(self) -> Iterator[Occurrence]:
        """Several times quicker than asking for each."""
        where = self.positions.tolist(), self.pairs.tolist(), map(Side, self.sides.tolist())
        partners = self.partners.rows()
        translations = map(self._text, self.translations.rows(), partners)
        return map(Occurrence, *where, self.words.rows(), partners, translations)

    def occurrence(self, n: int) -> Occurrence:
        where = int(self.positions[n]), int(self.pairs[n]), _SIDES[self.sides[n]]
        partners = self.partners.row(n)
        translation = self._text(self.translations.row(n), partners)
        return Occurrence(*where, self.words.row(n), partners, translation)

    def texts_of(self, numbers: Ragged, chosen: Integers) -> list[str]:
        """Some translations or labels, with gaps where the partners have them."""
        return list(map(self._text, numbers.only(chosen).rows(), self.partners.only(chosen).rows()))

    def _text(self, numbers: tuple[int, ...], places: Places) -> str:
        if len(numbers) == 1:
            return self.texts[numbers[0]]
        return joined({at: self.texts[n] for at, n in zip(places, numbers, strict=True)}, places)

    def merged(self, later_side: "OccurrenceBatch") -> "OccurrenceBatch":
        order = np.argsort(np.concatenate([self.positions, later_side.positions]), kind="stable")

        def both(name: str) -> Integers | Ragged:
            own, other = getattr(self, name), getattr(later_side, name)
            if isinstance(own, Ragged):
                return own.then(other).only(order)
            return np.concatenate([own, other])[order]

        return replace(self, **{each.name: both(each.name) for each in fields(self)[1:]})  # type: ignore[arg-type]


class OccurrenceSequence(Sequence[Occurrence]):
    """All that have been added, and then it grows with them; or some of those, by number."""

    def __init__(self) -> None:
        self.batches: list[OccurrenceBatch] = []
        self._starts = [0]
        self._chosen: Sequence[int] | Integers | None = None

    def add(self, batch: OccurrenceBatch) -> None:
        self.batches.append(batch)
        self._starts.append(self._starts[-1] + len(batch))

    def only(self, numbers: Sequence[int] | Integers) -> "OccurrenceSequence":
        """`numbers` count through all that have been added."""
        some = OccurrenceSequence()
        some.batches, some._starts, some._chosen = self.batches, self._starts, numbers
        return some

    def among(self, numbers: Sequence[int]) -> "OccurrenceSequence":
        """Those of these that it holds."""
        return self.only(np.intersect1d(self.numbers, np.array(numbers, int)))

    @property
    def numbers(self) -> Sequence[int] | Integers:
        """Its places among all that have been added."""
        return range(self._starts[-1]) if self._chosen is None else self._chosen

    def __len__(self) -> int:
        return len(self.numbers)

    def __iter__(self) -> Iterator[Occurrence]:
        return chain.from_iterable(self.batches) if self._chosen is None else super().__iter__()

    @overload
    def __getitem__(self, index: int) -> Occurrence: ...
    @overload
    def __getitem__(self, index: slice) -> "OccurrenceSequence": ...
    def __getitem__(self, index: int | slice) -> "Occurrence | OccurrenceSequence":
        if isinstance(index, slice):
            return self.only(self.numbers[index])
        number = int(self.numbers[index])
        batch = bisect_right(self._starts, number) - 1
        return self.batches[batch].occurrence(number - self._starts[batch])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"<{len(self):,} occurrences>"

    @property
    def positions(self) -> Integers:
        every = np.concatenate([np.empty(0, int), *(batch.positions for batch in self.batches)])
        return every if self._chosen is None else every[self._chosen]


def positions_of(found: Sequence[Occurrence]) -> list[int]:
    """Of their pairs, in order, and each once."""
    every = (
        found.positions if isinstance(found, OccurrenceSequence) else [x.position for x in found]
    )
    positions: list[int] = np.unique(every).tolist()
    return positions
