"""Running any encoder other than BERT and XLM-R that `transformers` can load."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from transformers import MODEL_MAPPING, AutoConfig


class General:
    def __init__(self, folder: Path, layers: Sequence[int], device: torch.device) -> None:
        self._layers, self._device = layers, device
        # Given a folder, `transformers` would load whatever the files in it name: an index can
        # name pickled weights, and a config an attention kernel to download.
        config = AutoConfig.from_pretrained(folder, local_files_only=True, trust_remote_code=False)
        files = sorted(folder.glob("model*.safetensors"))
        weights = {name: tensor for file in files for name, tensor in load_file(file).items()}
        architecture: Any = MODEL_MAPPING[type(config)]
        self._model = architecture.from_pretrained(
            None, config=config, state_dict=weights, attn_implementation="eager"
        ).to(device, torch.float32)

    @torch.no_grad()
    def __call__(self, sequences: Sequence[list[int]]) -> list[Tensor]:
        """For each sequence of subword ids, its states: layers x subwords x width."""
        ids = pad_sequence([torch.tensor(s) for s in sequences], True, -1).to(self._device)
        output = self._model(ids.clamp(min=0), attention_mask=ids >= 0, output_hidden_states=True)
        states = torch.stack([output.hidden_states[layer] for layer in self._layers]).cpu()
        return [states[:, n, : len(sequence)] for n, sequence in enumerate(sequences)]
