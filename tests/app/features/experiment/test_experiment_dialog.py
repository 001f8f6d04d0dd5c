from PySide6.QtWidgets import QMessageBox

from wordweft_app.features.experiment.dialog import ExperimentDialog


def test_an_experiment_runs_from_its_dialog_which_remembers_it(user):
    user.open(gold=True)
    user.do("experiment")
    dialog = user.dialog(ExperimentDialog)
    assert dialog.main_button.text() == "Run 24 rows"
    for id_, tick in dialog.ticks.items():
        tick.setChecked(id_ == "ibm1")
    dialog.split.setCurrentText("1/4")
    user.wait(lambda: "has 3 with gold" in dialog.problem.text())
    dialog.split.setCurrentText("1/2")
    user.pick(dialog.direction, "Both")
    user.wait(lambda: dialog.sizes.text() == "text: 1 pair to train on, and 2 to test on.")
    chosen = dialog.study()
    dialog.accept()
    user.dialog(QMessageBox).defaultButton().click()
    user.wait(lambda: user.workspace.project.path == user.folder / "text-experiment/text.weft")
    assert [(run.name, run.aligned) for run in user.workspace.runs] == [("IBM 1", 2)]
    assert (user.folder / "text-experiment/text-reversed.weft").is_file()
    user.reopen()
    user.do("experiment")
    dialog = user.dialog(ExperimentDialog)
    assert dialog.study() == chosen
    dialog.folder.setText(str(user.folder))
    dialog.accept()
    assert "open project is in that folder" in dialog.problem.text()
    dialog.reject()
