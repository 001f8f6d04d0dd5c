"""Our eflomal beside stock eflomal, and our fast-align beside systran-align: time and AER.

    pip install --no-deps --target PEERS eflomal systran-align
    PYTHONPATH=PEERS python benchmarks/statistical.py DATA_FOLDER [VERSES]

A peer that is not installed is left out. eflomal needs a C compiler and is under the GPL, so it
stays out of Wordweft's environment.

Our time runs from pairs in memory to every pair's symmetrised links and scores; a peer's
from lower-cased tokens to links. Each AER is given for our default symmetrisation and for
grow-diag-final-and, and a peer's on our stems too, since stemming matters more than the model.
VERSES cuts every set short, for a quick check.
"""

import os
import sys
import time
from collections.abc import Callable, Sequence, Set
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from common import data_folder, report, write_bible

import wordweft
from wordweft import Alignment, Corpus, Pair
from wordweft.aligners.catalogue import aligner
from wordweft.aligners.statistical.aligner import numbered
from wordweft.aligners.statistical.settings import DEFAULTS
from wordweft.aligners.statistical.symmetrize import METHODS
from wordweft.links import Link, Side
from wordweft.operations.align import fitted
from wordweft.scoring.metrics import percent

VERSES = 30_481
DERIVED = ("en-kn", "en-mr", "en-te", "te-kn")
COMPARED = ("intersection", "grow-diag-final-and")
Text = list[list[str]]
Links = Sequence[Set[Link]]
Peer = Callable[[Text, Text, Path, Sequence[str]], dict[str, Links]]
"""Gives links by the name of their symmetrisation: those asked for, if it offers the choice."""


def stock_eflomal(
    sources: Text, targets: Text, folder: Path, methods: Sequence[str]
) -> dict[str, Links]:
    outputs = [folder / "forward", folder / "reverse"]
    lines = ([" ".join(tokens) for tokens in side] for side in (sources, targets))
    import_module("eflomal").Aligner().align(*lines, *map(str, outputs))

    def links(line: str) -> set[Link]:
        return {(int(i), int(j)) for i, j in (link.split("-") for link in line.split())}

    forward, reverse = (list(map(links, each.read_text().splitlines())) for each in outputs)
    return {method: list(map(METHODS[method], forward, reverse)) for method in methods}


def systran(sources: Text, targets: Text, folder: Path, methods: Sequence[str]) -> dict[str, Links]:
    """With fast_align's recommended -d -o -v. It gives only links that it has symmetrised."""
    peer = import_module("systran_align")
    text, *tables = (str(folder / name) for name in ("text", "forward", "reverse"))
    lines = (f"{' '.join(s)} ||| {' '.join(t)}\n" for s, t in zip(sources, targets, strict=True))
    Path(text).write_text("".join(lines), encoding="utf-8")
    peer.generate_alignment_probabilities(
        text, *tables, favor_diagonal=True, optimize_tension=True, variational_bayes=True
    )
    found = peer.Aligner(*tables).align_batch(sources, targets)
    return {"its own symmetrisation": [set(each["alignments"]) for each in found]}


PEERS: dict[str, tuple[str, Peer]] = {
    "eflomal": ("eflomal", stock_eflomal),
    "fast-align": ("systran_align", systran),
}


def ours(model: str, pairs: Sequence[Pair], **changes: str) -> Links:
    align = fitted(aligner(model, **changes), pairs, lambda *_: None, heatmaps=False)
    return [align(pair).scores.keys() for pair in pairs]


def words(pairs: Sequence[Pair], side: Side) -> Text:
    return [[token.lower() for token in pair.side(side).tokens] for pair in pairs]


def stems(pairs: Sequence[Pair], side: Side) -> Text:
    sentences = (pair.side(side) for pair in pairs)
    numbers = numbered(sentences, lowercase=True, stem=DEFAULTS["eflomal"].stem)
    return [list(map(str, sentence)) for sentence in numbers]


def timed(name: str, work: Callable[[], object]) -> float:
    start, busy = time.perf_counter(), sum(os.times()[:4])
    work()
    seconds, busy = time.perf_counter() - start, sum(os.times()[:4]) - busy
    report(name, f"{seconds:.1f} s ({busy:.1f} s of processor time)")
    return seconds


def speed(model: str, pairs: Sequence[Pair], folder: Path) -> None:
    title = f"te-ta, {len(pairs):,} verses"
    mine = timed(f"{title}: our {model}", partial(ours, model, pairs))
    name, peer = PEERS[model]
    if find_spec(name):
        sources, targets = (words(pairs, side) for side in Side)
        theirs = timed(f"{title}: stock {name}", partial(peer, sources, targets, folder, ()))
        report("  our time over theirs", f"{mine / theirs:.2f}")


def accuracy(model: str, sets: Sequence[Corpus], folder: Path) -> None:
    def row(name: str, found: Sequence[Links]) -> None:
        scores = (
            wordweft.score(gold, [Alignment(frozenset(each)) for each in links])
            for gold, links in zip(sets, found, strict=True)
        )
        report(name, "".join(f"{percent(score.aer):>8}" for score in scores))

    for method in COMPARED:
        row(f"our {model}, {method}", [ours(model, s.pairs, symmetrize=method) for s in sets])
    name, peer = PEERS[model]
    for text in (words, stems) if find_spec(name) else ():
        runs = [
            peer(text(s.pairs, Side.SOURCE), text(s.pairs, Side.TARGET), folder, COMPARED)
            for s in sets
        ]
        for method in runs[0]:
            row(f"stock {name} on {text.__name__}, {method}", [run[method] for run in runs])


def main(data: Path, verses: int) -> None:
    whole = (wordweft.read(data / f"derived/train/{name}.tsv") for name in DERIVED)
    sets = [Corpus(each.pairs[:verses], each.alignments[:verses]) for each in whole]
    with TemporaryDirectory() as name:
        folder = Path(name)
        telugu, tamil = write_bible(data, folder, verses)
        bible = wordweft.read(telugu, tamil)
        pairs = [pair for pair in bible.pairs if min(pair.shape)]  # the peers need both sides
        for model in PEERS:
            speed(model, pairs, folder)
        report("AER % on derived/train", "".join(f"{name:>8}" for name in DERIVED))
        for model in PEERS:
            accuracy(model, sets, folder)


if __name__ == "__main__":
    main(data_folder(), int(sys.argv[2]) if sys.argv[2:] else VERSES)
