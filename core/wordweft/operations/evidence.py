"""What Weft's statistics are gathered from: the corpus, its glosses, extra text and a word list."""

import re
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wordweft.aligners.settings import WeftSettings
from wordweft.aligners.weft import statistics
from wordweft.aligners.weft.statistics import Statistics
from wordweft.corpus import Pair, Sentence, normalized
from wordweft.formats import reader
from wordweft.formats.wordlist import read_wordlist
from wordweft.links import Side
from wordweft.progress import Progress, Report
from wordweft.project.project import SUFFIX, Project

_MOST_PAIRS = 30_000
_MOST_CHANGED = 0.05
_STEM = 3


def gathered(settings: WeftSettings, corpus: Sequence[Pair], report: Report) -> Statistics | None:
    extra = pairs_in(Path(settings.extra)) if settings.extra else ()
    pairs = [text[n] for text in (corpus, extra) for n in _spread(len(text))]
    entries = read_wordlist(Path(settings.wordlist)) if settings.wordlist else []
    return statistics.gather([*pairs, *_glosses(pairs), *_relevant(entries, pairs)], report)


def pairs_in(path: Path) -> Sequence[Pair]:
    """Of a file of extra text, which may be a project."""
    if path.suffix.lower() != SUFFIX:
        return reader.read(path).pairs
    with Project.open(path) as project:
        return [entry.pair for entry, _ in project.scan([])]


def _spread(pairs: int) -> list[int]:
    """The positions to read."""
    size = min(pairs, _MOST_PAIRS)
    return [n * pairs // size for n in range(size)]


def _glosses(pairs: Iterable[Pair]) -> Iterator[Pair]:
    """Each glossed word with its gloss, less the labels of grammar, such as 3SG and PST."""
    for pair in pairs:
        for side in Side:
            sentence = pair.side(side)
            for (start, end), gloss in zip(sentence.spans, sentence.glosses, strict=False):
                parts = re.split(r"[-=.:_~\s]", gloss)
                words = [part for part in parts if not (part.isupper() or part[:1].isdigit())]
                entry = Pair.tokenized(sentence.text[start:end], " ".join(words))
                yield entry if side is Side.SOURCE else entry.turned()


def _relevant(entries: Sequence[Pair], pairs: Sequence[Pair]) -> Iterator[Pair]:
    """The entries that the corpus could use, whichever way round the list's columns are."""

    def stems(sentence: Sentence) -> set[str]:
        return {normalized(token).casefold()[:_STEM] for token in sentence.tokens}

    if not entries:
        return
    sources, targets = ({stem for p in pairs for stem in stems(p.side(side))} for side in Side)
    for entry in entries:
        for each in (entry, entry.turned()):
            if stems(each.source) <= sources and stems(each.target) <= targets:
                yield each


@dataclass(frozen=True, slots=True)
class _KeptStatistics:
    key: tuple[object, ...]
    pairs: NDArray[np.int64]
    statistics: Statistics | None


_kept: list[_KeptStatistics] = []
"""The latest, for the next request in a process that serves many."""
_gathering = threading.Lock()


def of_project(
    project: Project,
    settings: WeftSettings,
    report: Report,
    *,
    exact: bool = False,
    meanwhile: Callable[[], None] = lambda: None,
) -> Statistics | None:
    """Statistics from before a few mends or added pairs will do, unless they must be `exact`.

    If there is a wait, `meanwhile` is called at once, and then again and again.
    """
    files = [Path(file) for file in (settings.extra, settings.wordlist) if file]
    key = project.path, *((file, file.exists() and file.stat().st_mtime_ns) for file in files)
    pairs = np.array(project.pairs.ids(), np.int64)

    def usable() -> _KeptStatistics | None:
        for kept in _kept:
            changed = len(np.setxor1d(kept.pairs, pairs, assume_unique=True))
            if kept.key == key and changed <= (0 if exact else _MOST_CHANGED * len(pairs)):
                return kept
        return None

    def hear(progress: object) -> None:
        meanwhile()
        report(progress)

    if kept := usable():
        return kept.statistics
    meanwhile()
    while not _gathering.acquire(timeout=0.1):
        hear(Progress(0, 0, statistics.STAGE))
    try:
        if not (kept := usable()):
            corpus: list[Pair] = []
            for chunk in project.pairs.chunks(_spread(len(pairs))):
                hear(Progress(0, 0, statistics.STAGE))
                corpus += [entry.pair for entry in chunk]
            kept = _KeptStatistics(key, pairs, gathered(settings, corpus, hear))
            _kept[:] = [kept]
        return kept.statistics
    finally:
        _gathering.release()
