"""The losses, after awesome-align's (Dou and Neubig, 2021)."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import one_hot

from wordweft.encoder.subwords import Pieces, Subwords
from wordweft.tuning.examples import NO_WORD, TrainingPair
from wordweft.tuning.network import TrainableEncoder

_MASKED_SHARE = 0.15
_SELF_TRAINING_THRESHOLD = 0.001
_SUPERVISED_TEMPERATURE = 16


@dataclass(frozen=True, slots=True)
class Objectives:
    names: tuple[str, ...]
    network: TrainableEncoder
    subwords: Subwords

    def losses(
        self, batch: Sequence[TrainingPair], chance: random.Random
    ) -> Iterator[dict[str, Tensor]]:
        """The losses of each pass through the model in turn, so that only one is in memory."""
        if "mlm" in self.names:
            alone = [[side] for example in batch for side in (example.source, example.target)]
            yield {"mlm": self._masked(alone, chance)}
        if "tlm" in self.names:
            together = [chance.sample([example.source, example.target], 2) for example in batch]
            yield {"tlm": self._masked(together, chance)}
        if linked := [example for example in batch if _link_objective(example) in self.names]:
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
        return self.network.surprise(states[places], torch.tensor(ids)[places])

    def _linked(self, batch: Sequence[TrainingPair]) -> dict[str, Tensor]:
        sequences = [torch.tensor(self._framed(s)) for e in batch for s in (e.source, e.target)]
        states = self.network.states(sequences, self.network.layer).split([*map(len, sequences)])
        losses: dict[str, list[Tensor]] = {}
        for example, source, target in zip(batch, states[::2], states[1::2], strict=True):
            loss = link_loss(example, source[1:-1], target[1:-1])
            losses.setdefault(_link_objective(example), []).append(loss)
        return {name: torch.stack(each).mean() for name, each in losses.items()}


def _link_objective(example: TrainingPair) -> str:
    return "self-training" if example.links is None else "supervised"


def link_loss(example: TrainingPair, source: Tensor, target: Tensor) -> Tensor:
    source, rows = _words(source, example.source)
    target, columns = _words(target, example.target)
    products = source @ target.T
    if example.links is None:
        return _self_training_loss(products, rows, columns)
    gold = set(example.links)
    cells = [[(i, j) in gold for j in range(columns.shape[1])] for i in range(rows.shape[1])]
    guide = rows @ rows.new_tensor(cells) @ columns.T > 0
    return _supervised_loss(products, guide) + _supervised_loss(products.T, guide.T)


def _self_training_loss(products: Tensor, rows: Tensor, columns: Tensor) -> Tensor:
    """The probability that falls outside the links that the model finds between words."""
    forward, backward = products.softmax(1), products.softmax(0)
    found = torch.minimum(forward, backward) > _SELF_TRAINING_THRESHOLD
    guide = rows @ (rows.T @ found.float() @ columns > 0).float() @ columns.T
    return 2 - (forward * guide).sum(1).mean() - (backward * guide).sum(0).mean()


def _supervised_loss(products: Tensor, guide: Tensor) -> Tensor:
    """Cross-entropy: the probabilities themselves have no slope where the model is surely wrong."""
    linked = guide.any(1)
    logits = products[linked] / _SUPERVISED_TEMPERATURE
    right = logits.masked_fill(~guide[linked], -torch.inf)
    return (logits.logsumexp(1) - right.logsumexp(1)).sum() / len(products)


def _words(states: Tensor, side: Pieces) -> tuple[Tensor, Tensor]:
    """The states without the tags', and a subwords x words matrix of which belongs to which."""
    words = torch.tensor(side.words, device=states.device)
    return states[words != NO_WORD], one_hot(words[words != NO_WORD]).float()
