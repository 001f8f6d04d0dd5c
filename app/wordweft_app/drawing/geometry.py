"""Where a pair's words and links lie in a diagram."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, reduce
from itertools import product
from typing import NamedTuple, cast

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainterPath, QPainterPathStroker

from wordweft.corpus import Pair, Sentence
from wordweft.links import Alignment, Link, Side, Token, ends
from wordweft_app.drawing.bundles import Bundle
from wordweft_app.drawing.small_rows import LINE, USUAL, SmallRows, small_points, small_rows
from wordweft_app.widgets.text import Label, directed, is_right_to_left, shaped

_MARGIN = 14
_ROW_POINTS = (18, 16, 14, 12.5, 11)
_COLUMN_POINTS = (15, 13.5, 12, 11, 10)
_SQUEEZED_POINTS = (9.5, 9, 8.5, 8, 7.5, 7, 6.5, 6, 5.5, 5, 4.5, 4, 3.5)


class Strand(NamedTuple):
    """A piece of line, and the links that run through it."""

    path: QPainterPath
    links: list[Link]


@dataclass(frozen=True, slots=True, eq=False)
class Geometry:
    """Two rows with the source above, or two columns with the source on the left."""

    columns: bool
    size: QSizeF
    boxes: dict[Token, QRectF]
    labels: dict[Token, Label]
    under: dict[Token, list[Label]]
    """The small rows, such as gloss and tag. A column has them on one line."""
    beside: bool
    """Whether that line is after the word, as a tag alone is."""
    _strands: dict[tuple[range, range], list[Strand]] = field(default_factory=dict)

    def anchor(self, token: Token) -> QPointF:
        return QPointF(*self._anchor(token))

    def _anchor(self, token: Token) -> tuple[float, float]:
        left, top, right, bottom = cast(tuple[float, ...], self.boxes[token].getCoords())
        source = token.side is Side.SOURCE
        if self.columns:
            return right + 2 if source else left - 2, (top + bottom) / 2
        return (left + right) / 2, bottom + 2 if source else top - 2

    def key_place(self, token: Token) -> QPointF:
        """Where a candidate's digit is shown: at the word's outer edge, clear of the lines."""
        box = self.boxes[token]
        if self.columns:
            return QPointF(box.right() + 7 if token.side else box.left() - 7, box.center().y())
        return QPointF(box.center().x(), box.bottom() + 3 if token.side else box.top() - 3)

    def curve(self, link: Link) -> QPainterPath:
        source, target = ends(link)
        return self._between(self.anchor(source), self.anchor(target))

    def _between(self, start: QPointF, end: QPointF, bend: float = 0.35) -> QPainterPath:
        reach = (end - start) * bend
        lead = QPointF(reach.x(), 0) if self.columns else QPointF(0, reach.y())
        path = QPainterPath(start)
        path.cubicTo(start + lead, end - lead, end)
        return path

    def strands(self, bundle: Bundle) -> list[Strand]:
        """First the trunk. If an end has several words, a branch goes to each of them."""
        if (key := bundle[:2]) not in self._strands:
            self._strands[key] = self._bundled(*key)
        return self._strands[key]

    def _bundled(self, *spans: range) -> list[Strand]:
        links = list(product(spans[0], spans[1]))
        anchors = [{n: self.anchor(Token(side, n)) for n in spans[side]} for side in Side]
        gap = anchors[1][spans[1][0]] - anchors[0][spans[0][0]]
        depth = min((gap.x() if self.columns else gap.y()) * 0.2, 22)
        forks, branches = [], []
        for side, words in zip(Side, anchors, strict=True):
            fork = sum(words.values(), QPointF()) / len(words)
            if len(words) > 1:
                inward = -depth if side else depth
                fork += QPointF(inward, 0) if self.columns else QPointF(0, inward)
                for place, anchor in words.items():
                    own = [link for link in links if link[side] == place]
                    branches.append(Strand(self._between(anchor, fork, 0.7), own))
            forks.append(fork)
        return [Strand(self._between(forks[0], forks[1]), links), *branches]

    def cut_words(self, alignment: Alignment) -> list[QRectF]:
        """The outlines that keep the morphemes of a word together."""
        words = sorted({(cut.side, cut.word) for cut in alignment.cuts})
        parts = ([self.boxes[Token(s, n)] for n in alignment.places(s, word)] for s, word in words)
        return [reduce(QRectF.united, boxes).adjusted(-1, -1, 1, 1) for boxes in parts]

    def token_at(self, point: QPointF) -> Token | None:
        return next((token for token, box in self.boxes.items() if box.contains(point)), None)

    def links_at(self, point: QPointF, bundles: Iterable[Bundle]) -> list[Link]:
        stroker = QPainterPathStroker()
        stroker.setWidth(8)
        near = QRectF(point, point).adjusted(-4, -4, 4, 4)
        for path, links in (strand for bundle in bundles for strand in self.strands(bundle)):
            around = path.controlPointRect().adjusted(-1, -1, 1, 1)
            if around.intersects(near) and stroker.createStroke(path).contains(point):
                return links
        return []


@dataclass(frozen=True, slots=True)
class _Typesetting:
    points: float
    columns: bool
    rows: SmallRows
    beside: bool = False

    @property
    def small(self) -> float:
        return small_points(self.points)


def row_width(pair: Pair, zoom: float, rows: SmallRows = USUAL) -> float:
    """The least width in which the pair is still easy to read as two rows."""
    return _length(pair, _Typesetting(_ROW_POINTS[-1] * zoom, False, rows))


def lay_out(
    pair: Pair,
    room: QSizeF,
    *,
    columns: bool,
    zoom: float = 1,
    rows: SmallRows = USUAL,
    squeeze: bool = False,
) -> Geometry:
    """Takes the largest text that fits the room, then zooms it. The result may be larger.

    The text stays easy to read, unless `squeeze` is set and smaller text would fit.
    """
    along, across = (room.height(), room.width()) if columns else (room.width(), room.height())
    sizes = _COLUMN_POINTS if columns else _ROW_POINTS
    beside = columns and not any(small_rows(pair.side(side), rows - {"tags"}) for side in Side)

    def fits(points: float) -> bool:
        style = _Typesetting(points, columns, rows, beside)
        for_links = min(15 * points, 150) if columns else 5 * points
        return _length(pair, style) <= along and _depth(pair, style) + for_links <= across

    tried = sizes + _SQUEEZED_POINTS if squeeze else sizes
    largest = bisect_left(tried, True, key=fits)
    points = zoom * (tried[largest] if largest < len(tried) else sizes[-1])
    style = _Typesetting(points, columns, rows, beside)
    length, taken = max(along, _length(pair, style)), _depth(pair, style)
    gap = min(max(across - taken, 48), 230)
    depth = max(across, taken + gap)
    before = max(_sizes(pair.source, style)[1], default=0)
    inner = (depth - taken - gap) / 2 + _MARGIN + before  # where the source's links start
    boxes, labels, under = {}, {}, {}
    for side in Side:
        sentence = pair.side(side)
        sizes_along, sizes_across = _sizes(sentence, style)
        spare = length - 2 * _MARGIN - sum(sizes_along)
        space = min(spare / max(len(sentence) - 1, 1), points * (1.2 if columns else 2))
        at = (length - sum(sizes_along) - space * (len(sentence) - 1)) / 2
        places, texts = range(len(sentence)), _texts(sentence, rows, columns)
        backwards = not columns and is_right_to_left(sentence.text)
        for place in reversed(places) if backwards else places:
            token, (word, lines) = Token(side, place), texts[place]
            labels[token] = shaped(word, points)
            under[token] = [shaped(line, style.small) for line in lines]
            long, thick = sizes_along[place], sizes_across[place]
            offset = inner - thick if side is Side.SOURCE else inner + gap
            box = (offset, at, thick, long) if columns else (at, offset, long, thick)
            boxes[token] = QRectF(*box)
            at += long + space
    size = QSizeF(depth, length) if columns else QSizeF(length, depth)
    return Geometry(columns, size, boxes, labels, under, beside)


@lru_cache(maxsize=256)
def _texts(sentence: Sentence, rows: SmallRows, columns: bool) -> list[tuple[str, Sequence[str]]]:
    """Each word, with the small lines that go with it."""
    small = small_rows(sentence, rows)
    under: Iterable[Sequence[str]] = zip(*small, strict=True) if small else [()] * len(sentence)
    if columns and small:
        under = (["  ".join(filter(None, texts))] for texts in under)
    words = (directed(token, sentence.text) for token in sentence.tokens)
    return list(zip(words, under, strict=True))


@lru_cache(maxsize=256)
def _widths(sentence: Sentence, rows: SmallRows, columns: bool) -> list[tuple[float, float]]:
    """Of each word and of its widest small line, at one point. They grow with the size."""
    return [
        (shaped(word, 1).width, max([shaped(text, 1).width for text in under], default=0))
        for word, under in _texts(sentence, rows, columns)
    ]


@lru_cache(maxsize=256)
def _sizes(sentence: Sentence, style: _Typesetting) -> tuple[list[float], list[float]]:
    """The boxes' sizes along their row or column, and across it."""
    points, small, columns = style.points, style.small, style.columns
    lines = len(small_rows(sentence, style.rows))
    tall = 2.4 if not columns else 2 if points >= _COLUMN_POINTS[-1] else 1.8
    measured, height = _widths(sentence, style.rows, columns), points * tall
    if style.beside:
        tags = min(lines, 1)  # a tag and a span share one line
        widths = [(word + 0.9) * points + (tag + 1) * small * tags for word, tag in measured]
    else:
        widths = [max(word * points, under * small) + 0.9 * points for word, under in measured]
        height += small * LINE * (min(lines, 1) if columns else lines)
    heights = [height] * len(widths)
    return (heights, widths) if columns else (widths, heights)


def _length(pair: Pair, style: _Typesetting) -> float:
    space = min(style.points / 5, 2) if style.columns else style.points / 3
    sides = (_sizes(pair.side(side), style)[0] for side in Side)
    return 2 * _MARGIN + max(sum(sizes) + space * (len(sizes) - 1) for sizes in sides)


def _depth(pair: Pair, style: _Typesetting) -> float:
    return 2 * _MARGIN + sum(max(_sizes(pair.side(side), style)[1], default=0) for side in Side)
