"""What there is to train on in a project and in other text, and what must be kept from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from wordweft.corpus import Corpus, Pair
from wordweft.links import Alignment
from wordweft.project.project import Project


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
