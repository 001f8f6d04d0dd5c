"""How words and links look. Kinds of link differ in line style as well as in colour."""

from collections import defaultdict
from collections.abc import Collection
from functools import cache
from itertools import islice

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from wordweft.links import Link, Side, Token, ends
from wordweft_app.drawing.bundles import are_crowded, bundles
from wordweft_app.drawing.geometry import Geometry
from wordweft_app.drawing.small_rows import LINE
from wordweft_app.widgets import theme
from wordweft_app.widgets.text import shaped
from wordweft_app.workspace.selection import Selection
from wordweft_app.workspace.shown import Mark, Shown

_DASHES = {Mark.POSSIBLE: [6.0, 2, 1, 2], Mark.WRONG: [4.0, 2], Mark.MISSED: [1, 1.8]}
LEAST_READABLE = 7
"""In points."""
NO_SELECTION = Selection()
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
def solid(color: str, width: float = 1, opacity: float = 1) -> QPen:
    return QPen(theme.faded(color, opacity), width)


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
    painter.setPen(solid(colors.doubt, 1.2))
    painter.setBrush(QColor(colors.paper))
    painter.drawEllipse(centre, 6.5, 6.5)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    sign.draw(painter, centre.x() - sign.width / 2, centre.y())


def draw_key(painter: QPainter, centre: QPointF, digit: int) -> None:
    """The key that chooses a candidate."""
    colors, sign = theme.colors(), shaped(str(digit), 8.25)
    painter.setPen(solid(colors.paper))
    painter.setBrush(QColor(colors.text if digit == 1 else colors.muted))
    painter.drawRoundedRect(QRectF(centre, centre).adjusted(-6.5, -7, 6.5, 7), 3, 3)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    sign.draw(painter, centre.x() - sign.width / 2, centre.y())


def draw_magnified(
    painter: QPainter, text: str, at: QPointF, area: QRectF, *, before: float = 0.5
) -> None:
    """A word in hand, where the view's own text is too small to read.

    `before` is the share of its width that lies to the left of `at`.
    """
    colors, label = theme.colors(), shaped(text, 11)
    width = label.width + 12
    left = max(min(at.x() - width * before, area.right() - width - 2), area.left() + 2)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(solid(colors.accent))
    painter.setBrush(QColor(colors.tint))
    painter.drawRoundedRect(QRectF(left, at.y() - 12, width, 24), 5, 5)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(solid(colors.text))
    label.draw(painter, left + 6, at.y())


def draw_unaligned(painter: QPainter, centre: QPointF, radius: float) -> None:
    reach = QPointF(radius, -radius) * 4 / 3
    painter.setPen(solid(theme.colors().muted, 1.4))
    painter.drawEllipse(centre, radius, radius)
    painter.drawLine(centre - reach, centre + reach)


def lit_links(shown: Shown, selection: Selection, hover: Collection[Token]) -> set[Link]:
    """The links that are pointed at, or else those of the word in hand."""
    if not hover and len(selection.links) == 1 and selection.links <= shown.marks.keys():
        return set(selection.links)
    sources, targets = (
        {token.place for token in hover or selection.active if token.side is side} for side in Side
    )
    if sources and targets:  # they are the ends of links
        return {(i, j) for i, j in shown.marks if i in sources and j in targets}
    return {(i, j) for i, j in shown.marks if i in sources or j in targets}


def _draw_links(
    painter: QPainter, geometry: Geometry, shown: Shown, area: QRectF, lit: set[Link], calm: bool
) -> None:
    drawn = bundles(shown)
    crowded = calm and are_crowded(drawn)
    rest, width = (0.13 if lit else 0.5, 1.3) if crowded else (0.3 if lit else 0.9, 1.8)
    in_hand, signs = [], list[QPointF]()
    for bundle in drawn:
        strands = geometry.strands(bundle)
        opacity = rest * 0.6 if bundle.doubtful and not lit else rest
        for path, links in strands:
            if not lit.isdisjoint(links):
                in_hand.append((path, bundle.mark))
            elif path.controlPointRect().adjusted(-8, -8, 8, 8).intersects(area):
                painter.strokePath(path, pen(bundle.mark, opacity, width))
        trunk, links = strands[0]
        if bundle.doubtful and (not lit.isdisjoint(links) if lit else not crowded):
            places = map(trunk.pointAtPercent, (0.2, 0.35, 0.8, 0.65))
            free = (at for at in places if all(QLineF(at, x).length() > 16 for x in signs))
            signs += list(islice(free, 1))
    for path, mark in in_hand:
        painter.strokePath(path, pen(mark, 1, 2.8))
    for centre in signs:
        draw_doubt(painter, centre)


def draw_pair(
    painter: QPainter,
    geometry: Geometry,
    shown: Shown,
    area: QRectF,
    selection: Selection = NO_SELECTION,
    hover: Collection[Token] = (),
    *,
    calm: bool = False,
) -> None:
    """Draws what lies in `area`. The links of the words pointed at stand out from the rest.

    With `calm`, lines that crowd are faint until they are pointed at.
    """
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    lit = lit_links(shown, selection, hover)
    _draw_links(painter, geometry, shown, area, lit, calm)
    guide = QPen(QColor(theme.colors().muted), 1, Qt.PenStyle.DashLine)
    for link in selection.links - shown.alignment.links if len(selection.tokens) < 40 else ():
        painter.strokePath(geometry.curve(link), guide)
    painter.setPen(solid(theme.colors().muted))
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
        painter.setPen(solid(*outline) if outline else QPen(Qt.PenStyle.NoPen))
        painter.setBrush(QColor(colors.tint if tinted else colors.chip))
        for box in group:
            painter.drawRoundedRect(box, 5, 5)
    painter.setBrush(Qt.BrushStyle.NoBrush)


def _draw_word(
    painter: QPainter, geometry: Geometry, token: Token, box: QRectF, *, unaligned: bool
) -> None:
    colors, label = theme.colors(), geometry.labels[token]
    painter.setPen(solid(colors.muted if unaligned else colors.text))
    centre, under = box.center(), geometry.under[token]
    line = centre.y() - (0 if geometry.beside else sum(x.points * LINE for x in under) / 2)
    left = box.left() + label.points * 0.45 if geometry.beside else centre.x() - label.width / 2
    label.draw(painter, left, line)
    for n, small in enumerate(under):
        painter.setPen(solid(colors.muted))
        if geometry.beside:
            small.draw(painter, box.right() - label.points * 0.45 - small.width, line)
        else:
            middle = line + label.points * 0.9 + small.points * LINE * (n + 0.5)
            small.draw(painter, centre.x() - small.width / 2, middle)
    if unaligned:
        anchor = geometry.anchor(token)
        outward = anchor - centre
        draw_unaligned(painter, anchor + outward * (8 / outward.manhattanLength()), 4.5)
