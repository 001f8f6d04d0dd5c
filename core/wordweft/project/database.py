"""Reading and writing a project's SQLite file, and noticing when it is replaced."""

import json
import re
import secrets
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from wordweft.errors import DamagedProjectError, ReplacedProjectError, WordweftError

_UNWRITABLE = "it or its folder is read-only"
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: _UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: f"{_UNWRITABLE}, or can't be reached",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_BUSY: "another program is holding it",
}
_WRITE = re.compile(
    r"\s*(WITH\b.*\b)?(INSERT|REPLACE|UPDATE|DELETE|CREATE|ALTER|DROP|SAVEPOINT|RELEASE|ROLLBACK)\s",
    re.IGNORECASE | re.DOTALL,
)
# EXTRA also syncs the folder when the journal is deleted, which is the moment of the commit.
# On macOS, only fullfsync makes the drive write out its own cache.
_DURABLE = "PRAGMA fullfsync = ON", "PRAGMA synchronous = EXTRA"

Write = tuple[str, Sequence[Sequence[object]]]
"""A statement, and its parameters for each time that it was run."""
Pause = Callable[[], object]
"""Called between the steps of long work, which it may end by raising."""


@dataclass(frozen=True, slots=True)
class Commit:
    """The writes that took a file from one stamp to the next."""

    before: str
    after: str
    writes: Sequence[Write] = ()


def go_on() -> None:
    """The `Pause` for work that nobody stops."""


def new_id() -> int:
    return secrets.randbits(62)


def address(path: Path, mode: str = "rw") -> str:
    """SQLite takes a Windows share's server as a part of the path, not as a host."""
    return re.sub("^file://(?!/)", "file:////", f"{path.resolve().as_uri()}?mode={mode}")


def stamp_of(path: Path) -> str | None:
    """The stamp of the file that is at this path now, if it is a project that can be read."""
    try:
        database = Database(path)
    except WordweftError:
        return None
    with closing(database):
        return database.read_stamp()


class Database:
    """Belongs to the thread that opened it.

    It uses the rollback journal, not WAL, so that a copy of the one file is the whole project.
    Its writes may be replayed on a backup, so their SQL must use neither the clock nor `random()`.
    """

    def __init__(self, path: Path, mode: Literal["rw", "rwc", "scratch"] = "rw") -> None:
        """A scratch database is a temporary one that stands in for the file."""
        self.path, self._scratch = path, mode == "scratch"
        self.stamp: str | None = None
        """Names the state in which the watched file was found, or was left by the last commit."""
        self._seen: tuple[int, ...] = ()
        self._recorder: Callable[[Commit], None] | None = None
        self._writes: list[Write] = []
        self._connection = self._connect("" if self._scratch else address(path, mode))

    def _connect(self, where: str) -> sqlite3.Connection:
        with self._explained():
            connection = sqlite3.connect(where, uri=True, isolation_level=None)
            try:
                # REPLACE fires the delete triggers, which keep the totals, only with this on.
                connection.execute("PRAGMA recursive_triggers = ON")
                connection.execute("PRAGMA trusted_schema = OFF")
                for pragma in _DURABLE:
                    connection.execute(pragma)
            except sqlite3.Error:
                connection.close()
                raise
        return connection

    def close(self) -> None:
        self._connection.close()

    @property
    def changes(self) -> int:
        return self._connection.total_changes

    def run(self, sql: str, *parameters: object) -> list[Any]:
        """All the rows at once, so that no lock on the file outlives the call."""
        if self.stamp and _WRITE.match(sql):
            with self._writing(sql, [parameters]):
                return self._connection.execute(sql, parameters).fetchall()
        with self._explained():
            return self._connection.execute(sql, parameters).fetchall()

    def among(self, sql: str, *parameters: Any) -> list[Any]:
        """For SQL that ends in a column, whose values are given by the last parameter."""
        *others, values = parameters
        wanted = json.dumps(list(values))
        return self.run(f"{sql} IN (SELECT value FROM json_each(?))", *others, wanted)

    def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        if self.stamp:
            with self._writing(sql, listed := list(rows)):
                self._connection.executemany(sql, listed)
        else:
            with self._explained():
                self._connection.executemany(sql, rows)

    def run_script(self, sql: str, *functions: Callable[..., str]) -> None:
        assert not self._recorder, "a script is not recorded"
        for function in functions:
            self._connection.create_function(function.__name__, -1, function)
        with self._explained():
            self._connection.executescript(f"BEGIN; {sql}; COMMIT;")

    def row(self, sql: str, *parameters: object) -> Any:
        return next(iter(self.run(sql, *parameters)), None)

    def value(self, sql: str, *parameters: object) -> Any:
        return row[0] if (row := self.row(sql, *parameters)) else None

    def copy_to(self, path: Path, between: Pause = go_on) -> None:
        """In short steps, so that edits can be saved meanwhile; the copy then starts over."""
        with self._explained(path), closing(sqlite3.connect(path)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            copy.execute("PRAGMA synchronous = OFF")  # waiting for the disk would hold edits up
            self._connection.backup(copy, pages=1000, progress=lambda *_: between(), sleep=0.01)
            for pragma in _DURABLE:
                copy.execute(pragma)
            # Any commit brings the whole file to the disk.
            (version,) = copy.execute("PRAGMA user_version").fetchone()
            copy.execute(f"PRAGMA user_version = {version}")

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Commits all or nothing. One inside another joins the outer one."""
        if self._connection.in_transaction:
            yield
            return
        self.check_same()
        self.run("BEGIN IMMEDIATE")
        try:
            yield
            self.run("REPLACE INTO settings VALUES ('stamp', ?)", new_id())
            stamp, writes = self.read_stamp(), self._writes
            if self._recorder and self._status() != self._seen:
                self.check_same()
            self.run("COMMIT")
        finally:
            self._writes = []
            self._connection.rollback()
        if self.stamp and stamp:
            commit = Commit(self.stamp, stamp, writes)
            self.stamp, self._seen = stamp, self._status()
            if self._recorder:
                self._recorder(commit)

    @contextmanager
    def _writing(self, sql: str, rows: Sequence[Sequence[object]]) -> Iterator[None]:
        """No write to a watched file goes unchecked, unstamped or unrecorded."""
        with self.transaction(), self._explained():
            yield
            if self._recorder and rows:
                self._writes.append((sql, rows))

    def watch(self) -> None:
        """Takes the file as it is now to be the one that edits belong to."""
        if not self._scratch:
            self._seen, self.stamp = self._status(), self.read_stamp()

    def record(self, recorder: Callable[[Commit], None]) -> None:
        """Hands every commit to `recorder`, before the code that made it goes on."""
        self._recorder = recorder
        # The file then changes only at a commit, so a change before that is another program's.
        self.run("PRAGMA cache_spill = OFF")

    def divert(self, copy: Path) -> None:
        """Leaves the file alone from now on, and works on a copy of it."""
        self.close()
        self.stamp = self._recorder = None
        self._connection = self._connect(address(copy))

    def read_stamp(self) -> str | None:
        """None if the file is no project. An upgrade keeps the settings, so the format counts."""
        with self._explained():
            try:
                ((version,),) = self._connection.execute("PRAGMA user_version").fetchall()
                found = "SELECT value FROM settings WHERE key IN ('id', 'stamp') ORDER BY key"
                marks = [str(mark) for (mark,) in self._connection.execute(found)]
            except sqlite3.DatabaseError as error:
                if _code(error) == sqlite3.SQLITE_BUSY:
                    raise
                return None
        return "-".join([str(version), *marks])

    def check_same(self) -> None:
        """A write to a file that a sync client has swapped would be lost, or would damage it."""
        if not self.stamp:
            return
        now = self._status()
        if now == self._seen and self.read_stamp() == self.stamp:  # dates are coarse
            return
        if now[:2] == self._seen[:2] and stamp_of(self.path) == self.stamp:  # it was only touched
            self._seen = now
            return
        fate = "changed or replaced by another program" if now else "moved or deleted"
        raise ReplacedProjectError(f"{self.path} was {fate}, so nothing more can be saved to it.")

    @property
    def displaced(self) -> bool:
        """Whether the watched file has lost its name, and so is not what others write to."""
        return self._status()[:1] != self._seen[:1]

    def _status(self) -> tuple[int, ...]:
        try:
            status = self.path.stat()
        except OSError:
            return ()
        return status.st_ino, status.st_size, status.st_mtime_ns

    @contextmanager
    def _explained(self, written: Path | None = None) -> Iterator[None]:
        try:
            yield
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise  # our mistake, not the file's
        except sqlite3.DatabaseError as error:
            code = _code(error)
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise DamagedProjectError(f"{self.path} is damaged, or is no project.") from error
            cause = _CAUSES.get(code, str(error))
            raise WordweftError(f"Nothing was saved to {written or self.path}: {cause}.") from error


def _code(error: sqlite3.DatabaseError) -> int:
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
