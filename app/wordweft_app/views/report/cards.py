"""The report's sections, and the card around each of their charts."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPoint, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from wordweft.analysis.report import Need, Report, Table
from wordweft_app import theme
from wordweft_app.views.report.chart import Chart
from wordweft_app.views.report.curve import Curve
from wordweft_app.views.report.model import scale_for
from wordweft_app.views.report.painting import draw_swatch
from wordweft_app.widgets import button, column, label, row

Lines = Sequence[Sequence[str]]
"""The names of tables, as they lie on the page."""

_CURVE = "curve"
ERROR_SECTIONS: dict[str, Lines] = {
    "Overview": [("accuracy", "confusion"), ("shapes", "shape-confusion")],
    "Parts of speech": [("source-tags", "target-tags")],
    "Tag pairs": [("tag-matrix",), ("tag-pairs",)],
    "Frequency, length and order": [
        ("source-frequency", "target-frequency"),
        ("length", "reordering"),
    ],
    "Word pairs": [("wrong-words", "missed-words")],
    "Threshold": [(_CURVE, "thresholds")],
}
DESCRIPTION_SECTIONS: dict[str, Lines] = {
    "Overview": [("source-shapes", "target-shapes"), ("reordering",)],
    "Parts of speech": [("source-tag-shapes", "target-tag-shapes")],
    "Tag pairs": [("tag-matrix",)],
}
_ADVICE = {
    Need.TAGS: "Choose “Tag parts of speech” in the Align menu.",
    Need.SCORES: "Choose a run whose aligner scores its links, such as Weft.",
    Need.PARAGRAPHS: "Import a table with a “paragraph” column.",
}


class Section(QScrollArea):
    opened = Signal(object)
    """With a `Choice`."""
    exported = Signal(str)
    """With a table's name."""

    def __init__(self, report: Report, lines: Lines, threshold: str) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.lines = lines
        self.charts: dict[str, Chart] = {}
        tables = [report[name] for names in lines for name in names if name != _CURVE]
        layout = column(margin=10)
        layout.setSpacing(10)
        for names in lines:
            layout.addLayout(line := row())
            for name in names:
                if name != _CURVE:
                    line.addWidget(self._card(name, report[name], tables), stretch=1)
                elif report["thresholds"].rows:
                    line.addWidget(self._curve(report["thresholds"], threshold), stretch=1)
        layout.addStretch(1)
        self._sheet = QWidget()
        self._sheet.setLayout(layout)
        self.setWidget(self._sheet)

    def take_place_of(self, old: "Section") -> None:
        """Keeps the user's place when a newer report comes."""
        for name in self.charts.keys() & old.charts.keys():
            chart, was = self.charts[name], old.charts[name].currentIndex()
            if (same := chart.model().index(was.row(), was.column())).isValid():
                chart.setCurrentIndex(same)
            if old.charts[name].hasFocus():
                chart.setFocus()
        scroll = partial(self.verticalScrollBar().setValue, old.verticalScrollBar().value())
        QTimer.singleShot(0, self, scroll)  # once it is laid out

    def _card(self, name: str, table: Table, neighbours: Sequence[Table]) -> QWidget:
        parts: list[QWidget] = []
        if table.rows:
            self.charts[name] = chart = Chart(table, scale_for(table, neighbours))
            chart.opened.connect(self.opened)
            chart.reached.connect(partial(self._reveal, chart))
            parts.append(chart)
        if table.need:
            parts.append(label(f"{table.need.value} {_ADVICE[table.need]}", "muted", wrap=True))
        elif not table.rows:
            parts.append(label("There are none."))
        export = partial(self.exported.emit, name) if table.rows else None
        keyed = table.bar if table.rows and len(table.bar) > 1 else ()
        return _Card(table.title, table.caption, parts, keyed, export)

    def _curve(self, table: Table, threshold: str) -> QWidget:
        curve = Curve(table, threshold)
        curve.opened.connect(self.opened)
        caption = "A point for each threshold. Lower thresholds lie to the right."
        return _Card("Precision against recall", caption, [curve])

    def _reveal(self, chart: Chart, point: QPoint) -> None:
        point = chart.viewport().mapTo(self._sheet, point)
        self.ensureVisible(point.x(), point.y())


class _Card(QWidget):
    def __init__(
        self,
        title: str,
        caption: str,
        parts: Sequence[QWidget],
        keyed: Sequence[str] = (),
        export: Callable[[], object] | None = None,
    ) -> None:
        super().__init__()
        top = row(label(title, "heading"), None)
        for name in keyed:
            top.addWidget(_Swatch(name))
            top.addWidget(label(name, "muted"))
        top.addStrut(28)
        if export:
            top.addWidget(saving := button("Export…", export, "flat"))
            saving.setAccessibleName(f"Export “{title}”")
        captions = [label(caption, "muted", wrap=True)] if caption else []
        layout = column(top, *captions, *parts, None)
        layout.setContentsMargins(14, 6, 14, 8)
        layout.setSpacing(3)
        self.setLayout(layout)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme.colors().border))
            painter.setBrush(self.palette().brush(QPalette.ColorRole.Base))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)


class _Swatch(QWidget):
    def __init__(self, column: str) -> None:
        super().__init__()
        self._column = column
        self.setFixedSize(22, 12)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_swatch(painter, QRectF(6, 0, 16, 12), self._column)
