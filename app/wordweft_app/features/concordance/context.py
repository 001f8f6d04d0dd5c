"""Drawing a sentence on one line, with some of its words marked and set in the middle."""

from collections.abc import Mapping
from enum import Enum
from itertools import chain, pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPen, QTextLayout, QTextOption

from wordweft.analysis.phrases import GAP
from wordweft.corpus import Sentence
from wordweft.text.romanize import romanized
from wordweft_app.widgets import theme
from wordweft_app.widgets.text import is_right_to_left, visible

_REACH = 24  # words to either side, more than any window has room for
_APART = 3
_LONGEST = 60  # characters of a word
_FADE = 28


class WordRole(Enum):
    WORD = "looked up"
    PARTNER = "linked"
    SOUGHT = "not linked"
    ADDED = "to be linked"
    REMOVED = "to be unlinked"


class Context:
    """Qt lays the line out as a whole, so scripts are shaped and ordered as in any text."""

    def __init__(
        self,
        sentence: Sentence,
        roles: Mapping[int, WordRole],
        middle: int,
        points: float,
        *,
        in_latin: bool,
    ) -> None:
        tokens, spans = sentence.tokens, sentence.spans
        text, marked, last = "", {}, None
        for n in _kept(len(tokens), sorted(roles) or [middle]):
            if last is not None and n > last + 1:
                text += f" {GAP} "
            elif last is not None and spans[last][1] < spans[n][0]:
                text += "  " if n in roles or last in roles else " "
            start, last = _units(text), n
            text += visible((romanized(tokens[n]) if in_latin else tokens[n])[:_LONGEST])
            if n in roles or n == middle:
                marked[n] = start, _units(text)
        right_to_left = not in_latin and is_right_to_left(sentence.text)
        option = QTextOption(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
        option.setWrapMode(QTextOption.WrapMode.NoWrap)
        ways = Qt.LayoutDirection
        option.setTextDirection(ways.RightToLeft if right_to_left else ways.LeftToRight)
        self._layout = QTextLayout(text, theme.font(points))
        self._layout.setTextOption(option)
        self._layout.setCacheEnabled(True)
        self._layout.beginLayout()
        self._line = self._layout.createLine()
        self._layout.endLayout()
        extents = {n: self._extent(*units) for n, units in marked.items()}
        self.marks = [(extents[n], roles[n]) for n in sorted(roles)]
        self._first = sum(extents.get(middle, ())) / 2
        edges = [edge for extent in extents.values() for edge in extent] or [0]
        self._edges, self._points = (min(edges), max(edges)), points

    def _extent(self, start: int, end: int) -> tuple[float, float]:
        """The left and right edges of some of the text, which may run either way."""
        boxes = [run.boundingRect() for run in self._line.glyphRuns(start, end - start)]
        return min((b.left() for b in boxes), default=0), max((b.right() for b in boxes), default=0)

    def draw(self, painter: QPainter, box: QRectF, color: str, background: str) -> None:
        low, high = self._edges
        middle = (low + high) / 2 if high - low < box.width() - 2 * _FADE else self._first
        left, baseline = box.center().x() - middle, box.center().y() + self._points * 0.45
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setClipRect(box.adjusted(0, -6, 0, 6), Qt.ClipOperation.IntersectClip)
        for (start, end), role in self.marks:
            _draw_mark(painter, QRectF(left + start, box.top(), end - start, box.height()), role)
        painter.setPen(QColor(color))
        self._layout.draw(painter, QPointF(left, baseline - self._line.ascent()))
        for edge, inwards in ((box.left(), _FADE), (box.right(), -_FADE)):
            fade = QLinearGradient(edge, 0, edge + inwards, 0)
            fade.setColorAt(0, QColor(background))
            fade.setColorAt(1, theme.faded(background, 0))
            painter.fillRect(QRectF(edge, box.top(), inwards, box.height()).normalized(), fade)
        painter.restore()


def _kept(size: int, marked: list[int]) -> list[int]:
    """The words to show: long stretches between marked words go, so that all of those fit."""
    between = (range(a, b if b - a <= _APART else a + 1) for a, b in pairwise(marked))
    before, after = range(marked[0] - _REACH, marked[0]), range(marked[-1], marked[-1] + _REACH)
    return [n for n in chain(before, *between, after) if 0 <= n < size]


def _draw_mark(painter: QPainter, box: QRectF, role: WordRole) -> None:
    """Each role has a line of its own, as well as a colour."""
    colors, box = theme.colors(), box.adjusted(-2, 1, 2, -1)
    color, line = {
        WordRole.WORD: (colors.accent, Qt.PenStyle.SolidLine),
        WordRole.PARTNER: (colors.accent, Qt.PenStyle.NoPen),
        WordRole.SOUGHT: (colors.doubt, Qt.PenStyle.DashLine),
        WordRole.ADDED: (colors.done, Qt.PenStyle.SolidLine),
        WordRole.REMOVED: (colors.wrong, Qt.PenStyle.NoPen),
    }[role]
    painter.setBrush(theme.faded(color, 0 if role is WordRole.SOUGHT else 0.2))
    painter.setPen(QPen(QColor(color), 1, line))
    painter.drawRoundedRect(box, 4, 4)
    if role is WordRole.REMOVED:
        painter.fillRect(QRectF(box.left(), box.center().y(), box.width(), 1), QColor(color))


def _units(text: str) -> int:
    """Qt counts in UTF-16."""
    return len(text.encode("utf-16-le")) // 2
