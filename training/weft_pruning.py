"""A new adapter for Weft, which keeps the neurons of LaBSE that its head needs most."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from random import Random

import torch
from tokenizers import Tokenizer
from torch import Tensor

from wordweft.aligners.weft import adapting, descent, features
from wordweft.aligners.weft.adapting import Unencoded
from wordweft.aligners.weft.network import LinkNetwork
from wordweft.encoder.adapter import Adapter, shapes
from wordweft.encoder.encoder import Encoder
from wordweft.encoder.precision import Linear, Precision, for_training, make_linear

_RANK = 32


class _Watcher:
    """Notes what goes into each layer's last matrix, and how much the loss depends on it."""

    def __init__(self) -> None:
        self.weights: dict[str, Tensor] = {}
        self.moments = defaultdict[str, list[Tensor]](list)
        self.gradients = defaultdict[str, list[Tensor]](list)

    def product(self, name: str, weight: Tensor, bias: Tensor, precision: Precision) -> Linear:
        self.weights[name] = weight
        plain = make_linear(weight, bias, precision)

        def watched(rows: Tensor) -> Tensor:
            values = rows.detach().float()
            self.moments[name].append(torch.stack([values.mean(0), values.var(0)]))
            rows.requires_grad_().register_hook(
                lambda gradient: self.gradients[name].append(gradient.float().square().sum(0))
            )
            return plain(rows)

        return watched if name.endswith("narrow") else plain


def new_adapter(
    model: Path, network: LinkNetwork, items: Sequence[Unencoded], neurons: int
) -> Adapter:
    """A neuron matters by its variance times its squared gradient. A dropped one leaves its mean.

    Words drawn from the whole vocabulary stand for the languages that the items lack.
    """
    watcher, random, generator = _Watcher(), Random(0), torch.Generator().manual_seed(0)
    cpu = torch.device("cpu")
    encoder = Encoder(model, features.LAYERS, for_training(cpu), cpu, watcher.product)
    vocabulary = sorted(Tokenizer.from_file(str(model / "tokenizer.json")).get_vocab())
    words = [word for word in vocabulary if word.isalpha()]
    for number, batch in enumerate(adapting.steps(items, random)):
        groups = descent.groups(adapting.encoded(batch, encoder), random)
        torch.autograd.backward([descent.loss(network, group, generator) for group in groups])
        if number % 2:  # neighbours in the sorted vocabulary share a script
            starts = [random.randrange(len(words) - 5000) for _ in range(12)]
            encoder.encode([random.sample(words[n : n + 5000], 19) for n in starts])
    network.zero_grad()
    tensors = {}
    for layer in range(max(features.LAYERS)):
        mean, variance = torch.stack(watcher.moments[f"{layer}.narrow"]).mean(0)
        importance = variance * torch.stack(watcher.gradients[f"{layer}.narrow"]).mean(0)
        kept = importance.topk(neurons).indices.sort().values
        tensors[f"{layer}.kept"] = kept.short()
        for matrix, (outputs, inputs) in shapes(features.WIDTH, neurons).items():
            down = torch.randn(_RANK, inputs, generator=generator) / inputs**0.5
            tensors[f"{layer}.{matrix}.down"] = down
            tensors[f"{layer}.{matrix}.up"] = torch.zeros(outputs, _RANK)
            tensors[f"{layer}.{matrix}.bias"] = torch.zeros(outputs)
        dropped = mean.index_fill(0, kept, 0)
        tensors[f"{layer}.narrow.bias"] = watcher.weights[f"{layer}.narrow"] @ dropped
    return Adapter(tensors).stored()
