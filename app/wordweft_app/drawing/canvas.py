"""What the views of a pair have in common: scrolling, zoom, pointing and the context menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QSizeF, Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QResizeEvent, QShowEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QMenu

from wordweft.links import Link, Side, Token, ends
from wordweft.text.romanize import romanized
from wordweft_app.widgets.basic import tooltip
from wordweft_app.widgets.preferences import preferences
from wordweft_app.widgets.text import visible
from wordweft_app.workspace import link_gestures
from wordweft_app.workspace.selection import Selection
from wordweft_app.workspace.shown import Mark, Shown
from wordweft_app.workspace.workspace import Workspace

ShownSource = Callable[[], Shown]


class ScrollView(QAbstractScrollArea):
    """Paints only the part that is in sight, so any size is quick."""

    def arrange(self) -> None:
        """Lays the content out for the viewport."""
        raise NotImplementedError

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()

    @property
    def offset(self) -> QPointF:
        return QPointF(self.horizontalScrollBar().value(), self.verticalScrollBar().value())

    def set_overflow(self, overflow: QSizeF) -> None:
        for bar, extra, page in (
            (self.horizontalScrollBar(), overflow.width(), self.viewport().width()),
            (self.verticalScrollBar(), overflow.height(), self.viewport().height()),
        ):
            bar.setRange(0, max(round(extra), 0))
            bar.setPageStep(page)
            bar.setSingleStep(24)

    def redraw(self) -> None:
        self.viewport().update()


class Canvas(ScrollView):
    """Shows the workspace's layer, or else what `source` gives; clicks edit the annotation."""

    def __init__(self, workspace: Workspace, name: str, source: ShownSource | None = None) -> None:
        super().__init__()
        self.workspace, self.shown = workspace, workspace.shown
        self._source = source or (lambda: workspace.shown)
        gesture = link_gestures.take_links if source else link_gestures.toggle
        self.toggle = partial(gesture, workspace)
        self.pressed: tuple[Token, ...] = ()
        self.menu = QMenu(self)
        self._name = name
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setMinimumSize(200, 160)
        self.viewport().setMouseTracking(True)
        workspace.shown_changed.connect(self._refresh)
        workspace.moved.connect(self.rewind)
        workspace.selected.connect(self._follow)
        workspace.hovered.connect(self.redraw)
        preferences().changed.connect(self.arrange)

    def reveal(self, token: Token) -> None:
        raise NotImplementedError

    def under(self, point: QPointF) -> tuple[Token, ...]:
        """The word at a point of the viewport, or the ends of the links or of the cell there."""
        raise NotImplementedError

    @property
    def in_hand(self) -> tuple[Token, ...]:
        """The words that are pointed at, or else the word at the cursor."""
        cursor = self.workspace.selection.cursor
        return self.workspace.hover or ((cursor,) if cursor else ())

    def follow(self, other: "Canvas") -> None:
        other.horizontalScrollBar().valueChanged.connect(self.horizontalScrollBar().setValue)
        other.verticalScrollBar().valueChanged.connect(self.verticalScrollBar().setValue)

    def rewind(self) -> None:
        self.pressed = ()  # a drag must not end in another pair than it began in
        self.horizontalScrollBar().setValue(0)
        self.verticalScrollBar().setValue(0)

    def point(self, point: QPointF) -> None:
        tokens = self.under(point)
        self.workspace.point_at(*tokens)
        self.viewport().setToolTip(tooltip(self.describe(tokens)))
        shape = Qt.CursorShape.PointingHandCursor if tokens else Qt.CursorShape.ArrowCursor
        self.viewport().setCursor(shape)

    def describe(self, tokens: tuple[Token, ...]) -> str:
        shown = self.shown
        sides = (" ".join(shown.text(x) for x in tokens if x.side is side) for side in Side)
        words = "  –  ".join(visible(text)[:200] for text in sides if text)
        words = "\n".join(dict.fromkeys([words, romanized(words)]))
        if len(tokens) < 2:
            return words
        link = as_link(tokens)
        mark, score = shown.marks.get(link), shown.score(link) if len(tokens) == 2 else None
        facts = [mark.value] if mark and mark is not Mark.SURE else []
        facts += [f"score {score:.3f}"] if score is not None else []
        if self.workspace.editable:
            linked = link in self.workspace.shown.alignment.sure
            facts.append("click to unlink" if linked else "click to link")
        return f"{words}\n{', '.join(facts)}".strip()

    def _refresh(self) -> None:
        """A run's batches refresh the workspace many times a second, mostly for other pairs."""
        if self.isVisible() and (shown := self._source()) != self.shown:
            self.shown = shown
            self.arrange()
            self._announce()

    def showEvent(self, event: QShowEvent) -> None:
        self.shown = self._source()
        self.arrange()
        self._announce()

    def _follow(self) -> None:
        if not self.isVisible():
            return
        if cursor := self.workspace.selection.cursor:
            for token in (*self.workspace.selection.on(cursor.side.other)[:1], cursor):
                self.reveal(token)
        self._announce()
        self.redraw()

    def _announce(self) -> None:
        """A screen reader reads the view's name out when it changes: the word at the cursor."""
        name, shown, token = self._name, self.shown, self.workspace.selection.cursor
        if token and token.place < (size := shown.pair.shape[token.side]):
            links = sorted(shown.alignment.touching([token]))
            partners = ", ".join(shown.text(ends(link)[token.side.other]) for link in links)
            unlinked = "marked unaligned" if token in shown.alignment.unaligned else "not linked"
            place = f"{token.side.name.lower()} word {token.place + 1} of {size}"
            name = f"{shown.text(token)}, {place}, {f'linked to {partners}' if links else unlinked}"
        self.setAccessibleName(name)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        left = event.button() == Qt.MouseButton.LeftButton
        self.pressed = self.under(event.position()) if left else ()

    def leaveEvent(self, event: QEvent) -> None:
        self.workspace.point_at()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            preferences().zoom_by(event.angleDelta().y() / 120)
        elif self.horizontalScrollBar().maximum() and not self.verticalScrollBar().maximum():
            self.horizontalScrollBar().event(event)
        else:
            super().wheelEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        tokens = self.under(QPointF(event.pos()))
        if not self.workspace.selection.tokens.issuperset(tokens):
            self.workspace.select(Selection.of(*tokens))
        if not self.menu.isEmpty():
            self.menu.popup(event.globalPos())


def as_link(tokens: tuple[Token, ...]) -> Link:
    return tokens[0].place, tokens[-1].place
