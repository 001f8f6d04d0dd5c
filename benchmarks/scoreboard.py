"""The time that intervals, signatures and every paired test take, as the gold grows.

Usage: python benchmarks/scoreboard.py
"""

import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

import numpy as np
from common import report

from wordweft import Alignment, Corpus, Pair
from wordweft.aligners import catalogue
from wordweft.experiment.scores import measure, signed
from wordweft.project import counts
from wordweft.project.project import Project

WORDS = 20
SIZES = ((1000, 1000, 24), (300_000, 1000, 24), (300_000, 300_000, 20))
"""Pairs, pairs with gold, and runs."""


def make(path: Path, pairs: int, gold: int, runs: int) -> None:
    """The runs have random counts and no links, which a scoreboard doesn't read."""
    pair = Pair.tokenized(" ".join(["word"] * WORDS), " ".join(["పదం"] * WORDS))
    links = Alignment(frozenset((n, n) for n in range(WORDS)))
    random = np.random.default_rng(0)
    corpus = Corpus((pair,) * pairs, (links,) * gold + (None,) * (pairs - gold))
    with Project.create(path, corpus) as project, project.transaction():
        ids = project.pairs.ids()[:gold]
        for n in range(runs):
            aligner = catalogue.aligner("simalign-argmax", layer=n)
            run = project.results.add_run(aligner.title, aligner.id, asdict(aligner.settings), "0")
            records = np.zeros(gold, counts.RECORD)
            records["pair"], records["counts"] = ids, WORDS
            records["counts"][:, 2:] = random.binomial(WORDS, 0.5 + n / 100, (gold, 1))
            counts.replace(project.database, run, ids, records)


@contextmanager
def timed(name: str) -> Iterator[None]:
    start, used = time.perf_counter(), time.process_time()
    yield
    report(name, f"{time.perf_counter() - start:.1f} s ({time.process_time() - used:.1f} s of CPU)")


def main() -> None:
    for pairs, gold, runs in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            make(path := Path(folder, "scored.weft"), pairs, gold, runs)
            with timed(f"Intervals and tests, {runs} runs on {gold:,} of {pairs:,} pairs"):
                board = measure(path, None, sure_only=False)
            with timed("  and then their signatures"):
                signed(board)


if __name__ == "__main__":
    main()
