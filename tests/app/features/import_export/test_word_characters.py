"""Saying in the import preview how each side is cut into tokens."""

from wordweft.operations import add
from wordweft_app.features.import_export.import_dialog import AddPairsDialog, ImportDialog
from wordweft_app.features.import_export.links_dialog import LinksDialog


def first_row(user, dialog):
    user.wait(dialog.main_button.isEnabled)
    model = dialog.preview.table.model()
    return [model.index(0, column).data() for column in range(model.columnCount())]


def written(user, name, text):
    (path := user.folder / name).write_text(text, encoding="utf-8")
    return path


def importing_text(user, text):
    user.do("import")
    dialog = user.dialog(ImportDialog)
    dialog.text.setText(str(written(user, "a.tsv", text)))
    return dialog


def finish(user, dialog):
    first_row(user, dialog)
    dialog.main_button.click()
    user.wait(lambda: user.explorer)


def test_word_characters_change_the_preview_and_are_kept_for_added_pairs(user):
    dialog = importing_text(user, "ta: ma.\tSo: no.\n")
    assert first_row(user, dialog) == ["ta · : · ma · .", "So · : · no · ."]
    dialog.words[0].characters.setText(":")
    assert first_row(user, dialog) == ["ta: · ma · .", "So · : · no · ."]
    finish(user, dialog)
    assert add.word_characters(user.workspace.project) == (":", "")
    user.do("append")
    dialog = user.dialog(AddPairsDialog)
    dialog.text.setText(str(written(user, "b.tsv", "ka: ma.\tǂa! no.\n")))
    assert first_row(user, dialog) == ["ka: · ma · .", "ǂa · ! · no · ."]
    dialog.words[1].characters.setText("!")
    finish(user, dialog)
    user.wait(lambda: user.workspace.size == 2)
    assert user.workspace.shown.pair.words == ("ka: ma .", "ǂa! no .")
    assert add.word_characters(user.workspace.project) == (":", "!")


def test_either_reading_can_be_forced_for_each_side(user):
    dialog = importing_text(user, "can't .\tNon, merci.\n")
    assert first_row(user, dialog) == ["can't · .", "Non · , · merci · ."]
    assert "the source is tokenised already" in dialog.message.text()
    dialog.words[0].reading.setCurrentText("Raw text")
    dialog.words[1].reading.setCurrentText("Already tokenised")
    assert first_row(user, dialog) == ["ca · n't · .", "Non, · merci."]


def test_links_that_fit_two_readings_wait_for_the_user_to_choose(user):
    finish(user, importing_text(user, "I can't go home today\tje reste ici ce soir\n"))
    dialog = LinksDialog(user.explorer, user.workspace, written(user, "a.links", "0-0 2-1\n"))
    dialog.open()
    user.wait(lambda: "Links number" in dialog.message.text())
    box = dialog.form.links_at_spaces
    assert box.isVisible()
    box.setCurrentText("Words between spaces")
    box.activated.emit(box.currentIndex())
    finish(user, dialog)
    user.wait(lambda: user.workspace.layer.name == "a")
    assert user.links == {(0, 0), (3, 1)}
