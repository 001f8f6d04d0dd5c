"""Two texts side by side, with a row for each group of sentences.

Only the rows in sight are laid out, and the scroll bar counts rows, so a book costs no more than
a page.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QTextLayout,
    QTextOption,
)
from PySide6.QtWidgets import QAbstractScrollArea

from wordweft.links import Side
from wordweft.pairing.review import Review, SentenceAt
from wordweft_app.widgets import theme
from wordweft_app.widgets.text import is_right_to_left

_MARGIN, _GUTTER, _PAD = 56, 34, 5
_LONGEST = 1000
"""Characters of one sentence. Of a longer one, the two ends are shown."""
_CONTEXT = 2
"""Rows that are shown above a place that the cursor jumps to."""


@dataclass(frozen=True, slots=True)
class _Row:
    number: int
    area: QRectF
    boxes: dict[SentenceAt, QRectF]


class ReviewView(QAbstractScrollArea):
    moved = Signal()
    dragged = Signal(object, object)
    """A sentence, and the sentence of the other side or the row on which it was dropped."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The two texts, side by side")
        self.review: Review | None = None
        self.at = SentenceAt(Side.SOURCE, 0)
        self.picked: SentenceAt | None = None
        self.turned = False
        """Whether the second text is on the left."""
        self._pressed: SentenceAt | None = None
        self._over: SentenceAt | int | None = None
        self._hidden = 0.0
        """Pixels of the top row that lie above the view, if it is too tall to be seen whole."""

    def show_review(self, review: Review | None) -> None:
        self.review, self.picked = review, None
        self.verticalScrollBar().setValue(0)
        if review:
            self.go_to(review.first_in(0, self.left))
        self.viewport().update()

    def turn(self, turned: bool) -> None:
        self.turned = turned
        self.viewport().update()

    @property
    def left(self) -> Side:
        return Side(self.turned)

    def go_to(self, at: SentenceAt, rows_above: int | None = None) -> None:
        """With `rows_above`, the row keeps its place on screen though the rows have changed."""
        if not self.review:
            return
        self.at, bar, row = at, self.verticalScrollBar(), self.review.row_of(at)
        self._fit_bar()
        if rows_above is not None:
            bar.setValue(row - rows_above)
        if not bar.value() - 1 <= row <= bar.value() + len(self.rows()):
            bar.setValue(row - _CONTEXT)
        bar.setValue(min(bar.value(), row))
        self._hidden, height = 0, self.viewport().height()
        while bar.value() < min(row, bar.maximum()) and not self._is_whole(row):
            bar.setValue(bar.value() + 1)
        if bar.value() == row:
            box = self.rows()[0].boxes[at]
            self._hidden = max(min(box.bottom() - height, box.top()), 0)
        self.setAccessibleDescription(f"Row {row + 1}: {self._text(at)}")
        self.viewport().update()
        self.moved.emit()

    def rows(self) -> list[_Row]:
        """Those in sight."""
        found, top = [], -self._hidden
        for number in range(self.verticalScrollBar().value(), self._count):
            found.append(row := self._row(number, top))
            if (top := row.area.bottom()) >= self.viewport().height():
                break
        return found

    @property
    def _count(self) -> int:
        return len(self.review.groups) if self.review else 0

    @property
    def _width(self) -> int:
        return max((self.viewport().width() - _MARGIN - _GUTTER - _PAD) // 2, 80)

    def _x(self, side: Side) -> int:
        return _MARGIN if side == self.left else _MARGIN + self._width + _GUTTER

    def _text(self, at: SentenceAt) -> str:
        text = self.review.documents[at.side].sentences[at.place] if self.review else ""
        half = _LONGEST // 2
        return text if len(text) <= _LONGEST else f"{text[:half]} […] {text[-half:]}"

    def _layout(self, at: SentenceAt) -> QTextLayout:
        return _laid_out(self._text(at), self._width - 2 * _PAD)

    def _row(self, number: int, top: float) -> _Row:
        boxes, bottom = {}, top
        for side in Side:
            y = top + _PAD
            for at in self.review.sentences(number, side) if self.review else ():
                height = self._layout(at).boundingRect().height() + _PAD
                boxes[at] = QRectF(self._x(side), y, self._width, height)
                y += height + 2
            bottom = max(bottom, y - 2 + _PAD)
        return _Row(number, QRectF(0, top, self.viewport().width(), bottom - top), boxes)

    def _is_whole(self, number: int) -> bool:
        height = self.viewport().height()
        return any(row.number == number and row.area.bottom() <= height for row in self.rows())

    def _fit_bar(self) -> None:
        """The bar ends where the last row is just whole."""
        first, room = self._count, float(self.viewport().height())
        while first and (room := room - self._row(first - 1, 0).area.height()) >= 0:
            first -= 1
        self.verticalScrollBar().setRange(0, min(first, max(self._count - 1, 0)))
        self.verticalScrollBar().setPageStep(max(self._count - first, 1))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_bar()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self._hidden = 0
        self.viewport().update()

    def _under(self, point: QPointF) -> SentenceAt | int | None:
        """A sentence, or else a row."""
        for row in self.rows():
            if row.area.top() <= point.y() < row.area.bottom():
                return next((at for at, b in row.boxes.items() if b.contains(point)), row.number)
        return None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        under = self._under(event.position())
        if self.review and isinstance(under, int):
            right = event.position().x() > self.viewport().width() / 2
            under = self.review.first_in(under, Side(right != self.turned))
        elif event.button() == Qt.MouseButton.LeftButton and isinstance(under, SentenceAt):
            self._pressed = under
        if isinstance(under, SentenceAt):  # the view stays still under the pointer
            self.at = under
            self.viewport().update()
            self.moved.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed:
            self._over = self._goal(self._pressed, event.position())
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed, self._over = self._pressed, None, None
        self.viewport().unsetCursor()
        self.viewport().update()
        if pressed and (goal := self._goal(pressed, event.position())) is not None:
            self.dragged.emit(pressed, goal)

    def _goal(self, pressed: SentenceAt, point: QPointF) -> SentenceAt | int | None:
        """A sentence of the other side, or the row above or below."""
        if (under := self._under(point)) is None or not self.review:
            return None
        if isinstance(under, SentenceAt) and under.side != pressed.side:
            return under
        row = under if isinstance(under, int) else self.review.row_of(under)
        return row if abs(row - self.review.row_of(pressed)) == 1 else None

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for row in self.rows():
                if self.review:
                    self._paint_row(painter, self.review, row)
                for at, box in row.boxes.items():
                    self._paint_sentence(painter, at, box, alone=len(row.boxes) <= 2)

    def _paint_row(self, painter: QPainter, review: Review, row: _Row) -> None:
        """Each state has a sign as well as a colour."""
        colors, group, area = theme.colors(), review.groups[row.number], row.area
        sign, color = "", colors.muted
        if group in review.fixed:
            sign, color = "✓", colors.done
        elif group.doubtful:
            sign, color = "?", colors.doubt
            painter.fillRect(area, theme.faded(color, 0.14))
        if review.is_changed(row.number):
            painter.fillRect(QRectF(0, area.top(), 4, area.height()), QColor(colors.accent))
        if self._over == row.number:
            painter.fillRect(area, theme.faded(colors.accent, 0.18))
        painter.setPen(QColor(colors.border))
        painter.drawLine(area.bottomLeft(), area.bottomRight())
        line = QRectF(0, area.top() + _PAD, _MARGIN - 8, 28)
        flags = Qt.AlignmentFlag
        painter.setFont(theme.font(9))
        painter.setPen(QColor(colors.muted))
        painter.drawText(line, flags.AlignRight | flags.AlignVCenter, f"{row.number + 1:,}")
        for side in self._empty_sides(row):
            box = QRectF(self._x(side) + _PAD, line.top(), self._width, line.height())
            painter.drawText(box, flags.AlignVCenter, "(no translation)")
        painter.setFont(theme.font(13))
        painter.setPen(QColor(color))
        gutter = QRectF(_MARGIN + self._width, line.top(), _GUTTER, line.height())
        painter.drawText(gutter, flags.AlignCenter, sign)

    @staticmethod
    def _empty_sides(row: _Row) -> Iterator[Side]:
        return (side for side in Side if all(at.side != side for at in row.boxes))

    def _paint_sentence(
        self, painter: QPainter, at: SentenceAt, box: QRectF, *, alone: bool
    ) -> None:
        colors, marked = theme.colors(), at in (self.at, self.picked, self._over)
        if marked or not alone:
            style = Qt.PenStyle.DashLine if at == self.picked else Qt.PenStyle.SolidLine
            edge = colors.accent if marked else colors.border
            painter.setPen(QPen(QColor(edge), 2 if at == self.picked else 1, style))
            painter.setBrush(QColor(colors.tint) if marked else Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(box, 4, 4)
        painter.setPen(QColor(colors.text))
        self._layout(at).draw(painter, box.topLeft() + QPointF(_PAD, _PAD / 2))


@lru_cache(maxsize=500)
def _laid_out(text: str, width: int) -> QTextLayout:
    layout, option = QTextLayout(" ".join(text.split()), theme.font(11.5)), QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setTextDirection(Qt.LayoutDirection.LeftToRight)
    if is_right_to_left(text):
        option.setTextDirection(Qt.LayoutDirection.RightToLeft)
        option.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignAbsolute)
    layout.setTextOption(option)
    layout.setCacheEnabled(True)
    layout.beginLayout()
    y = 0.0
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, y))
        y += line.height()
    layout.endLayout()
    return layout
