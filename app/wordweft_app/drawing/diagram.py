"""The link diagram: two rows or columns of words, linked by clicking or dragging."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen

from wordweft.links import Token, ends
from wordweft_app.drawing.canvas import Canvas, ShownSource, as_link
from wordweft_app.drawing.geometry import lay_out
from wordweft_app.drawing.painter import draw_pair
from wordweft_app.widgets import theme
from wordweft_app.widgets.preferences import preferences
from wordweft_app.widgets.text import is_right_to_left
from wordweft_app.workspace.selection import Selection
from wordweft_app.workspace.workspace import Workspace


class Diagram(Canvas):
    def __init__(self, workspace: Workspace, source: ShownSource | None = None) -> None:
        super().__init__(workspace, "Link diagram", source)
        self.columns = False
        self.shrink = 1.0
        """Compare makes the text smaller, to fit more diagrams."""
        self._dragged_to: QPointF | None = None
        self.places = lay_out(self.shown.pair, QSizeF(), columns=False)
        self._laid_out: tuple[object, ...] = ()

    def arrange(self) -> None:
        pair, zoom = self.shown.pair, preferences().zoom * self.shrink
        room, bar = QSizeF(self.maximumViewportSize()), self.verticalScrollBar().sizeHint().width()
        # Room is always left for the scroll bar, whose coming would otherwise change the layout.
        room -= QSizeF(bar, 0) if self.columns else QSizeF(0, bar)
        rows = preferences().rows
        if (wanted := (pair, room, self.columns, zoom, rows)) != self._laid_out:
            self.places = lay_out(pair, room, columns=self.columns, zoom=zoom, rows=rows)
            self._laid_out = wanted
        self.set_overflow(self.places.size - QSizeF(self.viewport().size()))
        self.redraw()

    def rewind(self) -> None:
        super().rewind()
        if not self.columns and is_right_to_left(self.shown.pair.source.text):
            self.horizontalScrollBar().setValue(self.horizontalScrollBar().maximum())

    def reveal(self, token: Token) -> None:
        box = self.places.boxes[token].adjusted(-10, -10, 10, 10)
        for bar, low, high in (
            (self.horizontalScrollBar(), box.right() - self.viewport().width(), box.left()),
            (self.verticalScrollBar(), box.bottom() - self.viewport().height(), box.top()),
        ):
            bar.setValue(round(min(max(bar.value(), low), high)))

    def under(self, point: QPointF) -> tuple[Token, ...]:
        point = point + self.offset
        if token := self.places.token_at(point):
            return (token,)
        link = self.places.link_at(point, self.shown.marks)
        return ends(link) if link else ()

    def paintEvent(self, event: QPaintEvent) -> None:
        workspace, colors = self.workspace, theme.colors()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), colors.paper)
            painter.translate(-self.offset)
            area = QRectF(event.rect()).translated(self.offset)
            draw_pair(painter, self.places, self.shown, area, workspace.selection, workspace.hover)
            if self.pressed and self._dragged_to is not None:
                painter.setPen(QPen(QColor(colors.accent), 2, Qt.PenStyle.DashLine))
                painter.drawLine(self.places.anchor(self.pressed[0]), self._dragged_to)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.point(event.position())
        if len(self.pressed) == 1:
            away = self.workspace.hover != self.pressed
            self._dragged_to = event.position() + self.offset if away else None
            self.redraw()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        pressed, released = self.pressed, self.under(event.position())
        self.pressed, self._dragged_to = (), None
        sure = not event.modifiers() & Qt.KeyboardModifier.AltModifier
        if len(pressed) == len(released) == 1:
            self._choose(pressed[0], released[0], event.modifiers())
        elif pressed and pressed == released:
            self.toggle([as_link(pressed)], sure=sure)
        else:
            self.workspace.select(Selection())

    def _choose(self, first: Token, last: Token, modifiers: Qt.KeyboardModifier) -> None:
        """A click or a drag. Once it leaves words chosen on both sides, they are linked."""
        selection = self.workspace.selection
        if modifiers & Qt.KeyboardModifier.ControlModifier:
            self.workspace.select(selection.toggled(last))
            return
        if modifiers & Qt.KeyboardModifier.ShiftModifier:
            self.workspace.select(selection.extended_to(last))
            return
        if first.side is not last.side:
            phrase = selection.on(first.side) if first in selection.tokens else [first]
            selection = Selection.of(*phrase, last)
        else:
            fresh = Selection() if selection.on(first.side) else selection
            again = first == last and selection == Selection.of(first)
            selection = Selection() if again else fresh.moved_to(first).extended_to(last)
        if selection.links:
            self.workspace.select(Selection())
            self.toggle(selection.links, sure=not modifiers & Qt.KeyboardModifier.AltModifier)
        else:
            self.workspace.select(selection)
