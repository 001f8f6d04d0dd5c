"""What the encoder shows: how alike in meaning any two subwords are."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

import numpy as np
import regex

from wordweft.pairing.document import Document
from wordweft.pairing.lattice import Floats, Ints
from wordweft.pairing.matches import MOST_WORDS, Affinity
from wordweft.progress import Progress, Report

MODEL, _LAYER = "labse", 6
_WIDTH, _SCALE = 256, 400
"""A subword is kept as this many bytes: a random projection of its vector, at this length."""
_NO_MATCH, _TEMPERATURE = 0.6, 0.05
_TOKEN = regex.compile(r"\S{1,60}")  # the vocabulary calls a much longer word unknown
_SAMPLE, _KNOWN = 200, 0.05
"""A subword's best cosine is higher in its translation than in another sentence: by 0.1 to 0.35 in
the languages that we tried, and by under 0.03 once their letters were permuted."""


@dataclass(frozen=True)
class Meaning:
    """The subwords of one side, end to end."""

    starts: Ints
    vectors: Ints

    @classmethod
    def of(cls, sentences: Sequence[Ints]) -> "Meaning":
        return cls(np.cumsum([0, *map(len, sentences)]), np.concatenate(sentences))

    def sentence(self, place: int) -> Floats:
        return self.vectors[self.starts[place] : self.starts[place + 1]] / np.float32(_SCALE)

    def pooled(self) -> Floats:
        """A vector for each sentence, less what all sentences of this language share."""
        spans = pairwise(self.starts.tolist())
        means = np.array([self.vectors[a:b].sum(axis=0) / max(b - a, 1) for a, b in spans])
        own = means - means.mean(axis=0)
        return np.asarray(own / (np.linalg.norm(own, axis=1, keepdims=True) + 1e-9), np.float32)


Meanings = tuple[Meaning, Meaning]


def read(source: Document, target: Document, device: str | None, report: Report) -> Meanings:
    texts, found = (*source.sentences, *target.sentences), list[Ints]()
    report(Progress(0, len(texts), "Reading the sentences"))
    for batch in encoded(texts, device):
        found += batch
        report(Progress(len(found), len(texts), "Reading the sentences"))
    return Meaning.of(found[: len(source)]), Meaning.of(found[len(source) :])


def encoded(texts: Sequence[str], device: str | None) -> Iterator[list[Ints]]:
    """The vectors of each text's subwords, a batch at a time."""
    import torch

    from wordweft.encoder import devices, kept
    from wordweft.encoder.batches import batches
    from wordweft.encoder.parallel import in_parallel

    chosen, encoder = devices.choose(device), kept.on_each_device(MODEL, [_LAYER])
    width = chosen.run(lambda where: encoder(where).encode([["."]]))[0].states.shape[-1]
    random = np.random.default_rng(0).standard_normal((width, _WIDTH), np.float32)
    projection = torch.linalg.qr(torch.from_numpy(random)).Q

    def encode(batch: list[list[str]], where: str) -> list[Ints]:
        states = [each.states[0, :MOST_WORDS] for each in encoder(where).encode(batch)]
        unit = torch.nn.functional.normalize(torch.cat(states) @ projection)
        small = (unit * _SCALE).round().clamp(-127, 127).to(torch.int8)
        return [part.numpy() for part in small.split(list(map(len, states)))]

    tokens = (_TOKEN.findall(text[: 6 * MOST_WORDS]) for text in texts)
    return in_parallel(encode, batches(tokens, len, chosen.kind), chosen)


def affinity(sides: Meanings) -> Affinity:
    def between(side: int, own: slice, other: slice) -> Floats:
        ours = sides[side].vectors[own] / np.float32(_SCALE**2 * _TEMPERATURE)
        theirs = sides[1 - side].vectors[other].astype(np.float32)
        return np.asarray(np.exp(ours @ theirs.T - _NO_MATCH / _TEMPERATURE))

    return Affinity("meaning", (sides[0].starts, sides[1].starts), between)


def are_known(sides: Meanings, pairs: Ints) -> bool:
    """Whether the encoder can tell these pairs of sentences from wrong ones."""

    def likeness(i: int, j: int) -> float:
        cosines = sides[0].sentence(i) @ sides[1].sentence(j).T
        return fmean(np.median(cosines.max(axis=n)) for n in (0, 1)) if cosines.size else 0

    if len(pairs) < 2:
        return True
    sources, targets = pairs[:: len(pairs) // _SAMPLE + 1].T
    wrong = np.roll(targets, len(targets) // 2)
    return fmean(map(likeness, sources, targets)) - fmean(map(likeness, sources, wrong)) > _KNOWN
