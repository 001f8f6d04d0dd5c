"""The kinds of file that a figure can be, and which figures each can hold. Needs no Qt."""

from pathlib import Path

from wordweft.errors import WordweftError
from wordweft_app.features.figures.figure import FigureView

FORMATS = {
    ".pdf": "PDF",
    ".svg": "SVG",
    ".png": "PNG",
    ".tex": "TikZ, for LaTeX",
    ".html": "Web page of many pairs",
}
MOST_PAIRS = 5000
"""In a web page. A browser is slow to open more."""


def check(suffix: str, view: FigureView, pairs: int) -> None:
    if suffix in (".tex", ".html") and view in (FigureView.HEATMAP, FigureView.GRID):
        kind = "TikZ" if suffix == ".tex" else "a web page"
        raise WordweftError(f"A {view.value} can't be written as {kind}; choose PDF, SVG or PNG.")
    if pairs > 1 and suffix != ".html":
        raise WordweftError("Only a web page (.html) holds more than one pair.")
    if pairs > MOST_PAIRS:
        raise WordweftError(f"A web page holds up to {MOST_PAIRS:,} pairs, not {pairs:,}.")


def suffix_of(path: Path) -> str:
    if (suffix := path.suffix.lower()) not in FORMATS:
        raise WordweftError(f"The name {path} must end in one of {', '.join(FORMATS)}.")
    return suffix
