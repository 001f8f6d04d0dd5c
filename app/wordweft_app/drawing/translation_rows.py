"""Translations of one source, one under another, in which some words are lit."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame

from wordweft.corpus import is_punctuation
from wordweft.text.romanize import romanized
from wordweft_app.drawing.canvas import ScrollView
from wordweft_app.drawing.painter import solid
from wordweft_app.widgets import theme
from wordweft_app.widgets.basic import tooltip
from wordweft_app.widgets.preferences import preferences
from wordweft_app.widgets.text import (
    PlacedLabel,
    directed,
    draw_labels,
    is_right_to_left,
    shaped,
    unit_width,
    visible,
)
from wordweft_app.workspace.translations import MemberView

_POINTS = (13, 12, 11, 10, 9.5, 9)
_NAME_POINTS = _NOTE_POINTS = 9
_LINE, _SPACE = 2.05, 0.5
"""In the words' points."""
_MARGIN, _PAD, _WIDEST_NAME = 10, 3, 120
_NAME = -1
"""In place of a word, for the row's name."""

_WordPlaces = list[tuple[float, int]]
"""Each word's distance from the start of its line, and that line."""


@dataclass(frozen=True, slots=True)
class _PlacedRow:
    name: PlacedLabel
    words: list[PlacedLabel]
    notes: list[PlacedLabel]
    top: float


class TranslationRows(ScrollView):
    """The words are as large as there is room for. A click on a language's name asks to open it."""

    pointed = Signal(object)
    clicked = Signal(object)
    """Both give the source words that the word there is linked to."""
    opened = Signal(object)
    """With the member."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.views: Sequence[MemberView] = ()
        self._sources: Collection[int] = ()
        self._in_latin = False
        self._rows: list[_PlacedRow] | None = None
        self._under: tuple[int, int] | None = None
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(40)
        self.viewport().setMouseTracking(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        preferences().changed.connect(self.arrange)

    def show_views(self, views: Sequence[MemberView], *, in_latin: bool) -> None:
        if (views, in_latin) != (self.views, self._in_latin):
            self.views, self._in_latin, self._under = views, in_latin, None
            self.arrange()

    def measure(self, views: Sequence[MemberView]) -> None:
        """Words that have been measured are laid out sooner."""
        for view in views:
            for word in self._words(view):
                unit_width(word)

    def light(self, sources: Collection[int]) -> None:
        """Lights the partners of these source words, and tells a screen reader of them."""
        if sources != self._sources:
            self._sources = sources
            self.redraw()
        said = (f"{name}: {words or 'no link'}" for name, words in self.lit.items())
        self.setAccessibleDescription("; ".join(said) if sources else "")

    @property
    def lit(self) -> dict[str, str]:
        return {x.name: x.found.rendering(self._sources) for x in self.views if x.found}

    def arrange(self) -> None:
        self._rows = None
        self.redraw()

    def box(self, row: int, word: int = _NAME) -> QRectF:
        """In the content, of a word or else of the row's name."""
        own = self._placed[row]
        label, left, middle = own.name if word == _NAME else own.words[word]
        height = label.points * _LINE
        return QRectF(left - 2, middle - height / 2, label.width + 4, height)

    @property
    def _placed(self) -> list[_PlacedRow]:
        if self._rows is None:
            self._rows = self._lay_out()
        return self._rows

    def _lay_out(self) -> list[_PlacedRow]:
        names = [shaped(f"{view.name} ›", _NAME_POINTS, _WIDEST_NAME) for view in self.views]
        left = max((name.width for name in names), default=0) + 2 * _MARGIN
        room = self.maximumViewportSize()
        width = max(room.width() - left - _MARGIN - self.verticalScrollBar().sizeHint().width(), 50)
        texts, notes = list(map(self._words, self.views)), [x.note.split() for x in self.views]
        noted = [_wrapped(words, width / _NOTE_POINTS) for words in notes]
        fixed = sum(_height(places, _NOTE_POINTS) + 2 * _PAD for places in noted)
        for points in _POINTS:
            if fixed + sum(_height(_wrapped(x, width / points), points) for x in texts) <= (
                room.height()
            ):
                break
        points *= preferences().zoom
        rows, top = [], 0.0
        for view, name, words, note, note_places in zip(
            self.views, names, texts, notes, noted, strict=True
        ):
            places = _wrapped(words, width / points)
            area = QRectF(left, top + _PAD, width, _height(places, points))
            backwards = not self._in_latin and is_right_to_left(_text(view))
            placed = _labels(words, places, points, area, backwards=backwards)
            under = _labels(note, note_places, _NOTE_POINTS, area.translated(0, area.height()))
            middle = area.top() + (points if words else _NOTE_POINTS) * _LINE / 2
            rows.append(_PlacedRow(PlacedLabel(name, _MARGIN, middle), placed, under, top))
            top = area.bottom() + _height(note_places, _NOTE_POINTS) + _PAD
        self.set_overflow(QSizeF(0, top - room.height()))
        return rows

    def _words(self, view: MemberView) -> list[str]:
        words, text = view.found.words if view.found else (), _text(view)
        return [romanized(word) if self._in_latin else directed(word, text) for word in words]

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, rows = theme.colors(), self._placed
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), colors.paper)
            painter.translate(-self.offset)
            painter.setPen(solid(colors.border))
            painter.drawLines([QLineF(0, x.top, self.width(), x.top) for x in rows[1:]])
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(QColor(colors.tint))
            painter.setPen(solid(colors.accent))
            for row, view in enumerate(self.views):
                for word in view.found.partners(self._sources) if view.found else ():
                    painter.drawRoundedRect(self.box(row, word), 4, 4)
            if self._under:
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(self.box(*self._under), 4, 4)
            draw_labels(painter, (row.name for row in rows))
            painter.setPen(solid(colors.muted))
            draw_labels(painter, (note for row in rows for note in row.notes))
            painter.setPen(solid(colors.text))
            draw_labels(painter, (word for row in rows for word in row.words))

    def _at(self, point: QPointF) -> tuple[int, int] | None:
        point = point + self.offset
        rows = enumerate(self._placed)
        every = ((n, word) for n, row in rows for word in range(_NAME, len(row.words)))
        return next((at for at in every if self.box(*at).contains(point)), None)

    def _sources_at(self, at: tuple[int, int] | None) -> set[int]:
        found = at and self.views[at[0]].found
        return found.sources(at[1]) if at and found else set()

    def _describe(self, row: int, word: int) -> str:
        view = self.views[row]
        if word == _NAME or not view.found:
            return f"Open {view.member.path.name} at this pair, to correct it."
        text = visible(view.found.words[word])[:200]
        state = "This pair is done." if view.found.done else "This pair is not marked done."
        return "\n".join(dict.fromkeys([text, romanized(text), state]))

    def _point(self, at: tuple[int, int] | None) -> None:
        if at != self._under:
            self._under = at
            self.viewport().setToolTip(tooltip(self._describe(*at)) if at else "")
            shape = Qt.CursorShape.PointingHandCursor if at else Qt.CursorShape.ArrowCursor
            self.viewport().setCursor(shape)
            self.pointed.emit(self._sources_at(at))
            self.redraw()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point(self._at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._point(None)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        self._point(at := self._at(event.position()))
        if at and at[1] == _NAME:
            self.opened.emit(self.views[at[0]].member)
        else:
            self.clicked.emit(self._sources_at(at))


def _text(view: MemberView) -> str:
    return view.found.entries[0].pair.target.text if view.found else ""


def _wrapped(words: Sequence[str], width: float) -> _WordPlaces:
    """At one point. A mark stays on the line of the word before it."""
    places, x, line = [], 0.0, 0
    for word in words:
        if x and x + unit_width(word) > width and not (is_punctuation(word) and x <= width):
            x, line = 0, line + 1
        places.append((x, line))
        x += unit_width(word) + _SPACE
    return places


def _height(places: _WordPlaces, points: float) -> float:
    return (places[-1][1] + 1) * points * _LINE if places else 0


def _labels(
    words: Sequence[str],
    places: _WordPlaces,
    points: float,
    area: QRectF,
    *,
    backwards: bool = False,
) -> list[PlacedLabel]:
    labels, left, right, top = [], area.left(), area.right(), area.top()
    for word, (x, line) in zip(words, places, strict=True):
        label = shaped(word, points)
        start = right - x * points - label.width if backwards else left + x * points
        labels.append(PlacedLabel(label, start, top + (line + 0.5) * points * _LINE))
    return labels
