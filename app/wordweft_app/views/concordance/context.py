"""Drawing a sentence on one line, with some of its words marked and set in the middle."""

from collections.abc import Mapping
from enum import Enum

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QLinearGradient,
    QPainter,
    QTextLayout,
    QTextOption,
)

from wordweft.corpus import Sentence
from wordweft.romanize import romanized
from wordweft_app import theme
from wordweft_app.views.text import is_right_to_left, visible

_REACH = 24  # words to either side, more than any window has room for
_LONGEST = 60  # characters of a word
_FADE = 28


class Role(Enum):
    WORD = "looked up"
    PARTNER = "linked"
    ADDED = "to be linked"
    REMOVED = "to be unlinked"


class Context:
    """Qt lays the line out as a whole, so scripts are shaped and ordered as in any text."""

    def __init__(
        self,
        sentence: Sentence,
        roles: Mapping[int, Role],
        middle: int,
        points: float,
        *,
        in_latin: bool,
    ) -> None:
        tokens, spans = sentence.tokens, sentence.spans
        text, ranges, extent = "", [], (0, 0)
        for n in range(max(middle - _REACH, 0), min(middle + _REACH, len(tokens))):
            text += " " * bool(text and spans[n - 1][1] < spans[n][0])
            start = _units(text)
            text += visible((romanized(tokens[n]) if in_latin else tokens[n])[:_LONGEST])
            if n in roles:
                ranges.append(((start, _units(text)), roles[n]))
            if n == middle:
                extent = start, _units(text)
        right_to_left = not in_latin and is_right_to_left(sentence.text)
        option = QTextOption(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
        option.setWrapMode(QTextOption.WrapMode.NoWrap)
        directions = Qt.LayoutDirection.LeftToRight, Qt.LayoutDirection.RightToLeft
        option.setTextDirection(directions[right_to_left])
        self._layout = QTextLayout(text, theme.font(points))
        self._layout.setTextOption(option)
        self._layout.setCacheEnabled(True)
        self._layout.beginLayout()
        self._line = self._layout.createLine()
        self._layout.endLayout()
        self.marks = [(self._extent(*units), role) for units, role in ranges]
        self._middle = sum(self._extent(*extent)) / 2
        self._points = points

    def _extent(self, start: int, end: int) -> tuple[float, float]:
        """The left and right edges of some of the text, which may run either way."""
        boxes = [run.boundingRect() for run in self._line.glyphRuns(start, end - start)]
        return min((b.left() for b in boxes), default=0), max((b.right() for b in boxes), default=0)

    def draw(self, painter: QPainter, box: QRectF, color: str, background: str) -> None:
        left, baseline = box.center().x() - self._middle, box.center().y() + self._points * 0.45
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


def _draw_mark(painter: QPainter, box: QRectF, role: Role) -> None:
    """Each role has a line of its own, as well as a colour."""
    colors, box = theme.colors(), box.adjusted(-2, 1, 2, -1)
    color = {Role.ADDED: colors.done, Role.REMOVED: colors.wrong}.get(role, colors.accent)
    painter.setBrush(theme.faded(color, 0.2))
    painter.setPen(QColor(color) if role in (Role.WORD, Role.ADDED) else Qt.PenStyle.NoPen)
    painter.drawRoundedRect(box, 4, 4)
    if role is Role.REMOVED:
        painter.fillRect(QRectF(box.left(), box.center().y(), box.width(), 1), QColor(color))


def _units(text: str) -> int:
    """Qt counts in UTF-16."""
    return len(text.encode("utf-16-le")) // 2
