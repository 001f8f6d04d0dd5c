import openpyxl
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QFileDialog, QMessageBox, QPushButton

from wordweft import Alignment, Corpus, Pair, WordweftError
from wordweft.links import Cut, Side
from wordweft.project.project import Project
from wordweft_app.features.import_export.export_dialog import ExportDialog
from wordweft_app.features.import_export.import_dialog import AddPairsDialog, ImportDialog
from wordweft_app.features.import_export.links_dialog import LinksDialog
from wordweft_app.widgets.messages import show_error


def drop(user, **files):
    paths = [user.folder / name.replace("_", ".") for name in files]
    for path, text in zip(paths, files.values(), strict=True):
        path.write_text(text, encoding="utf-8")
    drop_on(user.window, paths)
    return read(user, user.dialog(ImportDialog))


def drop_on(widget, paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    plain = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    widget.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *plain))


def read(user, dialog):
    user.wait(lambda: dialog.message.text() != "Reading…")
    return dialog


def ready(user, dialog):
    user.wait(dialog.main_button.isEnabled)
    return cells(dialog)


def cells(dialog):
    model = dialog.preview.table.model()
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


def test_the_choices_appear_with_a_file_and_those_about_links_with_links(user):
    (text := user.folder / "a b.txt").write_text("red house ||| ఎర్ర ఇల్లు\n", encoding="utf-8")
    (links := user.folder / "a.links").write_text("0-0\n")
    user.do("import")
    dialog = user.dialog(ImportDialog)
    choices = dialog.form.encoding, dialog.form.links_from, dialog.form.swap_links
    assert [each.isVisible() for each in choices] == [False, False, False]
    drop_on(dialog, [text])
    assert ready(user, dialog) == [["red · house", "ఎర్ర · ఇల్లు"]]
    assert [each.isVisible() for each in choices] == [True, False, False]
    drop_on(dialog.links, [links])
    ready(user, dialog)
    assert [each.isVisible() for each in choices] == [True, True, True]


def test_uneven_files_are_refused_and_shown_side_by_side(user):
    dialog = drop(user, a_en="One.\nTwo.\n", a_te="ఒకటి.\n")
    assert "has 2 lines" in dialog.message.text()
    assert cells(dialog) == [["One.", "ఒకటి."], ["Two.", "(no line)"]]
    assert not dialog.main_button.isEnabled()


def test_swapped_links_are_named_and_one_tick_mends_them(user):
    dialog = drop(user, a_tsv="I am going home\tఇంటికి వెళ్తున్నాను\t1-0 0-3\n")
    assert "Tick “Links are target first”" in dialog.message.text()
    dialog.form.swap_links.click()
    user.wait(dialog.main_button.isEnabled)
    assert cells(dialog)[0][2] == "0-1 3-0"


def test_the_diagram_shows_the_first_pair_and_then_the_chosen_one(user):
    dialog = drop(user, a_tsv="red house\tఎర్ర ఇల్లు\t0-0\ntree\tచెట్టు\t0?0\n")
    assert dialog.preview.sketch.shown.alignment.sure == {(0, 0)}
    dialog.preview.table.selectRow(1)
    assert dialog.preview.sketch.shown.pair.source.text == "tree"


def test_the_columns_and_the_header_can_be_chosen(user):
    dialog = drop(user, a_csv="Para,en,te,ta\n1,house,ఇల్లు,வீடு\n")
    form = dialog.form
    assert "choose the source and the target" in dialog.message.text()
    user.pick(form.columns["source"], "D: ta")
    user.pick(form.columns["target"], "C: te")
    assert ready(user, dialog) == [["1", "வீடு", "ఇల్లు"]]
    user.pick(form.columns["source"], "C: te")
    assert ready(user, dialog) == [["1", "ఇల్లు", "வீடு"]]
    assert form.columns["target"].currentText() == "D: ta"
    form.header.setValue(0)
    user.wait(lambda: form.columns["source"].itemText(1) == "A: Para" and not cells(dialog))
    assert form.header.text() == "None"


def test_a_sheet_can_be_chosen_and_the_sides_swapped(user):
    book = openpyxl.Workbook()
    book.active.append(["a", "b"])
    book.create_sheet("Second").append(["house", "ఇల్లు"])
    book.save(path := user.folder / "a.xlsx")
    user.window.open_files([path])
    dialog = read(user, user.dialog(ImportDialog))
    user.pick(dialog.form.sheet, "Second")
    dialog.form.swap_sides.click()
    assert ready(user, dialog) == [["ఇల్లు", "house"]]
    assert dialog.languages[0].currentText() == "Telugu"
    assert not dialog.form.encoding.isVisible()


def test_two_of_a_translation_memorys_languages_can_be_chosen(user):
    variants = (f'<tuv xml:lang="{code}"><seg>{code}!</seg></tuv>' for code in ("en", "te", "ta"))
    dialog = drop(user, a_tmx=f"<tmx><tu>{''.join(variants)}</tu></tmx>")
    for box, code in zip(dialog.form.languages, ("ta", "en"), strict=True):
        user.pick(box, code)
    assert ready(user, dialog) == [["ta · !", "en · !"]]


def test_a_translation_memorys_language_is_kept_though_its_script_suggests_another(user):
    variants = '<tuv xml:lang="en"><seg>how</seg></tuv><tuv xml:lang="tcy-IN"><seg>ಎಂಚ</seg></tuv>'
    dialog = drop(user, a_tmx=f"<tmx><tu>{variants}</tu></tmx>")
    assert [box.currentText() for box in dialog.languages] == ["English", "Tulu"]


def test_pairs_are_added_to_the_open_project_as_one_step(user):
    user.open()
    user.workspace.project.remember(target_language="te")
    (path := user.folder / "more.tsv").write_text("இது\tஅது\t0-0\n" * 600, encoding="utf-8")
    user.do("append")
    dialog = user.dialog(AddPairsDialog)
    dialog.text.setText(str(path))
    assert len(ready(user, dialog)) == 500
    assert "this target looks like Tamil, but the project's is Telugu" in dialog.message.text()
    dialog.main_button.click()
    user.wait(lambda: user.workspace.size == 603)
    user.do("undo")
    assert user.workspace.size == 3


def test_another_annotators_links_become_an_annotation(user, monkeypatch):
    user.open()
    (path := user.folder / "second.links").write_text("1-1 3-2\n1-1\n2?2\n")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    user.do("import-annotation")
    dialog = user.dialog(LinksDialog)
    assert ready(user, dialog)[0][2] == "0-0 2-1"
    assert "one-based" in dialog.message.text()
    dialog.main_button.click()
    user.wait(lambda: user.workspace.layer.name == "second")
    assert (user.links, user.workspace.layer.done) == ({(0, 0), (2, 1)}, 3)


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
    user.window.open_project(foreign)
    box = user.dialog(QMessageBox)
    assert "notes.weft" in box.text()
    assert [button.text() for button in box.buttons()] == ["OK"]  # it has no backup to offer
    box.accept()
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
    user.wait(dialog.main_button.isEnabled)
    with user.qtbot.waitSignal(user.workspace.told, timeout=180_000):
        dialog.accept()
    return path.read_text(encoding="utf-8")


def test_export_starts_with_a_persons_done_work_though_a_run_is_shown(user):
    user.open_aligned()
    for expected in ("Weft", "My links"):
        user.workspace.show_layer(user.workspace.runs[0].id)
        user.do("export")
        user.wait((dialog := user.dialog(ExportDialog)).main_button.isEnabled)
        assert dialog.layer.currentText() == expected
        assert ("none of your corrections" in dialog.note.text()) == (expected == "Weft")
        dialog.reject()
        user.workspace.show_layer(user.workspace.own.id)
        user.do("done")


def test_an_annotation_exports_done_pairs_and_suggestions_only_on_request(user, monkeypatch):
    user.open_aligned()
    user.click("s0", "t0")
    user.press("Return")
    assert export(user, monkeypatch) == "the red house\tఎర్ర ఇల్లు\t1-0 2-1\n"
    assert export(user, monkeypatch, format=1, scope=1) == "1-0 2-1\n\n\n"
    assert export(user, monkeypatch, format=1, scope=2) == "1-0 2-1\n0-0 1-2\n0-0 1-1\n"
    assert export(user, monkeypatch, format=1, layer=1) == "0-0 1-0 2-1\n0-0 1-2\n0-0 1-1\n"


def test_an_export_says_what_would_be_lost_and_offers_morphemes(user, monkeypatch):
    pair = Pair.tokenized("to home", "ఇంటికి")
    cut = Alignment(frozenset({(0, 1), (1, 0)}), cuts=frozenset({Cut(Side.TARGET, 0, 4)}))
    Project.create(user.folder / "text.weft", Corpus((pair,), (cut,))).close()
    user.reopen()
    user.do("export")
    dialog = user.dialog(ExportDialog)
    user.wait(dialog.main_button.isEnabled)
    assert "TSV can't hold morpheme cuts" in dialog.losses.text()
    assert dialog.unit.isVisible()
    dialog.unit.setCurrentIndex(1)
    assert not dialog.losses.text()
    dialog.reject()
    assert export(user, monkeypatch) == "to home\tఇంటికి\t0-0 1-0\n"
    assert export(user, monkeypatch, unit=1) == "to home\tఇంటి కి\t0-1 1-0\n"
    assert "to home,ఇంటికి,0-0 1-0" in export(user, monkeypatch, format=4)


@pytest.mark.parametrize("name", ["text.weft", "text.tsv"])
def test_an_export_never_replaces_the_project_or_its_input(user, monkeypatch, name):
    user.open_aligned()
    user.press("Return")
    with pytest.raises(WordweftError, match="one of the inputs"):
        export(user, monkeypatch, name)


def test_an_unexpected_error_comes_with_details_and_an_expected_one_as_plain_text(user):
    show_error(user.window, KeyError("layer"))
    assert user.dialog(QMessageBox).detailedText().endswith("KeyError")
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


def test_the_tiers_are_offered_with_a_likely_choice_made(user):
    dialog = drop(user, a_txt="\\ref 1\n\\tx Dogs bark\n\\ft Hunde bellen\n\\fn Chiens aboient\n")
    source, target = dialog.form.tiers
    assert (source.currentText(), target.currentText()) == ("tx: Dogs bark", "ft: Hunde bellen")
    user.pick(target, "fn: Chiens aboient")
    assert "Chiens · aboient" in ready(user, dialog)[0]
    user.pick(source, "fn: Chiens aboient")
    ready(user, dialog)
    assert (source.currentData(), target.currentData()) == ("fn", "tx")


def test_two_folders_of_books_are_imported(user):
    for name, verse in (("en", "Red house"), ("te", "ఎర్ర ఇల్లు")):
        (user.folder / name).mkdir()
        book = f"\\id RUT\n\\c 1\n\\p\n\\v 1 {verse}\n"
        (user.folder / name / "ruth.usfm").write_text(book, encoding="utf-8")
    drop_on(user.window, [user.folder / "en", user.folder / "te"])
    ready(user, dialog := user.dialog(ImportDialog))
    dialog.main_button.click()
    user.wait(lambda: user.explorer)
    assert user.workspace.shown.pair.words == ("Red house", "ఎర్ర ఇల్లు")


@pytest.mark.full
def test_links_are_suggested_unasked_when_paired_documents_first_open(user, word_file, real_models):
    source = word_file("a.docx", "I drank water. The house is red.")
    drop_on(user.window, [source, word_file("b.docx", "నేను నీళ్ళు తాగాను. ఇల్లు ఎర్రగా ఉంది.")])
    user.wait((dialog := user.dialog(ImportDialog)).main_button.isEnabled)
    dialog.main_button.click()
    user.wait(lambda: user.explorer and user.links)
    assert {(0, 0), (1, 2), (2, 1)} <= user.links
    user.idle()
    user.window.open_project(user.workspace.project.path)
    user.qtbot.wait(50)
    assert len(user.workspace.runs) == 1
