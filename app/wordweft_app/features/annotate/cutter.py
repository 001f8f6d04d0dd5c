"""A word laid out for cutting, in its script and in Latin letters."""

from collections.abc import Collection
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from wordweft.syllables import cut_places, spelled_parts
from wordweft.text.romanize import romanized
from wordweft.text.traces import graphemes
from wordweft_app.widgets import theme
from wordweft_app.widgets.text import Label, is_right_to_left, shaped

_MOST_LETTERS = 40
_HEIGHT, _SCRIPT_ROW, _LATIN_ROW = 108, 38, 88


class Cutter(QWidget):
    """A click or Space cuts a gap. The gaps inside a syllable are between its Latin letters."""

    changed = Signal()

    def __init__(self, word: str, cuts: Collection[float]) -> None:
        super().__init__(focusPolicy=Qt.FocusPolicy.StrongFocus)
        self.cuts, self._word = set(cuts), word
        self._texts: list[tuple[Label, float, float]] = []
        """Each with its middle, across and down."""
        self._gaps: dict[float, float] = {}
        """How far across each place in the word is."""
        self._between = {start for start, _ in graphemes(word)}
        self.setFixedSize(round(self._lay_out()), _HEIGHT)
        self.places = sorted(self._gaps, key=self._gaps.__getitem__)
        self._place = next((at for at in self.places if at in self.cuts), self.places[0])
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._describe()

    @property
    def parts(self) -> list[str]:
        return spelled_parts(self._word, sorted(self.cuts))

    def gap(self, place: float) -> QPointF:
        return QPointF(self._gaps[place], self.height() / 2)

    def _lay_out(self) -> float:
        word, places = self._word, cut_places(self._word)
        spans = graphemes(word)[:_MOST_LETTERS]
        points, gap = (26, 18) if len(spans) < 15 else (13, 9)
        starts = (0, *places)
        sounds = dict(zip(starts, spelled_parts(word, places), strict=True))
        edge = 0.0
        for start, end in spans:
            letter = shaped(word[start:end], points)
            inside = [at for at in starts if start <= at < end]
            latin = [shaped(romanized(sounds[at]), 11) for at in inside]
            spare = max(letter.width + gap - sum(text.width + gap for text in latin), 0)
            edges = [edge]
            for text in latin:
                edges.append(edges[-1] + text.width + gap + spare / len(latin))
            self._gaps |= {at: x for at, x in zip(inside, edges, strict=False) if at}
            self._texts.append((letter, (edge + edges[-1]) / 2, _SCRIPT_ROW))
            for text, (left, right) in zip(latin, pairwise(edges), strict=True):
                self._texts.append((text, (left + right) / 2, _LATIN_ROW))
            edge = edges[-1]
        if is_right_to_left(word):
            self._gaps = {at: edge - x for at, x in self._gaps.items()}
            self._texts = [(text, edge - x, y) for text, x, y in self._texts]
        return edge

    def _toggle(self) -> None:
        self.cuts ^= {self._place}
        self._describe()
        self.changed.emit()

    def _describe(self) -> None:
        before, after = spelled_parts(self._word, [self._place])
        state = "cut" if self._place in self.cuts else "not cut"
        self.setAccessibleName(f"Between {before} and {after}: {state}")
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            step = 1 if event.key() == Qt.Key.Key_Right else -1
            self._place = self.places[(self.places.index(self._place) + step) % len(self.places)]
            self._describe()
        elif event.key() == Qt.Key.Key_Space:
            self._toggle()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._place = min(self.places, key=lambda at: abs(self._gaps[at] - event.position().x()))
        self._toggle()

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.colors()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(QRectF(self._gaps[self._place] - 6, 0, 12, _HEIGHT), colors.tint)
            for at, x in self._gaps.items():
                uncut = QPen(QColor(colors.muted), 1, Qt.PenStyle.DotLine)
                painter.setPen(QPen(QColor(colors.accent), 4) if at in self.cuts else uncut)
                if at in self._between:
                    painter.drawLine(QPointF(x, 4), QPointF(x, _HEIGHT - 4))
                else:  # above and below the letter, which stays readable
                    painter.drawLine(QPointF(x, 4), QPointF(x, 12))
                    painter.drawLine(QPointF(x, _LATIN_ROW - 16), QPointF(x, _HEIGHT - 4))
            for text, x, y in self._texts:
                painter.setPen(QColor(colors.text if y == _SCRIPT_ROW else colors.muted))
                text.draw(painter, x - text.width / 2, y)
