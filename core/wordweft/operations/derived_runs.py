"""Runs that no aligner makes: other runs combined, and an outside tool's output."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from wordweft.aligners.catalogue import COMBINED, IMPORTED, Aligner
from wordweft.aligners.settings import CombinedSettings, ImportedSettings
from wordweft.corpus import Corpus
from wordweft.errors import WordweftError
from wordweft.formats import reader
from wordweft.formats.choices import Choices, Tell
from wordweft.links import Alignment
from wordweft.predictions import Heatmap, Prediction
from wordweft.project.layers import Run
from wordweft.project.pairs import Entry
from wordweft.project.project import Project

METHODS: dict[str, Callable[[int], float]] = {
    "vote": lambda runs: 0.5,
    "intersection": lambda runs: 1 - 0.5 / runs,
    "union": lambda runs: 0,
}
"""A link's score is the share of the runs that have it, so a method is only a threshold."""


def combination(runs: Sequence[Run], method: str) -> Aligner:
    settings = CombinedSettings(
        threshold=METHODS[method](len(runs)),
        sources=[(run.id, run.threshold) for run in runs],
        of=" + ".join(run.name for run in runs),
    )
    return replace(COMBINED, title=f"{method.title()} of {len(runs)}", settings=settings)


def outside(path: Path) -> Aligner:
    return replace(IMPORTED, title=path.stem, settings=ImportedSettings(file=str(path.resolve())))


def deriving(
    project: Project, settings: CombinedSettings | ImportedSettings
) -> Callable[[Entry], Prediction]:
    if isinstance(settings, CombinedSettings):
        return partial(_combined, project, settings)
    choices = Choices(links_from=settings.counted_from, swap_links=settings.swap)
    alignments = outside_links(project, Path(settings.file), choices).alignments

    def links(entry: Entry) -> Prediction:
        alignment = alignments[entry.position] or Alignment()
        return Prediction(dict.fromkeys(alignment.on_words().links, 1.0))

    return links


def _combined(project: Project, settings: CombinedSettings, entry: Entry) -> Prediction:
    votes = Counter(
        link
        for run, threshold in settings.sources
        if (found := project.layers.prediction(run, entry.id))
        for link in Alignment.above(found.scores, threshold).links
    )
    shares = {link: count / len(settings.sources) for link, count in votes.items()}
    return Prediction(shares, Heatmap.of_scores(shares, entry.pair.shape))


def outside_links(
    project: Project, path: Path, choices: Choices, tell: Tell = lambda layout: None
) -> Corpus:
    """The project's pairs with a file's links, which stand alone or beside the same tokens."""
    pairs = tuple(entry.pair for entry in project.pairs)
    alignments, notes = reader.links_for(pairs, project.path, reader.load(path), choices, tell)
    if not any(alignments):
        raise WordweftError(f"{path} holds no links.")
    return Corpus(pairs, tuple(alignments), project.languages, tuple(notes))
