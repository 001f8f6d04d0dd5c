"""A BERT or XLM-R that learns: the aligners' own forward pass, over weights with gradients."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, gelu, linear, pad

from wordweft.encoder import bert, models
from wordweft.encoder.precision import for_training
from wordweft.encoder.weights import Weights

# The matrix library keeps a kernel for each shape, and three for each when there are gradients.
_ROW_STEP = 2 * bert.ROW_STEP
_BERT_HEAD = (
    "cls.predictions.transform.dense",
    "cls.predictions.transform.LayerNorm",
    "cls.predictions.bias",
)
_ROBERTA_HEAD = ("lm_head.dense", "lm_head.layer_norm", "lm_head.bias")


class TrainableEncoder:
    """Only the layers up to `layer` learn, and the head that predicts masked subwords.

    The embeddings are frozen, and only the rows of `vocabulary` are read. A masked subword is
    predicted among those rows, so the size of the model's own vocabulary costs nothing.
    """

    def __init__(
        self, folder: Path, vocabulary: Iterable[int], layer: int, device: torch.device
    ) -> None:
        self._config = config = models.config(folder)
        self._weights = weights = Weights(folder / "model.safetensors")
        self.layer, self.depth, self.device = layer, config["num_hidden_layers"], device
        self._precision = for_training(device)
        ids = sorted(vocabulary)
        self.vocabulary = torch.tensor(ids)
        self._embeddings = weights.rows(bert.EMBEDDINGS, ids).to(device)
        self._positions = bert.positions(weights, config).to(device)

        def frozen(name: str) -> Tensor:
            return weights[name].to(device)

        self._norm = bert.norm(frozen, config, "embeddings.LayerNorm")
        self._frozen = [
            bert.block(frozen, config, n, self._precision) for n in range(layer, self.depth)
        ]
        self._head = _BERT_HEAD if config["model_type"] == "bert" else _ROBERTA_HEAD
        prefixes = (*(f"encoder.layer.{n}." for n in range(layer)), *self._head)
        stored = {name: weights[name] for name in weights if name.startswith(prefixes)}
        learning = _new_head(self._head, config) | stored
        self._bias = learning.pop(self._head[2])[self.vocabulary].to(device)
        self.learning = {name: t.to(device).requires_grad_() for name, t in learning.items()}

    def states(self, sequences: Sequence[Tensor], layer: int) -> Tensor:
        """A layer's state for each subword of the sequences, which lie end to end."""
        lengths = [len(sequence) for sequence in sequences]
        rows = self._embeddings[self._places(torch.cat([*sequences]))]
        rows += torch.cat([self._positions[:length] for length in lengths])
        rows = self._norm(pad(rows, (0, 0, 0, -len(rows) % _ROW_STEP)))
        blocks = [
            bert.block(self.learning.__getitem__, self._config, n, self._precision)
            for n in range(self.layer)
        ]
        for forward in [*blocks, *self._frozen][:layer]:
            rows = forward(rows, lengths)
        return rows[: sum(lengths)]

    def surprise(self, states: Tensor, ids: Tensor) -> Tensor:
        """The mean cross-entropy of subwords, given the last layer's states at their places."""
        dense, norm, _ = self._head
        rows = linear(states, self.learning[f"{dense}.weight"], self.learning[f"{dense}.bias"])
        rows = bert.norm(self.learning.__getitem__, self._config, norm)(gelu(rows))
        logits = linear(rows, self._embeddings, self._bias)
        return cross_entropy(logits, self._places(ids))

    def save(self, path: Path) -> None:
        self._weights.save_changed(path, self.learning)

    def _places(self, ids: Tensor) -> Tensor:
        return torch.searchsorted(self.vocabulary, ids).to(self.device)


def _new_head(names: tuple[str, str, str], config: bert.Config) -> dict[str, Tensor]:
    """For a model such as LaBSE, which is published without one."""
    (dense, norm, bias), width = names, config["hidden_size"]
    return {
        f"{dense}.weight": torch.eye(width),
        f"{dense}.bias": torch.zeros(width),
        f"{norm}.weight": torch.ones(width),
        f"{norm}.bias": torch.zeros(width),
        bias: torch.zeros(config["vocab_size"]),
    }
