import pytest
from PySide6.QtWidgets import QApplication, QMessageBox

from wordweft.encoder import models
from wordweft.tuning.record import Record, trainings
from wordweft_app.features.align.dialog import AlignDialog
from wordweft_app.features.finetune.dialog import FinetuneDialog
from wordweft_app.features.finetune.trainer import Trainer


def opened(user):
    (dialog := FinetuneDialog(user.explorer, user.workspace)).open()
    return dialog


def test_a_training_goes_on_without_its_dialog_is_resumed_and_then_aligns(user, tiny_model):
    user.open_aligned(gold=True)
    (other := user.folder / "more.tsv").write_text("a tree\tఒక చెట్టు\nI came\tవచ్చాను\n", "utf-8")
    form = opened(user).form
    assert QApplication.activeModalWidget() is None
    form.model.editor.setCurrentText(str(tiny_model))
    form.text.setCurrentText("Both")
    form.files[0].setText(str(other))
    assert form.start.isEnabled()  # nobody has to wait for the estimate
    user.wait(form.note.text)
    assert form.estimate.text().startswith("Training on 1 pair will take")
    assert "are test pairs" in form.note.text()
    form.epochs.setValue(15)
    form.start.click()
    user.dialog(FinetuneDialog).close()

    trainer = Trainer.of(user.workspace)
    panel = opened(user).training
    trainer.stepped.connect(lambda: len(trainer.losses) == 2 and panel.cancel.click())
    user.idle()

    user.reopen()
    dialog = opened(user)
    assert dialog.list.currentItem().text() == "tiny-text\nstopped"
    dialog.training.resume.click()
    user.wait(lambda: dialog.training.status.text().startswith("Step"))
    assert dialog.training.plot.listDataItems()
    user.wait(dialog.training.align.isVisible)
    assert Record.read(*trainings()).pairs == 1
    assert {len(line.getData()[0]) for line in dialog.training.plot.listDataItems()} == {15}

    dialog.training.align.click()
    align = user.dialog(AlignDialog)
    assert align.shared["model"].editor.currentText() == "tiny-text"
    assert "on 1 pair of text.weft and more.tsv" in align.about_model.text()
    assert align.chosen()[0].model == str(models.tuned_home() / "tiny-text")


def test_a_fine_tuned_model_brings_its_layer_and_input_and_can_be_deleted(user, tagged_model):
    user.open()
    (align := AlignDialog(user.explorer, 3, lambda _: None)).open()
    align.ticks["awesome"].setChecked(True)
    user.pick(align.shared["model"].editor, "mine")
    assert (align.shared["layer"].value(), align.shared["tagged"].value()) == (3, True)
    user.pick(align.shared["model"].editor, "mBERT")
    assert (align.shared["layer"].value(), align.shared["tagged"].value()) == (8, False)
    align.reject()

    dialog = opened(user)
    dialog.list.setCurrentRow(1)
    dialog.training.delete.click()
    user.dialog(QMessageBox).defaultButton().click()
    assert (dialog.list.count(), tagged_model.exists()) == (1, False)


def test_what_the_form_says_of_the_gold_follows_the_gold(user, tiny_model):
    user.open_aligned()
    user.press("Return")
    form = opened(user).form
    form.model.editor.setCurrentText(str(tiny_model))
    user.wait(form.note.text)
    assert "(1), are test pairs" in form.note.text()
    user.workspace.undo()
    assert form.note.text() == ""


def test_the_form_says_what_is_wrong(user, tagged_model):
    user.open()
    form = opened(user).form
    form.model.editor.setCurrentText("someone/absent")
    assert form.get_model.isVisible()
    form.model.editor.setCurrentText("mine")
    form.name.setText("mine")
    assert "There is a model called mine" in form.problem.text()
    form.name.clear()
    form.text.setCurrentText("Other parallel text")
    assert form.problem.text() == "Choose the file to train on."
    assert not form.start.isEnabled()


@pytest.fixture
def tagged_model(tiny_model):
    from wordweft.corpus import Pair, Sentence, Tags
    from wordweft.tuning.recipe import Recipe
    from wordweft.tuning.training import finetune

    word = Sentence("tree", ((0, 4),), Tags(("NOUN",), "UPOS", "file"))
    recipe = Recipe(model=str(tiny_model), tagged=True, layer=3)
    return finetune([Pair(word, word)], recipe, models.tuned_home() / "mine")
