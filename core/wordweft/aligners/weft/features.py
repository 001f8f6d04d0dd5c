"""What the head sees of a pair: numbers for each word, and for each cell of the word grid."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import torch
from torch import Tensor
from torch.nn.functional import layer_norm, normalize

from wordweft.aligners.catalogue import CorpusEvidence
from wordweft.aligners.weft.statistics import (
    DIRECTED_EVIDENCE,
    EVIDENCE,
    MUTUAL_EVIDENCE,
)
from wordweft.corpus import Pair, is_punctuation, normalized
from wordweft.encoder.encoder import Encoded
from wordweft.text.spelling import overlaps

LAYERS = (0, 3, 5, 6)
WIDTH = 768
TRAITS = 8
RECALLED = 4
"""The first channels, which are empty until a head's memory fills them."""
_MUTUAL = RECALLED + 4 + 3 * len(LAYERS)
_DIRECTED = 4 * len(LAYERS)
PAIR_CHANNELS = _MUTUAL + 2 * _DIRECTED
"""Those that need no corpus. The corpus's evidence follows them, and is 0 where there is none."""
CHANNELS = PAIR_CHANNELS + EVIDENCE


@dataclass(frozen=True, slots=True, eq=False)
class GridSide:
    """One side of a grid."""

    text: tuple[str, ...]
    """In NFC and without case."""
    vectors: Tensor
    """Words x (WIDTH + TRAITS): the deepest layer's vector, then the word's shape and place."""
    readable: Tensor
    """False for a token that the tokenizer drops."""

    def __getitem__(self, part: slice) -> "GridSide":
        return GridSide(self.text[part], self.vectors[part], self.readable[part])


@dataclass(frozen=True, slots=True, eq=False)
class FeatureGrid:
    cells: Tensor
    """CHANNELS x source x target: mutual features, the source's choices, the target's choices.

    The same three groups follow for the corpus's evidence.
    """
    source: GridSide
    target: GridSide

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.source.text), len(self.target.text)

    def transposed(self) -> "FeatureGrid":
        """The grid of the same pair with its sides swapped."""
        groups = self.cells.split(
            [_MUTUAL, _DIRECTED, _DIRECTED, MUTUAL_EVIDENCE, DIRECTED_EVIDENCE, DIRECTED_EVIDENCE]
        )
        cells = torch.cat([groups[n] for n in (0, 2, 1, 3, 5, 4)])
        return FeatureGrid(cells.mT, self.target, self.source)

    def with_evidence(self, evidence: Tensor) -> "FeatureGrid":
        return replace(self, cells=torch.cat([self.cells[:PAIR_CHANNELS], evidence.half()]))

    def part(self, rows: slice, columns: slice) -> "FeatureGrid":
        return FeatureGrid(self.cells[:, rows, columns], self.source[rows], self.target[columns])


@dataclass(frozen=True, slots=True)
class _SideFeatures:
    words: GridSide
    owners: Tensor
    """Each subword's word."""
    members: Tensor
    """Words x subwords: 1 where the subword is part of the word."""
    shares: Tensor
    """The same, with rows that add up to 1."""
    subword_units: Tensor
    word_units: Tensor


def grid(
    pair: Pair, source: Encoded, target: Encoded, statistics: CorpusEvidence | None = None
) -> FeatureGrid:
    """The features of one pair, from `LAYERS`. Each side needs at least one subword."""
    rows, columns = _side(pair.source.tokens, source), _side(pair.target.tokens, target)
    cells = torch.cat([channels.half() for channels in _channels(rows, columns)])
    alone = FeatureGrid(cells, rows.words, columns.words)
    return alone.with_evidence(torch.from_numpy(statistics.evidence(pair))) if statistics else alone


def _side(tokens: Sequence[str], encoded: Encoded) -> _SideFeatures:
    tokens = [normalized(token) for token in tokens]
    members = (torch.arange(encoded.size)[:, None] == encoded.words).float()
    pieces = members.sum(1)
    shares = members / pieces.clamp(min=1)[:, None]
    means = shares @ encoded.states
    traits = torch.tensor(list(_traits(tokens, pieces.tolist())))
    vectors = torch.cat([layer_norm(means[-1], (WIDTH,)), traits], dim=1).half()
    words = GridSide(tuple(token.casefold() for token in tokens), vectors, pieces > 0)
    # What all of a sentence's words share tells none of them apart. The 2 spares short sentences.
    centred = means - means.sum(1, keepdim=True) / (len(tokens) + 2)
    units = normalize(encoded.states, dim=2), normalize(centred, dim=2)
    return _SideFeatures(words, encoded.words, members, shares, *units)


def _traits(tokens: Sequence[str], pieces: Sequence[float]) -> Iterator[list[float]]:
    repeats = Counter(tokens)
    for place, (token, length) in enumerate(zip(tokens, pieces, strict=True)):
        yield [
            is_punctuation(token),
            any(map(str.isdigit, token)),
            token[:1].isupper(),
            place == 0,
            place == len(tokens) - 1,
            math.log1p(min(len(token), 30)) - 1.5,
            math.log(min(max(length, 1), 10)),
            math.log(min(repeats[token], 10)),
        ]


def _channels(source: _SideFeatures, target: _SideFeatures) -> Iterator[Tensor]:
    """Stacks of source x target features, each scaled to vary by about 1."""
    subwords = source.subword_units @ target.subword_units.mT
    words = source.word_units @ target.word_units.mT
    closest = _largest(subwords, source, target)
    yield torch.zeros(RECALLED, *words.shape[1:])
    yield 3 * (_places(source)[:, None] - _places(target)).abs()[None] - 1
    yield 3 * torch.from_numpy(overlaps(source.words.text, target.words.text))
    yield 4 * words
    yield 4 * closest - 2
    yield 4 * subwords[:, source.members.argmax(1)[:, None], target.members.argmax(1)] - 2
    yield from _choices(subwords, words, closest, source, target)
    yield from (stack.mT for stack in _choices(subwords.mT, words.mT, closest.mT, target, source))
    yield torch.zeros(EVIDENCE, *words.shape[1:])


def _choices(
    subwords: Tensor, words: Tensor, closest: Tensor, rows: _SideFeatures, columns: _SideFeatures
) -> Iterator[Tensor]:
    """How strongly each row's word prefers each column to the other columns."""
    choice = (20 * subwords).softmax(2)
    yield 3 * _largest(choice, rows, columns)
    yield 3 * rows.shares @ choice @ columns.members.T
    yield 3 * (15 * words).softmax(2)
    yield 2 * (6 * (closest - closest.amax(2, keepdim=True))).exp() - 1


def _largest(values: Tensor, rows: _SideFeatures, columns: _SideFeatures) -> Tensor:
    """Pools layers x subwords x subwords into layers x words x words."""
    for side in (rows, columns):
        pooled = values.new_zeros(len(values), len(side.members), values.shape[2])
        owners = side.owners[:, None].expand_as(values)
        values = pooled.scatter_reduce_(1, owners, values, "amax", include_self=False).mT
    return values


def _places(side: _SideFeatures) -> Tensor:
    return (torch.arange(len(side.members)) + 0.5) / len(side.members)
