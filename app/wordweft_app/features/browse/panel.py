"""The list of pairs, with search, filter and order. Only the rows on screen are ever read."""

from typing import NamedTuple

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QPersistentModelIndex,
    QSignalBlocker,
    Qt,
    QTimer,
)
from PySide6.QtGui import QColor, QPainter, QShowEvent
from PySide6.QtWidgets import (
    QComboBox,
    QFrame,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from wordweft.edits import Status
from wordweft.links import Side
from wordweft.operations.changes import Changes
from wordweft.project.listing import Filter, Order, Query
from wordweft.project.pairs import Entry
from wordweft.scoring.metrics import Counts, percent
from wordweft.text.wording import counted
from wordweft_app.widgets import theme
from wordweft_app.widgets.basic import button, column, label, plain_table, row
from wordweft_app.widgets.romanized_box import RomanizedBox
from wordweft_app.widgets.text import directed, shaped
from wordweft_app.workspace.workspace import PAIR_PAGE, Workspace

Index = QModelIndex | QPersistentModelIndex
_TOP = QModelIndex()


class _Model(QAbstractListModel):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace

    def rowCount(self, parent: Index = _TOP) -> int:
        return len(self._workspace.listing.order)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role not in (Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole):
            return None
        workspace = self._workspace
        entry, status, counts, sign = _read(workspace, workspace.listing.order[index.row()])
        number, aer = f"Pair {entry.position + 1:,}", f"AER {percent(counts.aer)}" * counts.pairs
        facts = ", ".join(filter(None, dict.fromkeys((number, status.value, aer, sign))))
        spoken = role == Qt.ItemDataRole.AccessibleTextRole
        return f"{facts}: {entry.pair.source.text}" if spoken else facts


class _Row(NamedTuple):
    entry: Entry
    status: Status
    counts: Counts
    sign: str


def _read(workspace: Workspace, position: int) -> _Row:
    entry = workspace.project.pairs[position]
    found = workspace.run and workspace.project.layers.prediction(workspace.run.id, entry.id)
    remark = entry.pair.remark
    flagged = remark.flagged or (found and found.warning)
    sign = "excluded" if remark.excluded else "flag" if flagged else "note" * bool(remark.note)
    counts = workspace.counts(workspace.scored, entry.id) if workspace.scored else Counts()
    status = workspace.status(entry.id)
    return _Row(entry, status, counts, sign or status.value * (status is Status.IN_PROGRESS))


class _Delegate(QStyledItemDelegate):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._rows: dict[int, _Row] = {}
        workspace.layer_shown.connect(self._rows.clear)
        workspace.listing.changed.connect(self._rows.clear)
        workspace.changed.connect(self._forget)

    def _forget(self, changes: Changes) -> None:
        if changes.is_within(self._workspace.entry.id):
            self._rows.pop(self._workspace.entry.position, None)
        else:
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


class PairsPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.search = QLineEdit(placeholderText="Search both sides", clearButtonEnabled=True)
        self.search.setAccessibleName("Search")
        self.search.setToolTip(
            "Finds words, in their script or in Latin letters, notes and glosses."
        )
        self.romanized = RomanizedBox()
        self.romanized.hide()
        self.romanized.clicked.connect(self._ask)
        self.search.textChanged.connect(lambda text: self.romanized.setVisible(bool(text)))
        self.filter, self.order = QComboBox(), QComboBox()
        for box, name, choices in ((self.filter, "Filter", Filter), (self.order, "Order", Order)):
            box.addItems([choice.value for choice in choices])
            box.setAccessibleName(name)
            box.activated.connect(self._ask)
            box.activated.connect(workspace.give_keys_back)
        self._typing = QTimer(self, singleShot=True, interval=150)
        self._typing.timeout.connect(self._ask)
        self.search.textChanged.connect(lambda: self._typing.start())
        self.search.returnPressed.connect(workspace.give_keys_back)
        self.summary = label(role="muted", wrap=True)
        self.table = plain_table(QTableView(), row_height=46)
        self.table.setAccessibleName("Pairs")
        self.table.setFrameShape(QFrame.Shape.NoFrame)
        self.table.horizontalHeader().hide()
        self.table.horizontalHeader().setStretchLastSection(True)
        self._model = _Model(workspace, self)
        self.table.setModel(self._model)
        self.table.setItemDelegate(_Delegate(workspace, self))
        self.table.selectionModel().currentRowChanged.connect(self._picked)
        self.show_all = button("Show all", self._ask, "flat")
        found = row(self.summary, self.show_all)
        found.setStretch(0, 1)
        top = column(self.search, self.romanized, row(self.filter, self.order), found, margin=6)
        self.setLayout(column(top, self.table))
        workspace.listing.changed.connect(self._reset)
        workspace.moved.connect(self._follow)
        workspace.layer_shown.connect(self.table.viewport().update)
        workspace.changed.connect(self._redraw)
        self.table.doubleClicked.connect(lambda: workspace.page_requested.emit(PAIR_PAGE))
        self._reset()

    def _ask(self) -> None:
        filter_, order = Filter(self.filter.currentText()), Order(self.order.currentText())
        text = self.search.text()
        romanized = bool(text) and self.romanized.isChecked()
        self._workspace.listing.ask(Query(text, filter_, order, romanized))

    def _picked(self, index: QModelIndex) -> None:
        self._workspace.listing.go_to_row(index.row())

    def _reset(self) -> None:
        self._model.beginResetModel()
        self._model.endResetModel()
        found, size = len(self._workspace.listing.order), self._workspace.size
        text = counted(size, "pair") if found == size else f"{found:,} of {counted(size, 'pair')}"
        if title := self._workspace.listing.title:
            text = f"{title}: {counted(found, 'pair')}"
            with QSignalBlocker(self.search):
                self.search.clear()
            self.romanized.hide()
            self.filter.setCurrentIndex(0)
            self.order.setCurrentIndex(0)
        elif not found:
            text = "No pair matches. Change the search or the filter."
        self.summary.setText(text)
        self.show_all.setVisible(bool(title))
        self._follow()

    def _follow(self) -> None:
        self.table.setCurrentIndex(self._model.index(self._workspace.listing.row))

    def _redraw(self, changes: Changes) -> None:
        if changes.is_within(self._workspace.entry.id):
            self.table.update(self._model.index(self._workspace.listing.row))
        else:
            self.table.viewport().update()

    def showEvent(self, event: QShowEvent) -> None:
        self.table.scrollTo(self.table.currentIndex(), QTableView.ScrollHint.PositionAtCenter)
