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
_ROW_STEP = 32


def supports(folder: Path, config: Mapping[str, Any]) -> bool:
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
        config: Mapping[str, Any],
        layers: Sequence[int],
        precision: Precision,
        device: torch.device,
    ) -> None:
        self._weights = weights = Weights(folder / "model.safetensors")
        self._layers, self._device = layers, device

        def norm(name: str) -> Callable[[Tensor], Tensor]:
            weight, bias = (weights[f"{name}.LayerNorm.{p}"].to(device) for p in ("weight", "bias"))
            epsilon = config.get("layer_norm_eps", 1e-12)
            return lambda rows: layer_norm(rows, weight.shape, weight, bias, epsilon)

        def dense(*names: str) -> Linear:
            weight, bias = (
                torch.cat([weights[f"{name}.{part}"] for name in names]).to(device)
                for part in ("weight", "bias")
            )
            return make_linear(weight, bias, precision)

        def block(name: str) -> Callable[[Tensor, list[int]], Tensor]:
            project = dense(*(f"{name}.attention.self.{p}" for p in ("query", "key", "value")))
            mix = dense(f"{name}.attention.output.dense")
            widen, narrow = dense(f"{name}.intermediate.dense"), dense(f"{name}.output.dense")
            mixed_norm, output_norm = norm(f"{name}.attention.output"), norm(f"{name}.output")

            def forward(rows: Tensor, lengths: list[int]) -> Tensor:
                attended = _attend(project(rows), lengths, config["num_attention_heads"])
                rows = mixed_norm(mix(attended).float().add_(rows))
                return output_norm(narrow(torch.ops.aten.gelu_(widen(rows))).float().add_(rows))

            return forward

        first_position = 0 if config["model_type"] == "bert" else config["pad_token_id"] + 1
        self._positions = (
            weights["embeddings.position_embeddings.weight"][first_position:]
            + weights["embeddings.token_type_embeddings.weight"][0]
        )
        self._norm = norm("embeddings")
        self._blocks = [block(f"encoder.layer.{n}") for n in range(max(layers))]

    def __call__(self, sequences: Sequence[list[int]]) -> list[Tensor]:
        """For each sequence of subword ids, its states: layers x subwords x width."""
        lengths = [len(sequence) for sequence in sequences]
        ids, places = torch.tensor([id_ for s in sequences for id_ in s]).unique(
            return_inverse=True
        )
        rows = self._weights.rows("embeddings.word_embeddings.weight", ids.tolist())[places]
        rows += torch.cat([self._positions[:length] for length in lengths])
        rows = self._norm(pad(rows, (0, 0, 0, -len(rows) % _ROW_STEP)).to(self._device))
        states = [rows]
        for block in self._blocks:
            states.append(block(states[-1], lengths))
        kept = torch.stack([states[layer][: sum(lengths)] for layer in self._layers])
        return list(torch.split(kept.cpu(), lengths, dim=1))


def _attend(projected: Tensor, lengths: list[int], heads: int) -> Tensor:
    """Self-attention within each sequence. `projected` holds queries, keys and values."""
    parts = projected.float().unflatten(1, (3, 1, heads, -1)).permute(1, 2, 3, 0, 4)
    result: Tensor = parts.new_zeros(len(projected), heads, parts.shape[-1])
    start = 0
    for length in lengths:
        query, key, value = parts[..., start : start + length, :]
        attended = scaled_dot_product_attention(query, key, value)
        result[start : start + length] = attended[0].transpose(0, 1)
        start += length
    return result.flatten(1)
