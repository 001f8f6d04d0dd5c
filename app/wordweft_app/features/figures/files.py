"""Turning figures into files. It needs no display, so the window does it in the worker."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from wordweft.files import replacing
from wordweft_app.features.figures import formats, images
from wordweft_app.features.figures.composition import draw
from wordweft_app.features.figures.figure import FigureStyle, PairFigure
from wordweft_app.features.figures.page import page
from wordweft_app.features.figures.tikz import tikz


def start_qt() -> None:
    """Text is measured at one resolution, so that a figure is the same on every computer."""
    if not QGuiApplication.instance():
        QGuiApplication.setAttribute(Qt.ApplicationAttribute.AA_Use96Dpi)
        QGuiApplication(["wordweft", "-platform", "offscreen"])


def rendered(figures: Iterable[PairFigure], style: FigureStyle, suffix: str, name: str) -> bytes:
    """`name` is the corpus's, and is the title of a web page."""
    start_qt()
    if suffix == ".html":
        return page(figures, style, name).encode(errors="replace")
    (figure,) = figures
    if suffix == ".tex":
        return tikz(figure, style).encode(errors="replace")
    image = {".svg": images.svg, ".pdf": images.pdf, ".png": images.png}[suffix]
    return image(draw(figure, style))


def write(path: Path, figures: Iterable[PairFigure], style: FigureStyle, name: str) -> None:
    content = rendered(figures, style, formats.suffix_of(path), name)
    with replacing(path, unnamed=True) as draft:
        draft.write_bytes(content)
