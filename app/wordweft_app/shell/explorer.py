"""The window's body for an open project: each feature's parts, in their places."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QSplitter, QTabWidget, QWidget

from wordweft.project.project import Project
from wordweft_app.shell import registry
from wordweft_app.shell.progress import ProgressBar
from wordweft_app.widgets.actions import Action
from wordweft_app.widgets.basic import column
from wordweft_app.widgets.preferences import preferences
from wordweft_app.widgets.small_screen import Overflow
from wordweft_app.workspace.feature import Feature, Offerings, Place
from wordweft_app.workspace.workspace import PAIR_PAGE, Workspace


class Explorer(QSplitter):
    def __init__(self, project: Project) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=1)
        self.workspace = workspace = Workspace(project, self)
        modules = registry.modules(registry.FEATURES, "feature")
        self._features: list[Feature] = [module.feature(workspace, self) for module in modules]
        self._offerings = Offerings({}, [part for f in self._features for part in f.parts])
        self._built: dict[str, QWidget] = {}
        self.pages, self.tabs = _tabs(), _tabs()
        self.pages.setAccessibleName("Pages")
        self.tabs.setAccessibleName("Panels beside the pair")
        self._side = QWidget()
        self.toolbar_parts: list[QWidget] = []
        self.progress = ProgressBar(workspace)

    def all_actions(self, close: Callable[[], None]) -> list[Action]:
        workspace, history = self.workspace, self.workspace.project.history
        # fmt: off
        undo = [
            Action("undo", "Undo", "Edit", workspace.undo, ("Ctrl+Z",),
                   lambda: history.undo_label, toolbar="last"),
            Action("redo", "Redo", "Edit", workspace.redo, ("Ctrl+Shift+Z", "Ctrl+Y"),
                   lambda: history.redo_label, toolbar="last"),
        ]
        pages = [
            Action(f"page-{part.title}", f"{part.title} page", "Go",
                   partial(self.turn_to, part.title),
                   (f"Alt+{n}", "F6") if n == 1 else (f"Alt+{n}",), separated=n == 1)
            for n, part in enumerate(self._offerings.at(Place.PAGE), 1)
        ]
        # fmt: on
        offered = [action for feature in self._features for action in feature.actions]
        return [
            *undo,
            *offered,
            *pages,
            Action("close", "Close project", "File", close, ("Ctrl+W",)),
        ]

    def lay_out(self, actions: Mapping[Action, QAction]) -> None:
        offerings = self._offerings = Offerings(actions, self._offerings.parts)

        def built(place: Place) -> list[QWidget]:
            return [part.build(offerings) for part in offerings.at(place)]

        for part in offerings.at(Place.PAGE):
            self.pages.addTab(QWidget(), part.title)
        for part in offerings.at(Place.RIGHT_TAB):
            self.tabs.addTab(part.build(offerings), part.title)
        side = column(*built(Place.RIGHT), pane := _Pane(self.tabs, QSize(220, 170)))
        side.setSpacing(0)
        side.setStretchFactor(pane, 1)
        (panels := QWidget()).setLayout(side)
        self._side.setLayout(column(Overflow(panels, spare=24)))
        self._side.setMinimumWidth(235)
        self.pages.setMinimumWidth(450)
        for widget in (*built(Place.LEFT), self.pages, self._side):
            self.addWidget(widget)
        self.toolbar_parts = built(Place.TOOLBAR)
        self.progress.add(built(Place.STATUS_BAR))
        self.setStretchFactor(self.indexOf(self.pages), 1)
        self.setSizes([225, 825, 315])
        self.restoreState(preferences().panes)
        self.tabs.setCurrentIndex(preferences().side_tab)
        self.pages.currentChanged.connect(self._turned)
        self.pages.tabBarClicked.connect(lambda n: self.turn_to(self.pages.tabText(n)))
        self.workspace.page_requested.connect(self.turn_to)
        self._turned()

    def turn_to(self, title: str) -> Any:
        """Gives the page the keyboard too. With no title, that is the page in sight."""
        title = title or self.workspace.page
        titles = [self.pages.tabText(n) for n in range(self.pages.count())]
        self.pages.setCurrentIndex(titles.index(title))
        self._built[title].setFocus()
        return self._built[title]

    def _turned(self) -> None:
        part = self._offerings.at(Place.PAGE)[self.pages.currentIndex()]
        if part.title not in self._built:
            page = self._built[part.title] = part.build(self._offerings)
            self.pages.currentWidget().setLayout(column(holder := Overflow(page)))
            holder.show()
        self.workspace.page = part.title
        self._side.setVisible(part.title == PAIR_PAGE)
        self.workspace.abilities_changed.emit()

    def shut(self) -> None:
        chosen = preferences()
        self._side.show()
        chosen.panes, chosen.side_tab = self.saveState(), self.tabs.currentIndex()
        try:
            self.workspace.save_requested.emit()
        finally:
            self.workspace.close()
            for widget in (*self.toolbar_parts, self.progress, self):
                widget.hide()
                widget.deleteLater()


def _tabs() -> QTabWidget:
    tabs = QTabWidget(documentMode=True)
    tabs.tabBar().setDrawBase(False)
    return tabs


class _Pane(QWidget):
    """Gives a widget all its room and ignores its wishes.

    Otherwise the whole window would be laid out again whenever a label in it changed.
    """

    def __init__(self, content: QWidget, least: QSize) -> None:
        super().__init__()
        self._content = content
        content.setParent(self)
        self.setMinimumSize(least)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._content.resize(self.size())
