"""The pairs that Weft's head is trained on, with the answers to learn."""

import lzma
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import torch
from anyascii import anyascii
from ciphers import Cipher, cipher
from torch import Tensor

import wordweft
from wordweft.aligners.weft.labels import IGNORED, SOME
from wordweft.corpus import Pair, Sentence
from wordweft.links import Alignment

_UNTRANSLATED = 0.07
_UNRELATED = 0.04
_CIPHERS = 4
"""Of each kind, for each set."""


@dataclass(frozen=True, slots=True, eq=False)
class Answered:
    pair: Pair
    targets: Tensor
    """Source x target: the probability to learn for each cell, or IGNORED."""

    def turned(self) -> "Answered":
        return Answered(self.pair.turned(), self.targets.T)


def read(data: Path, name: str) -> list[Answered]:
    if name.startswith("spans"):
        with lzma.open(data / f"{name}.tsv.xz", "rt", encoding="utf-8") as file:
            return [_from_spans(*line.rstrip("\n").split("\t")) for line in file]
    corpus = wordweft.read(data / f"{name}.tsv")
    linked = zip(corpus.pairs, corpus.alignments, strict=True)
    return [_from_links(name, pair, gold) for pair, gold in linked if gold and gold.links]


def _from_links(name: str, pair: Pair, gold: Alignment) -> Answered:
    """Counts a possible link as part of a link, since some annotators draw it and others don't.

    Derived data and ALIBI also call every link of a many-to-many block possible. Most of those are
    wrong, and nothing says which, so they stay ignored.
    """
    has_blocks = name.startswith("derived") or name.endswith("alibi")
    targets = torch.zeros(pair.shape)
    cells = targets.numpy()
    rows, columns = (Counter(link[side] for link in gold.links) for side in (0, 1))
    for row, column in gold.links:
        if (row, column) in gold.sure:
            cells[row, column] = 1
        elif has_blocks and min(rows[row], columns[column]) > 1:
            cells[row, column] = IGNORED
        else:
            cells[row, column] = 0.6 if name.startswith("derived") else 0.5
    return Answered(pair, targets)


def _from_spans(source: str, target: str, spans: str) -> Answered:
    """A span's words link only inside its block, and to all of it if that is one word wide."""
    pair = Pair.tokenized(source, target)
    targets = torch.full(pair.shape, IGNORED)
    cells = targets.numpy()
    blocks = [list(map(int, each)) for each in re.findall(r"(\d+):(\d+)=(\d+):(\d+)", spans)]
    for top, bottom, left, right in blocks:
        cells[top:bottom] = cells[:, left:right] = 0
    for top, bottom, left, right in blocks:
        cells[top:bottom, left:right] = 1 if min(bottom - top, right - left) == 1 else SOME
    return Answered(pair, targets)


def with_faults(items: Sequence[Answered], random: Random) -> Iterator[Answered]:
    """As in real corpora, a few pairs have an untranslated sentence, or are no translation."""
    remaining = iter(items)
    for item in remaining:
        chance = random.random()
        other = next(remaining, None) if chance < _UNTRANSLATED + _UNRELATED else None
        if other is None or other.pair.source == item.pair.source:
            yield item
        elif chance < _UNRELATED:
            pair = Pair(item.pair.source, other.pair.target)
            yield Answered(pair, torch.zeros(pair.shape))
        elif random.random() < 0.5:
            yield _with_untranslated(item, other.pair.source, random)
        else:
            yield _with_untranslated(item.turned(), other.pair.target, random).turned()


def _with_untranslated(item: Answered, sentence: Sentence, random: Random) -> Answered:
    """Adds the end of a sentence before or after the source."""
    added = sentence.tokens[-random.randint(3, 14) :]
    tokens = [item.pair.source.tokens, added]
    targets = [item.targets, torch.zeros(len(added), item.pair.shape[1])]
    if random.random() < 0.35:
        tokens, targets = tokens[::-1], targets[::-1]
    source = Sentence.tokenized(" ".join(tokens[0] + tokens[1]))
    return Answered(Pair(source, item.pair.target), torch.cat(targets))


@dataclass(frozen=True, slots=True)
class Disguises:
    """Ciphers for a set's two languages."""

    source: list[Cipher]
    target: list[Cipher]
    foreign_first: bool

    @classmethod
    def of(cls, name: str, pairs: Sequence[Pair]) -> "Disguises":
        sources, targets = [pair.source for pair in pairs], [pair.target for pair in pairs]
        return cls(_ciphers(f"{name} source", sources), _ciphers(name, targets), "-en" in name)

    def put_on(self, pair: Pair, random: Random) -> Pair:
        """On the side that is not English, and sometimes on both."""
        both = random.random() < 0.2
        source, target = pair.source, pair.target
        if both or self.foreign_first:
            source = random.choice(self.source)(source)
        if both or not self.foreign_first:
            target = random.choice(self.target)(target)
        return Pair(source, target)


def _ciphers(name: str, sentences: Sequence[Sentence]) -> list[Cipher]:
    sentences = sentences[::5]
    latin = [_romanised(sentence) for sentence in sentences]
    found = [cipher(sentences, f"{name} unreadable", readable=False), _romanised]
    for n in range(_CIPHERS):
        found.append(cipher(sentences, f"{name} whole {n}"))
        found.append(cipher(sentences, f"{name} part {n}", kept=0.15 * (n + 1)))
        in_latin = cipher(latin, f"{name} Latin {n}", kept=0.05 * n)
        found.append(lambda sentence, swap=in_latin: swap(_romanised(sentence)))  # type: ignore[misc]
    return found


def _romanised(sentence: Sentence) -> Sentence:
    tokens = ("".join(anyascii(token).split()) or token for token in sentence.tokens)
    return Sentence.tokenized(" ".join(tokens))
