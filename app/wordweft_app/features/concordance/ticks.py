"""Keeps track of which occurrences are ticked, and draws a tick box."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from wordweft.analysis.concordance import Occurrence
from wordweft_app.widgets import theme


class Ticks:
    """All or none, with exceptions, so that ticking a million rows costs nothing.

    A tick outlasts a new search for the same word, but not a change to its pair's text.
    """

    def __init__(self, ticked: bool = False) -> None:
        self.count = 0
        """How many of the admitted occurrences are ticked."""
        self._usually = ticked
        self._exceptions: set[tuple[int, int, int]] = set()

    def __contains__(self, occurrence: Occurrence) -> bool:
        return self._usually != (_key(occurrence) in self._exceptions)

    def admit(self, occurrences: Sequence[Occurrence]) -> None:
        if self._exceptions:
            self.count += sum(occurrence in self for occurrence in occurrences)
        elif self._usually:
            self.count += len(occurrences)

    def set(self, occurrences: Iterable[Occurrence], ticked: bool) -> None:
        changed = {_key(each) for each in occurrences if (each in self) != ticked}
        self._exceptions ^= changed
        self.count += len(changed) if ticked else -len(changed)


def _key(occurrence: Occurrence) -> tuple[int, int, int]:
    return occurrence.pair, occurrence.side, occurrence.words[0]


def draw_tick(painter: QPainter, place: QRect, ticked: bool) -> None:
    colors, middle = theme.colors(), QPointF(place.center()) + QPointF(0.5, 0.5)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QColor(colors.accent if ticked else colors.muted))
    painter.setBrush(QColor(colors.accent if ticked else colors.paper))
    painter.drawRoundedRect(QRectF(middle.x() - 7, middle.y() - 7, 14, 14), 2, 2)
    if ticked:
        painter.setPen(QPen(QColor(colors.paper), 2))
        painter.drawPolyline([middle + QPointF(x, y) for x, y in ((-4, 0), (-1, 3), (4, -3))])
    painter.restore()
