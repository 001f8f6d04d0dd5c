"""Steps of gradient descent, which can be saved and taken up again.

The losses are after awesome-align's (Dou and Neubig, 2021).
"""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn.functional import one_hot

from wordweft.encoder import models
from wordweft.encoder.encoder import loading
from wordweft.encoder.subwords import Pieces, Subwords
from wordweft.encoder.tensors import fault
from wordweft.errors import WordweftError
from wordweft.tuning.examples import NO_WORD, TrainingPair
from wordweft.tuning.network import TrainableEncoder
from wordweft.tuning.recipe import Recipe
from wordweft.tuning.record import Losses

_BATCH_SUBWORDS = 512
_WARM_UP_SHARE = 0.05
_MASKED_SHARE = 0.15
_SELF_TRAINING_THRESHOLD = 0.001
_SUPERVISED_TEMPERATURE = 16


def batches(examples: Sequence[TrainingPair], recipe: Recipe) -> list[list[TrainingPair]]:
    """Every epoch's batches. Each holds about as many subwords, which bounds the memory."""
    chance = random.Random(recipe.seed)
    found: list[list[TrainingPair]] = []
    for _ in range(recipe.epochs):
        room = 0
        for example in chance.sample(examples, len(examples)):
            if len(example) > room:
                found.append([])
                room = _BATCH_SUBWORDS
            found[-1].append(example)
            room -= len(example)
    return found


class EncoderTrainer:
    """A step depends only on the weights and on its number, so a resumed training ends the same."""

    def __init__(self, examples: Sequence[TrainingPair], recipe: Recipe, device: str) -> None:
        base = models.checked(recipe.model, full=True)
        subwords = Subwords(base)
        vocabulary = {subwords.first, subwords.last, subwords.mask}
        vocabulary.update(*(side.ids for e in examples for side in (e.source, e.target)))
        assert recipe.layer
        with loading(base):
            self.network = TrainableEncoder(base, vocabulary, recipe.layer, torch.device(device))
        self.batches = batches(examples, recipe)
        self.done = 0
        self._recipe, self._subwords = recipe, subwords
        self._optimizer = torch.optim.Adam(self.network.learning.values(), fused=True)

    @torch.enable_grad()
    def step(self) -> Losses:
        chance = random.Random(f"{self._recipe.seed} {self.done}")
        measured: Losses = {}
        for losses in self._losses(self.batches[self.done], chance):
            torch.stack([*losses.values()]).sum().backward()
            measured |= {name: round(loss.item(), 4) for name, loss in losses.items()}
        if not torch.nn.utils.clip_grad_norm_(self.network.learning.values(), 1).isfinite():
            raise WordweftError("The training diverged; start again with a lower learning rate.")
        share = (self.done + 0.5) / len(self.batches)
        schedule = min(share / _WARM_UP_SHARE, (1 - share) / (1 - _WARM_UP_SHARE))
        self._optimizer.param_groups[0]["lr"] = self._recipe.learning_rate * schedule
        self._optimizer.step()
        self._optimizer.zero_grad()
        self.done += 1
        return measured

    def save(self, path: Path) -> None:
        tensors = {"done": torch.tensor(self.done)}
        for name, weight in self.network.learning.items():
            tensors[name] = weight.detach()
            tensors |= {f"{name}:{k}": v for k, v in self._optimizer.state[weight].items()}
        try:
            save_file(tensors, path)
        except SafetensorError as error:
            raise WordweftError(
                f"The checkpoint can't be saved in {path.parent} ({error})."
            ) from None

    @torch.no_grad()
    def load(self, path: Path) -> None:
        damaged = WordweftError(f"{path} is damaged; delete it to start again.")
        if fault(path):
            raise damaged
        try:
            tensors = load_file(path)
            self.done = int(tensors.pop("done"))
            for key, tensor in tensors.items():
                name, _, moment = key.partition(":")
                weight = self.network.learning[name]
                if moment:
                    self._optimizer.state[weight][moment] = tensor.to(weight.device, copy=True)
                else:
                    weight.copy_(tensor)
        except (SafetensorError, KeyError):
            raise damaged from None

    def _losses(
        self, batch: Sequence[TrainingPair], chance: random.Random
    ) -> Iterator[dict[str, Tensor]]:
        """The losses of each pass through the model in turn, so that only one is in memory."""
        objectives = self._recipe.objectives
        if "mlm" in objectives:
            alone = [[side] for example in batch for side in (example.source, example.target)]
            yield {"mlm": self._masked(alone, chance)}
        if "tlm" in objectives:
            together = [chance.sample([example.source, example.target], 2) for example in batch]
            yield {"tlm": self._masked(together, chance)}
        if linked := [example for example in batch if _link_objective(example) in objectives]:
            yield self._linked(linked)

    def _framed(self, side: Pieces) -> list[int]:
        return [self._subwords.first, *side.ids, self._subwords.last]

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
                shown[place] = self._subwords.mask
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
