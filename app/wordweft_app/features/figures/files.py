"""Turning figures into files. It needs no display, so the window does it in the worker."""

import sys
from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from wordweft.files import replacing
from wordweft.progress import Report, reporting
from wordweft.project.project import Project
from wordweft_app.drawing import images
from wordweft_app.features.figures import formats
from wordweft_app.features.figures.composition import draw
from wordweft_app.features.figures.figure import FigureStyle, FigureSubject, PairFigure
from wordweft_app.features.figures.page import page
from wordweft_app.features.figures.tikz import tikz

_CLIPBOARD_PIXELS = 6_000_000


def _start_qt() -> None:
    """Text is measured at one resolution, so that a figure is the same on every computer."""
    if not QGuiApplication.instance():
        QGuiApplication.setAttribute(Qt.ApplicationAttribute.AA_Use96Dpi)
        # On Windows the offscreen platform has no system fonts, and the usual one always starts.
        platform = "windows:fontengine=freetype" if sys.platform == "win32" else "offscreen"
        QGuiApplication(["wordweft", "-platform", platform])


def write(path: Path, figures: Iterable[PairFigure], style: FigureStyle, name: str) -> None:
    """`name` is the corpus's, and is the title of a web page."""
    _start_qt()
    if (suffix := formats.suffix_of(path)) == ".html":
        content = page(figures, style, name).encode(errors="replace")
    elif suffix == ".tex":
        content = tikz(next(iter(figures)), style).encode(errors="replace")
    else:
        image = {".svg": images.svg, ".pdf": images.pdf, ".png": images.png}[suffix]
        content = image(draw(next(iter(figures)), style))
    with replacing(path, unnamed=True) as draft:
        draft.write_bytes(content)


def export(
    project: Path, subject: FigureSubject, style: FigureStyle, path: Path, report: Report
) -> None:
    with Project.open(project) as own:
        figures = reporting(subject.read(own), report, len(subject.positions), every=20)
        write(path, figures, style, project.stem)


def for_clipboard(figure: PairFigure, style: FigureStyle, tex: bool, _: Report) -> dict[str, bytes]:
    """By MIME type: TikZ, or else PNG and SVG, of which each program takes the one it likes."""
    _start_qt()
    if tex:
        return {"text/plain": tikz(figure, style).encode(errors="replace")}
    drawing = draw(figure, style)
    png = images.png(drawing, _CLIPBOARD_PIXELS)
    return {"image/png": png, "image/svg+xml": images.svg(drawing)}
