"""Every layer's scores against the gold, and what a reader must know to trust them."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QFrame,
    QHeaderView,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from wordweft.project.layers import Layer, Run
from wordweft.scoring.explanations import LEARNED_RUNS, MEANINGS, too_good
from wordweft.scoring.metrics import percent
from wordweft.text.wording import counted
from wordweft_app.features.scores.threshold import Threshold
from wordweft_app.widgets.basic import button, column, label, plain_table, put, row, tooltip
from wordweft_app.widgets.preferences import preferences
from wordweft_app.workspace.workspace import Workspace

_HEADINGS = ("Layer", "P", "R", "F1", "AER")
_ROW = 24
_MOST_ROWS = 8
"""Any more scroll, so that the panels below keep their room."""


class MetricsPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.corpus = button("Corpus", role="flat")
        self.this_pair = button("This pair", role="flat")
        scopes = QButtonGroup(self)
        for scope in (self.corpus, self.this_pair):
            scope.setCheckable(True)
            scope.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            scopes.addButton(scope)
        self.corpus.setChecked(True)
        scopes.buttonToggled.connect(self._refresh)
        self.table = plain_table(QTableWidget(0, len(_HEADINGS)), row_height=_ROW)
        self.table.setAccessibleName("Scores")
        self.table.setWordWrap(True)
        self.table.setFrameShape(QFrame.Shape.NoFrame)
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for at, heading in enumerate(_HEADINGS):
            self.table.setHorizontalHeaderItem(at, item := QTableWidgetItem(heading))
            item.setToolTip(tooltip(MEANINGS.get(heading, "")))
        header = self.table.horizontalHeader()
        header.setMinimumSectionSize(20)
        header.setDefaultSectionSize(self.fontMetrics().horizontalAdvance("100.0") + 9)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignRight)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.sectionResized.connect(self._fit_names, Qt.ConnectionType.QueuedConnection)
        names = self.table.horizontalHeaderItem(0)
        assert names
        names.setTextAlignment(Qt.AlignmentFlag.AlignLeft)
        self.table.cellClicked.connect(lambda n, _: workspace.show_layer(workspace.layers[n].id))
        self.notes = label(role="muted", wrap=True)
        self.possible = QCheckBox("Count the gold's possible links")
        self.possible.setToolTip("A possible link is never missed and never wrong (Och and Ney).")
        self.possible.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.possible.toggled.connect(lambda on: setattr(preferences(), "count_possible", on))
        self.threshold = Threshold(workspace)
        top = row(label("Scores", "heading"), None, self.corpus, self.this_pair)
        self.setLayout(column(top, self.table, self.notes, self.possible, self.threshold, margin=6))
        preferences().changed.connect(self._preference_changed)
        workspace.changed.connect(self._refresh)
        workspace.layer_shown.connect(self._refresh)
        workspace.moved.connect(self._follow)
        self._refresh()

    def _fit_names(self) -> None:
        """Long names wrap, since those of an experiment's rows differ at both ends."""
        table, wrap = self.table, Qt.TextFlag.TextWordWrap
        metrics, room = table.fontMetrics(), QRect(0, 0, table.columnWidth(0) - 8, 0)
        for n in range(table.rowCount()):
            if name := table.item(n, 0):
                lines = metrics.boundingRect(room, wrap, name.text()).height() / metrics.height()
                table.setRowHeight(n, _ROW + (min(round(lines), 3) - 1) * metrics.lineSpacing())
        rows = min(table.verticalHeader().length(), _MOST_ROWS * _ROW)
        table.setFixedHeight(table.horizontalHeader().sizeHint().height() + rows)

    def _preference_changed(self, name: str) -> None:
        if name == "count_possible" and self._workspace.is_open:
            self._refresh()

    def _follow(self) -> None:
        if self.this_pair.isChecked():
            self._refresh()

    def _refresh(self) -> None:
        workspace = self._workspace
        pair = workspace.entry.id if self.this_pair.isChecked() else None
        gold_pairs = workspace.gold.done if workspace.gold else 0
        partial, behind = False, workspace.project.tally.behind
        self.table.setRowCount(len(workspace.layers))
        for n, layer in enumerate(workspace.layers):
            counts = workspace.counts(layer, pair)
            figures = [percent(x) for x in (counts.precision, counts.recall, counts.f1, counts.aer)]
            if layer == workspace.gold:
                figures = ["", "", "", "gold"]
            elif layer.id in behind:
                figures = ["…"] * 4
            name = layer.name
            if pair is None and 0 < counts.pairs < gold_pairs:
                name, partial = f"{name} ({counts.pairs:,})", True
            put(self.table, (n, 0), name).setToolTip(tooltip(_describe(layer)))
            for at, text in enumerate(figures, 1):
                put(self.table, (n, at), text, right=True)
        self._fit_names()
        self.possible.setChecked(preferences().count_possible)
        self.table.selectRow(workspace.layers.index(workspace.layer))
        self.notes.setText(" ".join(self._notes(pair, partial)))

    def _notes(self, pair: int | None, partial: bool) -> list[str]:
        workspace, gold = self._workspace, self._workspace.gold
        if not gold or not gold.done:
            return ["No gold yet. The pairs that you mark done become the gold: the right answers."]
        if pair is None and workspace.project.tally.behind:
            return ["Counting…"]
        if pair is None:
            notes = [f"Scored on the {counted(gold.done, 'done pair')} of “{gold.name}”."]
            if partial:
                notes.append("A layer with a number in brackets has links for only that many.")
            seeded = [(r.name, workspace.project.tally.total(r.id).seeded) for r in workspace.runs]
        else:
            work = workspace.project.layers.work(gold.id, pair)
            if not work or not work.done:
                return ["This pair has no gold."]
            notes = [f"Scored against “{gold.name}”."]
            seeded = [(r.name, 1) for r in workspace.runs if work.started_from(r.id)]
        if started := {name: pairs for name, pairs in seeded if pairs}:
            notes.append(too_good(list(started), sum(started.values())))
        if any(run.learns_from for run in workspace.runs):
            notes.append(LEARNED_RUNS)
        return notes


def _describe(layer: Layer) -> str:
    if not isinstance(layer, Run):
        return f"{layer.name}\nAn annotation with {counted(layer.done, 'done pair')}"
    settings = {**layer.settings, "threshold": layer.threshold, "revision": layer.model_revision}
    lines = [f"{name}: {value}" for name, value in settings.items()]
    return "\n".join([layer.name, f"A run over {counted(layer.aligned, 'pair')}", *lines])
