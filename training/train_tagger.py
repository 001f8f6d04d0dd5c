"""Rebuilds the built-in tagger's general head: python training/train_tagger.py DATA_FOLDER."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import conllu
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, dropout

from wordweft.corpus import UPOS
from wordweft.encoder import models
from wordweft.encoder.encoder import Encoder
from wordweft.tagging.builtin import features, network

# The files whose licences allow training, less those that the benchmark scores.
TREEBANKS = {
    "en": ["en_ewt-ud-dev"],
    "hi": ["hi_pud-ud-test"],
    "ml": ["ml_ufal-ud-test"],
    "mr": ["mr_ufal-ud-train", "mr_ufal-ud-dev", "mr_ufal-ud-test"],
    "ta": ["ta_mwtt-ud-test"],
    "te": ["te_mtg-ud-train", "te_mtg-ud-dev"],
}
LARGE = ("en", "hi")
REPEATS = 2
"""How often an epoch reads each treebank that is not large."""

EPOCHS = 10
BATCH_TOKENS = 384
RATE = 2e-3
WARM_UP = 30
DROPOUT = 0.4
VIEW_DROPOUT = 0.2
OWN_SHARE = 0.8
"""The share of the loss on a language's own conventions. The rest teaches the shared ones."""

TaggedWords = list[tuple[str, str]]
"""A sentence: each word with its tag."""


@dataclass(frozen=True, slots=True)
class Example:
    language: str
    vectors: Tensor
    shapes: Tensor
    tags: Tensor


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("-o", "--output", type=Path, default=network.FILE)
    parser.add_argument(
        "--leave-out",
        nargs="+",
        default=(),
        choices=TREEBANKS,
        help="train without these languages, print the accuracy on them, and save nothing",
    )
    arguments = parser.parse_args()
    torch.set_num_threads(1)  # the order of a sum, and so the weights, depend on the thread count
    encoder = Encoder(models.find("labse"), features.LAYERS, "int8")
    every = [each for code in TREEBANKS for each in examples(arguments.data, code, encoder)]
    head = train([each for each in every if each.language not in arguments.leave_out])
    for code in arguments.leave_out:
        print(f"{code}  {accuracy(head, [each for each in every if each.language == code]):.1%}")
    if not arguments.leave_out:
        arguments.output.write_bytes(network.dump(head))


def examples(data: Path, language: str, encoder: Encoder) -> Iterator[Example]:
    for name in TREEBANKS[language]:
        print(f"Encoding {name}", file=sys.stderr)
        parsed = conllu.parse((data / f"ud/{name}.conllu").read_text(encoding="utf-8"))
        sentences = [
            [(word["form"], word["upos"]) for word in each if isinstance(word["id"], int)]
            for each in parsed
        ]
        yield from encoded(sentences, language, encoder)


def encoded(sentences: Sequence[TaggedWords], language: str, encoder: Encoder) -> Iterator[Example]:
    for start in range(0, len(sentences), 16):
        batch = sentences[start : start + 16]
        forms = [[form for form, _ in words] for words in batch]
        for words, tokens, states in zip(batch, forms, encoder.encode(forms), strict=True):
            tags = torch.tensor([UPOS.index(tag) for _, tag in words])
            yield Example(language, features.vectors(states), features.shapes(tokens), tags)


def train(data: Sequence[Example], start: network.TaggerHead | None = None) -> network.TaggerHead:
    """A new head, or a copy of `start` that is trained further."""
    print("Training", file=sys.stderr)
    torch.manual_seed(0)
    head = network.TaggerHead()
    every = torch.cat([example.vectors for example in data])
    mean, spread = every.mean(0), every.std(0)
    if start is not None:
        head.load_state_dict(start.state_dict())
        with torch.no_grad():  # training gives the first layer standardised vectors
            head.read.bias.add_(head.read.weight @ mean.flatten())
            head.read.weight.mul_(spread.flatten())
    # Drawing a mask for each token would take longer than the rest of training.
    masks = dropout(torch.ones(4096, *mean.shape), DROPOUT) / spread
    optimizer = torch.optim.AdamW(head.parameters(), RATE, weight_decay=0.1, fused=True)
    steps = list(batches(data))
    for step, batch in enumerate(steps):
        optimizer.param_groups[0]["lr"] = RATE * min((step + 1) / WARM_UP, 1 - step / len(steps))
        vectors = torch.cat([example.vectors for example in batch]).sub_(mean)
        vectors *= masks[torch.randint(len(masks), (len(vectors),))]
        vectors *= dropout(torch.ones(len(vectors), features.VIEWS, 1), VIEW_DROPOUT)
        optimizer.zero_grad()
        loss(head, vectors, batch).backward()
        optimizer.step()
    with torch.no_grad():  # the first layer takes over the standardising
        head.read.weight.div_(spread.flatten())
        head.read.bias.sub_(head.read.weight @ mean.flatten())
    return head.eval()


def batches(data: Sequence[Example]) -> Iterator[list[Example]]:
    random = Random(0)
    epoch = [each for each in data for _ in range(1 if each.language in LARGE else REPEATS)]
    batch: list[Example] = []
    for _ in range(EPOCHS):
        for example in random.sample(epoch, len(epoch)):
            batch.append(example)
            if sum(len(each.tags) for each in batch) >= BATCH_TOKENS:
                yield batch
                batch = []


def loss(head: network.TaggerHead, vectors: Tensor, batch: Sequence[Example]) -> Tensor:
    sentences = torch.repeat_interleave(torch.tensor([len(each.tags) for each in batch]))
    conventions = torch.tensor([network.convention(each.language) for each in batch])[sentences]
    scores = head(vectors, torch.cat([each.shapes for each in batch]), sentences)
    tags = torch.cat([each.tags for each in batch])
    own, shared = (
        cross_entropy(chosen, tags, label_smoothing=0.1)
        for chosen in (scores[torch.arange(len(tags)), conventions], scores[:, 0])
    )
    return torch.lerp(shared, own, OWN_SHARE)


@torch.no_grad()
def accuracy(head: network.TaggerHead, data: Sequence[Example]) -> float:
    right = [
        head(each.vectors, each.shapes, torch.zeros(len(each.tags)))[:, 0].argmax(1) == each.tags
        for each in data
    ]
    return float(torch.cat(right).float().mean())


if __name__ == "__main__":
    main()
