"""Restoring a backup, as a new project."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableWidget, QWidget

from wordweft.errors import ReplacedProjectError, WordweftError
from wordweft.files import can_write_in
from wordweft.project import backups
from wordweft.project.backups import Backup, usual_home
from wordweft.project.project import Project
from wordweft.text.wording import counted
from wordweft_app.background.jobs import Request, start
from wordweft_app.widgets.basic import Dialog, column, label, plain_table, put
from wordweft_app.widgets.files import choose_new_project
from wordweft_app.widgets.messages import offer, show_error


def offer_recovery(
    parent: QWidget,
    open_project: Callable[[Path], None],
    path: Path,
    error: Exception,
    rescued: Backup | None,
) -> None:
    """Offers what can be done about a project that is damaged, or was replaced."""
    text, ways = str(error), dict[str, Callable[[], None]]()
    replaced = isinstance(error, ReplacedProjectError)
    if rescued:
        folder = path.parent if can_write_in(path.parent) else Path.home()
        new = backups.restored_path(rescued, folder)
        ways["Open my rescued work"] = partial(_restore, parent, rescued, new, open_project)
        text += (
            "\n\nYour work was rescued, up to your last edit on this computer. It opens as a new "
            f"file, “{new.name}”. You can also get it later, with File, Restore a backup."
        )
    elif replaced:
        text += "\n\nYour latest work could not be rescued."
    if replaced and path.exists():
        ways["Open it as it is now"] = partial(open_project, path)
    if not (rescued and replaced) and backups.found_in(backups.folder_of(path, usual_home())):
        ways["Restore a backup…"] = lambda: RestoreDialog(parent, open_project, path).open()
    if ways:
        offer(parent, text, ways)
    else:
        show_error(parent, WordweftError(text))


def _restore(owner: QWidget, backup: Backup, path: Path, then: Callable[[Path], None]) -> None:
    request = Request("Restoring", lambda _: backups.restore(backup, path), must_finish=True)
    start(owner, request, on_result=lambda _: then(path), on_error=partial(show_error, owner))


class RestoreDialog(Dialog):
    """Lists one project's backups or, without `project`, everyone's."""

    def __init__(self, parent: QWidget, then: Callable[[Path], None], project: Path | None) -> None:
        super().__init__(parent, "Restore a backup", "Restore…")
        self._then, self._owner = then, parent
        self._folder = project.parent if project else Path.home()
        home = usual_home()
        self._backups = backups.found_in(backups.folder_of(project, home) if project else home)
        self.table = plain_table(QTableWidget(len(self._backups), 2))
        self.table.setAccessibleName("Backups")
        self.table.setHorizontalHeaderLabels(["Project", "As it was at"])
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        for n, backup in enumerate(self._backups):
            put(self.table, (n, 0), f"{backup.name} (rescued)" if backup.rescued else backup.name)
            put(self.table, (n, 1), f"{backup.time:%a %d %b %Y, %H:%M:%S}")
        self.facts = label("There are no backups yet. They are made as you work.", wrap=True)
        note = label("A backup is restored as a new file, so nothing is replaced.", "muted")
        self.setLayout(column(self.table, self.facts, note, self.buttons, margin=16))
        self.resize(560, 420)
        self.main_button.setEnabled(bool(self._backups))
        self.table.currentCellChanged.connect(self._describe)
        self.table.selectRow(0)

    def _describe(self) -> None:
        try:
            with Project.open(self._backups[self.table.currentRow()].path) as project:
                done = [f"{x.done:,} done in “{x.name}”" for x in project.layers.annotations]
                self.facts.setText(f"{counted(len(project.pairs), 'pair')}; {', '.join(done)}.")
        except WordweftError as error:
            self.facts.setText(str(error))

    def accept(self) -> None:
        backup = self._backups[self.table.currentRow()]
        default = str(backups.restored_path(backup, self._folder))
        if path := choose_new_project(self, "Restore as", default):
            _restore(self._owner, backup, path, self._then)
            super().accept()
