"""How words and links look. Kinds of link differ in line style as well as in colour."""

from collections import defaultdict
from collections.abc import Collection
from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from wordweft.links import Token, ends
from wordweft_app.drawing.geometry import LINE, Geometry
from wordweft_app.widgets import theme
from wordweft_app.widgets.text import shaped
from wordweft_app.workspace.selection import Selection
from wordweft_app.workspace.shown import Mark, Shown

_DASHES = {Mark.POSSIBLE: [6.0, 2, 1, 2], Mark.WRONG: [4.0, 2], Mark.MISSED: [1, 1.8]}
_NO_SELECTION = Selection()
_LOOKS_LIKE = {Mark.BOTH: Mark.SURE, Mark.ONLY_A: Mark.WRONG, Mark.ONLY_B: Mark.MISSED}


def _color(mark: Mark) -> str:
    colors = theme.colors()
    return {Mark.WRONG: colors.wrong, Mark.MISSED: colors.missed}.get(mark, colors.accent)


def pen(mark: Mark, opacity: float = 1, width: float = 1.8) -> QPen:
    mark = _LOOKS_LIKE.get(mark, mark)
    return _pen(_color(mark), mark, opacity, width)


@cache
def _pen(color: str, mark: Mark, opacity: float, width: float) -> QPen:
    result = QPen(theme.faded(color, opacity), width, c=Qt.PenCapStyle.FlatCap)
    if mark in _DASHES:
        result.setDashPattern(_DASHES[mark])
    return result


@cache
def _outline(color: str, width: float = 1) -> QPen:
    return QPen(QColor(color), width)


def draw_spot(painter: QPainter, centre: QPointF, radius: float, mark: Mark) -> None:
    """In a grid: a dot for a link, a ring if possible, a cross if wrong, a square if missed."""
    mark = _LOOKS_LIKE.get(mark, mark)
    ink, paper = QColor(_color(mark)), QColor(theme.colors().paper)
    box = QRectF(centre, centre).adjusted(-radius, -radius, radius, radius)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(paper)
    painter.drawEllipse(centre, radius * 1.8, radius * 1.8)
    painter.setPen(QPen(ink, 1.6))
    painter.setBrush(ink if mark in (Mark.SURE, Mark.CORRECT) else paper)
    if mark is Mark.WRONG:
        painter.drawLines([box.topLeft(), box.bottomRight(), box.topRight(), box.bottomLeft()])
    elif mark is Mark.MISSED:
        painter.drawRect(box)
    else:
        painter.drawEllipse(box)


def draw_doubt(painter: QPainter, centre: QPointF) -> None:
    colors, sign = theme.colors(), shaped("?", 8)
    painter.setPen(_outline(colors.doubt, 1.2))
    painter.setBrush(QColor(colors.paper))
    painter.drawEllipse(centre, 6.5, 6.5)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    sign.draw(painter, centre.x() - sign.width / 2, centre.y())


def draw_pair(
    painter: QPainter,
    geometry: Geometry,
    shown: Shown,
    area: QRectF,
    selection: Selection = _NO_SELECTION,
    hover: Collection[Token] = (),
) -> None:
    """Draws what lies in `area`. The links of the words pointed at stand out from the rest."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if not hover and len(selection.links) == 1 and selection.links <= shown.marks.keys():
        hover = selection.tokens
    focus = set(hover or selection.active)
    matches = all if len(hover) == 2 else any  # two hovered words are the ends of one link
    lit = {link for link in shown.marks if focus and matches(end in focus for end in ends(link))}
    for link, mark in sorted(shown.marks.items(), key=lambda item: item[0] in lit):
        curve = geometry.curve(link)
        if curve.controlPointRect().adjusted(-8, -8, 8, 8).intersects(area):
            doubtful = link in shown.doubtful_links
            opacity = 1 if link in lit else 0.3 if lit else 0.5 if doubtful else 0.9
            painter.strokePath(curve, pen(mark, opacity, 2.8 if link in lit else 1.8))
            if doubtful and (link in lit or not lit):
                draw_doubt(painter, curve.pointAtPercent(0.2))
    guide = QPen(QColor(theme.colors().muted), 1, Qt.PenStyle.DashLine)
    for link in selection.links - shown.alignment.links if len(selection.tokens) < 40 else ():
        painter.strokePath(geometry.curve(link), guide)
    painter.setPen(_outline(theme.colors().muted))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for outline in geometry.cut_words(shown.alignment):
        painter.drawRoundedRect(outline, 6, 6)
    partners = {token for link in lit for token in ends(link)} | set(hover)
    boxes = {token: box for token, box in geometry.boxes.items() if box.intersects(area)}
    _draw_boxes(painter, boxes, shown, selection, partners)
    for token, box in boxes.items():
        _draw_word(painter, geometry, token, box, unaligned=token in shown.alignment.unaligned)


def _draw_boxes(
    painter: QPainter,
    boxes: dict[Token, QRectF],
    shown: Shown,
    selection: Selection,
    lit: set[Token],
) -> None:
    """Those that look alike go together, since changing the pen costs as much as a box."""
    colors, selected = theme.colors(), selection.tokens
    outlines = dict.fromkeys(shown.doubtful_words, (colors.doubt, 1.3))
    outlines |= {t: (colors.accent, 2.4 if t == selection.cursor else 1) for t in selected}
    alike = defaultdict(list)
    for token, box in boxes.items():
        alike[outlines.get(token), token in selected or token in lit].append(box)
    for (outline, tinted), group in alike.items():
        painter.setPen(_outline(*outline) if outline else QPen(Qt.PenStyle.NoPen))
        painter.setBrush(QColor(colors.tint if tinted else colors.chip))
        for box in group:
            painter.drawRoundedRect(box, 5, 5)
    painter.setBrush(Qt.BrushStyle.NoBrush)


def _draw_word(
    painter: QPainter, geometry: Geometry, token: Token, box: QRectF, *, unaligned: bool
) -> None:
    colors, label = theme.colors(), geometry.labels[token]
    painter.setPen(_outline(colors.muted if unaligned else colors.text))
    centre, under = box.center(), geometry.under[token]
    line = centre.y() - (0 if geometry.beside else sum(x.points * LINE for x in under) / 2)
    left = box.left() + label.points * 0.45 if geometry.beside else centre.x() - label.width / 2
    label.draw(painter, left, line)
    for n, small in enumerate(under):
        painter.setPen(_outline(colors.muted))
        if geometry.beside:
            small.draw(painter, box.right() - label.points * 0.45 - small.width, line)
        else:
            middle = line + label.points * 0.9 + small.points * LINE * (n + 0.5)
            small.draw(painter, centre.x() - small.width / 2, middle)
    if unaligned:
        anchor = geometry.anchor(token)
        outward = anchor - centre
        centre = anchor + outward * (8 / outward.manhattanLength())
        painter.setPen(_outline(colors.muted, 1.4))
        painter.drawEllipse(centre, 4.5, 4.5)
        painter.drawLine(centre + QPointF(-6, 6), centre + QPointF(6, -6))
