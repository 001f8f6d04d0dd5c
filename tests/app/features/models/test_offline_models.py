import shutil

import pytest
from PySide6.QtWidgets import QFileDialog, QLabel

from wordweft.encoder import models, packing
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
    assert [name for name, tick in dialog.ticks.items() if tick.isChecked()] == ["labse"]
    dialog.main_button.click()
    user.idle()
    assert dialog.message.text().startswith(f"The models are in {stick}.")
    dialog.reject()

    shutil.rmtree(online)
    (dialog := PackDialog(user.window)).open()
    assert "not on this computer" in dialog.ticks["labse"].text()
    dialog.folder.click()
    user.idle()
    shutil.rmtree(stick)
    assert models.is_here("labse")
    assert "not on this computer" not in dialog.ticks["labse"].text()
    dialog.reject()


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
