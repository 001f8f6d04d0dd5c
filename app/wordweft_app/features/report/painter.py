"""Drawing bars and cells. Each shows its number, and some parts are hatched as well as tinted."""

from math import sqrt

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from wordweft.analysis.report.tables import ReportRow
from wordweft_app.features.report.model import ChartModel
from wordweft_app.widgets import theme
from wordweft_app.widgets.rows import Index
from wordweft_app.widgets.text import shaped

PAD = 5
_BAR_HEIGHT, _RATE_WIDTH = 14, 42
_Align = Qt.AlignmentFlag


def draw_swatch(painter: QPainter, box: QRectF, column: str) -> None:
    colors = theme.colors()
    striped = {"missed": colors.missed, "one word": colors.done}
    if column not in striped:
        plain = {"wrong": colors.wrong, "swapped": colors.wrong, "unlinked": colors.muted}
        painter.fillRect(box, plain.get(column, colors.accent))
        return
    painter.fillRect(box, theme.faded(color := striped[column], 0.3))
    painter.setRenderHint(QPainter.RenderHint.NonCosmeticBrushPatterns)
    painter.setBrush(QBrush(QColor(color), Qt.BrushStyle.BDiagPattern))
    painter.setPen(QColor(color))
    painter.drawRect(box.adjusted(0, 0, -1, -1))


def track(model: ChartModel, place: QRect) -> QRectF:
    width = place.width() - 2 * PAD - (_RATE_WIDTH if model.table.rate else 0)
    return QRectF(place.left() + PAD, place.center().y() - _BAR_HEIGHT // 2 + 1, width, _BAR_HEIGHT)


def parts(model: ChartModel, row: ReportRow, place: QRect) -> dict[str, QRectF]:
    """Where each part of a row's bar lies. None is too thin to see."""
    box, found = track(model, place), {}
    of_whole = model.table.rate or model.table.percentages
    left, full = box.left(), model.scale * (row.whole if of_whole else 1)
    for column in model.table.bar:
        if count := row.cells[column].count:
            width = max(round(box.width() * count / full), 3)
            found[column] = QRectF(left, box.top(), width, box.height())
            left += width
    return found


class ChartPainter(QStyledItemDelegate):
    def __init__(self, model: ChartModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.save()
        if self._model.table.bar:
            self._paint_in_bars(painter, option, index)
        else:
            self._paint_in_matrix(painter, option, index)
        colors, state = theme.colors(), option.state
        focused = bool(state & QStyle.StateFlag.State_HasFocus)
        hovered = bool(state & QStyle.StateFlag.State_MouseOver)
        if focused or (hovered and self._model.choice(index).count):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(QPen(QColor(colors.text), 2) if focused else QPen(QColor(colors.muted)))
            painter.drawRoundedRect(QRectF(option.rect).adjusted(1, 1, -1, -1), 3, 3)
        painter.restore()

    def _paint_in_bars(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, colors, text = self._model, theme.colors(), self._model.data(index) or ""
        inside = option.rect.adjusted(PAD, 0, -PAD, 0)
        if index.column() < model.bar_column:
            painter.setPen(QColor(colors.text))
            label = shaped(text, option.font.pointSizeF(), inside.width())
            label.draw(painter, inside.left(), QRectF(inside).center().y())
            return
        if index.column() == model.bar_column:
            row = model.table.rows[index.row()]
            painter.fillRect(track(model, option.rect), colors.chip)
            for column, box in parts(model, row, option.rect).items():
                draw_swatch(painter, box, column)
            option.font.setBold(True)
        painter.setFont(option.font)
        nothing = index.column() > model.bar_column and not model.choice(index).count
        painter.setPen(QColor(colors.muted if nothing else colors.text))
        painter.drawText(inside, _Align.AlignRight | _Align.AlignVCenter, text)

    def _paint_in_matrix(
        self, painter: QPainter, option: QStyleOptionViewItem, index: Index
    ) -> None:
        choice, colors = self._model.choice(index), theme.colors()
        cell, box = choice.row.cells[choice.columns[0]], option.rect.adjusted(1, 1, -1, -1)
        share = cell.count / (choice.row.whole or self._model.largest)
        # Neither dark nor light text reads well on the middle of the scale, so it is left out.
        strength = 0.75 + 0.25 * share if share > 0.5 else 0.7 * sqrt(share)
        painter.fillRect(box, colors.chip if cell.count else theme.faded(colors.chip, 0.45))
        painter.fillRect(box, theme.faded(colors.heat, strength))
        painter.setPen(QColor(colors.paper if share > 0.5 else colors.text))
        if cell.name:
            painter.drawText(box, _Align.AlignCenter, f"{cell.count:,}\n{cell.name}")
        elif cell.count:
            painter.drawText(box, _Align.AlignCenter, self._model.data(index) or "")


def part_at(model: ChartModel, row: ReportRow, place: QRect, point: QPointF) -> str | None:
    found = parts(model, row, place).items()
    return next((column for column, box in found if box.left() <= point.x() < box.right()), None)
