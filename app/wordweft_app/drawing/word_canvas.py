"""What the diagram and the interlinear text have in common: words that are clicked and dragged."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen

from wordweft.links import Link, Token, ends
from wordweft_app.drawing.canvas import Canvas, ShownSource
from wordweft_app.drawing.geometry import Geometry
from wordweft_app.drawing.interlinear import Interlinear
from wordweft_app.drawing.painter import draw_key
from wordweft_app.widgets import theme
from wordweft_app.workspace.selection import Selection
from wordweft_app.workspace.workspace import Workspace


class WordCanvas(Canvas):
    def __init__(self, workspace: Workspace, name: str, source: ShownSource | None = None) -> None:
        super().__init__(workspace, name, source)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._with_keys = source is None
        self._dragged_to: QPointF | None = None

    @property
    def places(self) -> Geometry | Interlinear:
        raise NotImplementedError

    def paint(self, painter: QPainter, area: QRectF) -> None:
        raise NotImplementedError

    def links_at(self, point: QPointF) -> list[Link]:
        """Those that a click at this point of the content would toggle."""
        raise NotImplementedError

    def reveal(self, token: Token) -> None:
        box = self.places.boxes[token].adjusted(-10, -10, 10, 30)
        for bar, low, high in (
            (self.horizontalScrollBar(), box.right() - self.viewport().width(), box.left()),
            (self.verticalScrollBar(), box.bottom() - self.viewport().height(), box.top()),
        ):
            bar.setValue(round(min(max(bar.value(), low), high)))

    def under(self, point: QPointF) -> tuple[Token, ...]:
        point = point + self.offset
        if token := self.places.token_at(point):
            return (token,)
        return tuple(sorted({end for link in self.links_at(point) for end in ends(link)}))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), theme.colors().paper)
            painter.translate(-self.offset)
            self.paint(painter, QRectF(event.rect()).translated(self.offset))
            for token, digit in self.workspace.candidates.items() if self._with_keys else ():
                draw_key(painter, self.places.key_place(token), digit)
            if self.pressed and self._dragged_to is not None:
                painter.setPen(QPen(QColor(theme.colors().accent), 2, Qt.PenStyle.DashLine))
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
            self.toggle(Selection.of(*pressed).links, sure=sure)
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
