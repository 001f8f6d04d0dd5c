"""What there is to train on, which of its pairs are chosen, and cutting them into subwords."""

import json
import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from wordweft.corpus import Corpus, Pair, Sentence
from wordweft.encoder.subwords import Pieces, Subwords, interleaved
from wordweft.errors import WordweftError
from wordweft.links import Alignment, Link
from wordweft.project.project import Project
from wordweft.scoring.held_out import unseen_in
from wordweft.tuning.recipe import Recipe

NO_WORD = -1
"""In place of a word's index, for the subwords of a tag."""

Chosen = list[tuple[Pair, Alignment | None]]
Tag = Callable[[Sequence[Pair]], Sequence[Pair]]
"""Gives pairs any tags that they lack."""


@dataclass(frozen=True, slots=True)
class TrainingText:
    pairs: Sequence[Pair]
    gold: Sequence[Alignment | None]
    """For each pair, any links that supervised training may learn."""
    held_out: Sequence[Pair] = ()
    note: str = ""
    """What happens to the project's gold, for the user to see."""


def from_project(
    path: Path, extra: Corpus | None = None, *, own: bool = True, supervised: bool = False
) -> TrainingText:
    """The project's text unless `own` is false, and any extra text.

    The gold's pairs are test pairs. They are given up only to supervised training on the
    project's text, and only when the extra text has no links to learn from.
    """
    with Project.open(path) as project:
        gold = project.layers.gold
        rows = list(project.scan([gold] if gold else [], suggestions=False))
    pairs = [entry.pair for entry, _ in rows]
    links = [found[0] if found else None for _, found in rows]
    tests = [pair for pair, each in zip(pairs, links, strict=True) if each]
    teaches = supervised and own and not (extra and extra.linked_pairs)
    note = ""
    if gold and tests:
        fate = (
            "are trained on, so they are unfit for scoring this model"
            if teaches
            else "are test pairs, and are left out"
        )
        note = f"The done pairs of the gold, “{gold.name}” ({len(tests):,}), {fate}."
    more = extra or Corpus((), ())
    return TrainingText(
        [*(pairs if own else ()), *more.pairs],
        [*(links if own else ()), *more.alignments],
        () if teaches else tests,
        note,
    )


@dataclass(frozen=True, slots=True)
class TrainingPair:
    source: Pieces
    target: Pieces
    links: list[Link] | None
    """Between words, if the pair is supervised."""

    def __len__(self) -> int:
        return len(self.source.ids) + len(self.target.ids)

    def dump(self) -> str:
        sides = [(side.ids, side.words) for side in (self.source, self.target)]
        return json.dumps([*sides, self.links], separators=(",", ":"))

    @classmethod
    def load(cls, line: str | bytes) -> "TrainingPair":
        source, target, links = json.loads(line)
        return cls(Pieces(*source), Pieces(*target), links and [(i, j) for i, j in links])


def choose(
    pairs: Sequence[Pair],
    recipe: Recipe,
    gold: Sequence[Alignment | None] | None = None,
    held_out: Iterable[Pair] = (),
) -> Chosen:
    """The pairs that may be trained on, in the order in which a sample takes them."""
    if gold is not None and len(gold) != len(pairs):
        raise WordweftError(f"There are {len(gold):,} alignments for {len(pairs):,} pairs.")
    supervised = "supervised" in recipe.objectives
    is_unseen = unseen_in(held_out)
    links = gold if gold is not None and supervised else [None] * len(pairs)
    usable = [
        (pair, alignment if alignment and alignment.links else None)
        for pair, alignment in zip(pairs, links, strict=True)
        if all(pair.shape) and is_unseen(pair)
    ]
    if not usable:
        raise WordweftError(
            "No pair is left to train on: each has a test sentence or an empty side."
        )
    random.Random(recipe.seed).shuffle(usable)
    linked = [each for each in usable if each[1]]
    if supervised and not linked:
        raise WordweftError("Supervised training needs pairs that have links and aren't held out.")
    if recipe.objectives == ("supervised",):
        return linked
    return linked + [each for each in usable if not each[1]]  # links are scarce, so they go first


def cut(chosen: Chosen, subwords: Subwords, longest: int, *, tagged: bool) -> list[TrainingPair]:
    """Each side keeps its first `longest` subwords. A pair with an unreadable side is dropped."""

    def pieces(sentence: Sentence) -> Pieces:
        whole = subwords.split(interleaved(sentence) if tagged else sentence.tokens)
        words = [NO_WORD if n % 2 else n // 2 for n in whole.words] if tagged else whole.words
        return Pieces(whole.ids[:longest], words[:longest])

    def links(gold: Alignment | None) -> list[Link] | None:
        return sorted(gold.on_words().links) if gold else None

    examples = (
        TrainingPair(pieces(pair.source), pieces(pair.target), links(gold)) for pair, gold in chosen
    )
    return [
        e for e in examples if set(e.source.words) - {NO_WORD} and set(e.target.words) - {NO_WORD}
    ]
