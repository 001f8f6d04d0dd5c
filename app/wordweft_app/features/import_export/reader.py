"""Reading files for a preview, in a worker that keeps the pairs until they are wanted.

So a large file is read once, and the window only ever handles a few hundred pairs at a time.
"""

import gc
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import islice, zip_longest
from multiprocessing.connection import Connection
from pathlib import Path

from wordweft.aligners import catalogue
from wordweft.corpus import Corpus
from wordweft.encoder import models
from wordweft.errors import UnevenFilesError, WordweftError
from wordweft.formats.choices import Choices, Tell
from wordweft.formats.documents import RunningTextError
from wordweft.operations import add, derived_runs
from wordweft.progress import Report
from wordweft.project.project import Project
from wordweft_app.features.import_export.first_run import ALIGN_AT_ONCE

_PREVIEWED = 500
_BATCH = 500


@dataclass(frozen=True, slots=True)
class ReadOrder:
    read: Callable[[Tell], Corpus]


UseOrder = Callable[[Corpus, Report], None]
"""Does something with the pairs that were read last."""


@dataclass(frozen=True, slots=True)
class ReadSummary:
    start: Corpus
    pairs: int
    linked: int


@dataclass(frozen=True, slots=True)
class UnevenLines:
    """Some more lines of two uneven files, side by side."""

    rows: list[tuple[str, str]]


@dataclass(frozen=True, slots=True)
class NeedsPairing:
    """The files hold running text."""


def serve(orders: Connection, report: Report) -> None:
    """Ends each answer with a ReadSummary, NeedsPairing, None for a use, or an error."""
    gc.disable()  # the pairs hold no cycles, and this process holds little else
    corpus = Corpus((), ())
    while True:
        try:
            match orders.recv():
                case ReadOrder(read):
                    corpus = Corpus((), ())  # frees the memory first
                    corpus = read(report)
                    start = _part(corpus, 0, _PREVIEWED)
                    report(ReadSummary(start, len(corpus.pairs), corpus.linked_pairs))
                case use:
                    use(corpus, report)
                    report(None)
        except RunningTextError:
            report(NeedsPairing())
        except UnevenFilesError as error:
            rows = zip_longest(error.source, error.target, fillvalue="(no line)")
            while batch := [(a[:200], b[:200]) for a, b in islice(rows, 10 * _BATCH)]:
                report(UnevenLines(batch))
            report(WordweftError(str(error)))
        except WordweftError as error:
            report(error)


def read_links(project: Path, path: Path, choices: Choices, tell: Tell) -> Corpus:
    """A project's pairs, with the links that a file gives them."""
    with Project.open(project) as opened:
        return derived_runs.outside_links(opened, path, choices, tell)


def create_project(
    path: Path,
    languages: tuple[str, str],
    marks: add.WordCharacters,
    inputs: Sequence[Path],
    align: bool,
    corpus: Corpus,
    _: Report,
) -> None:
    """With `align`, links are suggested as soon as it opens, if that needs no download."""
    add.new_project(path, replace(corpus, languages=languages), inputs, marks)
    if align and models.is_here(catalogue.aligner().model):
        with Project.open(path) as project:
            project.remember(**{ALIGN_AT_ONCE: True})


def with_pairs(make: Callable[[], Corpus], use: UseOrder, _: Corpus, report: Report) -> None:
    """Uses other pairs than those that were read."""
    use(make(), report)


def send_pairs(corpus: Corpus, report: Report) -> None:
    for start in range(0, len(corpus.alignments), _BATCH):
        report(replace(_part(corpus, start, start + _BATCH), notes=()))


def send_links(corpus: Corpus, report: Report) -> None:
    send_pairs(replace(corpus, pairs=()), report)


def _part(corpus: Corpus, start: int, end: int) -> Corpus:
    return replace(corpus, pairs=corpus.pairs[start:end], alignments=corpus.alignments[start:end])
