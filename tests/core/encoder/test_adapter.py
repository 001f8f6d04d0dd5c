"""An adapter on a small random BERT."""

import pytest
import torch

from wordweft.encoder.adapter import Adapter, shapes
from wordweft.encoder.encoder import Encoder

SENTENCES = [["a", "red", "house"], ["une", "maison"]]
WIDTH, LAYERS = 32, 2


def adapter(neurons, size):
    generator, tensors = torch.Generator().manual_seed(0), {}
    for layer in range(LAYERS):
        tensors[f"{layer}.kept"] = torch.arange(16)[-neurons:]
        for matrix, (outputs, inputs) in shapes(WIDTH, neurons).items():
            for part, shape in (("down", (4, inputs)), ("up", (outputs, 4)), ("bias", (outputs,))):
                tensors[f"{layer}.{matrix}.{part}"] = size * torch.randn(shape, generator=generator)
    return Adapter(tensors)


def states(model, **options):
    return Encoder(model, [LAYERS], **options).encode(SENTENCES)[0].states


def test_an_adapter_of_zeros_that_keeps_every_neuron_changes_nothing(tiny_model):
    assert torch.equal(states(tiny_model, products=adapter(16, 0).merged), states(tiny_model))


def test_the_form_that_learns_gives_the_vectors_of_the_merged_one(tiny_model):
    learning = adapter(10, 0.1).trainable(torch.device("cpu"))
    found = states(tiny_model, products=learning.apart)
    merged = states(tiny_model, products=adapter(10, 0.1).merged)
    torch.testing.assert_close(found, merged, atol=1e-4, rtol=0)
    assert not torch.allclose(merged, states(tiny_model), atol=0.01)
    found[..., 0].sum().backward()
    assert all(t.grad.any() for name, t in learning.tensors.items() if not name.endswith("kept"))


@pytest.mark.parametrize("name", ["1.kept", "0.mix.up", "1.narrow.down", "1.widen.bias"])
def test_a_missing_or_misshapen_tensor_does_not_fit(name):
    whole = adapter(10, 0.1).tensors
    assert Adapter(whole).fits(LAYERS, WIDTH)
    assert not Adapter({**whole, name: whole[name][1:]}).fits(LAYERS, WIDTH)
    assert not Adapter({key: t for key, t in whole.items() if key != name}).fits(LAYERS, WIDTH)
