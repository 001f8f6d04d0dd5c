"""Weft beside Eflomal on languages that LaBSE lacks, and on the spans that people marked.

PYTHONPATH=training python benchmarks/weft_languages.py DATA_FOLDER
"""

import re
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from ciphers import cipher
from common import data_folder, report

import wordweft
from wordweft import Alignment, Corpus, Pair
from wordweft.aligners.catalogue import aligner
from wordweft.operations.align import predictor
from wordweft.scoring.metrics import percent

Block = tuple[range, range]
SPANS = ("en-ta", "en-te", "en-bn", "te-ta")


def aligned(
    id_: str, pairs: Sequence[Pair], extra: Sequence[Pair] = ()
) -> tuple[list[Alignment], str]:
    """The links, and for Weft how many of the pairs it flags."""
    chosen = aligner(id_)
    found = [own for (own,) in predictor([chosen], [*pairs, *extra])(pairs)]
    flagged = f", {mean(bool(own.warning) for own in found):.1%} flagged" if chosen.learns else ""
    return [Alignment.above(own.scores, chosen.settings.threshold) for own in found], flagged


def compare(
    name: str, gold: Corpus, size: int, extra: Sequence[Pair] = (), *, readable: bool = True
) -> None:
    """The gold's first pairs, with the target in a cipher that training never used."""
    pairs = [*gold.pairs[:size], *extra]
    swap = cipher((pair.target for pair in pairs), "test", readable=readable)
    pairs = [Pair(pair.source, swap(pair.target)) for pair in pairs]
    for id_ in ("weft", "eflomal"):
        links, flagged = aligned(id_, pairs[:size], pairs[size:])
        aer = wordweft.score(gold.alignments[:size], links).aer
        report(f"{name}, {len(pairs):,} pairs, {id_}", f"AER {percent(aer)}{flagged}")


def read_spans(path: Path) -> tuple[list[Pair], list[list[Block]]]:
    pairs, blocks = [], []
    for line in path.read_text("utf-8").splitlines():
        source, target, spans = line.split("\t")
        pairs.append(Pair.tokenized(source, target))
        ends = (map(int, each) for each in re.findall(r"(\d+):(\d+)=(\d+):(\d+)", spans))
        blocks.append([(range(a, b), range(c, d)) for a, b, c, d in ends])
    return pairs, blocks


def overlaps(
    links: Sequence[Alignment], blocks: Sequence[list[Block]]
) -> list[tuple[int, int, int]]:
    """For each span: the target words that are linked to it, that people marked, and both."""
    found = []
    for own, spans in zip(links, blocks, strict=True):
        for rows, columns in spans:
            linked = {column for row, column in own.links if row in rows}
            found.append((len(linked), len(columns), len(linked.intersection(columns))))
    return found


def main(data: Path) -> None:
    pairs, blocks = read_spans(data / "spans/dev/tvk-en.tsv")
    for id_ in ("weft", "eflomal"):
        links, flagged = aligned(id_, pairs)
        missed = mean(not both for _, _, both in overlaps(links, blocks))
        density = sum(len(own.links) for own in links) / sum(len(pair.source) for pair in pairs)
        report(f"Vatlongos, {id_}", f"{missed:.1%} missed, {density:.2f} links a word{flagged}")
    verses = wordweft.read(data / "derived/test/en-te.tsv")
    training = wordweft.read(data / "derived/train/en-te.tsv").pairs
    compare("Ciphered Telugu (derived)", verses, len(verses.pairs), training)
    romanian = wordweft.read(data / "gold/ro-en.tsv").turned()
    for size in (10, 30, 100, 248):
        compare("Ciphered Romanian", romanian, size)
    compare("Romanian in an unknown script", romanian, 248, readable=False)
    for name in SPANS:
        pairs, blocks = read_spans(data / f"spans/dev/{name}.tsv")
        links, flagged = aligned("weft", pairs)
        linked, marked, both = map(sum, zip(*overlaps(links, blocks), strict=True))
        report(f"Spans, {name}", f"error {percent(1 - 2 * both / (linked + marked))}{flagged}")


if __name__ == "__main__":
    main(data_folder())
