"""Turning the action table into menus, a toolbar and shortcuts."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow, QToolBar, QWidget

from wordweft_app.widgets import keyboard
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
        if keyboard.ON_MAC:
            _TextBoxKeys(self)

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
        made.setShortcuts([QKeySequence(keys) for keys in keyboard.handiest_first(action.keys)])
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


class _TextBoxKeys(QObject):
    """macOS's menu bar takes an action's keys wherever the cursor is, unless a widget claims them.

    So a text box claims the keys of the pair: ⌘⌫ must delete text there, and no links.
    """

    def __init__(self, menus: Menus) -> None:
        super().__init__(menus)
        self._menus = menus
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._follow)

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        if old:
            old.removeEventFilter(self)
        is_box = new and new.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        if new and is_box and new.window() is self._menus.parent() and not self._is_pairs(new):
            new.installEventFilter(self)

    def _in_pair(self) -> list[QAction]:
        return [made for action, made in self._menus.made.items() if action.in_pair]

    def _is_pairs(self, widget: QWidget) -> bool:
        owners = {each for made in self._in_pair() for each in made.associatedObjects()}
        return any(isinstance(each, QWidget) and each.isAncestorOf(widget) for each in owners)

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            pressed = QKeySequence(event.keyCombination())
            if any(made.isEnabled() and pressed in made.shortcuts() for made in self._in_pair()):
                event.accept()
                return True
        return False
