import json
import shutil

import pytest
import safetensors.torch
import torch
import transformers
from torch.nn.functional import cosine_similarity

from wordweft import WordweftError
from wordweft.encoder import bert, models
from wordweft.encoder.encoder import Encoder
from wordweft.encoder.precision import make_linear
from wordweft.encoder.subwords import Subwords

SENTENCES = [["a", "red", "house"], ["ఇల్లు"], [], ["বাড়ি", "1", "२"]]
SMALL = {"hidden_size": 32, "num_hidden_layers": 3, "num_attention_heads": 4}


@pytest.fixture
def saved(tiny_model, tmp_path):
    """Saves a random model of some family, with no weight left at a neutral value."""

    def save(family, dtype=torch.float32, **options):
        size = models.config(tiny_model)["vocab_size"]
        config = transformers.AutoConfig.for_model(family, vocab_size=size, **SMALL, **options)
        model = transformers.AutoModelForMaskedLM.from_config(config)
        generator = torch.Generator().manual_seed(0)
        for weights in model.parameters():
            weights.data += 0.1 * torch.randn(weights.shape, generator=generator)
        folder = shutil.copytree(tiny_model, tmp_path / family)
        model.to(dtype).save_pretrained(folder)
        return folder

    return save


def reference(folder, layers, ids):
    model = transformers.AutoModel.from_pretrained(folder, dtype=torch.float32)
    subwords = Subwords(folder)
    with torch.no_grad():
        output = model(
            torch.tensor([[subwords.first, *ids, subwords.last]]), output_hidden_states=True
        )
    return torch.cat([output.hidden_states[layer][:, 1:-1] for layer in layers])


@pytest.mark.parametrize(
    ("family", "options", "own_pass"),
    [
        ("bert", {}, True),
        ("bert", {"dtype": torch.bfloat16}, True),
        ("xlm-roberta", {"type_vocab_size": 1, "layer_norm_eps": 1e-5}, True),
        ("bert", {"hidden_act": "relu"}, False),
        ("distilbert", {}, False),
    ],
)
def test_vectors_equal_those_of_transformers_in_any_batch(saved, family, options, own_pass):
    folder = saved(family, **options)
    assert bert.supports(folder, models.config(folder)) == own_pass
    encoder = Encoder(folder, [0, 2, 3])
    for tokens, encoded in zip(SENTENCES, encoder.encode(SENTENCES), strict=True):
        expected = reference(folder, [0, 2, 3], encoder.subwords.split(tokens).ids)
        torch.testing.assert_close(encoded.states, expected, atol=1e-4, rtol=1e-4)


def test_an_old_checkpoint_with_gamma_beta_and_a_plain_vocabulary_is_the_same_model(saved):
    folder = saved("bert")
    (expected,) = Encoder(folder, [3]).encode(SENTENCES[:1])
    weights = safetensors.torch.load((folder / "model.safetensors").read_bytes())
    renamed = {
        name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta"): tensor
        for name, tensor in weights.items()
    }
    safetensors.torch.save_file(renamed, folder / "model.safetensors")
    vocabulary = json.loads((folder / "tokenizer.json").read_bytes())["model"]["vocab"]
    (folder / "vocab.txt").write_text("\n".join(vocabulary), encoding="utf-8")
    (folder / "tokenizer.json").unlink()
    assert torch.equal(Encoder(folder, [3]).encode(SENTENCES[:1])[0].states, expected.states)


@pytest.mark.parametrize(("family", "positions"), [("bert", 10), ("xlm-roberta", 12)])
def test_a_long_sentence_is_read_in_windows_each_for_its_middle(saved, family, positions):
    folder = saved(family, max_position_embeddings=positions)
    encoder, letters = Encoder(folder, [2]), list("abcdefghijklmn")
    ids = encoder.subwords.split(letters).ids
    first, second, third = (reference(folder, [2], ids[n : n + 8]) for n in (0, 4, 6))
    (encoded,) = encoder.encode([letters])
    expected = torch.cat([first[:, :6], second[:, 2:5], third[:, 3:]], dim=1)
    torch.testing.assert_close(encoded.states, expected, atol=1e-4, rtol=1e-4)
    sizes = range(1, 40)
    assert [e.states.shape[1] for e in encoder.encode([["a"] * n for n in sizes])] == list(sizes)


@pytest.mark.parametrize("precision", ["bf16", "int8"])
def test_small_number_formats_stay_near_fp32(saved, precision):
    folder = saved("bert", intermediate_size=64)
    exact, small = (
        Encoder(folder, [3], p).encode(SENTENCES)[0].states for p in ("fp32", precision)
    )
    assert small.dtype == torch.float32
    assert not torch.equal(exact, small)
    assert cosine_similarity(exact, small, dim=2).min() > 0.999


@pytest.mark.skipif(not torch.cpu.get_capabilities().get("avx2"), reason="needs AVX2")
@pytest.mark.parametrize("vnni", [False, True])
def test_int8_products_of_the_largest_values_do_not_overflow(monkeypatch, vnni):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx2": True, "avx512_vnni": vnni})
    signs = torch.tensor([[1.0], [-1.0]]).repeat(16, 64)
    weight, rows, bias = signs * 3, signs * 5, torch.arange(32.0)
    torch.testing.assert_close(make_linear(weight, bias, "int8")(rows), rows @ weight.T + bias)


def test_a_token_that_the_model_drops_keeps_its_index(tiny_model):
    (encoded,) = Encoder(tiny_model, [1]).encode([["a", "\u200d", "bc", "\xad", "d", "\ufffd"]])
    assert (encoded.words.tolist(), encoded.size) == ([0, 2, 2, 4], 6)


def test_two_spellings_of_a_nukta_are_the_same_subwords(tiny_model):
    subwords = Subwords(tiny_model)
    assert subwords.split(["গা\u09dcি"]) == subwords.split(["গা\u09a1\u09bcি"])


def test_a_special_tokens_name_in_a_text_is_text(tiny_model):
    subwords = Subwords(tiny_model)
    assert subwords.last not in subwords.split(["[SEP]"]).ids
    assert subwords.unknown_share(["[UNK]", "ଘର", "house", "ఇల్లు"]) == 0.25


def test_a_layer_that_the_model_lacks_is_refused(tiny_model):
    with pytest.raises(WordweftError, match="has layers 0 to 8, so no layer 9"):
        Encoder(tiny_model, [9])


@pytest.mark.parametrize("name", ["model.safetensors", "tokenizer.json", "config.json"])
def test_a_file_cut_short_is_an_error_for_users(tiny_model, tmp_path, name):
    path = shutil.copytree(tiny_model, tmp_path / "model") / name
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(WordweftError, match=r"can't be loaded|is damaged"):
        Encoder(path.parent, [8])
