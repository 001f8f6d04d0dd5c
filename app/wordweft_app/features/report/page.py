"""The Report page: what to report on, the report's sections, and the way to the pairs."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QTabBar, QWidget

from wordweft.analysis.report.builder import of_project
from wordweft.analysis.report.tables import LayerReport, Need, positions_of
from wordweft.formats.sheets import write_table
from wordweft.operations.changes import Changes
from wordweft.project.layers import Run
from wordweft_app.background.jobs import Request
from wordweft_app.features.report import captions
from wordweft_app.features.report.model import Choice
from wordweft_app.features.report.sections import DESCRIPTION_SECTIONS, ERROR_SECTIONS, Section
from wordweft_app.features.report.subject import ReportSubject, subjects
from wordweft_app.widgets.basic import button, column, label, offer_choices, row
from wordweft_app.widgets.notice import NoticeOr
from wordweft_app.widgets.preferences import preferences
from wordweft_app.workspace import save_dialog
from wordweft_app.workspace.derived import Derived
from wordweft_app.workspace.workspace import Workspace


class ReportPage(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.making = Derived(self, workspace, self._request, outdated_by=bool)
        self._chosen: ReportSubject | None = None
        self._shown: tuple[ReportSubject, LayerReport] | None = None
        self.subject = QComboBox()
        self.subject.setMaximumWidth(640)
        self.subject.setAccessibleName("What to report on")
        self.subject.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.subject.setToolTip("Choose another layer under Show, in the toolbar.")
        self.subject.activated.connect(self._choose)
        self.figures, self.notes = label(role="heading"), label(role="muted", wrap=True)
        self.status, self.again = label(role="muted"), self.making.restart_button()
        self.tag = button("Tag parts of speech…", workspace.tag_dialog_requested.emit)
        self.tag.hide()
        self.tabs = QTabBar(drawBase=False, expanding=False)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.tabs.setAccessibleName("Sections of the report")
        self.tabs.currentChanged.connect(self._build)
        self.section: Section | None = None
        self._sheet, self._sections = QWidget(), column()
        self._sheet.setLayout(self._sections)
        self.notice = NoticeOr(self._sheet)
        top = column(
            row(self.subject, None, self.figures),
            self.notes,
            row(self.tabs, None, self.status, self.again, self.tag),
        )
        top.setContentsMargins(12, 8, 12, 0)
        layout = column(top, self.notice)
        layout.setSpacing(0)
        layout.setStretchFactor(self.notice, 1)
        top.setSpacing(6)
        self.setLayout(layout)
        self.setFocusProxy(self.tabs)
        self.making.changed.connect(self._refresh)
        workspace.layers_changed.connect(self._refresh)
        workspace.changed.connect(self._changed)
        preferences().changed.connect(self._preference_changed)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    @property
    def _subject(self) -> ReportSubject:
        """The kind that was chosen last, though of the layer that is shown now."""
        offered, chosen = subjects(self._workspace), self._chosen
        if not chosen:
            return offered[0]
        descriptions = [subject for subject in offered if not subject.gold]
        return descriptions[-1 if chosen.done_only else 0]

    def _request(self) -> Request[LayerReport]:
        arguments = self._workspace.project.path, *self._subject
        return Request("Making the report", of_project, arguments, in_worker=True)

    def _changed(self, changes: Changes) -> None:
        if changes.order:  # the old report would open other pairs than it counted
            self.making.finished = None
            self._refresh()

    def _preference_changed(self, name: str) -> None:
        if name == "theme":
            self._build()

    def _choose(self, index: int) -> None:
        self._chosen = subjects(self._workspace)[index] if index else None
        self.making.update()

    def _refresh(self) -> None:
        workspace, making = self._workspace, self.making
        if not (self.isVisible() and workspace.is_open):
            return
        subject, offered = self._subject, subjects(workspace)
        choices = [(each.title, n) for n, each in enumerate(offered)]
        offer_choices(self.subject, choices, offered.index(subject))
        self._shown = None
        if last := making.finished:
            was, report = ReportSubject(*last.request.arguments[1:]), last.parts[-1]
            self._shown = (was, report) if was.ids == subject.ids and report.pairs else None
        behind = "Updating…" if making.busy else "Out of date."
        self.status.setText(behind if self._shown and not making.complete else "")
        self.figures.setText(captions.figures(self._shown[1]) if self._shown else "")
        self.notes.setText(captions.notes(workspace, *self._shown) if self._shown else "")
        tables = self._shown[1].tables.values() if self._shown else ()
        self.tag.setVisible(any(table.need is Need.TAGS for table in tables))
        nothing = captions.nothing(subject) if making.complete else making.status
        self.notice.say("" if self._shown else nothing)
        self._offer_sections(list(ERROR_SECTIONS if subject.gold else DESCRIPTION_SECTIONS))
        if not (self._shown and self.section and self.section.report is self._shown[1]):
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
        old, self.section = self.section, None
        if self._shown:
            subject, report = self._shown
            sections = ERROR_SECTIONS if subject.gold else DESCRIPTION_SECTIONS
            threshold = f"{subject.layer.threshold:g}" if isinstance(subject.layer, Run) else ""
            self.section = Section(self._sheet, report, sections[title], threshold)
            self.section.opened.connect(self._open)
            self.section.exported.connect(self._export)
            self._sections.addWidget(self.section)
            if old and old.lines == self.section.lines:
                self.section.take_place_of(old)
        if old:
            old.hide()
            old.deleteLater()

    def _open(self, choice: Choice) -> None:
        assert self._shown
        positions = positions_of(*choice.cells)
        first = min(choice.cells, key=lambda cell: cell.positions[0])
        layer = self._subject.layer
        self._workspace.narrow(f"{choice.table.title}: {choice.name}", positions)
        self._workspace.show_pair(positions[0], layer, first.example)

    def _export(self, name: str) -> None:
        assert self._shown
        table = self._shown[1][name]
        if path := save_dialog.choose_file(self, self._workspace, f"-{name}.xlsx"):
            write = partial(write_table, path, table.header, table.records())
            save_dialog.export(self._workspace, f"“{table.title}”", path, lambda _: write())
