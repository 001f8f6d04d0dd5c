"""How interlinear text looks. Kinds of partner differ in shape as well as in colour."""

from collections.abc import Collection

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from wordweft.links import Token, ends
from wordweft_app.drawing.interlinear import Interlinear, PlacedLabel
from wordweft_app.drawing.painter import NO_SELECTION, draw_unaligned, lit_links, pen, solid
from wordweft_app.drawing.partners import Partner
from wordweft_app.widgets import theme
from wordweft_app.workspace.selection import Selection
from wordweft_app.workspace.shown import Mark, Shown

BOXED = (Mark.MISSED, Mark.ONLY_A, Mark.ONLY_B)
"""Partners that have a frame, in the style of their line in a diagram."""
_CALM = (Mark.SURE, Mark.CORRECT, Mark.BOTH, Mark.POSSIBLE)


def partner_color(partner: Partner) -> str:
    if partner.doubtful and partner.mark in _CALM:
        return theme.colors().doubt
    return pen(partner.mark).color().name()


def underline_pen(mark: Mark) -> QPen:
    return pen(mark, 0.4, 1.2) if mark in _CALM else pen(mark, 1, 1.5)


def draw_partner(painter: QPainter, partner: Partner, box: QRectF, text: PlacedLabel) -> None:
    label, left, middle = text
    if partner.mark in BOXED:
        painter.setPen(pen(partner.mark, 1, 1.2))
        painter.drawRoundedRect(box.adjusted(1.5, 1, -1.5, -0.5), 3, 3)
    painter.setPen(solid(partner_color(partner)))
    label.draw(painter, left, middle)
    if partner.mark is Mark.WRONG:
        painter.setPen(solid(theme.colors().wrong, 0.9, 0.75))
        y = middle + label.points * 0.08
        painter.drawLine(QLineF(left - 1, y, left + label.width + 1, y))


def draw_interlinear(painter: QPainter, text: Interlinear, shown: Shown, area: QRectF) -> None:
    """Draws what lies in `area`, as it is when no word is in hand."""
    colors, top, bottom = theme.colors(), area.top() - 60, area.bottom() + 60
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(solid(colors.border))
    painter.drawLine(*text.divider)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colors.highlighter))
    _draw_boxes(painter, [text.boxes[token] for token in shown.doubtful_words], inset=1)
    _draw_boxes(painter, text.differences, inset=1)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for left, right, y, mark in text.underlines:
        painter.setPen(underline_pen(mark))
        painter.drawLine(QLineF(left, y, right, y))
    unaligned = shown.alignment.unaligned
    for token, (label, left, middle) in text.words.items():
        if top < middle < bottom:
            painter.setPen(solid(colors.muted if token in unaligned else colors.text))
            label.draw(painter, left, middle)
    painter.setPen(solid(colors.muted))
    for label, left, middle in text.notes:
        if top < middle < bottom:
            label.draw(painter, left, middle)
    for token in unaligned:
        box = text.boxes[token]
        draw_unaligned(painter, QPointF(box.center().x(), box.bottom() + 3), 3.5)
    for each in text.partners:
        if top < each.text.middle < bottom:
            draw_partner(painter, each.partner, each.box, each.text)


def draw_hand(
    painter: QPainter,
    text: Interlinear,
    shown: Shown,
    selection: Selection = NO_SELECTION,
    hover: Collection[Token] = (),
) -> None:
    """Draws what goes behind the text: the words in hand, their partners, and lines to those."""
    colors, lit = theme.colors(), lit_links(shown, selection, hover)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for link in lit:
        painter.strokePath(text.curve(link), pen(shown.marks[link], 0.5, 1.8))
    guide = QPen(theme.faded(colors.muted, 0.8), 1, Qt.PenStyle.DashLine)
    for link in selection.links - shown.alignment.links if len(selection.tokens) < 40 else ():
        painter.strokePath(text.curve(link), guide)
    words = {token for link in lit for token in ends(link)}.union(hover) - selection.tokens
    pointed = set(hover) if len(hover) == 2 else None
    written = [
        each.box
        for each in text.partners
        if any(link in lit or set(ends(link)) == pointed for link in each.links)
    ]
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colors.tint))
    _draw_boxes(painter, [text.boxes[token] for token in words] + written)
    for token in selection.tokens:
        painter.setPen(solid(colors.accent, 2.2 if token == selection.cursor else 1))
        _draw_boxes(painter, [text.boxes[token]], inset=-0.5)
    painter.setBrush(Qt.BrushStyle.NoBrush)


def _draw_boxes(painter: QPainter, boxes: list[QRectF], inset: float = 0) -> None:
    for box in boxes:
        painter.drawRoundedRect(box.adjusted(inset, inset, -inset, -inset), 4, 4)
