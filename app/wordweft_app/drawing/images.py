"""A drawing as SVG, PDF or PNG. None of them needs a font on the computer that shows it."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPainterPath, QPdfWriter, Qt
from PySide6.QtSvg import QSvgGenerator

SCREEN_DPI = 96
_PRINT_DPI = 300
_MOST_PIXELS = 60_000_000
_LONGEST_SIDE = 32_000  # beyond which Qt doesn't paint
_INCHES_A_METRE = 39.3701


@dataclass(frozen=True, slots=True)
class Drawing:
    bounds: QRectF
    paint: Callable[[QPainter, QRectF], None]
    """Draws at least what lies in an area."""


class _Outliner(QPainter):
    """Draws text as shapes, since QSvgGenerator embeds no font."""

    def drawText(self, *arguments: Any) -> None:  # type: ignore[override]
        point, text = arguments
        outline = QPainterPath()
        outline.setFillRule(Qt.FillRule.WindingFill)  # or there are holes where glyphs overlap
        outline.addText(point, self.font(), text)
        self.fillPath(outline, self.pen().color())


def svg(drawing: Drawing) -> bytes:
    buffer, generator = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(buffer)
    generator.setResolution(SCREEN_DPI)
    generator.setSize(drawing.bounds.size().toSize())
    generator.setViewBox(drawing.bounds)
    generator.setTitle("Word alignment")
    generator.setDescription("Drawn by Wordweft")
    with _Outliner(generator) as painter:
        drawing.paint(painter, drawing.bounds)
    return bytes(buffer.data().data())


def pdf(drawing: Drawing) -> bytes:
    """One page, the size of the drawing to the nearest point."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer, size = QPdfWriter(buffer), drawing.bounds.size() * 72 / SCREEN_DPI
    points = QSizeF(size.toSize())
    writer.setPageSize(
        QPageSize(points, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
    )
    writer.setPageMargins(QMarginsF())
    writer.setResolution(SCREEN_DPI)
    writer.setCreator("Wordweft")
    with QPainter(writer) as painter:
        painter.scale(points.width() / size.width(), points.height() / size.height())
        drawing.paint(painter, drawing.bounds)
    return bytes(buffer.data().data())


def png(drawing: Drawing, most_pixels: int = _MOST_PIXELS) -> bytes:
    """At the resolution of print, or as near to it as so many pixels come."""
    size = drawing.bounds.size()
    scale = min(
        _PRINT_DPI / SCREEN_DPI,
        math.sqrt(most_pixels / (size.width() * size.height())),
        _LONGEST_SIDE / max(size.width(), size.height()),
    )
    image = QImage((size * scale).toSize(), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.scale(image.width() / size.width(), image.height() / size.height())
        drawing.paint(painter, drawing.bounds)
    density = round(scale * SCREEN_DPI * _INCHES_A_METRE)
    image.setDotsPerMeterX(density)
    image.setDotsPerMeterY(density)
    image.save(buffer := QBuffer(), "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())
