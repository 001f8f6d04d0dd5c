"""Background work on a project's lexicon. Each function opens what it reads, and only reads it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import compress
from pathlib import Path

import numpy as np

from wordweft.analysis.token_numbers import PackedText
from wordweft.corpus import Corpus
from wordweft.errors import WordweftError
from wordweft.lexicon import check, em, store
from wordweft.lexicon.bitext import LinkedBatch, of_batches
from wordweft.lexicon.lexicon import Lexicon
from wordweft.lexicon.pieces import Drafts
from wordweft.progress import Progress, Report
from wordweft.project.bulk import PairBlock, blocks
from wordweft.project.layers import Layer
from wordweft.project.project import Project


@dataclass(frozen=True, slots=True)
class Origin:
    """The links that a lexicon is counted from."""

    project: Path
    layer: Layer
    suggestions: bool
    sure_only: bool
    among: Sequence[int] | None = None
    """The positions of the only pairs to count, in order."""

    def batches(self, report: Report) -> Iterator[LinkedBatch]:
        with Project.open(self.project) as project:
            for block in blocks(project.database, self.among):
                report(Progress(block.positions[0], len(project.pairs)))
                links = block.links(self.layer, suggestions=self.suggestions)
                if ids := list(compress(block.ids, links.given)):
                    text = PackedText.of_block(PairBlock(project.database, ids))
                    pair = (links.given.cumsum() - 1)[links.pair]
                    own = replace(links, given=np.ones(len(ids), bool), pair=pair)
                    yield LinkedBatch(list(compress(block.positions, links.given)), text, own)


def count(origin: Origin, folder: Path, report: Report) -> None:
    """Leaves the lexicon in the folder, for `store.load`."""
    lexicon = Lexicon(of_batches(origin.batches(report), sure_only=origin.sure_only))
    try:
        store.save(lexicon, folder)
    except OSError as error:
        raise WordweftError(f"The lexicon can't be kept in {folder.parent} ({error}).") from None


def check_drafts(origin: Origin, report: Report) -> check.Check:
    with Project.open(origin.project) as project:
        scan = project.scan([origin.layer], suggestions=origin.suggestions, positions=origin.among)
        linked = ((entry.pair, links) for entry, (links,) in scan if links is not None)
        pairs, alignments = zip(*linked, strict=True)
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
