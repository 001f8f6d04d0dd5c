"""Runs that no aligner makes: other runs combined, and an outside tool's output."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from wordweft.aligners.catalogue import COMBINED, IMPORTED, Aligner
from wordweft.aligners.settings import CombinedSettings, ImportedSettings
from wordweft.errors import WordweftError
from wordweft.formats import pharaoh, reader
from wordweft.formats.diagnosis import Hints
from wordweft.formats.text import read_text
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


def combining(project: Project, settings: CombinedSettings) -> Callable[[Entry], Prediction]:
    def combine(entry: Entry) -> Prediction:
        votes = Counter(
            link
            for run, threshold in settings.sources
            if (found := project.layers.prediction(run, entry.id))
            for link in Alignment.above(found.scores, threshold).links
        )
        shares = {link: count / len(settings.sources) for link, count in votes.items()}
        return Prediction(shares, Heatmap.of_scores(shares, entry.pair.shape))

    return combine


def importing(project: Project, settings: ImportedSettings) -> Callable[[Entry], Prediction]:
    """The file holds links alone, or tokens that are the project's with their links."""
    pairs = [entry.pair for entry in project.pairs]
    file, hints = read_text(Path(settings.file)), Hints(settings.counted_from, settings.swap)
    if pharaoh.matches(file):
        alignments, _ = reader.read_links(file, pairs, hints)
    else:
        corpus = reader.read_files([file], None, tokenized=True, hints=hints)
        reader.check_same_text(project.path, pairs, file.path, corpus.pairs)
        alignments = [*corpus.alignments, *[None] * len(pairs)]
    if not any(alignments):
        raise WordweftError(f"{file.path} holds no links.")

    def links(entry: Entry) -> Prediction:
        return Prediction(dict.fromkeys((alignments[entry.position] or Alignment()).links, 1.0))

    return links
