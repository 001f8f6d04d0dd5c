"""Keeping the open project safe: from a second window, from damage and from sync clients."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from wordweft.errors import DamagedProjectError, ReplacedProjectError, WordweftError
from wordweft.project import backups, versions
from wordweft.project.project import Project
from wordweft_app.child import Report
from wordweft_app.jobs import Job
from wordweft_app.places import backups_home
from wordweft_app.workspace import Workspace

_CHECKED_AT_ONCE = 16 << 20
"""A larger file is checked for damage in the background, as it is backed up."""
_BYTES_A_MINUTE = 50 << 20


def open_guarded(path: Path) -> tuple[Project, QLockFile]:
    """The lock is kept with the backups, since one beside the project would be synced."""
    home = backups_home()
    lock = QLockFile(f"{backups.folder_of(path, home)}.lock")
    lock.setStaleLockTime(0)  # it is stale when its process has gone, however old it is
    if not lock.tryLock(0) and lock.error() == QLockFile.LockError.LockFailedError:
        raise WordweftError(f"{path} is open in another window already.")
    try:
        if path.is_file() and versions.is_old(path) and backups.is_due(path, home):
            backups.take(path, home)
        project = Project.open(path, upgrade=True)
        if path.stat().st_size <= _CHECKED_AT_ONCE:
            try:
                versions.check(project.database)
            except WordweftError:
                project.close()
                raise
    except WordweftError:
        lock.unlock()
        raise
    return project, lock


def _back_up(path: Path, home: Path, report: Report) -> None:
    backups.take(path, home, partial(report, None))


class Guard(QObject):
    lost = Signal(object)
    """The project can't be worked on any more, for the reason in this error."""

    def __init__(self, workspace: Workspace, lock: QLockFile) -> None:
        super().__init__(workspace)
        self._workspace, self._project = workspace, workspace.project
        self._job: Job | None = None
        self._watch, self._next = QTimer(self, interval=1000), QTimer(self, singleShot=True)
        self._watch.timeout.connect(self.look)
        self._next.timeout.connect(self.back_up)
        self._watch.start()
        self._next.start(3000)
        workspace.closing.connect(self._stop)
        workspace.closed.connect(lock.unlock)
        self._lock = lock

    def look(self) -> None:
        try:
            self._project.database.check_same()
        except ReplacedProjectError as error:
            self._stop()
            try:  # we may still hold the file that was replaced
                backups.keep(self._project.database, backups_home())
            finally:
                self.lost.emit(error)
        except WordweftError as error:
            self._failed(error)

    def back_up(self) -> None:
        """Each minute in which the project has changed; less often if it is large."""
        path = self._project.path
        size = path.stat().st_size if path.exists() else 0
        self._next.start(60_000 * (1 + size // _BYTES_A_MINUTE))
        if size and backups.is_due(path, backups_home()) and not (self._job and self._job.running):
            work = partial(_back_up, path, backups_home())
            self._job = Job(self, "Backing up", work, on_error=self._failed)

    def _failed(self, error: Exception) -> None:
        if isinstance(error, DamagedProjectError):
            self._stop()
            self.lost.emit(error)
        else:
            self._workspace.told.emit(f"No backup was made. {error}")

    def _stop(self) -> None:
        self._watch.stop()
        self._next.stop()
