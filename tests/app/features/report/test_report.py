"""The Report page on the three pairs of `user.open`: one link is wrong, and one is missed."""

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QPushButton

from wordweft.corpus import Tags
from wordweft.links import Side, Token
from wordweft.operations import mend
from wordweft_app.background.jobs import Job
from wordweft_app.features.report.curve import Curve
from wordweft_app.widgets.preferences import preferences
from wordweft_app.workspace import link_gestures


def report(user, section=None):
    """Turns to the page, and waits until what it shows is up to date."""
    page = user.explorer.turn_to("Report")
    user.wait(lambda: page.making.complete)
    if section:
        titles = [page.tabs.tabText(n) for n in range(page.tabs.count())]
        page.tabs.setCurrentIndex(titles.index(section))
    QApplication.processEvents()
    return page


def texts(chart):
    model = chart.model()
    columns = range(model.columnCount())
    return [[model.data(model.index(r, c)) for c in columns] for r in range(model.rowCount())]


def said(page):
    return " ".join(label.text() for label in page.findChildren(QLabel) if label.isVisible())


def click(chart, row, column, x=None):
    box = chart.visualRect(chart.model().index(row, column))
    at = box.center() if x is None else QPoint(box.left() + x, box.center().y())
    QTest.mouseClick(chart.viewport(), Qt.MouseButton.LeftButton, pos=at)


def listed(user):
    assert user.workspace.page == "Pair"
    return list(user.workspace.listing.order)


def tag(user, source, target):
    for side, tags in zip(Side, (source, target), strict=True):
        given = (Tags(tuple(each.split()), "", "file") for each in tags)
        pairs = user.workspace.project.pairs
        pairs.store_tags(side, list(zip(pairs.ids(), given, strict=True)))
    user.workspace.announce()


def test_bars_and_cells_open_their_pairs_by_mouse_and_by_keyboard(user):
    user.open_aligned(gold=True)
    page = report(user)
    figures = "Precision 85.7 Recall 85.7 F1 85.7 Error rate (AER) 14.3"
    assert page.figures.text().split() == figures.split()
    assert texts(page.section.charts["accuracy"]) == [
        ["word", "73.3", "11", "4"],
        ["phrase", "25.0", "1", "3"],
        ["sentence", "33.3", "1", "2"],
        ["paragraph", "–", "0", "0"],
    ]
    answer = page.making.finished
    click(page.section.charts["accuracy"], 3, 2)  # nothing is behind a zero
    assert user.workspace.page == "Report"

    click(page.section.charts["confusion"], 0, 1)
    assert listed(user) == [1]
    assert user.workspace.listing.title == "Confusion matrix: sure link – not linked"
    assert user.workspace.layer.name == "Weft"
    assert user.workspace.selection.tokens == {Token(Side.SOURCE, 2), Token(Side.TARGET, 1)}

    click(report(user).section.charts["shapes"], 0, 1, x=8)  # the wrong part of a bar
    assert listed(user) == [0]
    report(user)
    user.press("Tab", "Tab", "Tab", "Up", "Right", "Return")  # from the zero that was clicked
    assert listed(user) == [0, 1]
    assert user.workspace.listing.title == "Accuracy: sentence, incorrect"

    report(user, "Frequency, length and order").section.charts["length"].setFocus()
    user.press("Space")
    assert listed(user) == [0, 1]

    curve = report(user, "Threshold").section.findChild(Curve)
    assert [row[:2] for row in texts(page.section.charts["thresholds"])] == [
        *(["0.1", "6.7"], ["0.4", "14.3"], ["0.9", "7.7"], ["0.95", "16.7"], ["0.99", "40.0"])
    ]
    curve.grab()  # its axes take their ranges when it is first painted
    point = curve.getViewBox().mapViewToScene(QPointF(600 / 7, 100))
    QTest.mouseClick(curve.viewport(), Qt.MouseButton.LeftButton, pos=curve.mapFromScene(point))
    assert listed(user) == [1]
    assert page.making.finished is answer  # looking at pairs changes nothing


def test_it_says_what_to_do_about_missing_tags_and_scores_and_follows_changes(user):
    user.open_aligned(gold=True)
    page = report(user)
    assert "Import a table with a “paragraph” column" in said(page)
    assert "Tag parts of speech" in said(report(user, "Parts of speech"))

    tag(user, ("<b>& ADJ N", "PRON V N", "<b>& N"), ("ADJ N", "PRON N V", "DET N"))
    user.wait(lambda: page.section.charts)
    chart = page.section.charts["source-tags"]
    assert texts(chart)[:2] == [["N", "20.0", "2", "0", "1"], ["<b>&", "33.3", "1", "1", "0"]]
    assert "&lt;b&gt;&amp;, wrong: 1" in chart.model().index(1, 3).data(Qt.ItemDataRole.ToolTipRole)

    chart.setFocus()
    user.press("Down")
    preferences().theme = "dark"
    assert page.section.charts["source-tags"] is not chart
    user.press("Return")  # from the same place in the new chart
    preferences().theme = "system"
    assert listed(user) == [0]

    user.workspace.show_layer(user.workspace.own.id)
    link_gestures.toggle(user.workspace, [(0, 0)])
    user.do("done")
    assert not page.making.busy  # a hidden page does no work
    assert "no scores" in said(report(user, "Threshold"))
    assert "Suggestions are scored too" in said(page)
    assert page.figures.text().endswith("(AER) 7.7")


def test_with_no_gold_it_describes_the_languages(user):
    user.open_aligned()
    page = report(user)
    assert "mark some pairs done" in said(page)
    assert texts(page.section.charts["source-shapes"]) == [
        ["one-to-one", "62.5", "5"],
        ["one-to-many", "0.0", "0"],
        ["many-to-one", "25.0", "2"],
        ["many-to-many", "0.0", "0"],
        ["unaligned", "12.5", "1"],
    ]


def test_corrected_and_suggested_pairs_are_described_together_or_apart(user):
    user.open_aligned()
    user.do("done")
    link_gestures.toggle(user.workspace, [(2, 1)])
    page = report(user)
    user.pick(page.subject, "The two languages, from the links of “My links”")
    assert "1 corrected (33.3%), 1 partly corrected (33.3%), 1 suggested" in said(report(user))
    click(page.section.charts["pairs"], 2, 2)
    assert listed(user) == [2]
    user.pick(report(user).subject, "The two languages, from the done pairs of “My links”")
    assert "of 1 pair: 1 corrected (100%), 0 suggested" in said(report(user))

    user.pick(page.subject, "The two languages, from the links of “My links”")
    user.workspace.project.remember(blind=1)
    user.workspace.announce()
    assert "0 suggested" in said(report(user))


def test_it_offers_to_tag_and_then_shows_word_order(user):
    user.open_aligned()
    link_gestures.toggle(user.workspace, [(0, 0)])
    user.workspace.go_to(1)
    link_gestures.toggle(user.workspace, [(2, 1)])
    page = report(user, "Word order")
    page.tag.click()
    assert user.dialog().windowTitle() == "Tag parts of speech"
    user.dialog().reject()

    source = "DET ADJ NOUN", "PRON VERB NOUN", "DET NOUN"
    tag(user, source, ("ADJ NOUN", "PRON NOUN VERB", "DET NOUN"))
    user.wait(lambda: "“Verb and object” is a verb, and the last noun" in said(page))
    assert not page.tag.isVisible()
    chart = page.section.charts["source-order"]
    assert texts(chart)[1:] == [
        ["verb and object", "", "0", "1 (100.0%)", "0", "0"],
        ["adjective and noun", "", "1 (100.0%)", "0", "0", "0"],
    ]
    click(chart, 1, 1)
    assert listed(user) == [1]
    assert user.workspace.selection.tokens == {Token(Side.SOURCE, 1), Token(Side.SOURCE, 2)}
    assert texts(report(user, "Tag pairs").section.charts["tag-matrix"])[0][0] == "3\n100.0%"


def test_it_reports_on_the_layer_that_is_shown_or_on_a_run_in_its_place(user):
    user.open_aligned(gold=True)
    page = report(user)
    assert page.subject.currentText() == "Errors of “Weft” against “Gold”"
    user.workspace.show_layer(user.workspace.gold.id)
    assert page.subject.currentText() == "Errors of “Weft” against “Gold”"
    user.pick(page.subject, "The two languages, from the links of “Gold”")
    assert "source-shapes" in report(user).section.charts


def test_with_no_links_it_says_what_to_do(user):
    user.open()
    assert "“My links” has no links yet" in said(page := report(user))
    assert page.section is None


def test_blind_mode_hides_the_report_on_a_run(user):
    user.open_aligned(gold=True)
    page = report(user)
    user.workspace.project.remember(blind=1)
    user.workspace.announce()
    assert (page.section, page.figures.text(), page.subject.count()) == (None, "", 1)


def test_a_stopped_report_can_be_made_again_and_exported(user, monkeypatch):
    user.open_aligned(gold=True)
    page = user.explorer.turn_to("Report")
    user.workspace.findChild(Job).cancel()
    user.wait(lambda: "stopped" in said(page))
    page.again.click()
    report(user, "Word pairs")
    path = user.folder / "missed.tsv"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    page.section.findChildren(QPushButton)[1].click()
    user.idle()
    lines = path.read_text(encoding="utf-8").splitlines()
    assert lines == ["source\ttarget\tcorrect\tmissed", "water\tనీళ్ళు\t0\t1"]


def test_an_old_report_is_not_shown_once_its_pairs_have_moved(user):
    user.open_aligned(gold=True)
    page = report(user)
    user.workspace.perform(mend.carry_out, mend.join(user.workspace.project, user.workspace.entry))
    assert (page.section, page.figures.text()) == (None, "")
    assert "Scored on" in said(report(user))
