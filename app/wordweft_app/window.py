"""The main window. It starts with only what the start page needs, and imports the rest later."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QFileDialog, QMainWindow, QStackedWidget

from wordweft_app.actions import window_actions
from wordweft_app.menus import Menus
from wordweft_app.preferences import preferences
from wordweft_app.views.start import StartPage
from wordweft_app.widgets import dropped_files

if TYPE_CHECKING:
    from wordweft.project.backups import Backup
    from wordweft_app.views.explorer import Explorer

_ROOMY = QSize(1500, 900)


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.explorer: Explorer | None = None
        self.menus = Menus(self)
        self.start = StartPage(self.open_files, self.choose_import, self.choose_project)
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
        else:
            from wordweft_app.dialogs.importing import ImportDialog

            ImportDialog(self, paths, self.open_project).open()

    def choose_import(self) -> None:
        self.open_files([])

    def choose_project(self) -> None:
        chosen, _ = QFileDialog.getOpenFileName(self, "Open a project", "", "Projects (*.weft)")
        if chosen:  # a path that is typed may be that of a text
            self.open_files([Path(chosen)])

    def open_project(self, path: Path) -> None:
        from wordweft.errors import DamagedProjectError
        from wordweft.project.keeping import rescue_closed
        from wordweft_app.guard import Guard, open_guarded
        from wordweft_app.launching import align, aligning_failed
        from wordweft_app.places import backups_home, own_copy
        from wordweft_app.project_actions import project_actions
        from wordweft_app.views.explorer import Explorer

        path = own_copy(path)
        if self._path and self._path.resolve() == path.resolve():
            self.close_project()
        try:
            keeper, lock = open_guarded(path)
        except DamagedProjectError as error:
            self._give_up(path, error, rescue_closed(path, backups_home()))
            return
        self.close_project()
        self.explorer = explorer = Explorer(keeper.project)
        self._pages.setCurrentIndex(self._pages.addWidget(explorer))
        self.menus.install(window_actions(self) + project_actions(explorer, self.close_project))
        explorer.take_actions(self.menus.made)
        self.menus.toolbar.addSeparator()
        self.menus.toolbar.addWidget(explorer.layer_bar)
        self.statusBar().addPermanentWidget(explorer.progress)
        workspace = explorer.workspace
        explorer.pages.currentChanged.connect(self.menus.refresh)
        workspace.open_requested.connect(self.open_project, Qt.ConnectionType.QueuedConnection)
        workspace.align_requested.connect(partial(align, explorer))
        for signal in (workspace.changed, workspace.selected, explorer.aligning.stopped):
            signal.connect(self.menus.refresh)
        self.guard = Guard(workspace, keeper, lock)
        self.guard.lost.connect(partial(self._give_up, path))
        workspace.told.connect(self._tell)
        explorer.aligning.failed.connect(partial(aligning_failed, explorer))
        self._dress(path)
        preferences().add_recent(path)
        explorer.pair.setFocus()

    def close_project(self) -> None:
        if self._found_lost():
            return
        explorer, self.explorer = self.explorer, None
        self.menus.install(window_actions(self))
        self._dress(None)
        if explorer:
            self._pages.removeWidget(explorer)
            explorer.shut()

    def restore(self) -> None:
        from wordweft_app.dialogs.restore import RestoreDialog

        RestoreDialog(self, self.open_project, self._path).open()

    def explain(self, error: BaseException) -> None:
        """Any error may come from reading a file that another program has just overwritten."""
        from wordweft_app.dialogs.messages import show_error

        if self.explorer and self._path and self.guard.loss:
            QTimer.singleShot(0, self._found_lost)  # not now, perhaps in the middle of painting
        else:
            show_error(self, error)

    def _found_lost(self) -> bool:
        """If the project's file is lost, the project is closed and its rescue is offered."""
        return bool(self.explorer and self._path and self.guard.look())

    def _give_up(self, path: Path, error: Exception, rescued: "Backup | None") -> None:
        from wordweft_app.dialogs.restore import offer_recovery
        from wordweft_app.typed import TypedText

        if path == self._path and self.explorer:
            for box in self.explorer.findChildren(TypedText) if rescued else ():
                # Closing saves what was typed, even if the lost file has refused it once.
                box.document().setModified(box.document().isUndoAvailable())
            self.close_project()
        offer_recovery(self, self.open_project, path, error, rescued)

    def show_palette(self) -> None:
        from wordweft_app.dialogs.palette import Palette

        Palette(self, self.menus.made).open()

    def show_keys(self) -> None:
        from wordweft_app.dialogs.keys import show_keys

        show_keys(self, self.menus.made)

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
        from wordweft_app.jobs import end_jobs

        if self._found_lost():
            event.ignore()  # the user must hear of it
            return
        preferences().window = self.saveGeometry()
        self.close_project()
        end_jobs(self)
