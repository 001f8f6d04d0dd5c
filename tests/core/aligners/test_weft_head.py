"""Features and the head, on random vectors in place of an encoder's."""

import unicodedata
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import safetensors.torch
import torch

from wordweft.aligners.weft.batches import GridBatch
from wordweft.aligners.weft.features import LAYERS, WIDTH, grid
from wordweft.aligners.weft.head import THRESHOLD, dump, load, probabilities, shipped
from wordweft.corpus import Pair
from wordweft.encoder.encoder import Encoded
from wordweft.errors import WordweftError
from wordweft_resources import WEIGHTS


def encoded(pieces, seed=0):
    """A sentence whose tokens have these numbers of subwords."""
    words = torch.arange(len(pieces)).repeat_interleave(torch.tensor(pieces))
    generator = torch.Generator().manual_seed(seed)
    states = torch.randn(len(LAYERS), len(words), WIDTH, generator=generator)
    return Encoded(states, words, len(pieces))


def made(source, target):
    sides = (" ".join(f"w{place}" for place in range(side.size)) for side in (source, target))
    return grid(Pair.tokenized(*sides), source, target)


@pytest.mark.parametrize("shape", [(1, 1), (1, 7), (7, 1), (5, 9)])
def test_every_cell_gets_a_probability(shape):
    cells = probabilities(shipped(), made(encoded([2] * shape[0]), encoded([1] * shape[1], 1)))
    assert cells.shape == shape
    assert cells.dtype == np.float32
    assert ((cells >= 0) & (cells <= 1)).all()


@pytest.mark.parametrize("length", [6, 230])
def test_equal_vectors_are_linked_however_long_the_pair(length):
    sentence = encoded([1] * length)
    cells = probabilities(shipped(), made(sentence, sentence))
    assert np.array_equal(cells > THRESHOLD, np.eye(length, dtype=bool))


def test_a_token_without_subwords_gets_no_link():
    cells = probabilities(shipped(), made(encoded([1, 0, 2]), encoded([0, 1, 2, 0])))
    assert np.isfinite(cells).all()
    assert not cells[1].any()
    assert not cells[:, [0, 3]].any()


def test_a_transposed_grid_is_the_grid_of_the_swapped_pair():
    source, target = encoded([1, 3, 2]), encoded([2, 1, 1, 1], 1)
    transposed, swapped = made(source, target).transposed(), made(target, source)
    torch.testing.assert_close(transposed.cells, swapped.cells, atol=0.01, rtol=0)
    assert torch.equal(transposed.source.vectors, swapped.source.vectors)


def test_padding_in_a_batch_changes_nothing():
    small, large = (made(encoded([2] * n), encoded([1] * (n + 1), 1)) for n in (3, 8))
    alone, padded = (shipped().network(GridBatch.of(grids)) for grids in ([small], [small, large]))
    torch.testing.assert_close(alone[0], padded[0, :3, :4], atol=1e-4, rtol=0)


def test_composed_and_decomposed_text_give_the_same_grid():
    sentence = encoded([1, 1])
    nfc, nfd = (
        grid(Pair.tokenized(unicodedata.normalize(form, "café né"), "café né"), sentence, sentence)
        for form in ("NFC", "NFD")
    )
    assert torch.equal(nfc.cells, nfd.cells)
    assert torch.equal(nfc.source.vectors, nfd.source.vectors)


def test_threads_can_share_a_head():
    grids = [made(encoded([1] * n), encoded([2] * n, 1)) for n in range(1, 9)]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda each: probabilities(shipped(), each), grids))
    for each, result in zip(grids, results, strict=True):
        np.testing.assert_allclose(result, probabilities(shipped(), each), atol=1e-5)


def test_a_head_survives_its_file():
    assert dump(load(dump(shipped()))) == dump(shipped())


def test_the_shipped_weights_are_small():
    assert (WEIGHTS / "weft.safetensors").stat().st_size < 5_000_000


@pytest.mark.parametrize(
    "damage",
    [
        lambda _: b"",
        lambda _: b"not a head at all",
        lambda data: data[:-9],
        lambda _: safetensors.torch.save({"weight": torch.ones(3)}),
        lambda data: safetensors.torch.save(
            safetensors.torch.load(data) | {"logit.bias": torch.tensor([torch.nan])}
        ),
        lambda data: safetensors.torch.save(
            safetensors.torch.load(data) | {"memory.keys": torch.arange(3)}
        ),
    ],
)
def test_a_foreign_or_damaged_file_is_refused(damage):
    with pytest.raises(WordweftError, match="damaged"):
        load(damage(dump(shipped())))
