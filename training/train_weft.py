"""Trains Weft: python training/train_weft.py DATA_FOLDER. Its model card has the recipe."""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count, islice
from pathlib import Path
from random import Random

import torch
import weft_data
from tqdm import tqdm
from weft_data import Answered, Disguises
from weft_pruning import new_adapter

from wordweft.aligners.weft import adapting, descent, features, head, memory, statistics
from wordweft.aligners.weft.adapting import JointTrainer, Unencoded
from wordweft.aligners.weft.features import FeatureGrid
from wordweft.aligners.weft.memory import Memory
from wordweft.aligners.weft.statistics import Statistics
from wordweft.corpus import Pair
from wordweft.encoder import models
from wordweft.encoder.encoder import Encoded
from wordweft_resources import WEIGHTS

_SPANS = ("en-bn", "en-hi", "en-kn", "en-ml", "en-ta", "en-te", "te-ta")
# The sets whose licences allow training: how many pairs an epoch draws, and the share in ciphers.
SETS = {
    "gold/en-cs": (900, 0.25),
    "gold/ja-en.train": (260, 0.15),
    "gold/en-da": (550, 0.3),
    "gold/en-sv.train": (300, 0.3),
    "gold/fr-en.alibi": (110, 0.25),
    "derived/train/en-hi": (120, 0.15),
    "derived/train/en-kn": (190, 0.35),
    "derived/train/en-mr": (190, 0.3),
    "derived/train/en-te": (220, 0.35),
    "derived/train/te-kn": (180, 0.25),
    **{f"spans/train/{name}": (300, 0.06) for name in _SPANS},
}
SMALLER_CORPORA = ((150, 300, 600), (6, 12, 25, 50, 100))
LONGEST, MOST_PAIRS = 64, 4100
NEURONS = 2304
NETWORK_RATE, ADAPTER_RATE = 1.5e-3, 4e-4


@dataclass(frozen=True, slots=True, eq=False)
class TrainingSet:
    name: str
    items: list[Answered]
    corpora: dict[int, list[Statistics]]
    """For each item: of its whole set, and then of smaller and smaller parts of it."""

    @classmethod
    def read(cls, data: Path, name: str) -> "TrainingSet":
        print(f"Counting {name}", file=sys.stderr)
        random = Random(name)
        faulty = weft_data.with_faults(weft_data.read(data, name), random)
        items = [item for item in faulty if max(item.pair.shape) <= LONGEST][:MOST_PAIRS]
        parts = [range(len(items))]
        for sizes in SMALLER_CORPORA:
            start = 0
            while start < len(items):
                parts.append(parts[0][start : start + random.choice(sizes)])
                start += len(parts[-1])
        corpora = defaultdict(list)
        for part in parts:
            if gathered := statistics.gather(items[n].pair for n in part):
                for n in part:
                    corpora[n].append(gathered)
        return cls(name, items, corpora)

    def sample(self, random: Random) -> Iterator[Unencoded]:
        """A fifth of the sample remembers itself, to practise using a memory."""
        size, share = SETS[self.name]
        disguises = Disguises.of(self.name, [item.pair for item in self.items])
        chosen = random.sample(range(len(self.items)), size)
        own = {n: self._memory_of(n) for n in chosen[: size // 5]}
        remembered = memory.joined(list(own.values()))
        for n in chosen:
            item, ciphered = self.items[n], random.random() < share
            shown = disguises.put_on(item.pair, random) if ciphered else item.pair
            (corpus,) = random.choices(range(4), (35, 30, 27, 8) if ciphered else (28, 27, 20, 25))
            gathered = self.corpora[n][corpus] if corpus < len(self.corpora[n]) else None
            recalled = (remembered, own[n]) if n in own else (Memory(), None)
            yield _unencoded(item, shown, gathered, *recalled, turned=random.random() < 0.5)

    def _memory_of(self, n: int) -> Memory:
        item = self.items[n]
        return memory.of_pair(item.pair.source.tokens, item.pair.target.tokens, item.targets)


def _unencoded(
    item: Answered,
    shown: Pair,
    gathered: Statistics | None,
    remembered: Memory,
    own: Memory | None,
    *,
    turned: bool,
) -> Unencoded:
    """A cipher changes neither the statistics nor the memory, so those go by the plain words."""

    def grid(source: Encoded, target: Encoded) -> FeatureGrid:
        found = features.grid(shown, source, target)
        rows = replace(found.source, text=item.pair.source.tokens)
        columns = replace(found.target, text=item.pair.target.tokens)
        found = memory.recall(remembered, FeatureGrid(found.cells, rows, columns), own)
        if gathered:
            found = found.with_evidence(torch.from_numpy(gathered.evidence(item.pair)))
        return found.transposed() if turned else found

    return Unencoded(shown, grid, item.targets.T if turned else item.targets)


def epoch(sets: Sequence[TrainingSet], random: Random) -> list[Unencoded]:
    return [item for each in sets for item in each.sample(random)]


def trained(start: head.Head, sets: Sequence[TrainingSet], steps: int) -> Iterator[JointTrainer]:
    """Gives the trainer after each step."""
    model, random = models.find("labse"), Random(0)
    if not start.adapter:
        sample = random.sample(epoch(sets, random), 500)
        start = replace(start, adapter=new_adapter(model, start.network, sample, NEURONS))
    trainer = JointTrainer(start, model, torch.device("cpu"))
    batches = chain.from_iterable(adapting.steps(epoch(sets, random), random) for _ in count())
    for step, batch in enumerate(islice(batches, steps)):
        pace = descent.pace((step + 0.5) / steps)
        trainer.step(batch, NETWORK_RATE * pace, ADAPTER_RATE * pace)
        yield trainer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("data", type=Path)
    add("start", type=Path, help="the head to go on from")
    add("-o", "--output", type=Path, default=WEIGHTS / "weft.safetensors")
    add("--steps", type=int, default=6500)
    add("--leave-out", nargs="+", default=(), choices=SETS, metavar="SET", help="to validate on")
    arguments = parser.parse_args()
    torch.set_num_threads(1)  # the order of a sum, and so the weights, depend on the thread count
    sets = [TrainingSet.read(arguments.data, n) for n in SETS if n not in arguments.leave_out]
    start = head.load(arguments.start.read_bytes())
    *_, trainer = tqdm(trained(start, sets, arguments.steps), total=arguments.steps)
    arguments.output.write_bytes(head.dump(trainer.head))


if __name__ == "__main__":
    main()
