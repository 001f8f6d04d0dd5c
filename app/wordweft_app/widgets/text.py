"""Measuring and drawing whole tokens, never characters, so that scripts are shaped properly."""

import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from wordweft_app.widgets import theme

BASELINE = 0.45
"""How far it is below the middle of a line, in the text's points."""
_MEASURED_AT = 20
_LONGEST = 36  # times the text size


class Label(NamedTuple):
    text: str
    points: float
    width: float

    def draw(self, painter: QPainter, left: float, middle: float) -> None:
        painter.setFont(_font(self.points))
        painter.drawText(QPointF(left, middle + self.points * BASELINE), self.text)


class PlacedLabel(NamedTuple):
    label: Label
    left: float
    middle: float


def draw_labels(painter: QPainter, labels: Iterable[PlacedLabel]) -> None:
    """Quicker than drawing each, as the font is set only when it changes."""
    size = None
    for (text, points, _), left, middle in labels:
        if points != size:
            painter.setFont(_font(size := points))
        painter.drawText(QPointF(left, middle + points * BASELINE), text)


@lru_cache(maxsize=4096)
def shaped(token: str, points: float, widest: float | None = None) -> Label:
    text, width = _measured(token, round(widest * _MEASURED_AT / points) if widest else None)
    return Label(text, points, width * points / _MEASURED_AT)


@lru_cache(maxsize=4096)
def unit_width(token: str) -> float:
    """At one point."""
    return _measured(token, None)[1] / _MEASURED_AT


@lru_cache(maxsize=4096)
def visible(token: str) -> str:
    """A token that would draw as nothing is shown by its code, and a line break by a sign."""
    if token and all(unicodedata.category(character)[0] in "CZ" for character in token):
        return " ".join(f"U+{ord(character):04X}" for character in token[:3])
    return "↵".join(token.splitlines())


@lru_cache(maxsize=256)
def is_right_to_left(text: str) -> bool:
    """By most of the letters, since a sentence may well start with a Latin name."""
    directions = [unicodedata.bidirectional(character) for character in text[:80]]
    return directions.count("R") + directions.count("AL") > directions.count("L")


def directed(text: str, sentence: str) -> str:
    """Sets text in its sentence's direction, which turns brackets and places the full stop."""
    return f"\u202b{visible(text)}\u202c" if is_right_to_left(sentence) else text


def undirected(text: str) -> str:
    return text.removeprefix("\u202b").removesuffix("\u202c")


@cache
def _font(points: float) -> QFont:
    """Without hinting, a word's width is in proportion to its size."""
    font = theme.font(points)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return font


@lru_cache(maxsize=20_000)
def _measured(token: str, widest: int | None) -> tuple[str, float]:
    metrics = QFontMetricsF(_font(_MEASURED_AT))
    text, widest = visible(token[:200]), widest or _LONGEST * _MEASURED_AT
    if (width := metrics.horizontalAdvance(text)) > widest:
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, widest)
        width = metrics.horizontalAdvance(text)
    return text, width
