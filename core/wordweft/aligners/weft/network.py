"""The network that turns a batch of grids into a logit for each cell.

It keeps a state for each cell and for each word, and refines both in rounds. A batch lists its
words as the source's followed by the target's, so that both sides share their weights.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import conv2d, gelu, pad

from wordweft.aligners.weft.batches import GridBatch
from wordweft.aligners.weft.features import CHANNELS, TRAITS, WIDTH

LOGIT_SCALE = 2

_CELL = 32
_WORD = 48
_ROUNDS = 3
_VOTES = 4
_KEY = 16
_REACH = 8
_NEVER = -1e4
# Slows learning from the word vectors, whose many inputs would drown the other features.
_VECTOR_SCALE = 0.15


@dataclass(frozen=True, slots=True)
class _Masks:
    """What every round needs to keep padding out of its sums."""

    keep: Tensor
    cell_bias: Tensor
    word_bias: Tensor
    offsets: Tensor

    @classmethod
    def of(cls, batch: GridBatch) -> "_Masks":
        present = batch.present
        places = torch.arange(batch.readable.shape[1])
        in_source = places < present.shape[1]
        visible = batch.readable[:, None] & (in_source[:, None] == in_source)
        return cls(
            present[..., None].float(),
            _NEVER * ~present[:, None],
            _NEVER * ~visible[:, None],
            (places - places[:, None]).clamp(-_REACH, _REACH) + _REACH,
        )


class LinkNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Linear(CHANNELS, _CELL)
        self.vectors = nn.Linear(WIDTH, _WORD)
        self.traits = nn.Linear(TRAITS, _WORD)
        self.spread = nn.Linear(_WORD, 4 * _CELL)
        self.rounds = nn.ModuleList(_Round() for _ in range(_ROUNDS))
        self.norm = nn.LayerNorm(_CELL)
        self.logit = nn.Linear(_CELL, 1)
        nn.init.constant_(self.logit.bias, -1.75)  # few cells are links

    def forward(self, batch: GridBatch) -> Tensor:
        """Pairs x source x target logits. Those outside `batch.present` mean nothing."""
        vectors, traits = batch.vectors.split([WIDTH, TRAITS], dim=2)
        words = _VECTOR_SCALE * self.vectors(vectors) + self.traits(traits)
        rows, columns = _along(self.spread(words), batch.cells.shape[1])
        (row_term, row_factor), (column_term, column_factor) = rows.chunk(2, 3), columns.chunk(2, 3)
        cells = self.features(batch.cells) + row_term + column_term + row_factor * column_factor
        masks = _Masks.of(batch)
        for round_ in self.rounds:
            cells, words = round_(cells, words, masks)
        logits: Tensor = LOGIT_SCALE * self.logit(self.norm(cells))[..., 0]
        return logits


class _Round(nn.Module):
    """Each cell hears from its neighbours, its rivals, its two words and the words they go with."""

    def __init__(self) -> None:
        super().__init__()
        self.cell_norm = nn.LayerNorm(_CELL)
        self.word_norm = nn.LayerNorm(_WORD)
        self.neighbours = nn.Linear(3 * 3 * _CELL, _CELL)
        self.votes = nn.Linear(_CELL, _VOTES)
        self.winners = nn.Linear(_VOTES * _CELL, _WORD)
        self.spread = nn.Linear(_WORD, 2 * _CELL)
        self.keys = nn.Linear(_WORD, 4 * _KEY)
        # One attention head starts by looking ahead, and the other by looking back.
        offsets = torch.arange(-_REACH, _REACH + 1)
        sides = torch.stack([offsets <= 0, offsets >= 0])
        self.nearness = nn.Parameter(-offsets.abs() / 2 - 2 * sides)
        self.context = nn.Linear(2 * _VOTES + _CELL, _CELL, bias=False)
        self.update = nn.Linear(_CELL, _CELL)

    def forward(self, cells: Tensor, words: Tensor, masks: _Masks) -> tuple[Tensor, Tensor]:
        seen = self.cell_norm(cells) * masks.keep
        wins, winners = self._compete(seen, masks)
        words = words + gelu(self.winners(winners))
        seen_words = self.word_norm(words)
        rows, columns = _along(self.spread(seen_words), cells.shape[1])
        context = torch.cat([*wins, *self._borrow(seen, seen_words, masks)], dim=3)
        heard = self._convolve(seen) + self.context(context) + rows + columns
        return cells + self.update(heard.relu()), words

    def _convolve(self, cells: Tensor) -> Tensor:
        kernel = self.neighbours.weight.view(_CELL, 3, 3, _CELL).permute(0, 3, 1, 2)
        result = conv2d(cells.permute(0, 3, 1, 2), kernel, self.neighbours.bias, padding=1)
        return result.permute(0, 2, 3, 1)

    def _compete(self, cells: Tensor, masks: _Masks) -> tuple[list[Tensor], Tensor]:
        """Each cell's share of its row's and its column's votes, and each word's winning cells."""
        votes = 3 * self.votes(cells).permute(0, 3, 1, 2) + masks.cell_bias
        votes = pad(votes, (0, 1, 0, 1))  # a place for "no link"
        in_row, in_column = (votes.softmax(axis)[..., :-1, :-1] for axis in (3, 2))
        winners = [in_row.transpose(1, 2) @ cells, in_column.movedim(3, 1) @ cells.transpose(1, 2)]
        return [in_row.movedim(1, 3), in_column.movedim(1, 3)], torch.cat(winners, 1).flatten(2)

    def _borrow(self, cells: Tensor, words: Tensor, masks: _Masks) -> list[Tensor]:
        """Copies rows and columns between words of one sentence: "the" can follow its noun."""
        height = cells.shape[1]
        queries, keys = self.keys(words).unflatten(2, (2, 2, _KEY)).permute(2, 0, 3, 1, 4)
        affinity = queries @ keys.mT / _KEY**0.5 + 2 * self.nearness[:, masks.offsets]
        attention = (affinity + masks.word_bias).softmax(3)
        for_rows, for_columns = cells.unflatten(3, (2, 2, -1)).unbind(3)
        rows = torch.einsum("bhik,bkjhc->bijhc", attention[..., :height, :height], for_rows)
        columns = torch.einsum("bhjk,bikhc->bijhc", attention[..., height:, height:], for_columns)
        return [rows.flatten(3), columns.flatten(3)]


def _along(words: Tensor, height: int) -> tuple[Tensor, Tensor]:
    """Source words along their rows and target words down their columns, each from its own half."""
    for_rows, for_columns = words.chunk(2, dim=2)
    return for_rows[:, :height, None], for_columns[:, None, height:]
