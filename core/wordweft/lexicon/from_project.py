"""Background work on a project's lexicon. Each function opens what it reads, and only reads it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from wordweft.corpus import Corpus
from wordweft.errors import WordweftError
from wordweft.lexicon import check, em, store
from wordweft.lexicon.bitext import LinkedPair, numbered
from wordweft.lexicon.lexicon import Lexicon
from wordweft.project.layers import Layer
from wordweft.project.project import Project

Report = Callable[[Any], None]
_REPORT_PAIRS = 2000


@dataclass(frozen=True, slots=True)
class Origin:
    """The links that a lexicon is counted from."""

    project: Path
    layer: Layer
    suggestions: bool
    sure_only: bool

    def read(self, report: Report) -> Iterator[LinkedPair]:
        """Reports how many pairs it has read."""
        with Project.open(self.project) as project:
            scan = project.scan([self.layer], suggestions=self.suggestions)
            for n, (entry, (alignment,)) in enumerate(scan):
                if n % _REPORT_PAIRS == 0:
                    report(entry.position)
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
    """Reports how many pairs it has drafted, and of how many."""
    _, pairs, alignments = zip(*origin.read(lambda read: None), strict=True)
    return check.check_drafts(
        Corpus(pairs, alignments), sure_only=origin.sure_only, progress=lambda *n: report(n)
    )


def serve_drafts(folder: Path, sentences: Connection, report: Report) -> None:
    """Reports None when it is ready, and then each sentence's drafts or what was wrong with it."""
    from wordweft.lexicon.drafts import Translator  # imports NLTK

    translate = Translator(store.load(folder))
    report(None)
    with suppress(EOFError):
        while True:
            try:
                report(translate(sentences.recv()))
            except WordweftError as error:
                report(error)


def trace_em(path: Path, position: int, pairs: int, iterations: int, report: Report) -> em.EmTrace:
    with Project.open(path) as project:
        around = em.neighbours(position, len(project.pairs), pairs - 1)
        others = (project.pairs[n].pair for n in around)
        return em.trace(project.pairs[position].pair, others, iterations, report)
