"""The list of a set's other members, with how each stands and what can be done to it."""

from collections.abc import Callable

from PySide6.QtWidgets import QHeaderView, QTableWidget, QWidget

from wordweft.sets.members import SetMember
from wordweft_app.features.sets.commands import SetCommands
from wordweft_app.widgets.basic import button, column, plain_table, put, row, tooltip
from wordweft_app.workspace.workspace import Workspace

_ROW_HEIGHT, _MOST_ROWS = 24, 4


class MembersPanel(QWidget):
    def __init__(self, workspace: Workspace, commands: SetCommands) -> None:
        super().__init__()
        self._others, self._commands = workspace.translations, commands
        self.table = plain_table(QTableWidget(0, 3), _ROW_HEIGHT)
        self.table.setAccessibleName("Other translations in the set")
        header = self.table.horizontalHeader()
        header.hide()
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setStretchLastSection(True)
        self.open = button("Open", self._on_chosen(workspace.show_member))
        self.seek = button("Find…", self._on_chosen(commands.find))
        self.remove = button("Remove", self._on_chosen(commands.remove))
        self.align = button("Align all…", commands.offer_to_align)
        self.table.activated.connect(self.open.click)
        buttons = self.open, self.seek, self.remove, None, button("Link more…", commands.link)
        self.setLayout(column(self.table, row(*buttons, self.align)))
        self._others.changed.connect(self._refresh)
        workspace.abilities_changed.connect(self._refresh)
        self._refresh()

    def _on_chosen(self, act: Callable[[SetMember], None]) -> Callable[[], None]:
        return lambda: act(self._others.members[self.table.currentRow()])

    def _refresh(self) -> None:
        others, table = self._others, self.table
        table.setRowCount(len(others.members))
        for n, member in enumerate(others.members):
            put(table, (n, 0), others.names[member.id])
            put(table, (n, 1), member.path.name).setToolTip(tooltip(str(member.path)))
            put(table, (n, 2), summary := others.summary(member)).setToolTip(tooltip(summary))
        if table.currentRow() < 0:
            table.selectRow(0)
        table.setFixedHeight(min(table.rowCount(), _MOST_ROWS) * _ROW_HEIGHT + 4)
        self.align.setEnabled(not self._commands.aligning)
