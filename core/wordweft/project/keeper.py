"""Keeping an open project's work, whatever another program does to its file.

The file is backed up once as it is opened, and each commit is logged. Every later backup, and the
rescued project, is an earlier backup with the log replayed on it: the file is not read again.
"""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from wordweft.errors import DamagedProjectError, ReplacedProjectError, WordweftError
from wordweft.files import discard
from wordweft.project import backups, commits, versions
from wordweft.project.backups import Backup
from wordweft.project.database import Commit, Database, Pause, go_on, stamp_of
from wordweft.project.project import Project

SMALL = 16 << 20
"""A larger file is not checked or backed up as it is opened, but by its first backup."""


class Keeper:
    """Opens a project for editing. There must be only one for a path at a time."""

    def __init__(self, path: Path, home: Path) -> None:
        self._path, self._folder = path, backups.folder_of(path, home)
        self._log: Path | None = None
        self._ours: set[str | None] = set()
        """The file's stamps since the latest backup was begun."""
        self._backed_up: str | None = None
        with suppress(OSError, WordweftError):  # a backup that can't be made says why
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            left = commits.last_stamp(commits.files_in(self._folder))
            if left and path.is_file() and left != stamp_of(path):
                backups.set_aside(self._folder)
        if path.is_file() and versions.is_old(path) and backups.is_due(path, home):
            backups.take(path, home)
        self.project = Project.open(path, upgrade=True)
        self._database = self.project.database
        try:
            self._database.record(self._note)
            self._turn_log()
            if path.stat().st_size <= SMALL:
                self.secure()
        except WordweftError:
            self.project.close()
            raise

    def secure(self) -> None:
        """Makes a backup if one is due. Only damage raises: any other failure is tried again."""
        try:
            if back_up := self.next_backup():
                back_up(go_on)
        except DamagedProjectError:
            raise
        except WordweftError:
            versions.check(self._database)

    def next_backup(self) -> Callable[[Pause], None] | None:
        """The work of making a backup, if one is due. It may be done on another thread."""
        if (stamp := self._database.stamp) in (None, self._backed_up):
            return None
        earlier = commits.files_in(self._folder)
        self._turn_log()
        self._ours = {stamp}
        return partial(self._back_up, stamp, earlier)

    def rescue(self) -> Backup | None:
        """Builds the project as it last was, when its file is lost. No backup may be under way.

        What the open project is still asked to save then goes into the rescued one.
        """
        self._log, database = None, self._database
        try:
            aside = backups.set_aside(self._folder)
            rescued = _finish(aside, self._path, go_on, database.stamp)
            if not rescued and database.displaced:  # we still hold the file as it was
                with backups.copying(database, backups.rescued_path(aside), go_on) as copy:
                    _expect(copy.read_stamp() == database.stamp, self._path)
                rescued = Backup(backups.rescued_path(aside))
        except WordweftError:
            return None  # the log stays, and is tried again when the path is next opened
        if rescued:
            database.divert(rescued.path)
        return rescued

    def close(self) -> None:
        """After the project is closed. The next opening then has only one line to read."""
        if self._log:
            self._turn_log()

    def _turn_log(self) -> None:
        if stamp := self._database.stamp:
            self._log = self._folder / f"{backups.time_as_name()}{commits.SUFFIX}"
            commits.append(self._log, Commit(stamp, stamp))

    def _note(self, commit: Commit) -> None:
        self._ours.add(commit.after)
        if self._log:
            commits.append(self._log, commit)

    def _back_up(self, stamp: str, earlier: Sequence[Path], between: Pause) -> None:
        first, path = not self._backed_up, backups.new_path(self._folder)
        known = [backup.path for backup in backups.current_in(self._folder)]
        if first and known and stamp_of(known[0]) == stamp:
            with closing(Database(self._path)) as file:
                versions.check(file)
        elif first or not _rebuild(stamp, known, earlier, path, between):
            with closing(Database(self._path)) as file, backups.copying(file, path, between) as new:
                # The file is read again, since it may have been overwritten during the copy.
                _expect({new.read_stamp(), stamp_of(self._path)} <= self._ours, self._path)
        self._backed_up = stamp
        backups.thin_out(self._folder)
        for log in earlier:
            discard(log)
        if first:
            for aside in reversed(backups.asides_in(self._folder)):
                _finish(aside, self._path, between)


def open_alone(path: Path) -> tuple[Keeper, BaseFileLock]:
    """Keeps every other window and command from changing the project until the lock is released.

    The lock is kept with the backups, since one beside the project would be synced. The system
    lifts it after a crash.
    """
    home = backups.usual_home()
    lock = FileLock(f"{backups.folder_of(path, home)}.lock", blocking=False, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise WordweftError(
            f"{path} is open in another window or command; close it there first."
        ) from None
    except (OSError, NotImplementedError):
        pass  # where no lock can be had, each commit still checks that the file is as we left it
    try:
        return Keeper(path, home), lock
    except BaseException:
        lock.release()
        raise


@contextmanager
def editing(path: Path) -> Iterator[Project]:
    """The project, locked, backed up and logged as it is in a window."""
    keeper, lock = open_alone(path)
    try:
        with closing(keeper), keeper.project as project:
            keeper.secure()
            yield project
    finally:
        lock.release()


def rescue_closed(path: Path, home: Path) -> Backup | None:
    """The project as it was last left here, when its file turns out to be damaged."""
    folder = backups.folder_of(path, home)
    with suppress(WordweftError):
        if commits.files_in(folder):
            backups.set_aside(folder)
        if not backups.current_in(folder) and (asides := backups.asides_in(folder)):
            return _finish(asides[0], path, go_on)
    return None


def _finish(aside: Path, project: Path, between: Pause, stamp: str | None = None) -> Backup | None:
    """Turns a log that was set aside into the rescued project."""
    logs, path = commits.files_in(aside), backups.rescued_path(aside)
    if not path.exists():
        # What replaced the file may be an earlier state of ours, and then it serves as well.
        bases = [*(backup.path for backup in backups.found_in(aside)), project]
        stamp = stamp or commits.last_stamp(logs)
        if not (stamp and _rebuild(stamp, bases, logs, path, between)):
            return None
        backups.thin_out_asides(aside.parent)
    for log in logs:
        discard(log)
    return Backup(path)


def _rebuild(
    stamp: str, bases: Sequence[Path], logs: Sequence[Path], path: Path, between: Pause
) -> bool:
    """Makes the state with this stamp at `path`, from the first base that leads to it."""
    starts = commits.leading_to(stamp, logs)
    for base in (base for base in bases if stamp_of(base) in starts):
        with suppress(DamagedProjectError, ReplacedProjectError, sqlite3.IntegrityError):
            with closing(Database(base)) as old, backups.copying(old, path, between) as new:
                commits.replay(logs, new, between)
                _expect(new.read_stamp() == stamp, base)
            return True
    return False


def _expect(same: bool, path: Path) -> None:
    if not same:
        raise ReplacedProjectError(f"{path} was changed by another program while it was copied.")
