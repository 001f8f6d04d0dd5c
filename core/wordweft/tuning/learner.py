"""Steps of gradient descent, which can be saved and taken up again."""

import random
from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file

from wordweft.encoder import models
from wordweft.encoder.encoder import loading
from wordweft.encoder.subwords import Subwords
from wordweft.errors import WordweftError
from wordweft.tuning.examples import TrainingPair
from wordweft.tuning.network import TrainableEncoder
from wordweft.tuning.objectives import Objectives
from wordweft.tuning.recipe import Recipe
from wordweft.tuning.record import Losses

_BATCH_SUBWORDS = 512
_WARM_UP_SHARE = 0.05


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

    def __init__(
        self, examples: Sequence[TrainingPair], recipe: Recipe, device: torch.device
    ) -> None:
        base = models.checked(recipe.model)
        subwords = Subwords(base)
        vocabulary = {subwords.first, subwords.last, subwords.mask}
        vocabulary.update(*(side.ids for e in examples for side in (e.source, e.target)))
        assert recipe.layer
        with loading(base):
            self.network = TrainableEncoder(base, vocabulary, recipe.layer, device)
        self.batches = batches(examples, recipe)
        self.done = 0
        self._recipe = recipe
        self._objectives = Objectives(recipe.objectives, self.network, subwords)
        self._optimizer = torch.optim.Adam(self.network.learning.values(), fused=True)

    @torch.enable_grad()
    def step(self) -> Losses:
        chance = random.Random(f"{self._recipe.seed} {self.done}")
        measured: Losses = {}
        try:
            for losses in self._objectives.losses(self.batches[self.done], chance):
                torch.stack([*losses.values()]).sum().backward()
                measured |= {name: round(loss.item(), 4) for name, loss in losses.items()}
        except torch.OutOfMemoryError:
            raise WordweftError("The GPU ran out of memory; free some, or use the CPU.") from None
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
        tensors = load_file(path)
        self.done = int(tensors.pop("done"))
        for key, tensor in tensors.items():
            name, _, moment = key.partition(":")
            weight = self.network.learning[name]
            if moment:
                self._optimizer.state[weight][moment] = tensor.to(weight.device, copy=True)
            else:
                weight.copy_(tensor)
