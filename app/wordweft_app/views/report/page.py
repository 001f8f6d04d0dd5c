"""The page: which layer to report on, the report's sections, and the way to the pairs."""

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QTabBar, QWidget

from wordweft.analysis.report import Report
from wordweft.analysis.report.tables import positions_of
from wordweft.project.layers import Layer, Run
from wordweft_app import theme
from wordweft_app.preferences import preferences
from wordweft_app.views.report import wording
from wordweft_app.views.report.exporting import export
from wordweft_app.views.report.model import Choice
from wordweft_app.views.report.reporter import Question, Reporter
from wordweft_app.views.report.sections import DESCRIPTION_SECTIONS, ERROR_SECTIONS, Section
from wordweft_app.widgets import button, column, label, offer_choices, row
from wordweft_app.workspace import Workspace

_QUIET_MS = 600  # longer than the gap between an aligner's batches


class ReportPage(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self.reporter = workspace, Reporter(workspace, self)
        self._layer_id: int | None = None
        self._describing = False
        self._shown: tuple[Question, Report] | None = None
        self._built: tuple[object, ...] = ()
        self.layer, self.against = QComboBox(), QComboBox()
        for box, name in ((self.layer, "Layer to report on"), (self.against, "Compared with")):
            box.setAccessibleName(name)
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
            box.setMaximumWidth(240)
        self.layer.activated.connect(self._choose_layer)
        self.against.activated.connect(self._choose_against)
        self.figures, self.notes = label(role="heading"), label(role="muted", wrap=True)
        self.status = label(role="muted")
        self.again = button("Make the report", self._ask)
        self.tabs = QTabBar(drawBase=False, expanding=False)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.tabs.setAccessibleName("Sections of the report")
        self.tabs.currentChanged.connect(self._build)
        self.section: Section | None = None
        self.message = label(role="muted", wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.message.setMargin(40)
        controls = row(
            label("Layer"), self.layer, label("against"), self.against, None, self.figures
        )
        top = column(controls, self.notes, row(self.tabs, None, self.status, self.again))
        top.setContentsMargins(12, 8, 12, 0)
        self._layout = column(top)
        self._layout.setSpacing(0)
        top.setSpacing(6)
        self._layout.addWidget(self.message, stretch=1)
        self.setLayout(self._layout)
        self.setFocusProxy(self.tabs)
        self._waiting = QTimer(self, singleShot=True, interval=_QUIET_MS)
        self._waiting.timeout.connect(self._catch_up)
        self.reporter.changed.connect(self._refresh)
        workspace.changed.connect(self._notice)

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    @property
    def _question(self) -> Question:
        workspace = self._workspace
        layer = next((x for x in workspace.layers if x.id == self._layer_id), self._likeliest)
        gold = None if self._describing else self._gold_for(layer)
        sure_only = bool(gold) and not preferences().count_possible
        return Question(layer, gold, sure_only, workspace.size, workspace.project.changes)

    @property
    def _likeliest(self) -> Layer:
        """The layer on screen, unless a run has more to say than it: it is the gold, or empty."""
        workspace, shown = self._workspace, self._workspace.layer
        if isinstance(shown, Run) or (shown.done and shown != workspace.gold):
            return shown
        gold = workspace.gold if workspace.gold and workspace.gold.done else None
        return workspace.run or next(iter(workspace.runs), gold or shown)

    def _gold_for(self, layer: Layer) -> Layer | None:
        gold = self._workspace.gold
        return gold if gold and gold.done and gold != layer else None

    def _choose_layer(self) -> None:
        self._layer_id = self.layer.currentData()
        self._catch_up()

    def _choose_against(self) -> None:
        self._describing = self.against.currentData() is None
        self._catch_up()

    def _notice(self) -> None:
        if self.isVisible():
            if self._question != self.reporter.asked:
                self.reporter.stop()
                self._waiting.start()
            self._refresh()

    def _catch_up(self) -> None:
        self._waiting.stop()
        if self.isVisible() and self._workspace.is_open:
            if self._question != self.reporter.asked:
                self._ask()
            self._refresh()

    def _ask(self) -> None:
        self.reporter.ask(self._question)
        self._refresh()

    def _refresh(self) -> None:
        if not (self.isVisible() and self._workspace.is_open):
            return
        question, answer, layers = self._question, self.reporter.answer, self._workspace.layers
        offer_choices(self.layer, [(x.name, x.id) for x in layers], question.layer.id)
        golds = [(gold.name, gold.id)] if (gold := self._gold_for(question.layer)) else []
        chosen = question.gold.id if question.gold else None
        offer_choices(self.against, [*golds, ("Nothing: describe the languages", None)], chosen)

        answer = answer if answer and answer[0].subject == question.subject else None
        current = bool(answer and answer[0] == question)
        busy = self.reporter.working or self._waiting.isActive()
        self._shown = answer if answer and answer[1].pairs else None
        self.again.setVisible(not current and not busy)
        self.status.setText(
            "" if current or not self._shown else "Updating…" if busy else "Out of date."
        )
        self.figures.setText(wording.figures(self._shown[1]) if self._shown else "")
        self.notes.setText(wording.notes(self._workspace, *self._shown) if self._shown else "")
        waiting = "Making the report…" if busy else "The report was stopped."
        self.message.setText(wording.nothing(question) if current else waiting)
        self._offer_sections(list(ERROR_SECTIONS if question.gold else DESCRIPTION_SECTIONS))
        self._build()

    def _offer_sections(self, titles: list[str]) -> None:
        tabs = self.tabs
        if titles != [tabs.tabText(n) for n in range(tabs.count())]:
            before = tabs.tabText(tabs.currentIndex())
            with QSignalBlocker(tabs):
                while tabs.count():
                    tabs.removeTab(0)
                for title in titles:
                    tabs.addTab(title)
                tabs.setCurrentIndex(titles.index(before) if before in titles else 0)

    def _build(self) -> None:
        title = self.tabs.tabText(self.tabs.currentIndex())
        wanted = (self._shown and self._shown[0], title, theme.colors())
        if wanted == self._built:
            return
        self._built, old, self.section = wanted, self.section, None
        if self._shown:
            question, report = self._shown
            sections = ERROR_SECTIONS if question.gold else DESCRIPTION_SECTIONS
            threshold = f"{question.layer.threshold:g}" if isinstance(question.layer, Run) else ""
            self.section = Section(self, report, sections[title], threshold)
            self.section.opened.connect(self._open)
            self.section.exported.connect(self._export)
            self._layout.addWidget(self.section, stretch=1)
            if old and old.lines == self.section.lines:
                self.section.take_place_of(old)
        self.message.setVisible(not self._shown)
        if old:
            old.hide()
            old.deleteLater()

    def _open(self, choice: Choice) -> None:
        assert self._shown
        positions = positions_of(*choice.cells)
        first = min(choice.cells, key=lambda cell: cell.positions[0])
        layer = self._question.layer
        self._workspace.narrow(f"{choice.table.title}: {choice.name}", positions)
        self._workspace.show_pair(positions[0], layer, first.example)

    def _export(self, name: str) -> None:
        assert self._shown
        export(self, self._workspace, name, self._shown[1][name])
