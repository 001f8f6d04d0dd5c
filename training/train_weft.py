"""Rebuilds Weft's shipped weights: python training/train_weft.py DATA_FOLDER."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random

import torch

import wordweft
from wordweft.aligners.weft import features, head
from wordweft.aligners.weft.descent import descend
from wordweft.aligners.weft.labels import Labelled, label
from wordweft.aligners.weft.learning import LinkedGrid
from wordweft.aligners.weft.memory import memorized
from wordweft.aligners.weft.network import LinkNetwork
from wordweft.encoder import models
from wordweft.encoder.encoder import Encoder
from wordweft_resources import WEIGHTS

# The sets whose licences allow training, and how many pairs an epoch draws from each.
DRAWS = {
    "gold/en-cs": 600,
    "gold/ja-en.train": 320,
    "derived/train/en-hi": 140,
    "derived/train/en-kn": 200,
    "derived/train/en-mr": 200,
    "derived/train/en-te": 200,
    "derived/train/te-kn": 200,
}
CELLS = 26_000_000
RATE = 5e-3
BATCH = 16


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("-o", "--output", type=Path, default=WEIGHTS / "weft.safetensors")
    parser.add_argument(
        "--leave-out", nargs="+", default=(), choices=DRAWS, metavar="SET", help="to validate on"
    )
    arguments = parser.parse_args()
    torch.set_num_threads(1)  # the order of a sum, and so the weights, depend on the thread count
    encoder = Encoder(models.find("labse"), features.LAYERS, "int8")
    sets = {
        name: [taught(name, example) for example in examples(arguments.data, name, encoder)]
        for name in DRAWS
        if name not in arguments.leave_out
    }
    arguments.output.write_bytes(head.dump(train(sets)))


def examples(data: Path, name: str, encoder: Encoder) -> Iterator[LinkedGrid]:
    print(f"Encoding {name}", file=sys.stderr)
    corpus = wordweft.read(data / f"{name}.tsv")
    linked = [(p, gold) for p, gold in zip(corpus.pairs, corpus.alignments, strict=True) if gold]
    for start in range(0, len(linked), BATCH):
        batch = linked[start : start + BATCH]
        sources = encoder.encode([pair.source.tokens for pair, _ in batch])
        targets = encoder.encode([pair.target.tokens for pair, _ in batch])
        for (pair, gold), source, target in zip(batch, sources, targets, strict=True):
            if gold.links and len(source.words) and len(target.words):
                yield features.grid(pair, source, target), gold


def taught(name: str, example: LinkedGrid) -> Labelled:
    """Counts a possible link as part of a link, since some annotators draw it and others don't.

    Derived data also calls every link of a many-to-many block possible. Most of those are wrong,
    and nothing says which, so they stay ignored.
    """
    grid, gold = example
    labelled = label(grid, gold)
    rows, columns = (Counter(link[side] for link in gold.links) for side in (0, 1))
    for row, column in gold.possible:
        if name.startswith("gold"):
            labelled.targets[row, column] = 0.5
        elif min(rows[row], columns[column]) == 1:
            labelled.targets[row, column] = 0.6
    return labelled


def drawn(items: Sequence[Labelled], size: int, random: Random) -> list[Labelled]:
    """A sample in both directions. A quarter remembers itself, to practise using a memory."""
    sample = [random.choice([item, item.transposed()]) for item in random.sample(items, size)]
    _, remembering = memorized(sample[: size // 4])
    return remembering + sample[size // 4 :]


def train(sets: Mapping[str, Sequence[Labelled]], cells: int = CELLS) -> head.Head:
    def epoch(random: Random) -> list[Labelled]:
        return [item for name, items in sets.items() for item in drawn(items, DRAWS[name], random)]

    print("Training", file=sys.stderr)
    torch.manual_seed(0)
    network = LinkNetwork()
    descend(network, epoch, cells=cells, rate=RATE)
    return head.Head(network)


if __name__ == "__main__":
    main()
