"""Coding on the concordance page, from the first column to the cross-table."""

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QInputDialog, QMessageBox

import wordweft
from wordweft.analysis.lookup import Grouping
from wordweft.operations import annotate
from wordweft.project import project as projects
from wordweft_app.features.concordance.codebook_dialog import CodebookDialog
from wordweft_app.features.concordance.crosstab_dialog import CrossTableDialog
from wordweft_app.features.concordance.subset import SampleDialog

TEXT = "".join(f"s{n} with\t{'ab'[n % 2]} t{n}\n" for n in range(8))


def settle(user, page):
    user.wait(lambda: not (page.searching or page.coding.subset.busy))
    user.idle()


@pytest.fixture
def page(user):
    user.open(TEXT, scores=[{(1, 0): 0.9}] * 8)
    page = user.explorer.turn_to("Concordance")
    QApplication.processEvents()
    page.look_up("with")
    settle(user, page)
    page.coding.bar.columns.click()
    dialog = user.dialog(CodebookDialog)
    QTest.keyClicks(dialog.columns.new, "Kind\r")
    QTest.keyClicks(dialog.categories.new, "suffix\r<b>&word")
    dialog.accept()
    return page


def listed(page):
    lines = page.results.lines
    return {each.position: lines.codes(each)[0] for each in lines.occurrences}


def kinds(page):
    return list(listed(page).values())


def draw(user, page, size, seed):
    page.coding.sample.click()
    dialog = user.dialog(SampleDialog)
    dialog.count.setValue(size)
    dialog.seed.setValue(seed)
    dialog.accept()
    settle(user, page)


def test_a_digit_of_any_script_codes_a_line_and_goes_on_and_undo_goes_back(user, page):
    lines, found = page.results.lines, page.concordance
    QTest.keyClicks(lines, "129")
    telugu_two = QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, "౨")
    QApplication.sendEvent(lines, telugu_two)
    assert kinds(page)[:4] == ["suffix", "<b>&word", "<b>&word", ""]
    assert (lines.currentIndex().row(), page.coding.bar.progress.text()) == (3, "3 of 8 coded")
    assert page.coding.whole.toPlainText().split() == ["s3", "with", "b", "t3"]
    user.do("undo")
    user.do("undo")
    assert (lines.currentIndex().row(), kinds(page)[:2]) == (1, ["suffix", ""])
    QTest.keyClick(lines, Qt.Key.Key_Up)
    QTest.keyClicks(lines, "0")
    assert not any(kinds(page))
    assert page.concordance is found  # coding never searches again


@pytest.mark.parametrize("long", [10_000, 1])
def test_ticked_lines_are_coded_in_one_step(user, page, monkeypatch, long):
    monkeypatch.setattr(projects, "LONG", long)
    page.results.all.click()
    page.results.lines.toggle(page.results.lines.occurrences[0])
    page.coding.bar.choices.actions()[0].trigger()
    assert (kinds(page), page.results.lines.ticks.count) == (["", *["suffix"] * 7], 0)
    user.do("undo")
    assert not any(kinds(page))


def test_a_taken_name_is_refused_in_the_dialog(user, page):
    QTest.keyClicks(page.results.lines, "1")
    page.coding.bar.columns.click()
    dialog = user.dialog(CodebookDialog)
    first = dialog.categories.names.item(0)
    first.setText("<B>&WORD")
    assert ("already" in dialog.problem.text(), first.text()) == (True, "suffix")
    first.setText("ending")
    assert kinds(page)[0] == "ending"
    dialog.columns.delete.click()
    assert page.coding.bar.chosen is None
    dialog.accept()


def test_a_sample_is_that_of_the_api_and_is_saved_with_its_query(user, page, monkeypatch):
    draw(user, page, 3, 5)
    drawn = [x.pair - 1 for x in wordweft.sample(user.workspace.project.path, "with", 3, seed=5)]
    QTest.keyClicks(page.results.lines, "11")
    user.workspace.perform(annotate.toggle_flag, user.workspace.entry.id)  # it searches again
    settle(user, page)
    assert listed(page) == dict(zip(drawn, ["suffix", "suffix", ""], strict=True))
    assert page.results.lines.currentIndex().row() == 2
    page.groups.group_by(Grouping.SHAPE)
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("Mine", True))
    page.coding.menu.aboutToShow.emit()
    page.coding.menu.actions()[-1].trigger()
    user.reopen()
    page = user.explorer.turn_to("Concordance")
    QApplication.processEvents()
    page.coding.menu.aboutToShow.emit()
    page.coding.menu.actions()[0].trigger()
    settle(user, page)
    assert (list(listed(page)), page.groups.by) == (drawn, Grouping.SHAPE)
    page.coding.widen.click()
    assert len(listed(page)) == 8


def test_the_cross_table_follows_the_codes_and_a_cell_lists_its_examples(user, page, monkeypatch):
    QTest.keyClicks(page.results.lines, "1112")
    page.coding.cross.click()
    dialog = user.dialog(CrossTableDialog)
    model = dialog.table.model()

    def row(n):
        user.wait(lambda: dialog.derived.complete)
        return [model.index(n, place).data() for place in range(model.columnCount())]

    assert row(1) == ["b", "1 (50.0%)", "1 (50.0%)", "2 (100.0%)"]
    QTest.keyClicks(page.results.lines, "2")
    assert row(0) == ["a", "2 (66.7%)", "1 (33.3%)", "3 (100.0%)"]
    dialog.table.clicked.emit(model.index(0, 1))
    settle(user, page)
    assert listed(page) == {0: "suffix", 2: "suffix"}
    file = user.folder / "table.tsv"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, **__: (str(file), ""))
    dialog.export.click()
    user.idle()
    assert file.read_text(encoding="utf-8").splitlines()[1] == "a\t2\t1\t3\t66.67\t33.33\t100.0"
    file = user.folder / "chart.pdf"
    dialog.chart.click()
    assert file.read_bytes().startswith(b"%PDF")
    assert dialog.geometry().right() < page.results.mapToGlobal(page.results.rect().topLeft()).x()
    dialog.close()


def test_the_export_holds_the_codes_and_an_edited_one_comes_back(user, page, monkeypatch):
    QTest.keyClicks(page.results.lines, "1")
    file = user.folder / "lines.tsv"
    for name in ("getSaveFileName", "getOpenFileName"):
        monkeypatch.setattr(QFileDialog, name, lambda *_, **__: (str(file), ""))
    page.results.export.click()
    user.idle()
    head, first, second, *_ = file.read_text(encoding="utf-8").splitlines()
    assert (head.split("\t")[-1], first.split("\t")[-1]) == ("Kind", "suffix")
    file.write_text(f"{head}\tRemark\n{second}new\tAsk.\n", encoding="utf-8")
    page.coding.bar.columns.click()
    user.dialog(CodebookDialog).from_table.click()
    next(x for x in user.dialog(QMessageBox).buttons() if x.text() == "Leave out").click()
    assert kinds(page)[:3] == ["suffix", "new", ""]
    assert len(user.workspace.project.codebook.columns) == 1


def click(view, row, x=150):
    place = QPoint(x, view.rowViewportPosition(row) + 10)
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=place)


@pytest.mark.parametrize("corrected", [False, True])
def test_coding_goes_on_after_a_look_at_the_pair(user, page, corrected):
    draw(user, page, 4, 5)
    user.press("1", "Return")
    assert user.workspace.page == "Pair"
    if corrected:
        user.press("Delete")
    tabs = user.explorer.pages.tabBar()
    tab = next(n for n in range(tabs.count()) if tabs.tabText(n) == "Concordance")
    QTest.mouseClick(tabs, Qt.MouseButton.LeftButton, pos=tabs.tabRect(tab).center())
    settle(user, page)
    user.press("2")
    assert (page.form.text.text(), kinds(page)) == ("with", ["suffix", "<b>&word", "", ""])


def test_a_digit_codes_after_a_click_on_a_bar_or_on_tick_all(user, page):
    user.press("Down")
    click(page.translations, 1)
    user.press("2")
    assert listed(page) == {0: "<b>&word", 2: "", 4: "", 6: ""}
    click(page.translations, 2)
    QTest.mouseClick(page.results.all, Qt.MouseButton.LeftButton, pos=QPoint(8, 10))
    user.press("1")
    assert listed(page) == dict.fromkeys([1, 3, 5, 7], "suffix")


def test_the_bar_of_all_leaves_the_examples_of_a_cell(user, page):
    draw(user, page, 5, 1)
    QTest.keyClicks(page.results.lines, "1")
    page.coding.cross.click()
    dialog = user.dialog(CrossTableDialog)
    user.wait(lambda: dialog.derived.complete)
    click(dialog.table, 0, x=10)
    settle(user, page)
    dialog.close()
    assert kinds(page) == ["suffix"]
    click(page.translations, 0)
    settle(user, page)
    assert kinds(page) == ["suffix", "", "", "", ""]


def test_the_cross_table_and_its_chart_are_romanised_with_the_page(user, monkeypatch):
    user.open("with\tకలిసి\nalong\tkalisi\n", scores=[{(0, 0): 0.9}] * 2)
    page = user.explorer.turn_to("Concordance")
    page.coding.bar.columns.click()
    codebook = user.dialog(CodebookDialog)
    QTest.keyClicks(codebook.columns.new, "Kind\r")
    QTest.keyClicks(codebook.categories.new, "word")
    codebook.accept()
    page.coding.cross.click()
    dialog = user.dialog(CrossTableDialog)
    file = user.folder / "chart.png"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, **__: (str(file), ""))

    def code(word):
        page.look_up(word)
        settle(user, page)
        page.results.all.click()
        QTest.keyClicks(page.results.lines, "1")
        user.wait(lambda: dialog.derived.complete)

    def shown():
        dialog.chart.click()
        return dialog.table.model().index(0, 0).data(), file.read_bytes()

    code("along")
    in_latin = shown()
    code("with")
    assert shown()[0] == "కలిసి"
    page.in_latin.click()
    assert shown() == in_latin
    dialog.close()
