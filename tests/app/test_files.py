import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QFileDialog, QMessageBox, QPushButton

from wordweft.errors import WordweftError
from wordweft_app.dialogs.export import ExportDialog
from wordweft_app.dialogs.importing import ImportDialog
from wordweft_app.dialogs.messages import show_error


def drop(user, **files):
    paths = [user.folder / name.replace("_", ".") for name in files]
    for path, text in zip(paths, files.values(), strict=True):
        path.write_text(text, encoding="utf-8")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    plain = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    user.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *plain))
    dialog = user.dialog(ImportDialog)
    user.wait(lambda: dialog.message.text() != "Reading…")
    return dialog


def cells(dialog):
    model = dialog.preview.model()
    columns = range(model.columnCount())
    return [[model.index(r, c).data() for c in columns] for r in range(model.rowCount())]


def test_two_dropped_files_are_previewed_as_tokens_and_kept_as_typed(user):
    dialog = drop(user, a_bn="আমি ভাত খাই।\n", a_or="ମୁଁ  ଭାତ ଖାଏ।\n")
    assert cells(dialog) == [["আমি · ভাত · খাই · ।", "ମୁଁ · ଭାତ · ଖାଏ · ।"]]
    dialog.main_button.click()
    user.wait(lambda: user.explorer)
    assert user.workspace.project.path == user.folder / "a.weft"
    assert user.workspace.project.languages == ("bn", "or")
    assert user.workspace.shown.pair.target.text == "ମୁଁ  ଭାତ ଖାଏ।"


def test_a_dropped_file_of_links_becomes_the_gold_and_one_based_links_are_announced(user):
    dialog = drop(user, a_links="1-1 2?2\n", a_txt="red house ||| ఎర్ర ఇల్లు\n")
    assert "one-based" in dialog.message.text()
    dialog.main_button.click()
    user.wait(lambda: user.explorer)
    assert user.workspace.layer.name == "Gold"
    assert (user.links, user.workspace.shown.alignment.possible) == ({(0, 0)}, {(1, 1)})


def test_uneven_files_are_refused_and_shown_side_by_side(user):
    dialog = drop(user, a_en="One.\nTwo.\n", a_te="ఒకటి.\n")
    assert "has 2 lines" in dialog.message.text()
    assert cells(dialog) == [["One.", "ఒకటి."], ["Two.", "(no line)"]]
    assert not dialog.main_button.isEnabled()


def test_swapped_links_are_named_and_one_tick_mends_them(user):
    dialog = drop(user, a_tsv="I am going home\tఇంటికి వెళ్తున్నాను\t1-0 0-3\n")
    assert "Tick “Links are target first”" in dialog.message.text()
    dialog.swap.click()
    user.wait(dialog.main_button.isEnabled)
    assert cells(dialog)[0][2] == "0-1 3-0"


def test_an_import_never_replaces_a_project(user):
    (earlier := user.folder / "a.weft").write_bytes(b"weeks of work")
    dialog = drop(user, a_txt="a ||| b\n")
    assert dialog.project.path.name == "a-2.weft"
    dialog.project.setText(str(earlier))
    dialog.main_button.click()
    user.wait(lambda: "exists already" in dialog.message.text())
    assert earlier.read_bytes() == b"weeks of work"


def test_a_file_that_is_no_project_leaves_the_open_one_open(user):
    user.open()
    (foreign := user.folder / "notes.weft").write_text("Dear colleague, " * 100)
    with pytest.raises(WordweftError, match=r"notes\.weft"):
        user.window.open_project(foreign)
    user.click("s1", "t0")
    assert user.links == {(1, 0)}


def test_the_start_page_offers_recent_projects(user):
    user.open()
    user.do("close")
    (recent,) = [b for b in user.window.start.findChildren(QPushButton) if "text " in b.text()]
    recent.click()
    assert user.window.windowTitle() == "text – Wordweft"


def export(user, monkeypatch, name="out.txt", **choices):
    path = user.folder / name
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    user.do("export")
    dialog = user.dialog(ExportDialog)
    for box, index in choices.items():
        getattr(dialog, box).setCurrentIndex(index)
    with user.qtbot.waitSignal(user.workspace.told):
        dialog.accept()
    return path.read_text(encoding="utf-8")


def test_an_annotation_exports_done_pairs_and_suggestions_only_on_request(user, monkeypatch):
    user.open_aligned()
    user.click("s0", "t0")
    user.press("Return")
    assert export(user, monkeypatch) == "the red house\tఎర్ర ఇల్లు\t1-0 2-1\n"
    assert export(user, monkeypatch, format=1, scope=1) == "1-0 2-1\n\n\n"
    assert export(user, monkeypatch, format=1, scope=2) == "1-0 2-1\n0-0 1-2\n0-0 1-1\n"
    assert export(user, monkeypatch, format=1, layer=1) == "0-0 1-0 2-1\n0-0 1-2\n0-0 1-1\n"


@pytest.mark.parametrize("name", ["text.weft", "text.tsv"])
def test_an_export_never_replaces_the_project_or_its_input(user, monkeypatch, name):
    user.open_aligned()
    user.press("Return")
    with pytest.raises(WordweftError, match="one of the inputs"):
        export(user, monkeypatch, name)


def test_an_unexpected_error_comes_with_details_and_an_expected_one_as_plain_text(user):
    show_error(user.window, KeyError("layer"))
    assert "KeyError: 'layer'" in user.dialog(QMessageBox).detailedText()
    show_error(user.window, WordweftError("<b>a.txt</b> holds no text."))
    box = user.dialog(QMessageBox)
    assert (box.text(), box.textFormat()) == (
        "<b>a.txt</b> holds no text.",
        Qt.TextFormat.PlainText,
    )


def test_closing_the_project_lets_an_export_finish(user, monkeypatch):
    user.open("a b\tc d\t0-0\n" * 5000, gold=True)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (user.folder / "out.tsv", ""))
    user.do("export")
    dialog = user.dialog(ExportDialog)
    dialog.layer.setCurrentText("Gold")
    dialog.accept()
    user.do("close")
    assert (user.folder / "out.tsv").read_text() == "a b\tc d\t0-0\n" * 5000
