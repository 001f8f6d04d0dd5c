"""What the small LaBSE costs beside the full one: small_labse.py DATA_FOLDER PACKED_FOLDER."""

import argparse
import random
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import mean
from unittest.mock import patch

import wordweft
from wordweft.corpus import Pair
from wordweft.encoder import bert, kept, models
from wordweft.encoder.weights import Weights
from wordweft.links import Alignment
from wordweft.scoring.metrics import percent
from wordweft.tagging.builtin import tagger

SETS = ("gold/en-sv.train", "gold/ja-en.train", "derived/train/en-te")
PAIRS = 150


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("packed", type=Path, help="made by “wordweft models pack”")
    options = parser.parse_args()
    folders = models.find("labse", full=True), options.packed / "labse"
    print(f"Size: {sum(path.stat().st_size for path in folders[1].iterdir()):,} bytes")
    print("Microseconds to read a row, full and small:", *map(row_time, folders))
    kept.keep(4)
    print(f"{'':20} pairs  AER, full  AER, small  same links  same tags")
    for name in SETS:
        corpus = wordweft.read(options.data / f"{name}.tsv")
        linked = [x for x in zip(corpus.pairs, corpus.alignments, strict=True) if x[1]]
        pairs, gold = zip(*linked[:: max(len(linked) // PAIRS, 1)][:PAIRS], strict=True)
        links = [wordweft.align(pairs, model=str(folder)) for folder in folders]
        full, small = (percent(wordweft.score(gold, each).aer) for each in links)
        same_tags = mean(a == b for a, b in zip(*(tags(pairs, x) for x in folders), strict=True))
        print(
            f"{name:20} {len(pairs):5} {full:>10} {small:>11} "
            f"{same_links(*links):11.1%} {same_tags:10.1%}"
        )


def same_links(first: Sequence[Alignment], second: Sequence[Alignment]) -> float:
    """The links that both make, as a share of those that either makes."""
    both = [(a.links, b.links) for a, b in zip(first, second, strict=True)]
    return sum(len(a & b) for a, b in both) / sum(len(a | b) for a, b in both)


def tags(pairs: Sequence[Pair], folder: Path) -> list[str]:
    sentences = [side.tokens for pair in pairs for side in (pair.source, pair.target)]
    with patch.object(tagger, "BUILTIN_MODEL", str(folder)):
        return [tag for sentence in tagger.tag(sentences, "", None) for tag in sentence]


def row_time(folder: Path) -> str:
    weights = Weights(folder / "model.safetensors")
    ids = sorted(random.Random(0).sample(range(weights.shape(bert.EMBEDDINGS)[0]), 250))
    weights.rows(bert.EMBEDDINGS, ids)
    started = time.process_time()
    for _ in range(200):
        weights.rows(bert.EMBEDDINGS, ids)
    return f"{(time.process_time() - started) / 200 / len(ids) * 1e6:.1f}"


if __name__ == "__main__":
    main()
