"""How the listed occurrences are rendered in the other translations of the project's set."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QCheckBox, QHeaderView, QTabWidget, QWidget

from wordweft.analysis.concordance import Occurrence
from wordweft.analysis.grouping import NO_LINK
from wordweft.errors import WordweftError
from wordweft.sets.occurrences import OccurrenceRenderings, count_occurrences
from wordweft.sets.renderings import WordRendering
from wordweft_app.background.jobs import Request
from wordweft_app.features.concordance.words import WordTable
from wordweft_app.widgets.basic import button, column, label, row
from wordweft_app.widgets.notice import NoticeOr
from wordweft_app.widgets.preferences import preferences
from wordweft_app.widgets.rows import Role
from wordweft_app.workspace.derived import Derived
from wordweft_app.workspace.workspace import Workspace

_ON_A_THREAD = 1000
"""So many occurrences are counted sooner than a process starts."""


class OtherCountsTable(WordTable):
    def __init__(self) -> None:
        header = "Language", "Rendering", "Count", "Share"
        super().__init__("Renderings in the other translations", header, (60, 52))
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Interactive)
        self.setColumnWidth(0, 80)
        self.renderings: list[WordRendering] = []

    def pick(self, index: QModelIndex) -> None:
        """Choosing a row opens nothing."""

    def cell(self, row: int, column: int, role: int) -> object:
        each = self.renderings[row]
        if column == 1 and each.text:
            return self.word(each.text, role)
        cells = each.language, NO_LINK, f"{each.count:,}", f"{each.percent:.0f}%"
        return cells[column] if role == Role.DisplayRole else None


class OtherCountsPanel(QWidget):
    """It adds itself to the tabs, and is in sight only while the project is in a set."""

    def __init__(self, workspace: Workspace, tabs: QTabWidget) -> None:
        super().__init__()
        self._workspace, self._tabs = workspace, tabs
        self._listed: Sequence[Occurrence] | None = None
        self._shown: OccurrenceRenderings | None = None
        self.table, self._notes = OtherCountsTable(), label(role="muted", wrap=True)
        self.counted = Derived(self, workspace, self._ask, quiet_ms=1500)
        self.notice = NoticeOr(self.table, self.counted.restart_button())
        self.in_lines, self.open = QCheckBox("Show in the lines"), button("Open", self._open)
        self.in_lines.clicked.connect(preferences().flip("other_translations"))
        bottom = column(self._notes, row(self.in_lines, None, self.open), margin=7)
        self.setLayout(column(self.notice, bottom))
        tabs.addTab(self, "Set")
        tabs.setTabToolTip(tabs.indexOf(self), "The renderings in the other translations")
        self.table.activated.connect(self._open)
        self.counted.changed.connect(self._refresh)
        workspace.translations.changed.connect(self.counted.update_soon)
        for signal in (workspace.translations.changed, preferences().changed):
            signal.connect(self._refresh)
        self._refresh()

    def follow(self, listed: Sequence[Occurrence] | None) -> None:
        """None while the search goes on."""
        self._listed = listed
        self.counted.update()

    def _ask(self) -> Request[OccurrenceRenderings]:
        if not self._listed:
            raise WordweftError("The listed occurrences' renderings are counted here.")
        arguments = self._workspace.project.path, self._workspace.translations.ready(), self._listed
        many = len(self._listed) > _ON_A_THREAD
        return Request("Counting", count_occurrences, arguments, in_worker=many)

    def _refresh(self) -> None:
        workspace, result = self._workspace, self.counted.result
        in_a_set = bool(workspace.translations.members) and not workspace.blind
        self._tabs.setTabVisible(self._tabs.indexOf(self), in_a_set)
        self.in_lines.setChecked(preferences().other_translations)
        if result is not self._shown:
            self._shown, self.table.renderings = result, result.renderings if result else []
            self.table.show_rows(len(self.table.renderings), 0)
        self._notes.setText(" ".join(result.notes) if result else "")
        self._notes.setVisible(bool(self._notes.text()))
        self.notice.say("" if result else self.counted.status)
        self.open.setEnabled(bool(self.table.renderings))

    def _open(self) -> None:
        if (row := self.table.currentIndex().row()) >= 0:
            each = self.table.renderings[row]
            title = f"{each.language}: {each.text or NO_LINK}"
            self._workspace.show_examples(title, each.positions.tolist(), each.places.tolist())
