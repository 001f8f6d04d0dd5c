"""Pairs a second beside stock SimAlign, and how many of its links we reproduce.

    python benchmarks/speed.py DATA_FOLDER

Each contender gets the same pairs in a fresh process, and is timed after loading and a warm-up.
"""

import multiprocessing
import time
from collections.abc import Callable, Iterator, Sequence, Set
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

from common import data_folder, flores, report

import wordweft
from wordweft import Alignment, Corpus, Pair
from wordweft.aligners.catalogue import aligner
from wordweft.encoder import models
from wordweft.links import Link

T = TypeVar("T")
SIMALIGN = ("simalign-argmax", "simalign-itermax", "simalign-match")
_STOCK_NAMES = {"a": "inter", "i": "itermax", "m": "mwmf"}
_SPAWN = multiprocessing.get_context("spawn")


@dataclass(frozen=True)
class Timing:
    rate: float
    links: list[list[Set[Link]]]
    """For each pair, for each method."""


def timed(
    align: Callable[[Sequence[Pair]], list[list[Set[Link]]]], pairs: Sequence[Pair]
) -> Timing:
    align(pairs[:12])
    start = time.perf_counter()
    links = align(pairs)
    return Timing(len(pairs) / (time.perf_counter() - start), links)


def stock(methods: str, pairs: Sequence[Pair]) -> Timing:
    import logging

    from simalign import SentenceAligner

    logging.disable()
    peer = SentenceAligner(str(models.find("mbert")), matching_methods=methods)

    def align(pair: Pair) -> list[Set[Link]]:
        found = peer.get_word_aligns(list(pair.source.tokens), list(pair.target.tokens))
        return [set(found[_STOCK_NAMES[method]]) for method in methods]

    return timed(lambda some: [align(pair) for pair in some], pairs)


def ours(ids: Sequence[str], pairs: Sequence[Pair], *, exact: bool = False) -> Timing:
    """Weft's time includes that of its statistics."""
    from wordweft.encoder import kept
    from wordweft.operations.align import predictor

    kept.keep(1)  # so that the model is loaded before the timing starts
    aligners = [aligner(id_, exact=exact) for id_ in ids]
    thresholds = [each.settings.threshold for each in aligners]

    def align(some: Sequence[Pair]) -> list[list[Set[Link]]]:
        return [
            [Alignment.above(p.scores, t).links for p, t in zip(found, thresholds, strict=True)]
            for found in predictor(aligners, some, device="cpu")(some)
        ]

    return timed(align, pairs)


def fit_seconds(gold: Corpus) -> float:
    from wordweft.aligners.engine import Engine
    from wordweft.aligners.weft import features, head, learning
    from wordweft.encoder.parallel import one_thread

    chosen = [len(gold.pairs) * n // 100 for n in range(100)]
    grids = Engine([aligner()], "cpu").map_encoded(features.grid, (gold.pairs[n] for n in chosen))
    examples = [
        (g, a) for g, n in zip(grids, chosen, strict=True) if g and (a := gold.alignments[n])
    ]
    start = time.perf_counter()
    with one_thread():
        learning.fit(head.shipped(), examples)
    return time.perf_counter() - start


def alone(work: Callable[[], T]) -> T:
    with ProcessPoolExecutor(1, _SPAWN) as pool:
        return pool.submit(work).result()


def spin() -> None:
    while True:
        pass


@contextmanager
def one_core_busy() -> Iterator[None]:
    spinner = _SPAWN.Process(target=spin, daemon=True)
    spinner.start()
    try:
        yield
    finally:
        spinner.kill()


def versus(name: str, mine: Timing, peer: Timing) -> None:
    report(name, f"{mine.rate:.1f} against {peer.rate:.2f} pairs/s: {mine.rate / peer.rate:.1f}x")


def same_links(name: str, mine: Timing, peer: Timing) -> None:
    shares = []
    for method in range(len(SIMALIGN)):
        sets = [(a[method], b[method]) for a, b in zip(mine.links, peer.links, strict=True)]
        shares.append(sum(len(a & b) for a, b in sets) / sum(len(b) for _, b in sets))
    report(name, ", ".join(f"{share:.2%}" for share in shares))


def main(data: Path) -> None:
    gold = wordweft.read(data / "gold/ro-en.tsv")
    itermax, three = (alone(partial(stock, methods, gold.pairs)) for methods in ("i", "aim"))
    versus("ro-en: Itermax", alone(partial(ours, SIMALIGN[1:2], gold.pairs)), itermax)
    four = alone(partial(ours, (*SIMALIGN, "awesome"), gold.pairs))
    versus("ro-en: four aligners, against stock's three methods", four, three)
    same_links("ro-en: stock's Argmax, Itermax and Match links", four, three)
    same_links("  with --exact", alone(partial(ours, SIMALIGN, gold.pairs, exact=True)), three)
    fit = alone(partial(fit_seconds, gold))
    report(
        "ro-en: a fit on 100 pairs", f"{fit:.1f} s; stock aligns 60 in {60 / itermax.rate:.1f} s"
    )

    pairs = flores(data).pairs[::4]
    peer = alone(partial(stock, "i", pairs))
    versus("FLORES te-ta: Weft, against stock Itermax", alone(partial(ours, ["weft"], pairs)), peer)
    with one_core_busy():
        versus("  with one core busy for Weft alone", alone(partial(ours, ["weft"], pairs)), peer)


if __name__ == "__main__":
    main(data_folder())
