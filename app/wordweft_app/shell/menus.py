"""Turning the action table into menus, a toolbar and shortcuts."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QToolBar

from wordweft_app.widgets.actions import MENUS, Action


class Menus(QObject):
    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self.menus = {name: window.menuBar().addMenu(name) for name in MENUS}
        self.toolbar = QToolBar("Tools", movable=False)
        self.toolbar.toggleViewAction().setVisible(False)
        window.addToolBar(self.toolbar)
        self.actions: dict[str, QAction] = {}
        self._groups: dict[str, QActionGroup] = {}
        self.table: Sequence[Action] = ()

    def install(self, table: Sequence[Action], allowed: Callable[[Action], bool] = bool) -> None:
        """Replaces all that was installed before. An action that is not `allowed` is off."""
        self._allowed = allowed
        self.toolbar.clear()
        for menu in self.menus.values():
            menu.clear()
        for old in self.actions.values():
            old.setEnabled(False)
            old.deleteLater()
        self.table = sorted(table, key=lambda action: action.last)
        self.actions = {action.id: self._add(action) for action in self.table}
        for place in ("first", "last"):
            self.toolbar.addActions([made for a, made in self.made.items() if a.toolbar == place])
        for menu in self.menus.values():
            menu.menuAction().setVisible(not menu.isEmpty())
        self.refresh()

    @property
    def made(self) -> dict[Action, QAction]:
        return {action: self.actions[action.id] for action in self.table}

    def refresh(self) -> None:
        for action in self.table:
            self.actions[action.id].setEnabled(self._allowed(action) and bool(action.enabled()))
            if action.checked:
                self.actions[action.id].setChecked(action.checked())

    def _add(self, action: Action) -> QAction:
        made = QAction(action.text, self, checkable=bool(action.checked))
        made.setShortcuts([QKeySequence(keys) for keys in action.keys])
        made.setAutoRepeat(action.menu != "Links")  # a held Enter must not approve unseen pairs
        if action.group:
            self._groups.setdefault(action.group, QActionGroup(self)).addAction(made)
        if action.in_pair:
            made.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        made.triggered.connect(lambda: action.run())
        if action.menu:
            if action.separated:
                self.menus[action.menu].addSeparator()
            self.menus[action.menu].addAction(made)
        return made
