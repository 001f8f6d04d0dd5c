import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QFileDialog

from wordweft.errors import WordweftError
from wordweft_app.features.compare.view import MODES
from wordweft_app.features.figures.dialog import FigureDialog
from wordweft_app.features.figures.export import copy_figure, on_screen
from wordweft_app.features.figures.figure import FigureView
from wordweft_app.widgets import theme


@pytest.fixture
def dialog(user):
    user.open_aligned(gold=True)

    def opened():
        FigureDialog(user.window, user.workspace).open()
        return user.dialog(FigureDialog)

    yield opened
    QGuiApplication.clipboard().clear()


def save(user, dialog, monkeypatch, name):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(user.folder / name), ""))
    dialog.accept()
    user.idle()


def test_a_dark_window_previews_and_saves_a_light_figure(user, dialog, monkeypatch):
    user.do("theme-dark")
    try:
        chosen = dialog()
        picture = chosen.preview.viewport().grab().toImage()
        middle = picture.height() // 2
        assert theme.LIGHT.paper in {
            picture.pixelColor(x, middle).name() for x in range(picture.width())
        }
        user.pick(chosen.format, "PNG")
        save(user, chosen, monkeypatch, "figure.v2")
    finally:
        user.do("theme-light")
    assert QImage(str(user.folder / "figure.v2.png")).pixelColor(0, 0).name() == theme.LIGHT.paper
    again = dialog()
    assert again.format.currentText() == "PNG"
    again.reject()


def test_the_preview_follows_the_choices_and_says_what_is_lacking(user, dialog):
    chosen = dialog()
    alone = chosen.preview.drawing.bounds.height()
    user.pick(chosen.view, "Difference of two layers")
    assert chosen.preview.message == "A difference is of two layers, not 1."
    assert not chosen.main_button.isEnabled()
    chosen.layers.item(2).setCheckState(Qt.CheckState.Checked)
    assert chosen.main_button.isEnabled()
    user.pick(chosen.view, "Diagram")
    assert chosen.preview.drawing.bounds.height() > 1.5 * alone
    for layer in (0, 2):
        chosen.layers.item(layer).setCheckState(Qt.CheckState.Unchecked)
    assert chosen.preview.message.startswith("Tick a layer")
    chosen.reject()


def test_a_page_has_the_pairs_of_the_list_in_its_order(user, dialog, monkeypatch):
    user.pick(user.pairs.order, "Lowest AER")
    user.idle()
    chosen = dialog()
    user.pick(chosen.format, "Web page of many pairs")
    assert chosen.note.text().startswith("The page will have 3 pairs")
    user.pick(chosen.pairs, "By number")
    chosen.numbers.setText("2-9")
    assert chosen.preview.message == "There is no pair 9: the pairs are 1 to 3."
    user.pick(chosen.pairs, "The pairs in the list")
    save(user, chosen, monkeypatch, "pairs.html")
    text = (user.folder / "pairs.html").read_text(encoding="utf-8")
    assert re.findall(r'id="pair-(\d)"', text) == ["3", "1", "2"]


def test_a_file_that_the_user_was_not_asked_about_is_not_replaced(user, dialog, monkeypatch):
    (kept := user.folder / "figure.pdf").write_text("mine")
    chosen = dialog()
    with pytest.raises(WordweftError, match="exists already"):
        save(user, chosen, monkeypatch, "figure")
    assert kept.read_text() == "mine"
    chosen.reject()


def test_a_copy_is_offered_as_a_picture_and_as_svg(user, dialog):
    copy_figure(user.workspace)
    user.idle()
    clipboard = QGuiApplication.clipboard()
    assert clipboard.image().width() > 300
    assert b"<svg" in clipboard.mimeData().data("image/svg+xml").data()
    assert user.window.statusBar().currentMessage() == "Copied the diagram of pair 1."


def test_tikz_is_copied_as_text(user, dialog):
    chosen = dialog()
    user.pick(chosen.format, "TikZ, for LaTeX")
    chosen.copy.click()
    user.idle()
    assert r"{\telugufont ఇల్లు}" in QGuiApplication.clipboard().text()


@pytest.mark.parametrize(
    ("views", "mode", "view", "names"),
    [
        ("Both", "Grid", FigureView.DIAGRAM, ["My links"]),
        ("Heatmap", "Grid", FigureView.HEATMAP, ["My links"]),
        ("Compare", "Diagrams", FigureView.DIAGRAM, ["Gold", "Weft"]),
        ("Compare", "Grid", FigureView.GRID, ["Gold", "Weft"]),
        ("Compare", "Difference", FigureView.DIFFERENCE, ["Weft", "My links"]),
    ],
)
def test_a_figure_starts_as_what_is_on_screen(user, dialog, views, mode, view, names):
    user.do(f"views-{views}")
    user.compare.modes.setCurrentIndex(MODES.index(mode))
    subject, style = on_screen(user.workspace)
    assert (style.view, [layer.name for layer in subject.layers]) == (view, names)
