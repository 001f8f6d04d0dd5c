"""The losses of Dou and Neubig (2021), "Word alignment by fine-tuning embeddings"."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import one_hot

from wordweft.encoder.subwords import Pieces, Subwords
from wordweft.tuning.examples import TAG, Example
from wordweft.tuning.network import Network

_MASKED_SHARE = 0.15
_SELF_TRAINING_THRESHOLD = 0.001


@dataclass(frozen=True, slots=True)
class Objectives:
    names: tuple[str, ...]
    network: Network
    subwords: Subwords

    def losses(
        self, batch: Sequence[Example], chance: random.Random
    ) -> Iterator[dict[str, Tensor]]:
        """The losses of each pass through the model in turn, so that only one is in memory."""
        if "mlm" in self.names:
            alone = [[side] for example in batch for side in (example.source, example.target)]
            yield {"mlm": self._masked(alone, chance)}
        if "tlm" in self.names:
            together = [chance.sample([example.source, example.target], 2) for example in batch]
            yield {"tlm": self._masked(together, chance)}
        if linked := [example for example in batch if _teacher(example) in self.names]:
            yield self._linked(linked)

    def _framed(self, side: Pieces) -> list[int]:
        return [self.subwords.first, *side.ids, self.subwords.last]

    def _masked(self, texts: list[list[Pieces]], chance: random.Random) -> Tensor:
        """Each text is one sequence. As in BERT, a fifth of the chosen subwords get no mask."""
        ids: list[int] = []
        places: list[int] = []
        for side in (side for text in texts for side in text):
            count = max(round(len(side.ids) * _MASKED_SHARE), 1)
            places += [len(ids) + 1 + n for n in chance.sample(range(len(side.ids)), count)]
            ids += self._framed(side)
        shown = ids.copy()
        for place in places:
            if (draw := chance.random()) < 0.8:
                shown[place] = self.subwords.mask
            elif draw < 0.9:
                shown[place] = int(chance.choice(self.network.vocabulary))
        lengths = [sum(len(side.ids) + 2 for side in text) for text in texts]
        states = self.network.states(torch.tensor(shown).split(lengths), self.network.depth)
        return self.network.surprise(states[places], torch.tensor(ids)[places]).mean()

    def _linked(self, batch: Sequence[Example]) -> dict[str, Tensor]:
        sequences = [torch.tensor(self._framed(s)) for e in batch for s in (e.source, e.target)]
        states = self.network.states(sequences, self.network.layer).split([*map(len, sequences)])
        losses: dict[str, list[Tensor]] = {}
        for example, source, target in zip(batch, states[::2], states[1::2], strict=True):
            loss = link_loss(example, source[1:-1], target[1:-1])
            losses.setdefault(_teacher(example), []).append(loss)
        return {name: torch.stack(each).mean() for name, each in losses.items()}


def _teacher(example: Example) -> str:
    return "self-training" if example.links is None else "supervised"


def link_loss(example: Example, source: Tensor, target: Tensor) -> Tensor:
    """The probability that falls outside the links, summed over the two directions.

    The links are the gold's, or else those between words that the model finds itself.
    """
    (source, rows), (target, columns) = (
        _words(source, example.source),
        _words(target, example.target),
    )
    products = source @ target.T
    forward, backward = products.softmax(1), products.softmax(0)
    if example.links is None:
        found = torch.minimum(forward, backward) > _SELF_TRAINING_THRESHOLD
        links = rows.T @ found.float() @ columns > 0
    else:
        gold = set(example.links)
        cells = [[(i, j) in gold for j in range(columns.shape[1])] for i in range(rows.shape[1])]
        links = torch.tensor(cells, device=products.device)
    guide = rows @ links.float() @ columns.T
    return 2 - (forward * guide).sum() / len(source) - (backward * guide).sum() / len(target)


def _words(states: Tensor, side: Pieces) -> tuple[Tensor, Tensor]:
    """The states without the tags', and a subwords x words matrix of which belongs to which."""
    words = torch.tensor(side.words, device=states.device)
    return states[words != TAG], one_hot(words[words != TAG]).float()
