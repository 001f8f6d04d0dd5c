"""The forward pass of BERT and XLM-R, up to the layers that are needed.

Sentences lie end to end in one matrix, so no time goes on padding and any sentences make a good
batch. It also starts seconds sooner than `transformers`, which the tests hold it equal to.
"""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import layer_norm, pad, scaled_dot_product_attention

from wordweft.encoder.precision import Linear, Precision, make_linear
from wordweft.encoder.weights import Weights

# The CPU's matrix library compiles and keeps a kernel for each shape, so shapes are kept few.
ROW_STEP = 32
EMBEDDINGS = "embeddings.word_embeddings.weight"

Config = Mapping[str, Any]
Tensors = Callable[[str], Tensor]
"""Gives a weight by its name."""
Products = Callable[[str, Tensor, Tensor, Precision], Linear]
"""Makes the product with a matrix from its name, such as "0.widen", its weight and its bias."""
BertLayer = Callable[[Tensor, list[int]], Tensor]
"""Takes the rows of sequences that lie end to end, and their lengths, one layer further."""


def unchanged(name: str, weight: Tensor, bias: Tensor, precision: Precision) -> Linear:
    return make_linear(weight, bias, precision)


def supports(folder: Path, config: Config) -> bool:
    return (
        config.get("model_type") in ("bert", "roberta", "xlm-roberta")
        and config.get("hidden_act") == "gelu"
        and config.get("position_embedding_type", "absolute") == "absolute"
        and (folder / "model.safetensors").is_file()
    )


class Bert:
    def __init__(
        self,
        folder: Path,
        config: Config,
        layers: Sequence[int],
        precision: Precision,
        device: torch.device,
        products: Products,
    ) -> None:
        self._weights = weights = Weights(folder / "model.safetensors")
        self._layers, self._device = layers, device

        def tensor(name: str) -> Tensor:
            return weights[name].to(device)

        self._positions = positions(weights, config)
        self._norm = norm(tensor, config, "embeddings.LayerNorm")
        self._blocks = [block(tensor, config, n, precision, products) for n in range(max(layers))]

    def __call__(self, sequences: Sequence[list[int]]) -> list[Tensor]:
        """For each sequence of subword ids, its states: layers x subwords x width."""
        lengths = [len(sequence) for sequence in sequences]
        ids, places = torch.tensor([id_ for s in sequences for id_ in s]).unique(
            return_inverse=True
        )
        rows = self._weights.rows(EMBEDDINGS, ids.tolist())[places]
        rows += torch.cat([self._positions[:length] for length in lengths])
        rows = self._norm(pad(rows, (0, 0, 0, -len(rows) % ROW_STEP)).to(self._device))
        states = [rows]
        for forward in self._blocks:
            states.append(forward(states[-1], lengths))
        kept = torch.stack([states[layer][: sum(lengths)] for layer in self._layers])
        return list(torch.split(kept.cpu(), lengths, dim=1))


def positions(weights: Weights, config: Config) -> Tensor:
    """What is added to a subword's embedding at each place in a sequence."""
    first = 0 if config["model_type"] == "bert" else config["pad_token_id"] + 1
    return (
        weights["embeddings.position_embeddings.weight"][first:]
        + weights["embeddings.token_type_embeddings.weight"][0]
    )


def norm(tensor: Tensors, config: Config, name: str) -> Callable[[Tensor], Tensor]:
    weight, bias = tensor(f"{name}.weight"), tensor(f"{name}.bias")
    epsilon = config.get("layer_norm_eps", 1e-12)
    return lambda rows: layer_norm(rows, weight.shape, weight, bias, epsilon)


def block(
    tensor: Tensors,
    config: Config,
    number: int,
    precision: Precision,
    products: Products = unchanged,
) -> BertLayer:
    name = f"encoder.layer.{number}"

    def dense(matrix: str, *parts: str) -> Linear:
        weights, biases = (
            [tensor(f"{name}.{part}.{kind}") for part in parts] for kind in ("weight", "bias")
        )
        weight, bias = (torch.cat(each) if parts[1:] else each[0] for each in (weights, biases))
        return products(f"{number}.{matrix}", weight, bias, precision)

    project = dense("project", *(f"attention.self.{part}" for part in ("query", "key", "value")))
    mix = dense("mix", "attention.output.dense")
    widen, narrow = dense("widen", "intermediate.dense"), dense("narrow", "output.dense")
    mixed_norm = norm(tensor, config, f"{name}.attention.output.LayerNorm")
    output_norm = norm(tensor, config, f"{name}.output.LayerNorm")

    def forward(rows: Tensor, lengths: list[int]) -> Tensor:
        attended = _attend(project(rows), lengths, config["num_attention_heads"])
        rows = mixed_norm(mix(attended).float().add_(rows))
        return output_norm(narrow(torch.ops.aten.gelu_(widen(rows))).float().add_(rows))

    return forward


def _attend(projected: Tensor, lengths: list[int], heads: int) -> Tensor:
    """Self-attention within each sequence. `projected` holds queries, keys and values."""
    parts = projected.float().unflatten(1, (3, 1, heads, -1))
    *sequences, padding = parts.split([*lengths, len(parts) - sum(lengths)])
    attended = [
        scaled_dot_product_attention(*sequence.permute(1, 2, 3, 0, 4)).squeeze(0).transpose(0, 1)
        for sequence in sequences
    ]
    return torch.cat([*attended, padding.new_zeros(len(padding), *parts.shape[3:])]).flatten(1)
