"""Preparing the aligners that need no encoder, with the files that their settings name."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from pkgutil import resolve_name

from wordweft.aligners.catalogue import Aligner, Fit, Progress
from wordweft.aligners.dictionary.settings import DictionarySettings
from wordweft.aligners.statistical.settings import StatisticalSettings
from wordweft.corpus import Pair
from wordweft.formats import reader
from wordweft.formats.wordlist import read_wordlist
from wordweft.predictions import Prediction
from wordweft.project.project import SUFFIX, Project


def fitted(
    aligner: Aligner, pairs: Iterable[Pair], progress: Progress
) -> Callable[[Pair], Prediction]:
    match aligner.settings:
        case DictionarySettings(wordlist=file):
            corpus = read_wordlist(Path(file)) if file else []
        case StatisticalSettings(extra=file):
            corpus = [*pairs, *(_pairs_in(Path(file)) if file else ())]
        case _:
            raise TypeError(f"{aligner.id} is not fitted to a corpus")
    fit: Fit = resolve_name(aligner.factory)
    return fit(aligner, corpus, progress)


def _pairs_in(path: Path) -> Sequence[Pair]:
    if path.suffix.lower() != SUFFIX:
        return reader.read(path).pairs
    with Project.open(path) as project:
        return [entry.pair for entry, _ in project.scan([])]
