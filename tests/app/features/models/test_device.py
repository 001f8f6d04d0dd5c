from PySide6.QtWidgets import QMessageBox

from wordweft.aligners import catalogue
from wordweft.encoder import devices
from wordweft_app.features.models.device_dialog import DeviceDialog


def test_the_device_is_chosen_without_a_project_and_remembered(user):
    devices.prefer("cuda:7")
    user.do("device")
    dialog = user.dialog(DeviceDialog)
    user.idle()
    assert dialog.choice.currentText() == "GPU (cuda:7)"
    assert ("no GPU" in dialog.found.text()) == (not devices.gpus())
    user.pick(dialog.choice, "The processor")
    dialog.main_button.click()
    assert devices.preferred() == "cpu"


def test_runs_are_finished_when_the_gpu_fails_and_that_is_said_once(user, tiny_model):
    devices.prefer("meta")
    user.open()
    for _ in range(2):
        user.runner.start([catalogue.aligner("awesome", model=tiny_model)])
        user.idle()
    assert [run.aligned for run in user.workspace.runs] == [3, 3]
    (box,) = user.window.findChildren(QMessageBox)
    assert box.text().endswith("goes on with the processor. Nothing is lost.")
    assert not box.isModal()
    next(each for each in box.buttons() if each.text().startswith("Always")).click()
    assert devices.preferred() == "cpu"
