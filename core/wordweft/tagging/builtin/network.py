"""The head: from each token's features, and its neighbours', to a score for each tag."""

import safetensors.torch
import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, pad

from wordweft.corpus import UPOS
from wordweft.tagging.builtin.features import SHAPES, VIEW_WIDTH, VIEWS
from wordweft_resources import WEIGHTS

CONVENTIONS = ("", "en", "hi", "te")
"""The shared way of tagging, then the languages with a treebank large enough to have their own."""

FILE = WEIGHTS / "tagger.safetensors"
TAMIL_FILE = WEIGHTS / "tagger-ta.safetensors"
"""The same head, trained further on Tamil alone."""

_WIDTH = 112


class TaggerHead(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.read = nn.Linear(VIEWS * VIEW_WIDTH, _WIDTH)
        self.shape = nn.Linear(SHAPES, _WIDTH, bias=False)
        self.context = nn.Linear(3 * _WIDTH, _WIDTH)
        self.shared = nn.Linear(_WIDTH, len(UPOS))
        self.own = nn.Linear(_WIDTH, (len(CONVENTIONS) - 1) * len(UPOS))
        self.drop = nn.Dropout(0.2)

    def forward(self, vectors: Tensor, shapes: Tensor, sentences: Tensor) -> Tensor:
        """Tokens x conventions x tags. `sentences` says which sentence each token is in."""
        # Scaled up, so that six inputs are heard beside thousands.
        tokens = self.drop(gelu(self.read(vectors.flatten(1)) + 3 * self.shape(shapes)))
        adjacent = (sentences[1:] == sentences[:-1])[:, None]
        before = pad(tokens[:-1] * adjacent, (0, 0, 1, 0))
        after = pad(tokens[1:] * adjacent, (0, 0, 0, 1))
        tokens = tokens + self.drop(gelu(self.context(torch.cat([before, tokens, after], dim=1))))
        own = pad(self.own(tokens), (len(UPOS), 0)).unflatten(1, (len(CONVENTIONS), -1))
        scores: Tensor = self.shared(tokens)[:, None] + own
        return scores


def convention(language: str) -> int:
    return CONVENTIONS.index(language) if language in CONVENTIONS else 0


def dump(network: TaggerHead) -> bytes:
    return safetensors.torch.save({name: w.half() for name, w in network.state_dict().items()})


def load(data: bytes) -> TaggerHead:
    network = TaggerHead()
    network.load_state_dict(safetensors.torch.load(data))
    return network.eval()
