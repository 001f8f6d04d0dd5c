"""The main window. It starts with only what the start page needs, and imports the rest later."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QFileDialog, QMainWindow, QStackedWidget

from wordweft_app.shell import registry
from wordweft_app.shell.menus import Menus
from wordweft_app.shell.start import StartPage
from wordweft_app.widgets.actions import Action, ask, choice
from wordweft_app.widgets.basic import dropped_files
from wordweft_app.widgets.preferences import preferences

if TYPE_CHECKING:
    from wordweft.project.backups import Backup
    from wordweft_app.shell.explorer import Explorer

_ROOMY = QSize(1500, 900)


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.explorer: Explorer | None = None
        self.menus = Menus(self)
        self.start = StartPage(self.open_files, self.choose_import, self.choose_project)
        self.start.pasted.connect(self.open_texts)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.start)
        self.setCentralWidget(self._pages)
        self.setAcceptDrops(True)
        if not self.restoreGeometry(preferences().window):
            room = self.screen().availableSize()
            self.resize(_ROOMY.boundedTo(room * 0.95))
            if room.width() <= _ROOMY.width():
                self.setWindowState(Qt.WindowState.WindowMaximized)
        preferences().changed.connect(self.menus.refresh)
        self.close_project()

    def open_files(self, paths: list[Path]) -> None:
        """Opens a project, or else imports text files."""
        if len(paths) == 1 and paths[0].suffix.lower() == ".weft":
            self.open_project(paths[0])
        elif importer := next((a.on_files for a in self.menus.table if a.on_files), None):
            importer(paths)

    def open_texts(self, source: str, target: str) -> None:
        if importer := next((a.on_texts for a in self.menus.table if a.on_texts), None):
            importer(source, target)

    def choose_import(self) -> None:
        self.open_files([])

    def choose_project(self) -> None:
        chosen, _ = QFileDialog.getOpenFileName(self, "Open a project", "", "Projects (*.weft)")
        if chosen:  # a path that is typed may be that of a text
            self.open_files([Path(chosen)])

    def open_project(self, path: Path) -> None:
        from wordweft.errors import DamagedProjectError
        from wordweft.project.backups import usual_home
        from wordweft.project.keeper import open_alone, rescue_closed
        from wordweft_app.shell.explorer import Explorer
        from wordweft_app.shell.guard import Guard
        from wordweft_app.widgets.places import own_copy

        path = own_copy(path)
        if self._path and self._path.resolve() == path.resolve():
            self.close_project()
        try:
            keeper, lock = open_alone(path)
        except DamagedProjectError as error:
            self._give_up(path, error, rescue_closed(path, usual_home()))
            return
        self.close_project()
        self.explorer = explorer = Explorer(keeper.project)
        self._pages.setCurrentIndex(self._pages.addWidget(explorer))
        workspace, actions = explorer.workspace, explorer.all_actions(self.close_project)
        self.menus.install(self._actions() + actions, workspace.allows)
        explorer.lay_out(self.menus.made)
        self.menus.toolbar.addSeparator()
        for widget in explorer.toolbar_parts:
            self.menus.toolbar.addWidget(widget)
        self.statusBar().addPermanentWidget(explorer.progress)
        workspace.open_requested.connect(self.open_project, Qt.ConnectionType.QueuedConnection)
        workspace.switch_requested.connect(self._switch, Qt.ConnectionType.QueuedConnection)
        for signal in (workspace.shown_changed, workspace.selected, workspace.abilities_changed):
            signal.connect(self.menus.refresh)
        self.guard = Guard(workspace, keeper, lock)
        self.guard.lost.connect(partial(self._give_up, path))
        workspace.told.connect(self._tell)
        workspace.moved.connect(self.statusBar().clearMessage)  # it was about the last pair
        self._dress(path)
        preferences().add_recent(path)
        explorer.turn_to("")

    def _switch(self, path: Path, then: Callable[..., None]) -> None:
        before = self.explorer
        self.open_project(path)
        if self.explorer and self.explorer is not before:
            then(self.explorer.workspace)

    def close_project(self) -> None:
        if self._found_lost():
            return
        explorer, self.explorer = self.explorer, None
        self.menus.install(self._actions())
        self._dress(None)
        if explorer:
            self._pages.removeWidget(explorer)
            explorer.shut()

    def restore(self) -> None:
        from wordweft_app.shell.restore import RestoreDialog

        RestoreDialog(self, self.open_project, self._path).open()

    def explain(self, error: BaseException) -> None:
        """Any error may come from reading a file that another program has just overwritten."""
        from wordweft_app.widgets.messages import show_error

        if self.explorer and self._path and self.guard.loss:
            QTimer.singleShot(0, self._found_lost)  # not now, perhaps in the middle of painting
        else:
            show_error(self, error)

    def _found_lost(self) -> bool:
        """If the project's file is lost, the project is closed and its rescue is offered."""
        return bool(self.explorer and self._path and self.guard.look())

    def _give_up(self, path: Path, error: Exception, rescued: "Backup | None") -> None:
        from wordweft_app.shell.restore import offer_recovery
        from wordweft_app.widgets.typed_text import TypedText

        if path == self._path and self.explorer:
            for box in self.explorer.findChildren(TypedText) if rescued else ():
                # Closing saves what was typed, even if the lost file has refused it once.
                box.document().setModified(box.document().isUndoAvailable())
            self.close_project()
        offer_recovery(self, self.open_project, path, error, rescued)

    def _actions(self) -> list[Action]:
        """Those that need no project."""

        def help_with(name: str) -> Callable[[], None]:
            return lambda: ask(f"{__package__}.{name}", self, self.menus.made)()

        features = registry.modules(registry.WITHOUT_A_PROJECT, "start")
        # fmt: off
        return [
            Action("open", "Open…", "File", self.choose_project, ("Ctrl+O",), toolbar="first"),
            *(action for each in features for action in each.actions(self, self.open_project)),
            Action("restore", "Restore a backup…", "File", self.restore, last=True),
            Action("quit", "Quit", "File", self.close, ("Ctrl+Q",), separated=True, last=True),
            choice("theme", "system", "Follow the system's colours", separated=True),
            choice("theme", "light", "Light"),
            choice("theme", "dark", "Dark"),
            Action("palette", "Find a command…", "Help", help_with("palette:Palette"),
                   ("Ctrl+K", "Ctrl+Shift+P")),
            Action("keys", "Keys and mouse", "Help", help_with("keys:show_keys"), ("F1",)),
            Action("about", "About Wordweft", "Help",
                   ask("wordweft_app.widgets.messages:show_about", self)),
        ]
        # fmt: on

    def _dress(self, path: Path | None) -> None:
        self._path = path
        self.setWindowTitle(f"{path.stem} – Wordweft" if path else "Wordweft")
        self.menus.toolbar.setVisible(bool(path))
        self.statusBar().setVisible(bool(path))

    def _tell(self, message: str) -> None:
        self.statusBar().showMessage(message, 8000)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dropped_files(event):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.open_files(dropped_files(event))

    def closeEvent(self, event: QCloseEvent) -> None:
        from wordweft_app.background.jobs import end_jobs

        if self._found_lost():
            event.ignore()  # the user must hear of it
            return
        preferences().window = self.saveGeometry()
        self.close_project()
        end_jobs(self)
