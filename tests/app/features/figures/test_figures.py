"""The `figure` command, and what it writes."""

import os
import random
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from wordweft import Pair
from wordweft.errors import WordweftError
from wordweft.links import Alignment, Cut, Side, Token
from wordweft.text import pair_numbers
from wordweft_app.drawing import images
from wordweft_app.features.figures import formats
from wordweft_app.features.figures.composition import draw, interlinear_geometry
from wordweft_app.features.figures.figure import FigurePanel, FigureStyle, FigureView, PairFigure
from wordweft_app.features.figures.page import page
from wordweft_app.features.figures.tikz import tikz
from wordweft_app.shell import entry
from wordweft_app.widgets import theme
from wordweft_app.workspace.shown import Shown
from wordweft_resources import FONTS, SAMPLES

MARKUP = r"""<s> <b>bold</b> &amp; "x" </script> 50% a_b \input{x} #1 $ ~ ^ ]; --"""
TEXT = (
    "ఎర్ర ఇల్లు\tசிவப்பு வீடு\t0-0 1-1 0?1\n"
    "লাল বাড়ি ।\tନାଲି ଘର ।\t0-0 1-1 2-2\n"
    "the ( red ) house\tالبيت ( الأحمر )\t2-2 4-0\n"
    f"{MARKUP}\tCOVID-19కు\t0-0\n"
    "water\t\t\n"
)
TWO_RUNS = ("--layer", "Weft", "--layer", "SimAlign Argmax")

pytestmark = pytest.mark.usefixtures("application")


@pytest.fixture
def figure(tmp_path, monkeypatch):
    """Runs the command beside text.tsv and a copy of a sample, and gives the file's bytes."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "text.tsv").write_text(TEXT, encoding="utf-8")
    shutil.copy(SAMPLES / "te-ta.weft", tmp_path)

    def run(output, pair, *options, given="text.tsv", status=0):
        assert entry.main(["figure", given, "--pair", str(pair), "-o", output, *options]) == status
        return (tmp_path / output).read_bytes() if status == 0 else None

    return run


def lightness(image):
    grey = image.convertToFormat(QImage.Format.Format_Grayscale8)
    lines = np.frombuffer(grey.constBits(), np.uint8).reshape(grey.height(), -1)
    return lines[:, : grey.width()].astype(int)


def likeness(first, second):
    """The correlation of two pictures, once both are small."""
    size = first.size() / 3
    small = (
        x.scaled(size, mode=Qt.TransformationMode.SmoothTransformation) for x in (first, second)
    )
    return np.corrcoef([lightness(each).ravel() for each in small])[0, 1]


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.words = [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        if data.strip() and self.tags[-1][0] == "span" and "dir" in self.tags[-1][1]:
            self.words.append(data)

    def values(self, name):
        return [attributes[name] for _, attributes in self.tags if name in attributes]


def test_a_figure_needs_no_display(figure, tmp_path):
    bare = {k: v for k, v in os.environ.items() if "DISPLAY" not in k and not k.startswith("QT_")}
    program = "import sys; from wordweft_app.shell.entry import main; sys.exit(main())"
    command = [sys.executable, "-c", program, "figure", "text.tsv", "--pair", "1", "-o", "a.png"]
    done = subprocess.run(command, env=bare, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "text.tsv, line 5: one side is empty.\n")
    assert QImage(str(tmp_path / "a.png")) == QImage.fromData(figure("b.png", 1))


@pytest.mark.parametrize("view", [view.value for view in FigureView])
def test_an_svg_is_shapes_alone_and_looks_like_the_png(figure, view):
    options = (1, "--view", view, *TWO_RUNS)
    svg, png = (figure(name, *options, given="te-ta.weft") for name in ("a.svg", "a.png"))
    tags = {part.tag.rpartition("}")[2] for part in ElementTree.fromstring(svg).iter()}
    assert not tags & {"text", "image"}
    expected = QImage.fromData(png)
    seen = QImage(expected.size(), QImage.Format.Format_RGB32)
    with QPainter(seen) as painter:
        QSvgRenderer(svg).render(painter)
    assert likeness(seen, expected) > 0.93


def test_a_pdf_is_one_page_of_the_figures_size_with_its_fonts_inside(figure):
    pdf, image = figure("a.pdf", 1), QImage.fromData(figure("a.png", 1))
    (box,) = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)", pdf)
    assert list(map(float, box)) == pytest.approx(
        [n * 72 / 300 for n in image.size().toTuple()], abs=1
    )
    assert round(image.dotsPerMeterX() * 0.0254) == 300
    assert pdf.count(b"/FontFile2") == pdf.count(b"/Type /FontDescriptor") == 3


@pytest.mark.parametrize("seed", range(15))
def test_every_figure_is_cropped_tightly_and_loses_no_ink(seed):
    chance = random.Random(seed)
    words = ["a", "ఇల్లు", "కృష్ణుడు", "வீட்டுக்குப்போனார்கள்", "ଶ୍ରୀକୃଷ୍ଣଙ୍କୁ", "house"]
    pair = Pair.tokenized(*(" ".join(chance.choices(words, k=chance.randint(1, 9))) for _ in Side))
    panels = tuple(FigurePanel(name, Shown(pair, Alignment(frozenset({(0, 0)})))) for name in "AB")
    style = FigureStyle(
        list(FigureView)[seed % 5], chance.choice(["rows", "columns"]), legend=seed < 10
    )
    layers = panels if style.view is FigureView.DIFFERENCE else panels[: chance.randint(1, 2)]
    ink = lightness(QImage.fromData(images.png(draw(PairFigure(1, pair, layers), style)))) < 250
    for lines in (ink.any(0), ink.any(1)):
        assert all(0 < margin < 40 for margin in (lines.argmax(), lines[::-1].argmax()))


def test_a_huge_png_gives_up_resolution_and_not_its_edges():
    pair = Pair.tokenized("word " * 400, "word")
    drawing = draw(PairFigure(1, pair, (FigurePanel("", Shown(pair)),)), FigureStyle(layout="rows"))
    image = QImage.fromData(images.png(drawing, 1_000_000))
    assert image.width() * image.height() == pytest.approx(1_000_000, rel=0.02)
    assert lightness(image)[:, -20:].min() < 150


@pytest.mark.parametrize(("options", "paper"), [((), theme.LIGHT), (("--dark",), theme.DARK)])
def test_the_paper_is_light_unless_asked(figure, options, paper):
    assert QImage.fromData(figure("a.png", 1, *options)).pixelColor(0, 0).name() == paper.paper


def test_tikz_names_its_words_and_styles_its_links(figure):
    text = figure("a.tex", 1).decode()
    assert re.findall(r"\\draw\[(\w+)\] \((\w+)\) to\[link\] \((\w+)\)", text) == [
        ("sure", "s1", "t1"),
        ("possible", "s1", "t2"),
        ("sure", "s2", "t2"),
    ]
    assert r"\newfontfamily\telugufont{Noto Sans Telugu}[Script=Telugu]" in text
    assert r"{\tamilfont வீடு}" in text


def test_markup_stays_text_in_tikz_and_each_script_gets_its_font(figure):
    text = figure("a.tex", 4).decode()
    assert r"\input" not in text
    assert r"{\textbackslash{}input\{x\}}" in text
    assert r"{COVID-19{\telugufont కు}}" in text


def test_tikz_turns_the_brackets_of_a_right_to_left_sentence(figure):
    assert re.search(r"\(t2\) at \S+ \{\\beginR \)", figure("a.tex", 3).decode())


def test_a_page_holds_the_chosen_pairs_and_only_the_fonts_that_they_need(figure):
    text = figure("a.html", "4-5, 1").decode()
    parsed = Page(text)
    assert parsed.values("id") == ["pair-4", "pair-5", "pair-1"]
    assert parsed.words == [*MARKUP.split(), "COVID-19కు", "ఎర్ర", "ఇల్లు", "சிவப்பு", "வீடு"]
    assert parsed.values("data-ends") == ["s1 t1", "s1 t1", "s1 t2", "s2 t2"]
    assert [tag for tag, _ in parsed.tags].count("script") == 1
    assert parsed.values("src") == parsed.values("href") == []
    faces = re.findall(r'@font-face \{ font-family: "Wordweft (.*?)"; src: url\(data:', text)
    assert faces == ["Noto Sans", "Noto Sans Tamil", "Noto Sans Telugu"]


def test_interlinear_text_has_each_words_partners_in_tikz_and_the_page(figure):
    text = figure("a.tex", 1, "--view", "interlinear").decode()
    assert re.findall(r"set=[\d.]+, (sure|possible)\] at \S+ (.*);", text) == [
        ("sure", r"{{\telugufont ఎర్ర}}"),
        ("possible", r"{({\telugufont ఎర్ర})}"),
        ("sure", r"{{\telugufont ఇల్లు}}"),
    ]
    options = ("--view", "interlinear", "--partners", "source")
    parsed = Page(figure("a.html", "1,4,5", *options).decode())
    assert parsed.words[4:7] == ["சிவப்பு", "(வீடு)", "வீடு"]
    assert parsed.words[7:] == [*MARKUP.split(), "COVID-19కు", "COVID-19కు"]
    assert parsed.values("data-ends") == ["s1 t1", "s1 t2", "s2 t2", "s1 t1"]
    assert r"\input" not in figure("a.tex", 4, "--view", "interlinear").decode()


def test_layers_with_other_cuts_are_stacked_under_one_sentence():
    pair = Pair.tokenized("to house", "ఇంటికి")
    parts = Alignment(frozenset({(0, 1), (1, 0)}), cuts=frozenset({Cut(Side.TARGET, 0, 4)}))
    layers = {"Cut": parts, "Whole": Alignment(frozenset({(1, 0)}))}
    drawn = PairFigure(1, pair, tuple(FigurePanel(k, Shown.of(pair, v)) for k, v in layers.items()))
    text = interlinear_geometry(drawn, FigureStyle(FigureView.INTERLINEAR))
    assert [word.label.text for word in text.words.values()] == ["to", "house", "ఇంటి-", "కి"]
    assert [each.partner.text for each in text.partners] == ["house", "to", "house"]


def test_suggestions_are_never_passed_off_as_an_annotations_links(figure, capsys):
    assert b"My links (suggested by Weft)" in figure(
        "a.html", "all", "--layer", "My links", given="te-ta.weft"
    )
    figure("a.svg", 1, "--layer", "My links", given="te-ta.weft")
    assert capsys.readouterr().err == "My links: suggested by Weft.\n"


def test_errors_are_marked_only_on_request(figure):
    def marks(*options):
        text = figure("a.tex", 1, "--layer", "SimAlign Argmax", *options, given="te-ta.weft")
        return set(re.findall(r"\\draw\[(\w+)\]", text.decode()))

    assert marks() == {"sure"}
    assert marks("--errors") == {"correct", "wrong", "missed"}


def test_files_of_links_are_compared_by_their_names(figure, tmp_path):
    for name, text in {"both.txt": "a b ||| x y", "one": "0-0 1-1", "two": "0-0 1-0"}.items():
        (tmp_path / name).write_text(text + "\n")
    options = ("--links", "one", "--links", "two", "--view", "difference")
    text = figure("a.tex", 1, *options, given="both.txt").decode()
    assert r"\draw[only in B] (s2) to[link] (t1);" in text
    assert "{only in two}" in text


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("--raw",), ["ta", ":", "ma", "no"]),
        (("--raw", "--word-characters", ":"), ["ta:", "ma", "no"]),
        (("--tokenized", "--swap-sides"), ["no", "ta:", "ma"]),
    ],
)
def test_text_is_read_with_the_options_of_the_other_commands(figure, tmp_path, options, words):
    (tmp_path / "raw.txt").write_text("ta: ma ||| no\n")
    assert Page(figure("a.html", 1, *options, given="raw.txt").decode()).words == words


def test_a_projects_sides_are_not_swapped(figure, capsys):
    figure("a.svg", 1, "--swap-sides", given="te-ta.weft", status=2)
    assert "its sides can't be swapped" in capsys.readouterr().err


def test_morphemes_glosses_and_unaligned_words_reach_tikz_and_the_page():
    pair = Pair.tokenized("ఇంటికి ఆ", "to house")
    pair = replace(pair, source=replace(pair.source, glosses=("house-DAT", "that")))
    cuts, alone = frozenset({Cut(Side.SOURCE, 0, 4)}), frozenset({Token(Side.SOURCE, 2)})
    links = Alignment(frozenset({(0, 1), (1, 0)}), unaligned=alone, cuts=cuts)
    drawn = PairFigure(1, pair, (FigurePanel("Mine", Shown.of(pair, links)),))
    style = FigureStyle(rows=frozenset({"gloss", "roman"}))
    for text in (tikz(drawn, style), page([drawn], style, "")):
        assert all(part in text for part in ("DAT", "iṁṭi", "కి"))
        assert "‘" not in text
    assert re.search(r"unaligned=below\] \(s3\)", tikz(drawn, style))
    heights = dict(re.findall(r"(\w+)/.style=\{word, minimum height=([\d.]+)", tikz(drawn, style)))
    assert float(heights["source"]) > float(heights["target"]) + 15
    assert Page(page([drawn], style, "")).values("data-whole")[:3] == ["s1", "s1", "s2"]


@pytest.mark.parametrize(
    ("output", "pair", "options", "complaint"),
    [
        ("a.svg", 0, (), "no pair 0: the pairs are 1 to 5"),
        ("a.svg", 6, (), "no pair 6"),
        ("a.svg", "one", (), "not a choice of pairs"),
        ("a.svg", "1-2", (), "Only a web page"),
        ("a.svg", 5, (), "A side of pair 5 is empty"),
        ("a.tex", 5, (), "A side of pair 5 is empty"),
        ("a.jpg", 1, (), "must end in one of .pdf"),
        ("te-ta.weft", 1, (), "must end in"),
        ("absent/a.svg", 1, (), "folder is missing"),
        ("a.tex", 1, ("--view", "heatmap"), "can't be written as TikZ"),
        ("a.pdf", 1, ("--view", "difference"), "of two layers, not 1"),
        ("a.pdf", 1, ("--layer", "Weft"), "is not a project"),
    ],
)
def test_bad_input_gets_one_sentence_and_no_file(
    figure, capsys, tmp_path, output, pair, options, complaint
):
    before = set(tmp_path.iterdir())
    figure(output, pair, *options, status=2)
    assert complaint in capsys.readouterr().err.splitlines()[-1]
    assert set(tmp_path.iterdir()) == before


def test_an_input_is_never_replaced(figure, tmp_path, capsys):
    (tmp_path / "text.tex").write_text("a ||| b\n")
    figure("text.tex", 1, given="text.tex", status=2)
    assert "is one of the inputs" in capsys.readouterr().err


def test_pairs_are_chosen_by_number_once_each_and_within_a_limit():
    assert pair_numbers.positions(" 5, 3–1,2", 5) == [4, 0, 1, 2]
    with pytest.raises(WordweftError, match="up to 5,000 pairs"):
        formats.check(".html", FigureView.DIAGRAM, 5001)


def other_program(*command):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    return subprocess.run(command, check=True, capture_output=True, timeout=170).stdout


@pytest.mark.full
@pytest.mark.parametrize("pair", [1, 2, 3, 4])
@pytest.mark.parametrize("view", ["diagram", "heatmap"])
def test_other_programs_show_the_same_without_any_font(figure, tmp_path, monkeypatch, pair, view):
    png, _, _ = (figure(name, pair, "--view", view) for name in ("a.png", "a.svg", "a.pdf"))
    (tmp_path / "fonts.conf").write_text("<fontconfig/>")
    monkeypatch.setenv("FONTCONFIG_FILE", str(tmp_path / "fonts.conf"))
    for seen in (
        other_program("rsvg-convert", "--dpi-x=300", "--dpi-y=300", "a.svg"),
        other_program("pdftoppm", "-r", "300", "-png", "a.pdf"),
    ):
        assert likeness(QImage.fromData(png), QImage.fromData(seen)) > 0.85


@pytest.mark.full
@pytest.mark.parametrize("pair", [1, 2, 3, 4])
@pytest.mark.parametrize("view", ["diagram", "interlinear"])
def test_xelatex_sets_every_letter(figure, tmp_path, pair, view):
    text = figure("a.tex", pair, "--view", view, "--show", "roman").decode()
    shutil.copytree(FONTS, tmp_path, dirs_exist_ok=True)  # as the manual says to use them
    text = re.sub(r"\{Noto Sans ?(\w*)\}", r"{NotoSans\1-Regular.ttf}", text)
    (tmp_path / "a.tex").write_text(text, encoding="utf-8")
    other_program("xelatex", "-halt-on-error", "-interaction=nonstopmode", "a.tex")
    assert "Missing character" not in (tmp_path / "a.log").read_text(errors="replace")
