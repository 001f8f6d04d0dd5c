"""Small helpers for building widgets. Whatever text they are given stays text."""

from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QDropEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QBoxLayout,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QLayout,
    QPushButton,
    QSizePolicy,
    QTableView,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from wordweft_app.widgets.small_screen import fit_to_screen

LayoutItem = QWidget | QLayout | None
"""None is space that stretches."""
AnyTable = TypeVar("AnyTable", bound=QTableView)


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    result = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    result.setText(text)
    result.setProperty("role", role)
    return result


class ElidedLabel(QLabel):
    """Takes the room that is left, and never asks for more."""

    def __init__(self, role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), text)


class NumberBox(QDoubleSpinBox):
    """Takes four decimals, and shows only those that are needed."""

    def __init__(self, low: float, high: float, step: float) -> None:
        super().__init__(decimals=4, minimum=low, maximum=high, singleStep=step)
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance("0.0000") + 30)

    def textFromValue(self, value: float) -> str:
        return self.locale().toString(value, "g")


def button(text: str, on_click: Callable[[], object] | None = None, role: str = "") -> QPushButton:
    result = QPushButton(text.replace("&", "&&"), autoDefault=False)
    result.setProperty("role", role)
    if on_click:
        result.clicked.connect(lambda: on_click())
    return result


def keep_keys_on_pair(*controls: QWidget) -> None:
    """A click on these doesn't take the keyboard, though Tab still reaches them."""
    for control in controls:
        control.setFocusPolicy(Qt.FocusPolicy.TabFocus)


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is markup, so make it markup that shows the text."""
    return f"<p style='white-space: pre-wrap'>{escape(text)}</p>" if text else ""


def row(*parts: LayoutItem, margin: int = 0) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, margin)


def column(*parts: LayoutItem, margin: int = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, margin)


def _filled(layout: QBoxLayout, parts: tuple[LayoutItem, ...], margin: int) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part, stretch=isinstance(part, ElidedLabel))
    return layout


def offer_choices(
    box: QComboBox, choices: Sequence[tuple[str, int | None]], chosen: int | None
) -> None:
    """Leaves the box alone if it is right already, since the user may have it open."""
    if choices != [(box.itemText(n), box.itemData(n)) for n in range(box.count())]:
        box.clear()
        for text, value in choices:
            box.addItem(text, value)
    if box.currentData() != chosen:
        box.setCurrentIndex([value for _, value in choices].index(chosen))


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.deleteLater()


def plain_table(table: AnyTable, row_height: int = 26) -> AnyTable:
    """Read-only whole rows, of one height so that their number costs nothing."""
    table.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
    table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
    table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
    table.setShowGrid(False)
    table.setWordWrap(False)
    table.setTabKeyNavigation(False)
    table.horizontalHeader().setHighlightSections(False)
    table.verticalHeader().hide()
    table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
    table.verticalHeader().setDefaultSectionSize(row_height)
    table.horizontalHeader().setResizeContentsPrecision(50)  # rows that a column is fitted to
    return table


def put(
    table: QTableWidget, at: tuple[int, int], text: str, *, right: bool = False
) -> QTableWidgetItem:
    """Sets a cell's text, reusing its item so that an unchanged cell is not painted again."""
    if (item := table.item(*at)) is None:
        table.setItem(*at, item := QTableWidgetItem())
        side = Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft
        item.setTextAlignment(side | Qt.AlignmentFlag.AlignVCenter)
    item.setText(text)
    return item


class Dialog(QDialog):
    """A dialog with one main button and Cancel. It is deleted when it closes."""

    def __init__(self, parent: QWidget, title: str, action: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.main_button = button(action, role="primary")
        self.buttons = QDialogButtonBox()
        self.cancel_button = button("Cancel")
        self.buttons.addButton(self.cancel_button, QDialogButtonBox.ButtonRole.RejectRole)
        self.buttons.addButton(self.main_button, QDialogButtonBox.ButtonRole.AcceptRole)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    def showEvent(self, event: QShowEvent) -> None:
        fit_to_screen(self, self.buttons)
        super().showEvent(event)
        self.main_button.setDefault(True)


def dropped_files(event: QDropEvent) -> list[Path]:
    return [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
