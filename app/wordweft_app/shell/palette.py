"""The command palette: any action, found by typing a part of its name."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QDialog, QHeaderView, QLineEdit, QTableWidget, QWidget

from wordweft_app.shell.keys import key_text
from wordweft_app.widgets import theme
from wordweft_app.widgets.actions import MENUS, Action
from wordweft_app.widgets.basic import column, plain_table, put


class Palette(QDialog):
    def __init__(self, parent: QWidget, actions: Mapping[Action, QAction]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Commands")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._all = {a: made for menu in MENUS for a, made in actions.items() if a.menu == menu}
        self._found: list[QAction] = []
        self.search = QLineEdit(placeholderText="Type a part of a command's name")
        self.search.setAccessibleName("Command")
        self.table = plain_table(QTableWidget(0, 3))
        self.table.setAccessibleName("Commands")
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        header = self.table.horizontalHeader()
        header.hide()
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.search.textChanged.connect(self._list)
        self.search.returnPressed.connect(self._run)
        self.table.cellClicked.connect(self._run)
        self.setLayout(column(self.search, self.table, margin=10))
        self.resize(540, 420)
        self._list()

    def _list(self) -> None:
        """What can't be done now comes last, in grey, so that users still learn of it."""
        words = self.search.text().casefold().split()
        found = [a for a in self._all if all(w in f"{a.menu} {a.text}".casefold() for w in words)]
        start = "".join(words[:1])
        found.sort(
            key=lambda a: (not self._all[a].isEnabled(), not a.text.casefold().startswith(start))
        )
        self._found = [self._all[action] for action in found]
        self.table.setRowCount(len(found))
        colors = theme.colors()
        for n, (action, made) in enumerate(zip(found, self._found, strict=True)):
            for at, text in enumerate((str(action.menu), action.text, key_text(made))):
                color = colors.text if at == 1 and made.isEnabled() else colors.muted
                put(self.table, (n, at), text, right=at == 2).setForeground(theme.faded(color, 1))
        self.table.selectRow(0)

    def _run(self) -> None:
        if self._found and (chosen := self._found[self.table.currentRow()]).isEnabled():
            self.accept()
            chosen.trigger()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self.table.keyPressEvent(event)
            event.accept()
        else:
            super().keyPressEvent(event)
