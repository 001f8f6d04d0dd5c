"""A model's folder may come from anyone, so nothing in it is ever run or unpickled."""

import json
import shutil

import pytest
import torch
from safetensors.torch import load_file

import wordweft
from wordweft import Pair, WordweftError
from wordweft.tuning.recipe import Recipe
from wordweft.tuning.training import finetune

PAIRS = [Pair.tokenized("a tree", "ఒక చెట్టు")]


def edit(path, **changes):
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def align(folder):
    return wordweft.align(PAIRS, "awesome", model=folder)


@pytest.fixture
def folder(tiny_model, tmp_path, monkeypatch):
    """A model that only `transformers` can run, with pickled weights and code beside it."""
    folder = shutil.copytree(tiny_model, tmp_path / "model")
    edit(folder / "config.json", hidden_act="relu")
    for name in ("pytorch_model.bin", "adapter_model.bin"):
        torch.save(load_file(folder / "model.safetensors"), folder / name)
    (folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!a}, 'w').close()")
    unpickled = []
    monkeypatch.setattr(torch, "load", lambda path, *_, **__: unpickled.append(path))
    yield folder
    assert unpickled == []
    assert not (tmp_path / "ran").exists()


def test_an_index_cannot_name_pickled_weights(folder):
    expected = align(folder)
    names = dict.fromkeys(load_file(folder / "model.safetensors"), "pytorch_model.bin")
    index = {"metadata": {}, "weight_map": names}
    (folder / "model.safetensors.index.json").write_text(json.dumps(index))
    (folder / "model.safetensors").rename(folder / "model-00001-of-00001.safetensors")
    assert align(folder) == expected


@pytest.mark.parametrize(
    "changes",
    [
        {"transformers_weights": "adapter_model.bin"},
        {"attn_implementation": "no-such-attention"},
        {"auto_map": {"AutoConfig": "own.Config", "AutoModel": "own.Model"}},
    ],
)
def test_a_config_cannot_choose_what_is_loaded(changes, folder):
    expected = align(folder)
    edit(folder / "config.json", **changes)
    assert align(folder) == expected


def test_a_model_that_needs_its_own_code_is_refused(folder):
    edit(folder / "config.json", model_type="own", auto_map={"AutoConfig": "own.Config"})
    with pytest.raises(WordweftError, match="can't be loaded"):
        align(folder)


def test_a_tokenizer_that_needs_its_own_code_does_not_get_it(folder):
    (folder / "tokenizer.json").unlink()
    (folder / "vocab.txt").write_text("[PAD]\n[UNK]\n[CLS]\n[SEP]\n[MASK]\n")
    code = {"AutoTokenizer": ["own.Slow", "own.Fast"]}
    edit(folder / "tokenizer_config.json", tokenizer_class="Own", auto_map=code)
    with pytest.raises(WordweftError):
        align(folder)


def test_fine_tuning_passes_on_no_code_and_no_pickles(folder, tmp_path):
    edit(folder / "config.json", hidden_act="gelu")
    result = finetune(PAIRS, Recipe(model=str(folder)), tmp_path / "result")
    assert {path.suffix for path in result.glob("[!.]*")} == {".json", ".safetensors", ".sha256"}
