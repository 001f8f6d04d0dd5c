import shutil

import pytest
from PySide6.QtWidgets import QFileDialog, QLabel

from wordweft.aligners import catalogue
from wordweft.encoder import models, packing
from wordweft_app.features.finetune.dialog import FinetuneDialog
from wordweft_app.features.models.transfers import ModelDialog, PackDialog


@pytest.fixture(autouse=True)
def stick(tmp_path, monkeypatch):
    """The folder that every dialog is answered with, on a computer with no model or network."""
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / "stick"))
    return tmp_path / "stick"


def test_models_are_packed_in_one_window_and_unpacked_in_another(user, tiny_labse, stick):
    online = shutil.copytree(tiny_labse, user.folder / "online")
    models.use_folder("labse", str(online))
    (dialog := PackDialog(user.window)).open()
    assert [name for name, tick in dialog.ticks.items() if tick.isChecked()] == ["labse-small"]
    dialog.main_button.click()
    user.idle()
    assert dialog.message.text().startswith(f"Packed the small LaBSE into {stick}.")
    dialog.reject()

    shutil.rmtree(online)
    (dialog := PackDialog(user.window)).open()
    assert "not on this computer" in dialog.ticks["labse-small"].text()
    dialog.folder.click()
    user.idle()
    shutil.rmtree(stick)
    assert models.is_here("labse")
    assert "not on this computer" not in dialog.ticks["labse-small"].text()
    assert "not on this computer" in dialog.ticks["labse"].text()
    dialog.reject()


def test_the_full_labse_is_packed_in_place_of_the_small_one(user, tiny_labse, stick):
    models.use_folder("labse", str(tiny_labse))
    (dialog := PackDialog(user.window)).open()
    dialog.ticks["labse"].click()
    assert not dialog.ticks["labse-small"].isChecked()
    dialog.main_button.click()
    user.idle()
    assert dialog.message.text().startswith("Packed the full LaBSE into")
    dialog.reject()


def test_fine_tuning_asks_for_the_full_labse_and_takes_no_small_one(user, tiny_labse, stick):
    models.use_folder("labse", str(online := shutil.copytree(tiny_labse, user.folder / "online")))
    packing.pack(stick, ["labse-small"])
    packing.unpack(stick)
    shutil.rmtree(online)
    user.open()
    (finetune := FinetuneDialog(user.explorer, user.workspace)).open()
    finetune.form.model.editor.setCurrentText("LaBSE")
    assert finetune.form.problem.text().startswith("This needs the full LaBSE")
    finetune.form.get_model.click()
    dialog = user.dialog(ModelDialog)
    assert any("only the small one" in each.text() for each in dialog.findChildren(QLabel))
    dialog.folder.click()
    assert "holds the small LaBSE too" in dialog.message.text()

    models.use_folder("labse", str(shutil.copytree(tiny_labse, online)))
    packing.pack(stick, ["labse"])
    shutil.rmtree(online)
    dialog.folder.click()
    user.wait(lambda: not finetune.form.get_model.isVisible())
    assert models.is_here("labse", full=True)
    finetune.close()


def test_a_model_that_is_needed_comes_from_a_packed_folder(user, tiny_labse, stick):
    online = shutil.copytree(tiny_labse, user.folder / "online")
    models.use_folder("labse", str(online))
    packing.pack(stick, ["labse"])
    shutil.rmtree(online)
    found = []
    (dialog := ModelDialog(user.window, "labse", lambda: found.append(models.find("labse")))).open()
    dialog.folder.click()
    user.wait(lambda: found)
    assert not found[0].is_relative_to(stick)


def test_a_model_that_is_to_be_packed_is_first_offered_as_a_download(user):
    (dialog := PackDialog(user.window)).open()
    dialog.main_button.click()
    download = user.dialog(ModelDialog)
    assert download.windowTitle() == "Get LaBSE"
    download.reject()
    dialog.reject()


def test_a_damaged_model_is_called_so_and_is_not_taken_from_a_folder(user, tiny_labse, stick):
    models.use_folder("labse", str(shutil.copytree(tiny_labse, stick)))
    weights = stick / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:-4096] + bytes(4096))
    found = []
    user.open()
    user.workspace.with_models(user.window, ["labse"], lambda: found.append("labse"))
    dialog = user.dialog(ModelDialog)
    texts = [each.text() for each in dialog.findChildren(QLabel)]
    assert "The copy of LaBSE on this computer is damaged." in texts
    dialog.folder.click()
    user.wait(lambda: "ends in zeros" in dialog.message.text())
    assert found == []
    dialog.reject()


def test_a_deeper_layer_offers_the_full_labse_and_then_aligns(user, deep_labse, stick):
    models.use_folder("labse", str(online := shutil.copytree(deep_labse, user.folder / "online")))
    packing.pack(stick, ["labse-small"])
    packing.unpack(stick)
    packing.pack(stick, ["labse"])
    shutil.rmtree(online)
    user.open()
    user.workspace.align_requested.emit([catalogue.aligner("awesome", model="labse", layer=8)])
    dialog = user.dialog(ModelDialog)
    assert any("only the small one" in each.text() for each in dialog.findChildren(QLabel))
    dialog.folder.click()
    user.wait(lambda: [run.aligned for run in user.workspace.runs] == [3])
