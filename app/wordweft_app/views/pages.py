"""The tabs in the middle of the window. A page is imported and built when it is first shown."""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from wordweft_app.widgets import column
from wordweft_app.workspace import Workspace

PAGES: Mapping[str, str] = {
    "Pair": "pair:PairView",
    "Runs": "runs.page:RunsPage",
    "Concordance": "concordance.page:ConcordancePage",
    "Lexicon": "lexicon.page:LexiconPage",
    "Report": "report.page:ReportPage",
    "Team": "team.page:TeamPage",
}


class Pages(QTabWidget):
    built = Signal(str)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(documentMode=True)
        self._workspace = workspace
        self._built: dict[str, QWidget] = {}
        self.setAccessibleName("Pages")
        self.tabBar().setDrawBase(False)
        for name in PAGES:
            self.addTab(QWidget(), name)
        self.currentChanged.connect(lambda: self.page(self.name))
        self.tabBarClicked.connect(self._clicked)

    @property
    def name(self) -> str:
        return list(PAGES)[self.currentIndex()]

    def page(self, name: str) -> Any:
        if name not in self._built:
            page = resolve_name(f"{__package__}.{PAGES[name]}")(self._workspace)
            holder = self.widget(list(PAGES).index(name))
            assert holder
            holder.setLayout(column(page))
            self._built[name] = page
            self.built.emit(name)
        return self._built[name]

    def _clicked(self, index: int) -> None:
        if index >= 0:
            self.turn_to(list(PAGES)[index])

    def turn_to(self, name: str) -> Any:
        page = self.page(name)
        self.setCurrentIndex(list(PAGES).index(name))
        page.setFocus()
        return page
