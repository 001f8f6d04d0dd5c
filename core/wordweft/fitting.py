"""Preparing the aligners that need no encoder, with the files that their settings name."""

from collections.abc import Callable, Iterable
from pathlib import Path
from pkgutil import resolve_name

from wordweft.aligners.catalogue import Aligner, Fit, Progress
from wordweft.aligners.dictionary.settings import DictionarySettings
from wordweft.aligners.statistical.settings import StatisticalSettings
from wordweft.corpus import Pair
from wordweft.formats import reader
from wordweft.formats.wordlist import read_wordlist
from wordweft.predictions import Prediction


def fitted(
    aligner: Aligner, pairs: Iterable[Pair], progress: Progress
) -> Callable[[Pair], Prediction]:
    match aligner.settings:
        case DictionarySettings(wordlist=file):
            corpus = read_wordlist(Path(file)) if file else []
        case StatisticalSettings(extra=file):
            extra = reader.read(Path(file)).pairs if file else ()
            corpus = [*pairs, *extra]
        case _:
            raise TypeError(f"{aligner.id} is not fitted to a corpus")
    fit: Fit = resolve_name(aligner.factory)
    return fit(aligner, corpus, progress)
