"""Occurrences in context, each with a tick. Only the rows on screen are ever read."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QFrame, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from wordweft.analysis.concordance import Occurrence, in_their_pairs
from wordweft.analysis.phrases import joined
from wordweft.corpus import Pair
from wordweft_app.features.concordance.context import Context, WordRole
from wordweft_app.features.concordance.other_lines import OtherLines
from wordweft_app.features.concordance.ticks import Ticks, draw_tick
from wordweft_app.widgets import rows, theme
from wordweft_app.widgets.basic import plain_table, tooltip
from wordweft_app.widgets.preferences import preferences
from wordweft_app.widgets.text import shaped
from wordweft_app.workspace.workspace import Workspace

_TICK, _GUTTER, _CODES = 30, 86, 120
_POINTS, _LEADING = 10.5, 2.3


@dataclass(frozen=True, slots=True)
class RowMarks:
    """What a row shows besides its occurrence."""

    partners: Mapping[int, WordRole]
    """If they can't all be seen, the first can."""
    note: str = ""
    warns: bool = False


class OccurrenceList(QTableView):
    opened = Signal(object)
    """An occurrence was clicked."""
    ticked = Signal()

    def __init__(
        self,
        workspace: Workspace,
        name: str,
        describe: Callable[[int, Pair], RowMarks],
        *,
        with_set: bool = False,
    ) -> None:
        """With `with_set`, a row also has a line for each other translation."""
        super().__init__()
        self._others = OtherLines(workspace, wanted=with_set)
        workspace.translations.changed.connect(self.redraw)
        self._workspace, self._describe = workspace, describe
        self.occurrences: Sequence[Occurrence] = ()
        self.ticks, self.in_latin = Ticks(), False
        self.codes: Callable[[Occurrence], Sequence[str]] = lambda _: ()
        """What is written at the right of each of its two lines."""
        self._coded = lru_cache(maxsize=100)(lambda row: self.codes(self.occurrences[row]))
        self._drawn = lru_cache(maxsize=100)(self._lay_out)
        self._rows = rows.LazyTableModel(self, (name,), self._cell)
        self.setModel(self._rows)
        self.setItemDelegate(_OccurrencePainter(self))
        self.setAccessibleName(name)
        plain_table(self).horizontalHeader().hide()
        self.horizontalHeader().setStretchLastSection(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self._anchor = 0
        self.redraw()

    @property
    def listed(self) -> int:
        return self._rows.rowCount()

    def show_occurrences(self, occurrences: Sequence[Occurrence]) -> None:
        """Those that were ticked before are ticked again."""
        # Qt would keep the old offset. It reads the row under the mouse, so the old rows must stay.
        self.scrollToTop()
        self.occurrences, self._anchor, self.ticks.count = occurrences, 0, 0
        self._rows.reset(0)
        self.redraw()
        self.grow()

    def grow(self) -> None:
        """Takes in what has been added to the occurrences."""
        self.ticks.admit(self.occurrences[self.listed :])
        self._rows.grow(len(self.occurrences))
        self.updateGeometries()

    def redraw(self) -> None:
        self._points = _POINTS * preferences().zoom
        lines = 2 + self._others.count
        self.verticalHeader().setDefaultSectionSize(lines * round(self._points * _LEADING) + 8)
        self._drawn.cache_clear()
        self.redraw_codes()

    def redraw_codes(self, row: int | None = None) -> None:
        self._coded.cache_clear()
        whole = self.viewport().rect()
        self.viewport().update(whole if row is None else self.visualRect(self._rows.index(row, 0)))

    def tick_all(self, ticked: bool) -> None:
        self.ticks = Ticks(ticked)
        self.ticks.admit(self.occurrences[: self.listed])
        self._tick([], ticked)

    def toggle(self, occurrence: Occurrence) -> None:
        self._tick([occurrence], occurrence not in self.ticks)

    def _tick(self, occurrences: Sequence[Occurrence], ticked: bool) -> None:
        self.ticks.set(occurrences, ticked)
        self.viewport().update()
        self.ticked.emit()

    def _toggle(self, row: int, modifiers: Qt.KeyboardModifier) -> None:
        """With Shift, all the rows from the last one that was toggled."""
        first = self._anchor if modifiers & Qt.KeyboardModifier.ShiftModifier else row
        low, high = sorted((first, row))
        self._anchor = row
        self._tick(self.occurrences[low : high + 1], self.occurrences[row] not in self.ticks)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        row = self.rowAt(int(event.position().y()))
        if event.button() != Qt.MouseButton.LeftButton or row < 0:
            return
        if event.position().x() < _GUTTER:
            self._toggle(row, event.modifiers())
        else:
            self.opened.emit(self.occurrences[row])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row = self.currentIndex().row()
        if row >= 0 and event.key() == Qt.Key.Key_Space:
            self._toggle(row, event.modifiers())
        elif row >= 0 and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.opened.emit(self.occurrences[row])
        else:
            super().keyPressEvent(event)

    def _pair(self, occurrence: Occurrence) -> Pair | None:
        """None if it has changed, in the moment before the rows follow."""
        [(_, entry)] = in_their_pairs(self._workspace.project, [occurrence])
        return entry.pair if entry else None

    def _cell(self, row: int, _: int, role: int) -> object:
        occurrence, roles = self.occurrences[row], rows.Role
        if role == roles.CheckStateRole:
            return Qt.CheckState.Checked if occurrence in self.ticks else Qt.CheckState.Unchecked
        if role not in (roles.ToolTipRole, roles.AccessibleTextRole):
            return None
        if not (pair := self._pair(occurrence)):
            return None
        own, other = pair.side(occurrence.side), pair.side(occurrence.side.other)
        marked = self._describe(row, pair).partners.items()
        partners = (f"{other.tokens[word]} ({kind.value})" for word, kind in marked)
        heading = f"{joined(own.tokens, occurrence.words)}: {', '.join(partners) or 'no link'}"
        heading = ". ".join([heading, *filter(None, self._coded(row))])
        text = f"Pair {occurrence.position + 1:,}. {heading}\n{own.text[:600]}\n{other.text[:600]}"
        text = "\n".join([text, *self._others.texts(occurrence)])
        return tooltip(text) if role == roles.ToolTipRole else text

    def _lay_out(self, row: int) -> tuple[RowMarks, tuple[Context, ...]]:
        if not (pair := self._pair(occurrence := self.occurrences[row])):
            return RowMarks({}), ()
        line = self._describe(row, pair)
        own, other = pair.side(occurrence.side), pair.side(occurrence.side.other)
        word = occurrence.words[len(occurrence.words) // 2]
        facing = next(iter(line.partners), word * len(other) // len(own))
        marks = dict.fromkeys(occurrence.words, WordRole.WORD)
        return line, (
            Context(own, marks, word, self._points, in_latin=self.in_latin),
            Context(other, line.partners, facing, self._points, in_latin=self.in_latin),
            *self._others.contexts(occurrence, self._points, in_latin=self.in_latin),
        )

    def draw_row(self, painter: QPainter, box: QRect, row: int) -> None:
        colors, occurrence = theme.colors(), self.occurrences[row]
        (line, contexts), height = self._drawn(row), (box.height() - 8) / (2 + self._others.count)
        background = colors.chip if row == self.currentIndex().row() else colors.paper
        painter.fillRect(box, background)
        painter.fillRect(box.left(), box.bottom(), box.width(), 1, colors.chip)
        draw_tick(painter, QRect(0, box.top(), _TICK, box.height()), occurrence in self.ticks)
        notes = (str(occurrence.position + 1), False), (line.note, line.warns)
        for n, (note, warns) in enumerate([*notes, *self._others.names(occurrence)]):
            painter.setPen(QColor(colors.doubt if warns else colors.muted))
            if note:
                shaped(note, 8.5, _GUTTER - _TICK).draw(
                    painter, _TICK, box.top() + 4 + height * (n + 0.5)
                )
        right = box.width() - (_CODES if self._coded(row) else 0)
        for n, code in enumerate(self._coded(row)):
            painter.setPen(QColor(colors.muted if n else colors.accent))
            shaped(code, 9.5, _CODES - 14).draw(
                painter, right + 10, box.top() + 4 + height * (n + 0.5)
            )
        for n, each in enumerate(contexts):
            place = QRectF(_GUTTER, box.top() + 4 + height * n, right - _GUTTER, height)
            each.draw(painter, place, colors.text, background)


class _OccurrencePainter(QStyledItemDelegate):
    def __init__(self, lines: OccurrenceList) -> None:
        super().__init__(lines)
        self._lines = lines

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: rows.Index) -> None:
        self._lines.draw_row(painter, option.rect, index.row())
