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
_POINTS = 9.5
_ROOMY_POINTS = 12
_FIGURE_POINTS = 10.5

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
    """Fills the room, but no cell is smaller than `least` or than the height of its word."""
    rows, columns = (max(count, 1) for count in pair.shape)
    roomy = min(room.width() / (columns + 5), room.height() / (rows + 4)) > 32
    points = (_ROOMY_POINTS if roomy else _POINTS) * zoom
    labels = _labels(pair, points, (0.3 * room.width(), 0.36 * room.height()))
    corner = _corner(labels, points)
    free = room - QSizeF(corner.x() + _widest(labels[Side.TARGET]) * LEAN / 3, corner.y())
    # Whole pixels, or the picture's cells and the lines between them would part by one.
    step = QSizeF(
        int(max(min(free.width() / columns, 48) * zoom, points * 2, least * zoom)),
        int(max(min(free.height() / rows, 40) * zoom, points * 1.7, least * zoom)),
    )
    whole = _extent(labels, step)
    spare = (free - whole).expandedTo(QSizeF(0, 0)) / 2
    corner += QPointF(int(spare.width()), int(spare.height()))
    return Cells(labels, step, QRectF(corner, whole.boundedTo(free)))


def whole_cells(pair: Pair, least: float = 0) -> Cells:
    """Square cells, all of them in sight, with no room to spare."""
    labels = _labels(pair, _FIGURE_POINTS, (math.inf, math.inf))
    side = int(max(_FIGURE_POINTS * 2.2, least))
    step = QSizeF(side, side)
    corner = _corner(labels, _FIGURE_POINTS) - QPointF(PAD, PAD)
    return Cells(labels, step, QRectF(corner, _extent(labels, step)))


def _labels(pair: Pair, points: float, widest: tuple[float, float]) -> GridLabels:
    def label(word: str, limit: float) -> Label:
        whole = shaped(word, points)  # costs nothing once a diagram has measured the word
        return whole if whole.width <= limit else shaped(word, points, limit)

    source, target = (
        [label(directed(token, sentence.text), limit) for token in sentence.tokens]
        for sentence, limit in zip((pair.source, pair.target), widest, strict=True)
    )
    return source, target


def _widest(labels: list[Label]) -> float:
    return max([label.width for label in labels], default=0)


def _corner(labels: GridLabels, points: float) -> QPointF:
    left, top = _widest(labels[Side.SOURCE]), _widest(labels[Side.TARGET]) * RISE + points / 2
    return QPointF(int(left) + 2 * PAD, int(top) + 2 * PAD)


def _extent(labels: GridLabels, step: QSizeF) -> QSizeF:
    return QSizeF(step.width() * len(labels[Side.TARGET]), step.height() * len(labels[Side.SOURCE]))
