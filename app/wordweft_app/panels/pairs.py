"""The list of pairs, with search, filter and order. Only the rows on screen are ever read."""

from functools import lru_cache

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    QTimer,
    Signal,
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
from wordweft.metrics import percent
from wordweft.project.listing import Filter, Order, Query
from wordweft_app import theme
from wordweft_app.views.text import directed, shaped
from wordweft_app.widgets import column, counted, label, plain_table, row
from wordweft_app.workspace import Workspace

Index = QModelIndex | QPersistentModelIndex
_TOP = QModelIndex()


class _Model(QAbstractListModel):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace

    def rowCount(self, parent: Index = _TOP) -> int:
        return len(self._workspace.order)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role != Qt.ItemDataRole.AccessibleTextRole:
            return None
        entry = self._workspace.project.pairs[self._workspace.order[index.row()]]
        return f"{entry.position + 1}: {entry.pair.source.text}"


class _Delegate(QStyledItemDelegate):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._entry = lru_cache(maxsize=200)(workspace.project.pairs.__getitem__)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        workspace, colors, box = self._workspace, theme.colors(), option.rect
        entry = self._entry(workspace.order[index.row()])
        painter.fillRect(box, colors.tint if index.row() == workspace.row else colors.paper)
        painter.fillRect(box.left(), box.bottom(), box.width(), 1, colors.chip)
        first, second = box.top() + 13, box.top() + 32
        indent = 14 + shaped("0" * max(len(str(workspace.size)), 3), 8.5).width

        def write(text: str, color: str, x: float, y: float, room: float | None = None) -> None:
            painter.setPen(QColor(color))
            line = shaped(text, 9.5 if room else 8.5, room)
            line.draw(painter, x if x > 0 else box.right() + x - line.width, y)

        write(str(entry.position + 1), colors.muted, 7, first)
        if (status := workspace.status(entry.id)) is not Status.UNTOUCHED:
            done = status is Status.DONE
            write("done" if done else "open", colors.done if done else colors.doubt, 5, second)
        counts = workspace.scored and workspace.counts(workspace.scored, entry.id)
        aer = percent(counts.aer) if counts and counts.pairs else ""
        write(aer, colors.wrong if counts and counts.aer else colors.muted, -6, first)
        found = workspace.run and workspace.project.layers.prediction(workspace.run.id, entry.id)
        flag = "flag" if found and found.warning else ""
        write(flag, colors.wrong, -6, second)
        for side, y, note in zip(Side, (first, second), (aer, flag), strict=True):
            text = entry.pair.side(side).text[:120].strip() or "–"
            room = max(box.width() - indent - (46 if note else 12), 20)
            write(directed(text, text), colors.muted if side else colors.text, indent + 5, y, room)


class PairsPanel(QWidget):
    left = Signal()
    """The user is done here, and the keyboard should go back to the pair."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.search = QLineEdit(placeholderText="Search both sides", clearButtonEnabled=True)
        self.filter, self.order = QComboBox(), QComboBox()
        for box, name, choices in ((self.filter, "Filter", Filter), (self.order, "Order", Order)):
            box.addItems([choice.value for choice in choices])
            box.setAccessibleName(name)
            box.activated.connect(self._ask)
            box.activated.connect(self.left)
        self._typing = QTimer(self, singleShot=True, interval=150)
        self._typing.timeout.connect(self._ask)
        self.search.textChanged.connect(lambda: self._typing.start())
        self.search.returnPressed.connect(self.left)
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
        top = column(self.search, row(self.filter, self.order), self.summary, margin=6)
        self.setLayout(column(top, self.table))
        workspace.listed.connect(self._reset)
        workspace.moved.connect(self._follow)
        workspace.rescored.connect(self.table.viewport().update)
        workspace.changed.connect(self._update_current)
        self._reset()

    def _ask(self) -> None:
        filter_, order = Filter(self.filter.currentText()), Order(self.order.currentText())
        self._workspace.relist(Query(self.search.text(), filter_, order))

    def _picked(self, index: QModelIndex) -> None:
        self._workspace.go_to_row(index.row())

    def _reset(self) -> None:
        self._model.beginResetModel()
        self._model.endResetModel()
        found, size = len(self._workspace.order), self._workspace.size
        text = counted(size, "pair") if found == size else f"{found:,} of {counted(size, 'pair')}"
        self.summary.setText(text if found else "No pair matches. Change the search or the filter.")
        self._follow()

    def _follow(self) -> None:
        self.table.setCurrentIndex(self._model.index(self._workspace.row))

    def _update_current(self) -> None:
        self.table.update(self._model.index(self._workspace.row))

    def showEvent(self, event: QShowEvent) -> None:
        self.table.scrollTo(self.table.currentIndex(), QTableView.ScrollHint.PositionAtCenter)
