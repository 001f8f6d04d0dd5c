"""Which font each part of a word is drawn in, for the formats in which text stays text."""

from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path

import regex
from PySide6.QtGui import QRawFont, QTextLayout

from wordweft_app.widgets import theme
from wordweft_resources import FONTS


@dataclass(frozen=True, slots=True, order=True)
class Font:
    family: str
    """The name under which its makers publish it."""
    script: str = ""
    file: Path | None = None
    """None for a font of this computer, which stands in where no bundled one has the letters."""


def _noto(file: Path) -> Font:
    script = file.stem.removeprefix("NotoSans").removesuffix("-Regular")
    return Font(f"Noto Sans {script}".strip(), script, file)


LATIN = _noto(FONTS / "NotoSans-Regular.ttf")


def runs(text: str) -> list[tuple[Font, str]]:
    graphemes = regex.findall(r"\X", text)
    return [(font, "".join(run)) for font, run in groupby(graphemes, _font_of)]


@cache
def _font_of(grapheme: str) -> Font:
    layout = QTextLayout(grapheme, theme.font(10))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    families = (run.rawFont().familyName() for run in layout.glyphRuns())
    found = (_bundled().get(family, Font(family)) for family in families)
    return next((font for font in found if font != LATIN), LATIN)


@cache
def _bundled() -> dict[str, Font]:
    return {
        QRawFont(str(file), 10).familyName(): _noto(file) for file in FONTS.glob("*Regular.ttf")
    }
