"""Choosing the pairs to train on, and cutting them into subwords."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from wordweft.corpus import Pair, Sentence
from wordweft.encoder.subwords import Pieces, Subwords, interleaved
from wordweft.errors import WordweftError
from wordweft.links import Alignment, Link
from wordweft.tuning.recipe import Recipe

TAG = -1
"""In place of a word's index, for the subwords of a tag."""

Chosen = list[tuple[Pair, Alignment | None]]


@dataclass(frozen=True, slots=True)
class Example:
    source: Pieces
    target: Pieces
    links: list[Link] | None
    """Between words, if the pair is supervised."""

    def __len__(self) -> int:
        return len(self.source.ids) + len(self.target.ids)


def choose(
    pairs: Sequence[Pair],
    recipe: Recipe,
    gold: Sequence[Alignment | None] | None = None,
    held_out: Iterable[Pair] = (),
) -> Chosen:
    """The pairs to train on. A held-out pair is left out whichever way round it is written."""
    supervised = "supervised" in recipe.objectives
    banned = {frozenset(pair.words) for pair in held_out}
    links = gold if gold is not None and supervised else [None] * len(pairs)
    usable = [
        (pair, alignment)
        for pair, alignment in zip(pairs, links, strict=True)
        if all(pair.shape) and not (banned and frozenset(pair.words) in banned)
    ]
    if not usable:
        raise WordweftError(
            "No pair is left to train on: all are test pairs or have an empty side."
        )
    if recipe.objectives == ("supervised",):
        usable = [(pair, alignment) for pair, alignment in usable if alignment]
    if supervised and not any(alignment for _, alignment in usable):
        raise WordweftError("Supervised training needs pairs with gold links that aren't held out.")
    random.Random(recipe.seed).shuffle(usable)
    usable.sort(key=lambda each: each[1] is None)  # a sample keeps the gold, which is scarce
    chosen = usable[: recipe.sample or None]
    if recipe.tagged and not all(pair.source.tags and pair.target.tags for pair, _ in chosen):
        raise WordweftError("Some pairs have no tags; tag the text first, or train untagged.")
    return chosen


def cut(chosen: Chosen, subwords: Subwords, longest: int, *, tagged: bool) -> list[Example]:
    """Each side keeps its first `longest` subwords. A pair with an unreadable side is dropped."""

    def pieces(sentence: Sentence) -> Pieces:
        whole = subwords.split(interleaved(sentence) if tagged else sentence.tokens)
        words = [TAG if n % 2 else n // 2 for n in whole.words] if tagged else whole.words
        return Pieces(whole.ids[:longest], words[:longest])

    examples = (
        Example(pieces(pair.source), pieces(pair.target), gold and sorted(gold.on_words().links))
        for pair, gold in chosen
    )
    return [e for e in examples if set(e.source.words) - {TAG} and set(e.target.words) - {TAG}]
