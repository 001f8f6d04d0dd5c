import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QInputDialog, QPushButton

from wordweft.operations import annotate
from wordweft_app.background.jobs import Job
from wordweft_app.widgets.preferences import preferences

AER, INTERVAL, P = 7, 8, 9


@pytest.fixture
def page(user, monkeypatch):
    """The Runs page of a project with gold, Weft's run and another tool's."""
    user.open_aligned(gold=True)
    (path := user.folder / "other.links").write_text("1-0 2-1\n0-0 1-2 2-1\n0-1 1-0\n")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    user.do("import-run")
    user.idle()
    return user.explorer.turn_to("Runs")


def column(page, at):
    table = page.scores.table
    return [table.item(n, at).text() for n in range(table.rowCount())]


def test_scores_get_intervals_tests_and_signatures_and_are_exported(user, page, monkeypatch):
    assert (column(page, AER), page.export.isEnabled()) == (["14.3", "28.6"], False)
    user.wait(page.export.isEnabled)
    assert (column(page, INTERVAL)[1], column(page, P)) == ("[0.0, 100.0]", ["baseline", "1.000"])
    user.pick(page.scores.against, "other")
    page.scores.copy.click()
    user.idle()
    assert "|aligner:imported|" in (signature := QApplication.clipboard().text())
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *given: (given[2], ""))
    for action in page.exports.actions():
        action.trigger()
    user.idle()
    for suffix in ("md", "csv", "tex"):
        assert signature in (user.folder / f"text-results.{suffix}").read_text("utf-8")
    assert "AER against “other”" in (user.folder / "text-results.md").read_text("utf-8")
    assert ",Weft,other,3,-14.286," in (user.folder / "text-significance.csv").read_text("utf-8")
    page.tabs.setCurrentWidget(page.significance)
    assert page.significance.matrix.item(0, 1).text() == "1.000"
    preferences().count_possible = False
    assert (page.export.isEnabled(), page.significance.matrix.rowCount()) == (False, 0)


def test_the_table_sorts_by_number_and_shows_agreement(user, page, monkeypatch):
    page.scores.table.sortByColumn(AER, Qt.SortOrder.DescendingOrder)
    assert column(page, 0) == ["other", "Weft"]
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("GIZA", True))
    user.do("rename")
    assert column(page, 0) == ["GIZA", "Weft"]
    page.tabs.setCurrentWidget(page.agreement)
    user.wait(page.agreement.matrix.rowCount)
    assert page.agreement.matrix.item(0, 1).text() == "57.1"
    user.workspace.perform(annotate.toggle_excluded, user.workspace.project.pairs[2].id)
    user.wait(page.agreement.matrix.rowCount)
    assert page.agreement.matrix.item(0, 1).text() == "80.0"


def test_a_hidden_page_stops_its_work_and_a_row_opens_as_a_run(user, page):
    user.wait(lambda: any(job.running for job in user.window.findChildren(Job)))
    user.press("Up")
    page.scores.table.selectRow(0)
    user.press("Return")
    assert (user.workspace.page, user.workspace.layer.name) == ("Pair", "Weft")
    assert not any(job.running for job in user.window.findChildren(Job))
    assert user.workspace.own.done == 0


def test_cancelled_work_can_be_started_again(user, page):
    user.workspace.findChild(Job, options=Qt.FindChildOption.FindDirectChildrenOnly).cancel()
    user.wait(lambda: "stopped" in page.scores.notes.text())
    next(each for each in page.findChildren(QPushButton) if each.text() == "Start again").click()
    user.wait(page.export.isEnabled)
    assert column(page, P) == ["baseline", "1.000"]


def test_without_gold_the_page_says_what_to_do_and_deletes_no_annotation(user):
    user.open_aligned()
    page = user.explorer.turn_to("Runs")
    assert "mark some pairs done" in page.scores.notes.text()
    buttons = page.findChildren(QPushButton)
    assert [each.text() for each in buttons if each.isEnabled() and each.isVisible()] == [
        "Import a run…"
    ]
