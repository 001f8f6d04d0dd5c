"""What a learned head remembers: which words, and which stems, a person has linked before."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import torch
from torch import Tensor

from wordweft.aligners.weft.features import RECALLED, FeatureGrid
from wordweft.aligners.weft.labels import Labelled
from wordweft.corpus import normalized

_STEM = 4


@dataclass(frozen=True, slots=True, eq=False)
class Memory:
    keys: Tensor = field(default_factory=lambda: torch.zeros(0, dtype=torch.long))
    """Sorted hashes, each of two words or two stems in either order."""
    counts: Tensor = field(default_factory=lambda: torch.zeros(0, 2))
    """For each key, in how many pairs it was linked, and in how many it occurred."""


def memorized(items: Sequence[Labelled]) -> tuple[Memory, list[Labelled]]:
    """A memory of the items, and each item as it looks to a head that remembers all the others."""
    own = [of_pair(item.grid.source.text, item.grid.target.text, item.targets) for item in items]
    memory = joined(own)
    return memory, [
        replace(item, grid=recall(memory, item.grid, without))
        for item, without in zip(items, own, strict=True)
    ]


def of_pair(source: Sequence[str], target: Sequence[str], targets: Tensor) -> Memory:
    """A word that occurs twice in a pair is linked if either occurrence is."""
    judged = targets >= 0
    keys, places = _keys(source, target)[:, judged].unique(return_inverse=True)
    answers = targets[judged].expand_as(places)
    linked = torch.zeros(len(keys)).scatter_reduce_(0, places.flatten(), answers.flatten(), "amax")
    return Memory(keys, torch.stack([linked, torch.ones(len(keys))], dim=1))


def joined(memories: Sequence[Memory]) -> Memory:
    keys, places = torch.cat([each.keys for each in memories]).unique(return_inverse=True)
    counts = torch.zeros(len(keys), 2)
    counts.index_add_(0, places, torch.cat([each.counts for each in memories]))
    return Memory(keys[_notable(counts)], counts[_notable(counts)])


def recall(memory: Memory, grid: FeatureGrid, without: Memory | None = None) -> FeatureGrid:
    """The grid with its memory channels filled: the evidence for each link, and against it."""
    if not len(memory.keys):
        return grid
    keys = _keys(grid.source.text, grid.target.text)
    counts = _look_up(memory, keys) - (_look_up(without, keys) if without else 0)
    linked, met = (counts * _notable(counts)[..., None]).unbind(3)
    evidence = torch.cat([3 * linked / (met + 1), 2 * (met - linked) / (met + 2)])
    return replace(grid, cells=torch.cat([evidence.half(), grid.cells[RECALLED:]]))


def _notable(counts: Tensor) -> Tensor:
    """Most words that meet do so by chance, and remembering them would only take space."""
    return (counts[..., 0] > 0.1) | (counts[..., 1] >= 3)


def _look_up(memory: Memory, keys: Tensor) -> Tensor:
    if not len(memory.keys):
        return torch.zeros(*keys.shape, 2)
    places = torch.searchsorted(memory.keys, keys).clamp(max=len(memory.keys) - 1)
    return memory.counts[places] * (memory.keys[places] == keys)[..., None]


def _keys(source: Sequence[str], target: Sequence[str]) -> Tensor:
    """2 x source x target: by word, and by stem."""
    return _hashes(source)[:, :, None] + _hashes(target)[:, None]


def _hashes(tokens: Sequence[str]) -> Tensor:
    def number(text: str) -> int:
        digest = hashlib.blake2b(text.encode(errors="replace"), digest_size=7).digest()
        return int.from_bytes(digest)

    words = [normalized(token).casefold() for token in tokens]
    stems = [word[:_STEM] + " " for word in words]  # no word has a space
    return torch.tensor([list(map(number, words)), list(map(number, stems))])
