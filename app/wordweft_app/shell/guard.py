"""Keeping the open project safe: from damage and from sync clients."""

from collections.abc import Callable
from functools import partial

from filelock import BaseFileLock
from PySide6.QtCore import QObject, QTimer, Signal

from wordweft.errors import DamagedProjectError, ReplacedProjectError, WordweftError
from wordweft.progress import Report
from wordweft.project.database import Pause
from wordweft.project.keeper import Keeper
from wordweft_app.background.jobs import Job, Request
from wordweft_app.workspace.workspace import Workspace

_BYTES_A_MINUTE = 50 << 20


def _back_up(work: Callable[[Pause], None], report: Report) -> None:
    work(partial(report, None))


class Guard(QObject):
    lost = Signal(object, object)
    """The project can't be worked on any more: the error, and the rescued project or None."""

    def __init__(self, workspace: Workspace, keeper: Keeper, lock: BaseFileLock) -> None:
        super().__init__(workspace)
        self._workspace, self._keeper, self._lock = workspace, keeper, lock
        self._job: Job | None = None
        self._watch, self._next = QTimer(self, interval=1000), QTimer(self, singleShot=True)
        self._watch.timeout.connect(self.look)
        self._next.timeout.connect(self.back_up)
        self._watch.start()
        self._next.start(0)
        workspace.closing.connect(self._stop)
        workspace.closed.connect(self._let_go)

    @property
    def loss(self) -> ReplacedProjectError | None:
        """What has become of the file, if it is lost and that is not yet dealt with."""
        try:
            if self._watch.isActive():
                self._keeper.project.database.check_same()
        except ReplacedProjectError as error:
            return error
        except WordweftError:  # another program holds the file for now, which an edit would say
            pass
        return None

    def look(self) -> bool:
        """Whether the file turns out to be lost. If so, `lost` has been sent."""
        if error := self.loss:
            self._rescue(error)
        return error is not None

    def back_up(self) -> None:
        """Each minute in which the project has changed; less often if it is large."""
        path = self._keeper.project.path
        size = path.stat().st_size if path.exists() else 0
        self._next.start(60_000 * (1 + size // _BYTES_A_MINUTE))
        if not (self._job and self._job.running) and (work := self._keeper.next_backup()):
            request = Request("Backing up", _back_up, (work,), shown=False)
            self._job = self._workspace.start(request, on_error=self._failed)

    def _failed(self, error: Exception) -> None:
        if self.look():
            return
        if isinstance(error, DamagedProjectError):
            self._rescue(error)
        elif isinstance(error, ReplacedProjectError):  # it was our own commit, not yet logged
            self._next.start(1000)
        else:
            self._workspace.told.emit(f"No backup was made. {error}")

    def _rescue(self, error: WordweftError) -> None:
        self._stop()
        if self._job:
            self._job.cancel()
            self._job.wait()
        self.lost.emit(error, self._keeper.rescue())

    def _stop(self) -> None:
        self._watch.stop()
        self._next.stop()

    def _let_go(self) -> None:
        self._keeper.close()
        self._lock.release()
