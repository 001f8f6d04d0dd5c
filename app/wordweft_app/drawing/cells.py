"""Where a pair's words and cells lie in a grid: source words down the side, target words on top."""

import math
from dataclasses import dataclass, field
from functools import cached_property

from PySide6.QtCore import QPointF, QRectF, QSizeF

from wordweft.corpus import Pair
from wordweft.links import Link, Side, Token
from wordweft_app.widgets.text import Label, directed, shaped

SLANT = 60
"""Of the target's words, in degrees."""
PAD = 8
RISE, LEAN = math.sin(math.radians(SLANT)), math.cos(math.radians(SLANT))
_POINTS = (12, 11, 10, 9.5, 9, 8.5, 8, 7.5, 7, 6.5, 6, 5.5, 5, 4.5, 4, 3.5, 3, 2.6, 2.2)
_SCROLLING_POINTS = 9.5
_COLUMN, _ROW = 2.25, 1.65
"""The least size of a cell, in its words' points. Telugu's marks reach far above and below."""
_FIGURE_POINTS = 10.5

_Points = tuple[float, float]
"""Of the source's words and of the target's."""
GridLabels = tuple[list[Label], list[Label]]


@dataclass(frozen=True, eq=False)
class Cells:
    labels: GridLabels
    step: QSizeF
    """The size of a cell."""
    frame: QRectF
    """The part in which cells are seen. They scroll in it, and the words stay beside it."""
    offset: QPointF = field(default_factory=QPointF)

    @cached_property
    def whole(self) -> QRectF:
        return QRectF(self.frame.topLeft() - self.offset, _extent(self.labels, self.step))

    @property
    def size(self) -> QSizeF:
        """Up to the end of the frame, or of the word that leans furthest over it."""
        words, columns = self.labels[Side.TARGET], self.middles(Side.TARGET, self.frame)
        tips = (x + words[n].width * LEAN + words[n].points for n, x in columns.items())
        return QSizeF(max([self.frame.right(), *tips]), self.frame.bottom())

    def cell(self, link: Link) -> QRectF:
        corner = QPointF(link[1] * self.step.width(), link[0] * self.step.height())
        return QRectF(self.frame.topLeft() + corner - self.offset, self.step)

    def middles(self, side: Side, area: QRectF) -> dict[int, float]:
        """The y of each row, or the x of each column, that reaches into an area."""
        whole, step = self.whole, self.step
        start, size = (whole.left(), step.width()) if side else (whole.top(), step.height())
        return {place: start + (place + 0.5) * size for place in self.within(area)[side]}

    def word_place(self, token: Token) -> QPointF:
        """Just outside the frame, beside the word's row or above its column."""
        middle, corner = self.band(token).center(), self.frame.topLeft() - QPointF(30, 14)
        return QPointF(middle.x(), corner.y()) if token.side else QPointF(corner.x(), middle.y())

    def band(self, token: Token) -> QRectF:
        last = len(self.labels[token.side.other]) - 1
        return self.cell(token.link_to(0)) | self.cell(token.link_to(last))

    def within(self, area: QRectF) -> tuple[range, range]:
        """The rows and the columns that reach into an area."""
        whole = self.whole
        seen = (area & self.frame).translated(-whole.topLeft())
        width, height = self.step.width(), self.step.height()
        return (
            range(int(seen.top() / height), math.ceil(seen.bottom() / height)),
            range(int(seen.left() / width), math.ceil(seen.right() / width)),
        )

    def under(self, point: QPointF) -> tuple[Token, ...]:
        """The word at a point, or the two ends of the cell there."""
        frame, x, y = self.frame, point.x(), point.y()
        x -= max(frame.top() - y, 0) * LEAN / RISE  # follow the slant down to the word's column
        if x >= frame.right() or y >= frame.bottom():
            return ()
        row = Token(Side.SOURCE, int((y - self.whole.top()) / self.step.height()))
        column = Token(Side.TARGET, int((x - self.whole.left()) / self.step.width()))
        within = {row: y >= frame.top(), column: x >= frame.left()}
        return tuple(token for token, inside in within.items() if inside)


def fit_cells(pair: Pair, room: QSizeF, zoom: float = 1, least: float = 0) -> Cells:
    """Fills the room, with the largest words that keep clear of each other, and then zooms.

    It scrolls only if it is zoomed, if cells would be smaller than `least`, or if no words fit.
    """
    rows, columns = (max(count, 1) for count in pair.shape)
    limits = 0.3 * room.width(), 0.36 * room.height()
    longest = [_widest(words) for words in _labels(pair, (1, 1), (math.inf, math.inf))]

    def corner_and_free(points: _Points) -> tuple[QPointF, QSizeF]:
        source, target = (min(longest[side] * points[side], limits[side]) for side in Side)
        corner = _corner(source, target, points[Side.TARGET])
        return corner, room - QSizeF(corner.x() + target * LEAN * 0.8, corner.y())

    def fits(points: _Points) -> bool:
        free, (width, height) = corner_and_free(points)[1], _least_step(points)
        whole_words = all(longest[side] * points[side] <= limits[side] for side in Side)
        if not whole_words and max(points) > _SCROLLING_POINTS:
            return False
        return width * columns <= free.width() and height * rows <= free.height()

    # Both sides as large as they can be together. Then the one that has room grows a little.
    points = next(filter(fits, zip(_POINTS, _POINTS, strict=True)), None)
    if points is None or min(points) < min(least / _COLUMN, _SCROLLING_POINTS):
        points = _SCROLLING_POINTS, _SCROLLING_POINTS
    shared = points[0]
    larger = [size for size in _POINTS if shared < size <= min(1.5 * shared, _SCROLLING_POINTS)]
    uneven = (each for size in larger for each in ((size, shared), (shared, size)))
    points = next(filter(fits, uneven), points)
    free, (width, height) = corner_and_free(points)[1], _least_step(points)
    # Whole pixels, or the picture's cells and the lines between them would part by one.
    step = QSizeF(
        int(max(min(free.width() / columns, 48), width, least) * zoom),
        int(max(min(free.height() / rows, 40), height, least) * zoom),
    )
    points = points[0] * zoom, points[1] * zoom
    labels, (corner, free) = _labels(pair, points, limits), corner_and_free(points)
    whole = _extent(labels, step)
    spare = (free - whole).expandedTo(QSizeF(0, 0)) / 2
    corner += QPointF(int(spare.width()), int(spare.height()))
    return Cells(labels, step, QRectF(corner, whole.boundedTo(free)))


def whole_cells(pair: Pair, least: float = 0) -> Cells:
    """Square cells, all of them in sight, with no room to spare."""
    labels = _labels(pair, (_FIGURE_POINTS, _FIGURE_POINTS), (math.inf, math.inf))
    side = int(max(_FIGURE_POINTS * _COLUMN, least))
    step = QSizeF(side, side)
    corner = _corner(_widest(labels[0]), _widest(labels[1]), _FIGURE_POINTS) - QPointF(PAD, PAD)
    return Cells(labels, step, QRectF(corner, _extent(labels, step)))


def _least_step(points: _Points) -> tuple[int, int]:
    return math.ceil(points[Side.TARGET] * _COLUMN), math.ceil(points[Side.SOURCE] * _ROW)


def _labels(pair: Pair, points: _Points, widest: tuple[float, float]) -> GridLabels:
    def label(word: str, size: float, limit: float) -> Label:
        whole = shaped(word, size)  # costs nothing once a diagram has measured the word
        return whole if whole.width <= limit else shaped(word, size, limit)

    source, target = (
        [label(directed(token, sentence.text), size, limit) for token in sentence.tokens]
        for sentence, size, limit in zip((pair.source, pair.target), points, widest, strict=True)
    )
    return source, target


def _widest(labels: list[Label]) -> float:
    return max([label.width for label in labels], default=0)


def _corner(source: float, target: float, points: float) -> QPointF:
    """Where the cells begin, after the widest word of each side."""
    return QPointF(int(source) + 2 * PAD, int(target * RISE + points / 2) + 2 * PAD)


def _extent(labels: GridLabels, step: QSizeF) -> QSizeF:
    return QSizeF(step.width() * len(labels[Side.TARGET]), step.height() * len(labels[Side.SOURCE]))
