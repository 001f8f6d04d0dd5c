"""The link diagram: two rows or columns of words, linked by clicking or dragging."""

from itertools import groupby
from operator import attrgetter

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from wordweft.links import Link, Side, Token, ends
from wordweft_app.drawing.bundles import bundles
from wordweft_app.drawing.canvas import ShownSource
from wordweft_app.drawing.geometry import Geometry, lay_out
from wordweft_app.drawing.painter import LEAST_READABLE, draw_magnified, draw_pair, lit_links
from wordweft_app.drawing.word_canvas import WordCanvas
from wordweft_app.widgets.preferences import preferences
from wordweft_app.widgets.text import is_right_to_left
from wordweft_app.workspace.workspace import Workspace


class Diagram(WordCanvas):
    def __init__(self, workspace: Workspace, source: ShownSource | None = None) -> None:
        super().__init__(workspace, "Link diagram", source)
        self.columns = False
        self.shrink = 1.0
        """Compare makes the text smaller, to fit more diagrams."""
        self.squeeze = True
        """Whether the text becomes as small as it must for the whole pair to be in sight."""
        self._places = lay_out(self.shown.pair, QSizeF(), columns=False)
        self._laid_out: tuple[object, ...] = ()

    def arrange(self) -> None:
        pair, zoom = self.shown.pair, preferences().zoom * self.shrink
        room, bar = QSizeF(self.maximumViewportSize()), self.verticalScrollBar().sizeHint().width()
        # Room is always left for the scroll bar, whose coming would otherwise change the layout.
        room -= QSizeF(bar, 0) if self.columns else QSizeF(0, bar)
        rows, columns = preferences().rows, self.columns
        if (wanted := (pair, room, columns, zoom, rows)) != self._laid_out:
            self._places = lay_out(
                pair, room, columns=columns, zoom=zoom, rows=rows, squeeze=self.squeeze
            )
            self._laid_out = wanted
        self.set_overflow(self.places.size - QSizeF(self.viewport().size()))
        self.redraw()

    @property
    def places(self) -> Geometry:
        return self._places

    def rewind(self) -> None:
        super().rewind()
        if not self.columns and is_right_to_left(self.shown.pair.source.text):
            self.horizontalScrollBar().setValue(self.horizontalScrollBar().maximum())

    def links_at(self, point: QPointF) -> list[Link]:
        return self.places.links_at(point, bundles(self.shown))

    def paint(self, painter: QPainter, area: QRectF) -> None:
        selection, hover = self.workspace.selection, self.workspace.hover
        draw_pair(painter, self.places, self.shown, area, selection, hover, calm=True)
        if self.in_hand and self.places.labels[self.in_hand[0]].points < LEAST_READABLE:
            lit = lit_links(self.shown, selection, hover)
            words = sorted({end for link in lit for end in ends(link)}.union(self.in_hand))
            for _, group in groupby(words, attrgetter("side")):
                self._magnify(painter, list(group), area)

    def _magnify(self, painter: QPainter, words: list[Token], area: QRectF) -> None:
        """Beside a column, where it hides neither the neighbours nor the candidates' digits."""
        text, side = " ".join(map(self.shown.text, words)), words[0].side
        at, before = self.places.boxes[words[0]].center(), 0.5
        if self.columns:
            keys = [self.places.key_place(t).x() for t in self.places.boxes if t.side is side]
            x, before = (max(keys) + 12, 0) if side is Side.TARGET else (min(keys) - 12, 1)
            at.setX(x)
        draw_magnified(painter, text, at, area, before=before)
