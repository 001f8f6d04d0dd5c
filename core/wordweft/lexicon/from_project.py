"""Background work on a project's lexicon. Each function opens what it reads, and only reads it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from wordweft.corpus import Corpus
from wordweft.errors import WordweftError
from wordweft.lexicon import check, em, store
from wordweft.lexicon.bitext import LinkedPair, numbered
from wordweft.lexicon.lexicon import Lexicon
from wordweft.lexicon.pieces import Drafts
from wordweft.progress import Report, ignore, reporting
from wordweft.project.layers import Layer
from wordweft.project.project import Project


@dataclass(frozen=True, slots=True)
class Origin:
    """The links that a lexicon is counted from."""

    project: Path
    layer: Layer
    suggestions: bool
    sure_only: bool

    def read(self, report: Report) -> Iterator[LinkedPair]:
        with Project.open(self.project) as project:
            scan = project.scan([self.layer], suggestions=self.suggestions)
            for entry, (alignment,) in reporting(scan, report, len(project.pairs), every=2000):
                if alignment is not None:
                    yield entry.position, entry.pair, alignment


def count(origin: Origin, folder: Path, report: Report) -> None:
    """Leaves the lexicon in the folder, for `store.load`."""
    lexicon = Lexicon(numbered(origin.read(report), sure_only=origin.sure_only))
    try:
        store.save(lexicon, folder)
    except OSError as error:
        raise WordweftError(f"The lexicon can't be kept in {folder.parent} ({error}).") from None


def check_drafts(origin: Origin, report: Report) -> check.Check:
    _, pairs, alignments = zip(*origin.read(ignore), strict=True)
    return check.check_drafts(Corpus(pairs, alignments), sure_only=origin.sure_only, report=report)


def draft(folder: Path, sentence: str, report: Report) -> Drafts:
    return _translator(folder)(sentence)


@lru_cache(maxsize=1)  # the next sentence is likely to come for the same lexicon
def _translator(folder: Path) -> Callable[[str], Drafts]:
    from wordweft.lexicon.drafts import Translator  # imports NLTK

    return Translator(store.load(folder))


def trace_em(path: Path, position: int, pairs: int, iterations: int, report: Report) -> em.EmTrace:
    with Project.open(path) as project:
        around = em.neighbours(position, len(project.pairs), pairs - 1)
        others = (project.pairs[n].pair for n in around)
        return em.trace(project.pairs[position].pair, others, iterations, report)
