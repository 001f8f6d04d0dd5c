"""Counting, searching, EM and drafting at each size, on the Telugu and Tamil verses.

python benchmarks/lexicon.py DATA_FOLDER [--large]

--large adds 300,000 pairs: ten copies of the verses, each with words of its own.
"""

import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from common import data_folder, report, write_bible

import wordweft
from wordweft import Alignment, Pair
from wordweft.lexicon.bitext import LinkedPair, numbered
from wordweft.lexicon.drafts import Translator
from wordweft.lexicon.em import trace_em
from wordweft.lexicon.lexicon import TABLES, Lexicon, linked
from wordweft.lexicon.printing import tsv
from wordweft.lexicon.search import Search, find

T = TypeVar("T")
LONG = 150


def timed(name: str, work: Callable[[], T], *, memory: bool = False) -> T:
    if memory:
        tracemalloc.start()
    start = time.process_time()
    result = work()
    figure = f"{time.process_time() - start:.3f} s"
    _, peak = tracemalloc.get_traced_memory()
    report(name, f"{figure}, peak {peak / 1e6:,.0f} MB" if memory else figure)
    tracemalloc.stop()
    return result


def measure(title: str, items: Iterable[LinkedPair], pairs: Sequence[Pair]) -> None:
    lexicon = Lexicon(timed(f"{title}: reading", lambda: numbered(items)))
    for name in TABLES:
        timed(f"{title}: counting {name}", partial(lexicon.table, name), memory=True)
    everything = find(lexicon.words, Search())
    timed(f"{title}: printing words", lambda: sum(map(len, tsv(lexicon.words, everything))))
    phrases, sentence = lexicon.phrases, pairs[0].source
    report(f"{title}: words, phrases", f"{len(lexicon.words):,}, {len(phrases):,}")
    rows = timed(f"{title}: listing phrases", lambda: find(phrases, Search(punctuation=False)))
    timed(f"{title}: searching phrases", lambda: find(phrases, Search(sentence.tokens[1])))
    timed(f"{title}: the pairs of the commonest", lambda: phrases.positions(rows[0]))
    timed(f"{title}: EM for one pair", lambda: trace_em(pairs, 0), memory=True)
    translate = timed(f"{title}: language model", lambda: Translator(lexicon))
    timed(f"{title}: both drafts of {len(sentence)} tokens", lambda: translate(sentence))


def lengthened(items: Iterable[LinkedPair]) -> Iterator[LinkedPair]:
    """Joins verses until they have so many words."""
    source: list[str] = []
    target: list[str] = []
    links: set[tuple[int, int]] = set()
    for position, pair, alignment in items:
        links |= {(i + len(source), j + len(target)) for i, j in alignment.links}
        source += pair.source.tokens
        target += pair.target.tokens
        if len(source) >= LONG:
            joined = Pair.tokenized(" ".join(source), " ".join(target))
            yield position, joined, Alignment(frozenset(links))
            source, target, links = [], [], set()


def copied(items: Sequence[LinkedPair], copies: int) -> Iterator[LinkedPair]:
    for copy in range(copies):
        mark = "x" * copy
        for position, pair, alignment in items:
            sides = (f"{mark} ".join(side.tokens) + mark for side in (pair.source, pair.target))
            yield copy * len(items) + position, Pair.tokenized(*sides), alignment


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        source, target = write_bible(data_folder(), Path(folder), 30_000)
        pairs = wordweft.read(source, target).pairs
    links = wordweft.align(pairs, "fast-align", symmetrize="grow-diag-final-and")
    items = list(linked(pairs, links))
    for size in (10, 1000, 30_000):
        measure(f"{size:,} pairs", items[:size], pairs[:size])
    long = list(lengthened(items))
    measure(f"{len(long):,} pairs of {LONG} words", long, [pair for _, pair, _ in long])
    if "--large" in sys.argv:
        measure("300,000 pairs", copied(items, 10), pairs)


if __name__ == "__main__":
    main()
