"""Dividing a corpus into pairs to train on and pairs to test on."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from wordweft.corpus import Corpus, Pair
from wordweft.errors import WordweftError
from wordweft.scoring.held_out import unseen_in

T = TypeVar("T")
_SIZE = r"\s*(all|\d[\d,]{0,14})\s*"


@dataclass(frozen=True, slots=True)
class SplitSizes:
    """Two numbers of pairs, where None means all, or two percentages if they add up to 100."""

    train: int | None
    test: int | None

    @classmethod
    def of(cls, text: str) -> "SplitSizes":
        if not (match := re.fullmatch(f"{_SIZE}/{_SIZE}", text.lower())):
            raise WordweftError(
                f"The split “{text}” must be TRAIN/TEST, such as 70/30, 12000/1000 or all/all."
            )
        split = cls(*(None if n == "all" else int(n.replace(",", "")) for n in match.groups()))
        if split.test == 0:
            raise WordweftError(f"The split “{text}” leaves no pair to test on.")
        return split

    @property
    def in_percent(self) -> bool:
        return bool(self.train and self.test and self.train + self.test == 100)

    def test_size(self, gold: int, pairs: int) -> int:
        """A percentage is of all the pairs, as far as those with gold reach."""
        if self.test and self.in_percent:
            return min(max(round(pairs * self.test / 100), 1), gold)
        return self.test or gold


def divide(
    name: str, corpus: Corpus, extra: Sequence[Pair], split: SplitSizes, seed: int
) -> tuple[list[Pair], Corpus]:
    """The training pairs, and the test pairs with their gold, each in its first order."""
    given = [*zip(corpus.pairs, corpus.alignments, strict=True), *((pair, None) for pair in extra)]
    given = [(pair, links) for pair, links in given if all(pair.shape) and not pair.remark.excluded]
    gold = [(pair, links.on_words()) for pair, links in given if links]
    if not any(alignment.links for _, alignment in gold):
        raise WordweftError(f"{name} has no gold links to test against.")
    size = split.test_size(len(gold), len(given))
    if size > len(gold):
        raise WordweftError(
            f"The split asks for {size:,} test pairs, but {name} has {len(gold):,} with gold."
        )
    chance = random.Random(seed)
    pairs, alignments = zip(*_sample(gold, size, chance), strict=True)
    usable = list(filter(unseen_in(pairs), (pair for pair, _ in given)))
    size = len(usable) if split.train is None or split.in_percent else split.train
    if size > len(usable):
        raise WordweftError(
            f"The split asks for {size:,} training pairs, but {name} has {len(usable):,} apart "
            "from the test pairs; ask for fewer or for all, or add extra text."
        )
    return _sample(usable, size, chance), Corpus(pairs, alignments, corpus.languages)


def _sample(items: Sequence[T], size: int, chance: random.Random) -> list[T]:
    return [items[n] for n in sorted(chance.sample(range(len(items)), size))]
