"""How interlinear text looks. Kinds of partner differ in shape as well as in colour."""

from collections import defaultdict
from collections.abc import Collection

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from wordweft.links import Token, ends
from wordweft_app.drawing.interlinear import Interlinear
from wordweft_app.drawing.painter import NO_SELECTION, draw_unaligned, lit_links, pen, solid
from wordweft_app.widgets import theme
from wordweft_app.widgets.text import PlacedLabel, draw_labels
from wordweft_app.workspace.selection import Selection
from wordweft_app.workspace.shown import Mark, Shown

BOXED = (Mark.MISSED, Mark.ONLY_A, Mark.ONLY_B)
"""Partners that have a frame, in the style of their line in a diagram."""
_CALM = (Mark.SURE, Mark.CORRECT, Mark.BOTH, Mark.POSSIBLE)


def underline_pen(mark: Mark) -> QPen:
    return pen(mark, 0.4, 1.2) if mark in _CALM else pen(mark, 1, 1.5)


def draw_partners(
    painter: QPainter,
    mark: Mark,
    written: list[tuple[QRectF, PlacedLabel]],
    *,
    doubtful: bool = False,
) -> None:
    """Partners of one kind, each with its box."""
    colors = theme.colors()
    if mark in BOXED:
        painter.setPen(pen(mark, 1, 1.2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for box, _ in written:
            painter.drawRoundedRect(box.adjusted(1.2, 1, -1.2, -0.5), 3, 3)
    painter.setPen(solid(colors.doubt) if doubtful and mark in _CALM else pen(mark).color())
    draw_labels(painter, (text for _, text in written))
    if mark is Mark.WRONG:
        painter.setPen(solid(colors.wrong, 0.9, 0.75))
        for _, (label, left, middle) in written:
            y = middle + label.points * 0.08
            painter.drawLine(QLineF(left - 1, y, left + label.width + 1, y))


def draw_text(painter: QPainter, text: Interlinear, shown: Shown, area: QRectF) -> None:
    """Draws what lies in `area`. It goes over the background."""
    colors, top, bottom = theme.colors(), area.top() - text.reach, area.bottom() + text.reach
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(solid(colors.border))
    painter.drawLine(*text.divider)
    # Those that look alike go together, since changing the pen costs as much as drawing.
    lines, partners = defaultdict(list), defaultdict(list)
    for left, right, y, mark in text.underlines:
        if top < y < bottom:
            lines[mark].append(QLineF(left, y, right, y))
    for mark, alike in lines.items():
        painter.setPen(underline_pen(mark))
        painter.drawLines(alike)
    unaligned = shown.alignment.unaligned
    plain = [word for token, word in text.words.items() if token not in unaligned]
    grey = text.notes + [text.words[token] for token in unaligned]
    for color, labels in ((colors.text, plain), (colors.muted, grey)):
        painter.setPen(solid(color))
        draw_labels(painter, (each for each in labels if top < each.middle < bottom))
    for box in map(text.boxes.__getitem__, unaligned):
        draw_unaligned(painter, QPointF(box.center().x(), box.bottom() + 5), 3.5)
    for each in text.partners:
        if top < each.text.middle < bottom:
            partners[each.partner.mark, each.partner.doubtful].append((each.box, each.text))
    for (mark, is_doubtful), written in partners.items():
        draw_partners(painter, mark, written, doubtful=is_doubtful)


def draw_background(
    painter: QPainter,
    text: Interlinear,
    shown: Shown,
    selection: Selection = NO_SELECTION,
    hover: Collection[Token] = (),
) -> None:
    """Highlights what needs a look, and the words in hand with lines to their partners."""
    colors, lit = theme.colors(), lit_links(shown, selection, hover)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colors.highlighter))
    doubtful = [text.boxes[token] for token in shown.doubtful_words]
    _draw_boxes(painter, doubtful + text.differences, inset=1)
    for link in lit:
        painter.strokePath(text.curve(link), pen(shown.marks[link], 0.5, 1.8))
    guide = QPen(theme.faded(colors.muted, 0.8), 1, Qt.PenStyle.DashLine)
    for link in selection.links - shown.alignment.links if len(selection.tokens) < 40 else ():
        painter.strokePath(text.curve(link), guide)
    words = {token for link in lit for token in ends(link)}.union(hover) - selection.tokens
    written = [each.box for each in text.partners if not lit.isdisjoint(each.links)]
    painter.setBrush(QColor(colors.tint))
    _draw_boxes(painter, [text.boxes[token] for token in words] + written)
    for token in selection.tokens:
        painter.setPen(solid(colors.accent, 2.2 if token == selection.cursor else 1))
        _draw_boxes(painter, [text.boxes[token]], inset=-0.5)
    painter.setBrush(Qt.BrushStyle.NoBrush)


def _draw_boxes(painter: QPainter, boxes: list[QRectF], inset: float = 0) -> None:
    for box in boxes:
        painter.drawRoundedRect(box.adjusted(inset, inset, -inset, -inset), 4, 4)
