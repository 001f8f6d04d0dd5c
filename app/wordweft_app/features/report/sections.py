"""The report's sections, each a sheet of charts."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QBoxLayout, QFrame, QScrollArea, QWidget

from wordweft.analysis.report.tables import LayerReport, Need, ReportTable
from wordweft_app.features.report.card import ChartCard
from wordweft_app.features.report.chart import Chart
from wordweft_app.features.report.curve import Curve
from wordweft_app.features.report.model import scale_for
from wordweft_app.widgets import theme
from wordweft_app.widgets.basic import column, row
from wordweft_app.widgets.rows import PLAIN_HEADERS

SectionPlan = Sequence[Sequence[str]]
"""The names of tables, as they lie on the page."""

_TWO_ABREAST, _AROUND_A_CHART = 1020, 90
_CURVE = "curve"
ERROR_SECTIONS: dict[str, SectionPlan] = {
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
DESCRIPTION_SECTIONS: dict[str, SectionPlan] = {
    "Overview": [("source-shapes", "target-shapes"), ("pairs", "reordering")],
    "Word order": [("source-order",), ("target-order",)],
    "Swapped neighbours": [("source-neighbours",), ("target-neighbours",)],
    "Unlinked words": [
        ("source-unlinked-words", "target-unlinked-words"),
        ("source-unlinked-tags", "target-unlinked-tags"),
    ],
    "Parts of speech": [("source-tag-shapes", "target-tag-shapes")],
    "Tag pairs": [("tag-matrix",)],
}
_ADVICE = {
    Need.TAGS: "Press “Tag parts of speech” above.",
    Need.RELATIONS: "The rules know the tags of UPOS, Penn, ILMT and BIS.",
    Need.SCORES: "Show a run whose aligner scores its links, such as Weft.",
    Need.PARAGRAPHS: "Import a table with a “paragraph” column.",
}


class Section(QScrollArea):
    opened = Signal(object)
    """With a `Choice`."""
    exported = Signal(str)
    """With a table's name."""

    def __init__(
        self, parent: QWidget, report: LayerReport, lines: SectionPlan, threshold: str
    ) -> None:
        # Each part is made inside its parent, since moving one works all its styles out again.
        super().__init__(parent, widgetResizable=True)
        card = f"background: palette(base); border: 1px solid {theme.colors().border}"
        self.setStyleSheet(f"{PLAIN_HEADERS} ChartCard {{ {card}; border-radius: 8px; }}")
        self._sheet = QWidget()
        self.setWidget(self._sheet)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.report, self.lines = report, lines
        self.charts: dict[str, Chart] = {}
        tables = [report[name] for names in lines for name in names if name != _CURVE]
        layout = column(margin=10)
        layout.setSpacing(10)
        self._rows = [row() for _ in lines]
        for names, line in zip(lines, self._rows, strict=True):
            layout.addLayout(line)
            for name in names:
                if name != _CURVE:
                    line.addWidget(self._card(name, report[name], tables), stretch=1)
                elif report["thresholds"].rows:
                    line.addWidget(self._curve(report["thresholds"], threshold), stretch=1)
        layout.addStretch(1)
        self._sheet.setLayout(layout)

    def resizeEvent(self, event: QResizeEvent) -> None:
        ways, wide = QBoxLayout.Direction, self.width() >= _TWO_ABREAST
        for line in self._rows:
            line.setDirection(ways.LeftToRight if wide else ways.TopToBottom)
        for chart in self.charts.values():
            chart.limit(max(self.height() - _AROUND_A_CHART, 200))
        super().resizeEvent(event)

    def take_place_of(self, old: "Section") -> None:
        """Keeps the user's place when a newer report comes."""
        for name in self.charts.keys() & old.charts.keys():
            chart, was = self.charts[name], old.charts[name].currentIndex()
            if (same := chart.model().index(was.row(), was.column())).isValid():
                chart.setCurrentIndex(same)
            if old.charts[name].hasFocus():
                chart.setFocus()
            _scroll_like(chart, old.charts[name])
        _scroll_like(self, old)

    def _card(self, name: str, table: ReportTable, neighbours: Sequence[ReportTable]) -> ChartCard:
        card = ChartCard(self._sheet, table.title, table.caption)
        if table.rows:
            for part in table.bar if len(table.bar) > 1 else ():
                card.add_key(part)
            card.offer_export(partial(self.exported.emit, name))
            self.charts[name] = chart = Chart(card, table, scale_for(table, neighbours))
            chart.opened.connect(self.opened)
            chart.reached.connect(partial(self._reveal, chart))
            card.add(chart)
        if table.rules:
            card.say("\n".join(table.rules))
        if table.need:
            card.say(f"{table.need.value} {_ADVICE[table.need]}")
        elif not table.rows:
            card.say("There are none.")
        return card

    def _curve(self, table: ReportTable, threshold: str) -> ChartCard:
        caption = "A point for each threshold. Lower thresholds lie to the right."
        card = ChartCard(self._sheet, "Precision against recall", caption)
        card.add(curve := Curve(card, table, threshold))
        curve.opened.connect(self.opened)
        return card

    def _reveal(self, chart: Chart, point: QPoint) -> None:
        point = chart.viewport().mapTo(self._sheet, point)
        self.ensureVisible(point.x(), point.y())


def _scroll_like(area: QAbstractScrollArea, old: QAbstractScrollArea) -> None:
    scroll = partial(area.verticalScrollBar().setValue, old.verticalScrollBar().value())
    QTimer.singleShot(0, area, scroll)  # once it is laid out
