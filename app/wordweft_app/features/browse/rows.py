"""The rows of the list of pairs. Only those on screen are ever read."""

from typing import NamedTuple

from PySide6.QtCore import (
    QAbstractListModel,
    Qt,
)
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from wordweft.edits import Status
from wordweft.links import Side
from wordweft.operations.changes import Changes
from wordweft.project.pairs import Entry
from wordweft.scoring.metrics import Counts, percent
from wordweft_app.widgets import theme
from wordweft_app.widgets.rows import TOP, Index
from wordweft_app.widgets.text import directed, shaped
from wordweft_app.workspace.workspace import Workspace


class PairListModel(QAbstractListModel):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace

    def rowCount(self, parent: Index = TOP) -> int:
        return len(self._workspace.listing.order)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role not in (Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole):
            return None
        workspace = self._workspace
        entry, status, counts, sign = _read(workspace, workspace.listing.order[index.row()])
        number = f"Pair {entry.position + 1:,}"
        aer = f"AER {percent(counts.aer)}" if counts.pairs else ""
        facts = ", ".join(filter(None, dict.fromkeys((number, status.value, aer, sign))))
        spoken = role == Qt.ItemDataRole.AccessibleTextRole
        return f"{facts}: {entry.pair.source.text}" if spoken else facts


class _ListedPair(NamedTuple):
    entry: Entry
    status: Status
    counts: Counts
    sign: str


def _read(workspace: Workspace, position: int) -> _ListedPair:
    entry = workspace.project.pairs[position]
    found = workspace.run and workspace.project.layers.prediction(workspace.run.id, entry.id)
    remark = entry.pair.remark
    counts = workspace.counts(workspace.scored, entry.id) if workspace.scored else Counts()
    status = workspace.status(entry.id)
    signs = {
        "excluded": remark.excluded,
        "flag": remark.flagged or (found and found.warning),
        "note": remark.note,
        status.value: status is Status.IN_PROGRESS,
    }
    return _ListedPair(entry, status, counts, next((x for x in signs if signs[x]), ""))


class PairPainter(QStyledItemDelegate):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._rows: dict[int, _ListedPair] = {}
        workspace.layer_shown.connect(self._rows.clear)
        workspace.listing.changed.connect(self._rows.clear)
        workspace.changed.connect(self._forget)

    def _forget(self, changes: Changes) -> None:
        if changes.is_within(self._workspace.entry.id):
            self._rows.pop(self._workspace.entry.position, None)
        elif not changes.only_codes:
            self._rows.clear()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        workspace, colors, box = self._workspace, theme.colors(), option.rect
        if (position := workspace.listing.order[index.row()]) not in self._rows:
            if len(self._rows) > 200:
                self._rows.clear()
            self._rows[position] = _read(workspace, position)
        entry, status, counts, flag = self._rows[position]
        painter.fillRect(box, colors.tint if index.row() == workspace.listing.row else colors.paper)
        painter.fillRect(box.left(), box.bottom(), box.width(), 1, colors.chip)
        first, second = box.top() + 13, box.top() + 32
        indent = 14 + shaped("0" * max(len(str(workspace.size)), 3), 8.5).width

        def write(text: str, color: str, x: float, y: float, room: float | None = None) -> None:
            painter.setPen(QColor(color))
            line = shaped(text, 9.5 if room else 8.5, room)
            line.draw(painter, x if x > 0 else box.right() + x - line.width, y)

        write(str(entry.position + 1), colors.muted, 7, first)
        if status is Status.DONE:
            write(status.value, colors.done, 5, second)
        elif status is Status.IN_PROGRESS:
            write("•••", colors.doubt, 7, second)
        aer = percent(counts.aer) if counts.pairs else ""
        write(aer, colors.wrong if counts.aer else colors.muted, -6, first)
        write(flag, colors.wrong if flag == "flag" else colors.muted, -6, second)
        for side, y, note in zip(Side, (first, second), (aer, flag), strict=True):
            text = entry.pair.side(side).text[:120].strip() or "–"
            room = max(
                box.width() - indent - (max(46, shaped(note, 8.5).width + 16) if note else 12), 20
            )
            color = colors.muted if side or entry.pair.remark.excluded else colors.text
            write(directed(text, text), color, indent + 5, y, room)
