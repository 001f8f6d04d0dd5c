"""Where a pair's words and links lie in a diagram."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainterPath, QPainterPathStroker

from wordweft.corpus import Pair, Sentence
from wordweft.links import Link, Side, Token, ends
from wordweft_app.views.text import Label, directed, is_right_to_left, shaped

_MARGIN = 14
_ROW_POINTS = (18, 16, 14, 12.5, 11)
_COLUMN_POINTS = (15, 13.5, 12, 11, 10)


@dataclass(frozen=True, slots=True, eq=False)
class Geometry:
    """Two rows with the source above, or two columns with the source on the left."""

    columns: bool
    size: QSizeF
    boxes: dict[Token, QRectF]
    labels: dict[Token, Label]
    tags: dict[Token, Label]
    """Under the word in a row, and after it in a column."""

    def anchor(self, token: Token) -> QPointF:
        box, source = self.boxes[token], token.side is Side.SOURCE
        if self.columns:
            return QPointF(box.right() + 2 if source else box.left() - 2, box.center().y())
        return QPointF(box.center().x(), box.bottom() + 2 if source else box.top() - 2)

    def curve(self, link: Link) -> QPainterPath:
        start, end = map(self.anchor, ends(link))
        gap = (end - start) * 0.35
        lead = QPointF(gap.x(), 0) if self.columns else QPointF(0, gap.y())
        path = QPainterPath(start)
        path.cubicTo(start + lead, end - lead, end)
        return path

    def token_at(self, point: QPointF) -> Token | None:
        return next((token for token, box in self.boxes.items() if box.contains(point)), None)

    def link_at(self, point: QPointF, links: Iterable[Link]) -> Link | None:
        stroker = QPainterPathStroker()
        stroker.setWidth(8)
        near = QRectF(point, point).adjusted(-4, -4, 4, 4)
        for link in links:
            curve = self.curve(link)
            around = curve.controlPointRect().adjusted(-1, -1, 1, 1)
            if around.intersects(near) and stroker.createStroke(curve).contains(point):
                return link
        return None


def row_width(pair: Pair, zoom: float) -> float:
    """The least width in which the pair is still easy to read as two rows."""
    return _length(pair, _ROW_POINTS[-1] * zoom, columns=False)


def lay_out(pair: Pair, room: QSizeF, *, columns: bool, zoom: float = 1) -> Geometry:
    """Takes the largest text that fits the room, then zooms it. The result may be larger."""
    along, across = (room.height(), room.width()) if columns else (room.width(), room.height())
    sizes = _COLUMN_POINTS if columns else _ROW_POINTS

    def fits(points: float) -> bool:
        deep = _depth(pair, points, columns) + (150 if columns else 5 * points) > across
        return _length(pair, points, columns=columns) <= along and not deep

    points = zoom * next(filter(fits, sizes), sizes[-1])
    length = max(along, _length(pair, points, columns=columns))
    taken = _depth(pair, points, columns)
    gap = min(max(across - taken, 48), 230)
    depth = max(across, taken + gap)
    before = _extent(pair.source, points, columns)[1]
    inner = (depth - taken - gap) / 2 + _MARGIN + before  # where the source's links start
    boxes, labels, tags = {}, {}, {}
    for side in Side:
        sentence = pair.side(side)
        sizes_along = _extent(sentence, points, columns)[0]
        spare = length - 2 * _MARGIN - sum(sizes_along)
        space = min(spare / max(len(sentence) - 1, 1), points * (1.2 if columns else 2))
        at = (length - sum(sizes_along) - space * (len(sentence) - 1)) / 2
        places, words = range(len(sentence)), _words(sentence, points)
        for place in places[:: -1 if not columns and is_right_to_left(sentence.text) else 1]:
            token = Token(side, place)
            labels[token], tag = words[place]
            if tag:
                tags[token] = tag
            width, height = _box(labels[token], tag, columns)
            thickness = width if columns else height
            offset = inner - thickness if side is Side.SOURCE else inner + gap
            boxes[token] = QRectF(*((offset, at) if columns else (at, offset)), width, height)
            at += sizes_along[place] + space
    size = QSizeF(depth, length) if columns else QSizeF(length, depth)
    return Geometry(columns, size, boxes, labels, tags)


def _words(sentence: Sentence, points: float) -> list[tuple[Label, Label | None]]:
    small = max(points * 0.55, 7)
    tags = [shaped(tag or "–", small) for tag in sentence.tags.values] if sentence.tags else []
    words = (shaped(directed(token, sentence.text), points) for token in sentence.tokens)
    return list(zip_longest(words, tags))


def _box(word: Label, tag: Label | None, columns: bool) -> tuple[float, float]:
    padding = word.points * 0.9
    if columns:
        return word.width + padding + (tag.width + tag.points if tag else 0), word.points * 2
    width = max(word.width, tag.width if tag else 0)
    return width + padding, word.points * 2.4 + (tag.points * 1.6 if tag else 0)


@lru_cache(maxsize=1024)
def _extent(sentence: Sentence, points: float, columns: bool) -> tuple[list[float], float]:
    """Each word's size along its row or column, and the greatest size across it."""
    sizes = [_box(word, tag, columns) for word, tag in _words(sentence, points)]
    return [size[columns] for size in sizes], max((s[not columns] for s in sizes), default=0)


def _length(pair: Pair, points: float, *, columns: bool) -> float:
    space = 2 if columns else points / 3
    sides = (_extent(pair.side(side), points, columns)[0] for side in Side)
    return 2 * _MARGIN + max(sum(sizes) + space * (len(sizes) - 1) for sizes in sides)


def _depth(pair: Pair, points: float, columns: bool) -> float:
    return 2 * _MARGIN + sum(_extent(pair.side(side), points, columns)[1] for side in Side)
