"""The key to the marks of a pair, on screen and in figures."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from wordweft.edits import Status
from wordweft.predictions import Heatmap
from wordweft.text.wording import counted
from wordweft_app.drawing.cell_painter import draw_slots
from wordweft_app.drawing.interlinear_painter import draw_partners
from wordweft_app.drawing.painter import draw_doubt, draw_spot, pen
from wordweft_app.drawing.partners import keyed
from wordweft_app.drawing.small_rows import has_projected
from wordweft_app.widgets import theme
from wordweft_app.widgets.preferences import preferences
from wordweft_app.widgets.text import Label, PlacedLabel, shaped
from wordweft_app.workspace.shown import Mark, Shown
from wordweft_app.workspace.workspace import Workspace

STACK_KEY = (
    "″ means the same as in the first row, and – means no link. Differences are highlighted."
)
HEIGHT = 26
SPACE = 16
_POINTS = 9
_BAR = 64


@dataclass(frozen=True, slots=True)
class LegendEntry:
    """A sign, which is drawn from the middle of its left edge, and the words after it."""

    sign: Callable[[QPainter, QPointF], None]
    sign_width: float
    label: Label

    @property
    def width(self) -> float:
        return self.sign_width + 6 + self.label.width


def mark_entry(mark: Mark, text: str, *, line: bool = True, spot: bool = True) -> LegendEntry:
    def sign(painter: QPainter, at: QPointF) -> None:
        if line:
            painter.setPen(pen(mark))
            painter.drawLine(at, at + QPointF(22, 0))
        if spot:
            draw_spot(painter, at + QPointF(30 if line else 4, 0), 3.5, mark)

    return LegendEntry(sign, (24 if line else 0) + (10 if spot else 0), shaped(text, _POINTS))


def partner_entry(mark: Mark, text: str) -> LegendEntry:
    """In interlinear text, the words are their own sign."""
    label = shaped(keyed(mark, text), _POINTS)

    def sign(painter: QPainter, at: QPointF) -> None:
        box = QRectF(at.x(), at.y() - 9.5, label.width + 12, 19)
        placed = PlacedLabel(label, at.x() + 6, at.y())
        draw_partners(painter, mark, [(box, placed)])

    return LegendEntry(sign, label.width + 6, shaped("", _POINTS))


def text_entry(text: str) -> LegendEntry:
    return LegendEntry(lambda *_: None, 0, shaped(text, _POINTS, widest=600))


def scale_entry(heatmap: Heatmap) -> LegendEntry:
    low = shaped(f"{heatmap.low:.2f}", _POINTS)

    def sign(painter: QPainter, at: QPointF) -> None:
        colors, bar = theme.colors(), QRectF(at.x() + low.width + 6, at.y() - 4, _BAR, 8)
        painter.setPen(colors.muted)
        low.draw(painter, at.x(), at.y())
        scale = QLinearGradient(bar.topLeft(), bar.topRight())
        scale.setColorAt(0, colors.chip)
        scale.setColorAt(1, colors.heat)
        painter.fillRect(bar, scale)

    return LegendEntry(sign, low.width + 6 + _BAR, shaped(f"{heatmap.high:.2f}", _POINTS))


def layer_entries(names: Sequence[str]) -> list[LegendEntry]:
    """Which place in a cell of the grid is whose."""

    def sign(place: int, painter: QPainter, at: QPointF) -> None:
        draw_slots(painter, QRectF(at.x(), at.y() - 11, 22, 22), [place], len(names))

    return [
        LegendEntry(partial(sign, n), 22, shaped(name, _POINTS)) for n, name in enumerate(names)
    ]


def wrapped(entries: Iterable[LegendEntry], width: float) -> list[tuple[QPointF, LegendEntry]]:
    """Each entry with the top left corner of its place, in lines of up to this width."""
    placed, x, y = [], 0.0, 0.0
    for entry in entries:
        if x and x + entry.width > width:
            x, y = 0, y + HEIGHT
        placed.append((QPointF(x, y), entry))
        x += entry.width + SPACE
    return placed


def draw_entry(painter: QPainter, corner: QPointF, entry: LegendEntry) -> None:
    at = corner + QPointF(0, HEIGHT / 2)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    entry.sign(painter, at)
    painter.setPen(theme.colors().muted)
    entry.label.draw(painter, at.x() + entry.width - entry.label.width, at.y())


class Legend(QWidget):
    def __init__(self, workspace: Workspace, source: Callable[[], Shown]) -> None:
        super().__init__()
        self._source = source
        self.interlinear = self.with_scale = False
        self.setFixedHeight(HEIGHT)
        workspace.shown_changed.connect(self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self._source()
        counts = Counter(shown.marks.values())
        entry_for = partner_entry if self.interlinear else mark_entry
        words = {mark: f"{counts[mark]} {mark.value}" for mark in Mark if counts[mark]}
        checked = shown.status is Status.DONE  # only a person can be sure
        if Mark.SURE in words and not (checked and Mark.POSSIBLE in words):
            words[Mark.SURE] = counted(counts[Mark.SURE], "link")
        entries = [entry_for(mark, text) for mark, text in words.items()]
        if shown.doubtful_words or shown.doubtful_links:
            sign = _highlight if self.interlinear else _doubt
            left = len(shown.doubtful_words)
            text = f"{counted(left, 'doubtful word')} (Tab)" if left else "doubtful"
            entries.append(LegendEntry(sign, 13, shaped(text, _POINTS)))
        if preferences().tags and has_projected(shown.pair):
            entries.append(text_entry("~ projected"))
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colors().paper)
            x = 14.0
            for entry in entries:
                draw_entry(painter, QPointF(x, 0), entry)
                x += entry.width + SPACE
            if self.with_scale and (heatmap := shown.prediction.heatmap):
                scale = scale_entry(heatmap)
                if (start := self.width() - scale.width - 14) > x:
                    draw_entry(painter, QPointF(start, 0), scale)


def _doubt(painter: QPainter, at: QPointF) -> None:
    draw_doubt(painter, at + QPointF(7, 0))


def _highlight(painter: QPainter, at: QPointF) -> None:
    colors, sign = theme.colors(), shaped("?", _POINTS)
    painter.fillRect(QRectF(at.x(), at.y() - 8, 14, 16), QColor(colors.highlighter))
    painter.setPen(colors.doubt)
    sign.draw(painter, at.x() + 7 - sign.width / 2, at.y())
