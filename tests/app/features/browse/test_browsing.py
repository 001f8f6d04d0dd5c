import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QFontMetricsF, QTextDocument, QTextLayout
from PySide6.QtTest import QTest

from wordweft.analysis.lookup import Lookup
from wordweft.links import Side, Token
from wordweft.project.queries import Query
from wordweft_app.widgets import theme
from wordweft_app.widgets.preferences import preferences
from wordweft_resources import SAMPLES


def search(user, text):
    user.pairs.search.setText(text)
    user.wait(lambda: user.workspace.listing.query.text == text)
    return list(user.workspace.listing.order)


def test_search_looks_at_both_sides_whatever_the_case(user):
    user.open()
    assert search(user, "నీళ్ళు") == [1]
    assert user.workspace.entry.position == 1
    assert search(user, "TREE ఒక") == [2]
    assert search(user, "%") == []
    assert "No pair matches" in user.pairs.summary.text()


def test_search_for_an_english_word_takes_in_the_romanisation_when_asked(user):
    user.open("with him\tఅతని తో\ngo to it\tఅక్కడికి పో\n")
    assert (search(user, "atani"), search(user, "to")) == ([0], [1])
    assert user.pairs.romanized.isVisible()
    user.pairs.romanized.click()
    assert list(user.workspace.listing.order) == [0, 1]


def test_search_finds_both_spellings_of_a_nukta(user):
    user.open("বা\u09dcি\thouse\nবা\u09a1\u09bcি\thouse\nজল\twater\n")
    assert search(user, "বা\u09dcি") == [0, 1]


def test_the_list_filters_by_status_and_sorts_by_aer_and_by_doubt(user):
    user.open_aligned(gold=True)
    pairs = user.pairs
    user.pick(pairs.order, "Lowest AER")
    assert list(user.workspace.listing.order) == [2, 0, 1]
    user.pick(pairs.order, "Most doubtful")
    assert list(user.workspace.listing.order) == [0, 1, 2]
    user.press("Return")
    user.pick(pairs.filter, "Not done")
    assert list(user.workspace.listing.order) == [1, 2]


def test_done_goes_on_in_the_order_of_the_list(user):
    user.open_aligned(gold=True)
    user.pick(user.pairs.order, "Lowest AER")
    user.press("Return")
    assert (user.workspace.entry.position, user.pairs.table.currentIndex().row()) == (0, 1)


def test_hover_is_shared_and_tells_the_score(user):
    user.open_aligned()
    heatmap = user.pair.heatmap
    QTest.mouseMove(heatmap.viewport(), heatmap.cell((1, 0)).center().toPoint())
    assert user.workspace.hover == (Token(Side.SOURCE, 1), Token(Side.TARGET, 0))
    assert "score 0.950" in heatmap.viewport().toolTip()


def test_the_heatmap_draws_the_stored_scores(user):
    user.open_aligned()
    heatmap = user.pair.heatmap
    picture = heatmap.viewport().grab().toImage()
    strong, weak, none = (
        picture.pixelColor((heatmap.cell(link).topLeft() + QPointF(4, 4)).toPoint()).lightness()
        for link in [(2, 1), (0, 0), (1, 1)]
    )
    assert strong < weak < none


def test_markup_in_the_text_is_shown_as_it_is(user):
    user.open("<s> <b>bold</b> &amp;\t=SUM(A1) </s>\t0-0\n")
    diagram = user.pair.diagram
    QTest.mouseMove(diagram.viewport(), user.word("s1"))
    tip = QTextDocument()
    tip.setHtml(diagram.viewport().toolTip())
    assert tip.toPlainText() == "<b>bold</b>"
    assert user.word_panel.text.toPlainText().startswith("<s> <b>bold</b> &amp;")


def test_invisible_tokens_and_empty_sides_can_be_seen(user):
    user.open("a \u200d b\tx\t0-0\nwater\t\t\n")
    assert user.pair.diagram.places.labels[Token(Side.SOURCE, 1)].text == "U+200D"
    user.press("PgDown", "Right", "Down", "Space")
    assert "is empty" in user.pair.notice.text()
    assert not user.window.grab().isNull()


def test_a_long_pair_goes_into_columns_and_follows_the_cursor_when_zoomed(user):
    user.open("\t".join(" ".join(f"{word}{n}" for n in range(60)) for word in ("ఇల్లు", "வீடு")))
    diagram, heatmap = user.pair.diagram, user.pair.heatmap
    user.do("views-Both")
    for _ in range(9):
        user.do("zoom-in")
    assert diagram.columns
    assert diagram.verticalScrollBar().maximum()
    user.press(*["Down"] * 60)
    assert diagram.viewport().rect().contains(user.word("s59"))
    last = heatmap.cell((59, 0))
    assert heatmap.viewport().rect().contains(last.center().toPoint())
    assert last.height() >= QFontMetricsF(theme.font(9.5)).ascent()


def test_zoom_enlarges_both_views(user):
    user.open()
    pair, first = user.pair, Token(Side.SOURCE, 0)
    before = pair.diagram.places.boxes[first].height(), pair.heatmap.cell((0, 0)).height()
    user.do("zoom-in")
    assert pair.diagram.places.boxes[first].height() > before[0]
    assert pair.heatmap.cell((0, 0)).height() > before[1]


def test_the_dark_theme_reaches_the_diagram(user):
    user.open()
    user.do("theme-dark")
    corner = user.pair.diagram.viewport().grab().toImage().pixelColor(1, 1)
    preferences().theme = "light"
    assert corner.name() == theme.DARK.paper


@pytest.mark.parametrize(
    ("word", "family"),
    [("క్ష", "Telugu"), ("க்ஷ", "Tamil"), ("ক্ষ", "Bengali"), ("କ୍ଷ", "Oriya"), ("لا", "Arabic")],
)
def test_each_script_is_shaped_with_its_bundled_font(application, word, family):
    layout = QTextLayout(word, theme.font(12))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    (run,) = layout.glyphRuns()
    assert run.rawFont().familyName() == f"Wordweft Noto Sans {family}"
    assert 0 not in run.glyphIndexes()
    assert len(run.glyphIndexes()) < len(word) or family == "Arabic"


@pytest.mark.parametrize("name", ["te-ta", "en-te", "en-ta", "bn-or"])
def test_a_sample_opens_full_without_any_model_and_is_never_changed(user, name):
    shipped = (SAMPLES / f"{name}.weft").read_bytes()
    user.window.start.samples[name].click()
    workspace = user.workspace
    assert [run.aligned for run in workspace.runs] == [workspace.size] * 5
    assert workspace.gold.name == "Model-labelled"
    assert workspace.shown.prediction.heatmap
    texts = (SAMPLES / f"{name}.tsv").read_text(encoding="utf-8").splitlines()
    assert [e.pair.source.text for e in workspace.project.pairs] == [
        x.split("\t")[0] for x in texts
    ]
    user.do("done")
    user.do("close")
    user.window.start.samples[name].click()
    assert user.workspace.annotation.done == 1
    assert (SAMPLES / f"{name}.weft").read_bytes() == shipped


def test_the_pages_study_only_the_listed_pairs_until_that_is_unticked(user):
    user.open(gold=True)
    user.workspace.show_layer(user.workspace.gold.id)
    only, listing = user.pairs.only, user.workspace.listing
    assert not only.isVisible()
    listing.ask(Query("tree"))
    only.click()
    user.workspace.narrow("Some examples", [0, 1])
    assert (only.text(), only.isChecked()) == ("Study only 1 pair", True)

    report = user.explorer.turn_to("Report").making
    user.wait(lambda: report.complete)
    assert report.result.pairs == 1
    lexicon = user.explorer.turn_to("Lexicon").counter
    user.wait(lambda: lexicon.filled)
    assert {entry.source for entry in lexicon.filled.lexicon.words} == {"a", "tree"}
    page = user.explorer.turn_to("Concordance")
    page.form.ask(Lookup('[tag!="X"]', Side.SOURCE))
    user.wait(lambda: not page.searching)
    assert len(page.concordance.occurrences) == 2
    only.click()
    user.wait(lambda: len(page.concordance.occurrences) == 8)
