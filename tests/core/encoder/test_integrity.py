"""Damaged models and other models are refused, and whole ones are read only once."""

import json
import os
import shutil

import pytest
from safetensors.numpy import load_file, save_file

from wordweft import WordweftError
from wordweft.encoder import checksums, models, packing, tensors


@pytest.fixture
def copy(tiny_model, tmp_path):
    return shutil.copytree(tiny_model, tmp_path / "copy")


@pytest.fixture
def text(file):
    return file("a.txt", "ab cd ||| ab cd\n")


def zero(folder, start, size=None):
    """Keeps the size and the time, as a copy that is stopped may."""
    before = (path := folder / "model.safetensors").stat()
    data = bytearray(path.read_bytes())
    part = slice(start, size and start + size)
    data[part] = bytes(len(data[part]))
    path.write_bytes(data)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def configure(folder, **changes):
    (folder / "config.json").write_text(json.dumps(models.config(folder) | changes))


def refusal(command, *arguments):
    outcome = command(*arguments)
    assert (outcome.code, outcome.out, outcome.err.count("wordweft: ")) == (2, "", 1)
    return outcome.err


@pytest.mark.parametrize("start", [-512, -4096, -200_000])
def test_weights_that_end_in_zeros_are_refused_in_any_folder(copy, text, command, start):
    zero(copy, start)
    cause = "is damaged: model.safetensors ends in zeros, as an interrupted copy does"
    assert cause in refusal(command, "align", text, "--aligner", "awesome", "--model", copy)
    assert cause in refusal(command, "finetune", text, "--model", copy, "-o", "tuned")


def test_weights_that_are_all_zeros_are_refused(copy):
    zero(copy, 0)
    with pytest.raises(WordweftError, match="doesn't begin as weights do"):
        models.checked(str(copy))


def test_a_last_bias_of_zeros_is_no_damage(copy):
    weights = load_file(path := copy / "model.safetensors")
    save_file(weights | {"z.bias": weights["embeddings.LayerNorm.bias"].repeat(100)}, path)
    assert not any(path.read_bytes()[-4096:])
    assert models.checked(str(copy)) == copy


def test_a_named_model_that_ends_in_zeros_neither_aligns_nor_tags(
    tiny_labse, tmp_path, text, command
):
    models.use_folder("labse", str(folder := shutil.copytree(tiny_labse, tmp_path / "brought")))
    zero(folder, -4096)
    assert "ends in zeros" in refusal(command, "align", text)
    assert "ends in zeros" in refusal(command, "tag", text)
    assert "ends in zeros" in command("models").out


def test_a_pinned_model_is_refused_for_damage_anywhere(pinned, copy, text, command):
    models.use_folder("mbert", str(copy))
    zero(copy, 100_000, 4)
    message = refusal(command, "align", text, "--aligner", "awesome")
    assert "model.safetensors doesn't match the published mBERT" in message
    assert "“wordweft models download mbert”" in message
    assert not models.is_here("mbert")


def test_a_pinned_model_with_another_tokenizer_is_refused(pinned, copy, tiny_labse):
    shutil.copy(tiny_labse / "tokenizer.json", copy)
    with pytest.raises(WordweftError, match=r"tokenizer\.json doesn't match the published"):
        models.use_folder("mbert", str(copy))


def test_a_pack_is_refused_for_damage_anywhere(tiny_labse, tmp_path, text, command):
    models.use_folder("labse", str(tiny_labse))
    packing.pack(tmp_path / "stick", ["labse"])
    zero(packed := tmp_path / "stick/labse", 100_000, 4)
    assert "doesn't match its checksum" in refusal(command, "models", "use", "labse", packed)
    assert "doesn't match its checksum" in refusal(command, "align", text, "--model", packed)


def test_a_damaged_model_is_not_packed(pinned, copy, tmp_path, command):
    models.use_folder("mbert", str(copy))
    zero(copy, 100_000, 4)
    stick = tmp_path / "stick"
    assert "doesn't match the published" in refusal(command, "models", "pack", stick, "mbert")
    assert list(stick.iterdir()) == []


def test_a_fine_tuned_model_is_refused_for_damage_anywhere(tiny_model, tmp_path, text, command):
    assert command("finetune", text, "--model", tiny_model, "-o", "tuned").code == 0
    zero(tmp_path / "tuned", 100_000, 4)
    align = "align", text, "--aligner", "awesome", "--model", "tuned"
    assert "doesn't match its checksum" in refusal(command, *align)


def test_a_vocabulary_of_the_same_size_is_not_labse(copy, text, command):
    configure(copy, vocab_size=501_153)
    assert "is not LaBSE" in refusal(command, "models", "use", "labse", copy)
    assert "is not LaBSE" in refusal(command, "align", text, "--model", copy)


def test_a_model_that_was_saved_again_or_fine_tuned_elsewhere_is_recognised(pinned, copy):
    weights = load_file(path := copy / "model.safetensors")
    save_file({name: (x + 0.002).astype("float16") for name, x in weights.items()}, path)
    configure(copy, dtype="float16")
    assert tensors.signs(path) != models.KNOWN["mbert"].signs
    models.use_folder("mbert", str(copy))
    assert models.checked("mbert") == copy


def test_the_weights_are_read_in_full_only_once(pinned, copy, monkeypatch):
    read, computed = [], checksums.computed
    monkeypatch.setattr(checksums, "computed", lambda x: read.append(x.name) or computed(x))
    models.use_folder("mbert", str(copy))
    assert models.checked("mbert") == models.checked("mbert") == copy
    assert read.count("model.safetensors") == 1
