import shutil

import pytest

from wordweft.encoder import models
from wordweft.errors import ModelMissingError, WordweftError


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("LaBSE", "labse"),
        ("bert-base-multilingual-cased", "mbert"),
        ("FacebookAI/xlm-roberta-base", "xlmr"),
        ("XLM-R", "xlmr"),
        ("someone/other", "someone/other"),
    ],
)
def test_a_known_model_has_one_name_however_it_is_typed(typed, name):
    assert models.canonical(typed) == name


def test_a_folder_is_remembered_by_its_full_path(tiny_model, monkeypatch):
    monkeypatch.chdir(tiny_model.parent)
    assert (models.canonical("tiny"), models.find("tiny")) == (str(tiny_model), tiny_model)


def test_a_missing_model_says_how_to_get_it():
    with pytest.raises(ModelMissingError, match=r"mBERT is not on .* “wordweft models download"):
        models.find("mbert")


@pytest.mark.parametrize("name", ["/no/such/folder", "~nobody-at-all/model", "x" * 5000, "a\0b"])
def test_a_mistyped_folder_is_not_offered_as_a_download(name):
    with pytest.raises(WordweftError, match="neither a folder nor the name of a model"):
        models.check_name(models.canonical(name))


def test_pickled_weights_are_never_loaded(tiny_model, tmp_path):
    folder = shutil.copytree(tiny_model, tmp_path / "model")
    (folder / "model.safetensors").rename(folder / "pytorch_model.bin")
    with pytest.raises(WordweftError, match="can run code"):
        models.find(str(folder))


def test_a_folder_that_the_user_brought_stands_for_a_known_model(command, tiny_labse):
    assert command("models").out.split("\n")[0].split() == ["labse", "LaBSE", "not", "downloaded"]
    assert f"LaBSE  {tiny_labse}\n" in command("models", "use", "LaBSE", tiny_labse).out
    assert models.find("labse") == tiny_labse


def test_a_folder_with_another_model_is_refused(tiny_model):
    with pytest.raises(WordweftError, match="is not LaBSE"):
        models.use_folder("labse", str(tiny_model))
    assert not models.is_here("labse")


def test_a_copy_has_the_same_revision_and_other_weights_another(tiny_model, tiny_labse, tmp_path):
    copy = shutil.copytree(tiny_model, tmp_path / "copy")
    assert models.revision(copy) == models.revision(tiny_model) != models.revision(tiny_labse)
